import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { listFolder } from '../../util/globs.js';
import { isFolder } from '../../util/paths.js';
import { GitError, MODES, Repository, type TreeEntry } from './git.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
/**
 * A file that a plug-in can import is always taken from git. Any other file is taken from git only if it has changed.
 */
const IMPORTABLE = /\.([cm]?[jt]sx?|jsonc?|wasm|node|txt)$/i;
/** A larger asset is linked. Smaller assets are copied, since Windows may forbid a link. */
const MAX_COPIED_BYTES = 256_000;

/** A revision is a commit's files, checked out in a temporary folder with links to the installed packages. */
export class Revision {
  /** This temporary folder corresponds to the top of the working tree. */
  readonly root: string;
  /**
   * `paths` has the commit's paths, and `changed` those at which the working tree may differ. Both include submodules.
   */
  readonly paths: string[] = [];
  readonly changed = new Set<string>();
  /** Each error says why some files could not be checked out. */
  readonly checkoutErrors: string[] = [];
  readonly workingTree: string;
  private readonly ignored: string[] = [];
  private readonly index: string;

  /** `plugin` is the plug-in's path in the commit. */
  constructor(repository: Repository, commit: string, plugin: string, scratch: string) {
    this.workingTree = repository.folder;
    this.index = join(scratch, 'index');
    // Node also looks for packages above a repository, as in the project that has it as a submodule.
    const above = foldersAbove(this.workingTree).filter((folder) => isFolder(join(folder, 'node_modules')));
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    this.root = join(
      realpathSync.native(scratch),
      'tree',
      relative(above.at(-1) ?? this.workingTree, this.workingTree),
    );
    this.checkOut(repository, commit, '');
    const projects = this.paths.filter((path) => basename(path) === 'package.json').map(dirname);
    const outer = above.map((folder) => relative(this.workingTree, folder));
    for (const project of new Set(['.', ...projects, ...foldersAbove(plugin), ...outer]))
      this.linkPackages(join(project, 'node_modules'));
  }

  /** Returns a file's path in the repository, or `undefined` if the file is outside it or in an installed package. */
  repositoryPathOf(file: string): string | undefined {
    const inner = relative(this.workingTree, file);
    const parts = inner.split(sep);
    const isOwn = !isAbsolute(inner) && !parts.some((part) => part === '..' || part === 'node_modules');
    return isOwn ? parts.join('/') || '.' : undefined;
  }

  /** Makes and returns the revision's folder that corresponds to a folder of the working tree. */
  folderFor(folder: string): string | undefined {
    const own = this.repositoryPathOf(realpathSync.native(folder));
    if (own === undefined) return undefined;
    mkdirSync(join(this.root, own), { recursive: true });
    return join(this.root, own);
  }

  /**
   * No commit has build output, so the ignored folders that hold these files are copied from the working tree. Returns
   * one file of each folder.
   */
  copyBuildOutput(files: readonly string[]): string[] {
    const paths = files.flatMap((file) => this.repositoryPathOf(file) ?? []);
    return this.ignored.flatMap((ignored) => {
      const output = paths.find((path) => isWithin(path, ignored));
      if (output !== undefined) this.copyFromWorkingTree(ignored);
      return output ?? [];
    });
  }

  /** Copies or links whatever the revision lacks at this path. */
  private copyFromWorkingTree(path: string): void {
    const stats = lstatSync(join(this.workingTree, path), { throwIfNoEntry: false });
    if (stats === undefined || basename(path) === 'node_modules') return;
    if (stats.isDirectory())
      for (const { name } of listFolder(join(this.workingTree, path)))
        this.copyFromWorkingTree(join(path, name));
    else if (existsSync(join(this.root, path))) return;
    // A module is always copied: Node would follow a link, and resolve the module's imports in the working tree.
    else if (stats.isFile() && (IMPORTABLE.test(path) || stats.size <= MAX_COPIED_BYTES))
      copyFileSync(join(this.workingTree, path), this.makeTarget(path));
    else link(join(this.workingTree, path), this.makeTarget(path));
  }

  /** `prefix` is empty, or a submodule's path with a slash. */
  private checkOut(repository: Repository, commit: string, prefix: string): void {
    const entries = repository.entriesOf(commit);
    const changed = new Set(repository.changedSince(commit));
    const skipped = repository.skipped();
    const missing = repository.missingFrom(commit);
    for (const path of changed) this.changed.add(prefix + path);
    for (const path of repository.ignored()) this.ignored.push(prefix + path);

    const code: TreeEntry[] = [];
    const rest: TreeEntry[] = [];
    const submodules: TreeEntry[] = [];
    for (const entry of entries) {
      const { mode, id, path } = entry;
      this.paths.push(prefix + path);
      if (mode === MODES.submodule) submodules.push(entry);
      else if (skipped.has(path) && (missing.has(id) || !IMPORTABLE.test(path))) continue;
      else if (mode === MODES.link || IMPORTABLE.test(path)) (missing.has(id) ? rest : code).push(entry);
      else if (changed.has(path)) rest.push(entry);
      else this.copyFromWorkingTree(prefix + path);
    }
    // git stops at a file that it cannot fetch, so the files that may need fetching are checked out separately.
    for (const files of [code, rest]) {
      try {
        repository.checkOut(files, join(this.root, prefix), this.index);
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        this.checkoutErrors.push(`git says: ${error.gitMessage}`);
      }
    }
    for (const { id, path } of submodules) this.checkOutSubmodule(id, prefix + path);
  }

  private checkOutSubmodule(commit: string, path: string): void {
    const submodule = new Repository(join(this.workingTree, path));
    if (!existsSync(join(submodule.folder, '.git')))
      this.checkoutErrors.push(`the submodule ${path} is not checked out`);
    else if (submodule.commitOf(commit)) this.checkOut(submodule, commit, `${path}/`);
    else
      this.checkoutErrors.push(
        `the submodule ${path} lacks the base's commit: in it, git fetch origin ${commit}`,
      );
  }

  /** A package that is a link into the repository, as in a workspace, leads to the revision's own copy. */
  private linkPackages(folder: string): void {
    for (const { name } of listFolder(join(this.workingTree, folder))) {
      const path = join(folder, name);
      if (!existsSync(join(this.workingTree, path))) continue;
      if (name.startsWith('@')) {
        this.linkPackages(path);
        continue;
      }
      const real = realpathSync.native(join(this.workingTree, path));
      const own = this.repositoryPathOf(real);
      link(own === undefined ? real : join(this.root, own), this.makeTarget(path));
    }
  }

  private makeTarget(path: string): string {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    return join(this.root, path);
  }
}

/** Lists a path's folders from the nearest outwards. For a relative path, the last folder is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** Both paths must have forward slashes, as git writes them. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || `${path}/`.startsWith(posix.join(folder, '/'));
}

function link(to: string, path: string): void {
  try {
    symlinkSync(to, path, 'junction');
  } catch {
    // The link exists already, or Windows forbids it. A plug-in that needs the link will fail to load, and say so.
  }
}
