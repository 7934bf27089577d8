import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { listFolder } from '../../util/globs.js';
import { isFolder } from '../../util/paths.js';
import { type Entry, GitRefusal, MODES, Repository } from './git.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
/** What a plug-in can import is always taken from git. Any other file is taken from there if it has changed. */
const CODE = /\.([cm]?[jt]sx?|jsonc?|wasm|node|txt)$/i;
/** A larger asset is linked. Smaller ones are copied, since Windows may forbid a link. */
const LARGEST_COPIED = 256_000;

/** A commit's files, laid out in a temporary folder beside the packages that are installed today. */
export class Revision {
  /** The counterpart of the repository's top. */
  readonly root: string;
  /** The commit's paths, and those at which the working tree may differ. Both include the submodules'. */
  readonly paths: string[] = [];
  readonly changed = new Set<string>();
  /** Why some files could not be had. */
  readonly gaps: string[] = [];
  /** The top of the working tree. */
  readonly today: string;
  private readonly ignored: string[] = [];
  private readonly index: string;

  /** `plugin` is the plug-in's path in the commit. */
  constructor(repository: Repository, commit: string, plugin: string, scratch: string) {
    this.today = repository.folder;
    this.index = join(scratch, 'index');
    // Node also looks for packages above a repository, as in the project that has it as a submodule.
    const above = foldersAbove(this.today).filter((folder) => isFolder(join(folder, 'node_modules')));
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    this.root = join(realpathSync.native(scratch), 'tree', relative(above.at(-1) ?? this.today, this.today));
    this.checkOut(repository, commit, '');
    const projects = this.paths.filter((path) => basename(path) === 'package.json').map(dirname);
    const outer = above.map((folder) => relative(this.today, folder));
    for (const project of new Set(['.', ...projects, ...foldersAbove(plugin), ...outer]))
      this.lendPackages(join(project, 'node_modules'));
  }

  /** The path of a real file of today's working tree, unless it is outside it or in an installed package. */
  ownPathOf(file: string): string | undefined {
    const inner = relative(this.today, file);
    const parts = inner.split(sep);
    const isOwn = !isAbsolute(inner) && !parts.some((part) => part === '..' || part === 'node_modules');
    return isOwn ? parts.join('/') || '.' : undefined;
  }

  /** The counterpart of a folder of today's working tree, if it is in there. */
  folderFor(folder: string): string | undefined {
    const own = this.ownPathOf(realpathSync.native(folder));
    if (own === undefined) return undefined;
    mkdirSync(join(this.root, own), { recursive: true });
    return join(this.root, own);
  }

  /** No commit has build output, so the revision gets today's: the ignored folders that hold these files. Returns one file of each. */
  lendBuildOutput(files: readonly string[]): string[] {
    const paths = files.flatMap((file) => this.ownPathOf(file) ?? []);
    return this.ignored.flatMap((ignored) => {
      const output = paths.find((path) => isWithin(path, ignored));
      if (output !== undefined) this.lend(ignored);
      return output ?? [];
    });
  }

  /** Gives the revision whatever of today's it lacks at this path. */
  private lend(path: string): void {
    const stats = lstatSync(join(this.today, path), { throwIfNoEntry: false });
    if (stats === undefined || basename(path) === 'node_modules') return;
    if (stats.isDirectory())
      for (const { name } of listFolder(join(this.today, path))) this.lend(join(path, name));
    else if (existsSync(join(this.root, path))) return;
    // A module is always copied: Node would follow a link, and resolve its imports in today's tree.
    else if (stats.isFile() && (CODE.test(path) || stats.size <= LARGEST_COPIED))
      copyFileSync(join(this.today, path), this.place(path));
    else link(join(this.today, path), this.place(path));
  }

  /** `prefix` is empty, or a submodule's path with a slash. */
  private checkOut(repository: Repository, commit: string, prefix: string): void {
    const entries = repository.entriesOf(commit);
    const changed = new Set(repository.changedSince(commit));
    const skipped = repository.skipped();
    const missing = repository.missingFrom(commit);
    for (const path of changed) this.changed.add(prefix + path);
    for (const path of repository.ignored()) this.ignored.push(prefix + path);

    const code: Entry[] = [];
    const rest: Entry[] = [];
    const submodules: Entry[] = [];
    for (const entry of entries) {
      const { mode, id, path } = entry;
      this.paths.push(prefix + path);
      if (mode === MODES.submodule) submodules.push(entry);
      else if (skipped.has(path) && (missing.has(id) || !CODE.test(path))) continue;
      else if (mode === MODES.link || CODE.test(path)) (missing.has(id) ? rest : code).push(entry);
      else if (changed.has(path)) rest.push(entry);
      else this.lend(prefix + path);
    }
    // git stops at a file that it cannot fetch, so those that may need fetching come apart.
    for (const files of [code, rest]) {
      try {
        repository.checkOut(files, join(this.root, prefix), this.index);
      } catch (error) {
        if (!(error instanceof GitRefusal)) throw error;
        this.gaps.push(`git says: ${error.said}`);
      }
    }
    for (const { id, path } of submodules) this.checkOutSubmodule(id, prefix + path);
  }

  private checkOutSubmodule(commit: string, path: string): void {
    const submodule = new Repository(join(this.today, path));
    if (!existsSync(join(submodule.folder, '.git')))
      this.gaps.push(`the submodule ${path} is not checked out`);
    else if (submodule.commitOf(commit)) this.checkOut(submodule, commit, `${path}/`);
    else this.gaps.push(`the submodule ${path} lacks the base's commit: in it, git fetch origin ${commit}`);
  }

  /** A package that is a link into the repository, as in a workspace, leads to the revision's own copy. */
  private lendPackages(folder: string): void {
    for (const { name } of listFolder(join(this.today, folder))) {
      const path = join(folder, name);
      if (!existsSync(join(this.today, path))) continue;
      if (name.startsWith('@')) {
        this.lendPackages(path);
        continue;
      }
      const real = realpathSync.native(join(this.today, path));
      const own = this.ownPathOf(real);
      link(own === undefined ? real : join(this.root, own), this.place(path));
    }
  }

  private place(path: string): string {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    return join(this.root, path);
  }
}

/** From the nearest outwards. For a relative path, the last is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** For paths as git writes them. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || `${path}/`.startsWith(posix.join(folder, '/'));
}

function link(to: string, path: string): void {
  try {
    symlinkSync(to, path, 'junction');
  } catch {
    // It is there already, or Windows forbids it. If the plug-in needs it, loading that says so.
  }
}
