// This file runs git so that it changes neither the working tree nor the index, and runs no hook.
import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../util/errors.js';

export const MODES = { file: '100644', link: '120000', submodule: '160000' };

/** A git hook inherits these variables, and git would apply them to whatever folder it is run in. */
const LOCATION_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|IMPLICIT_WORK_TREE)$/;
const OWN_INDEX_SETTINGS = ['core.splitIndex', 'core.fsmonitor', 'core.sparseCheckout', 'index.sparse'];

/** This error says that git exited with a failure. The message is git's own, on one line. */
export class GitError extends InputError {
  constructor(
    readonly status: number | null,
    readonly gitMessage: string,
  ) {
    super(`--base: git says: ${gitMessage}`);
  }
}

/** An entry is one file, link or submodule of a commit. */
export interface TreeEntry {
  readonly mode: string;
  readonly id: string;
  readonly path: string;
}

export class Repository {
  /** `folder` is the top of the repository's working tree. */
  constructor(
    readonly folder: string,
    private readonly variables: NodeJS.ProcessEnv = {},
  ) {}

  /** Finds the repository that holds a folder. Where there is no `.git`, the environment may name the repository. */
  static containing(folder: string): Repository {
    const topOf = (variables?: NodeJS.ProcessEnv): Repository => {
      const top = new Repository(folder, variables).git(['rev-parse', '--show-toplevel']);
      return new Repository(realpathSync.native(top.replace(/\r?\n$/, '')), variables);
    };
    try {
      return topOf();
    } catch (error) {
      const { GIT_DIR, GIT_WORK_TREE } = process.env;
      if (!GIT_DIR || !GIT_WORK_TREE) throw error;
      return topOf({ GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: resolve(GIT_WORK_TREE) });
    }
  }

  commitOf(name: string): string | undefined {
    return this.gitOrUndefined([
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${name}^{commit}`,
    ])?.trim();
  }

  /** The listing has no sizes, since a partial clone would fetch each file for its size. */
  entriesOf(commit: string): TreeEntry[] {
    const listing = this.git(['ls-tree', '-r', '-z', '--full-tree', commit]);
    return (
      [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)]
        .map(([, mode, id, path]) => ({ mode, id, path }))
        // git itself refuses to check out such a path.
        .filter(({ path }) => !path.split(/[\\/]/).includes('..'))
    );
  }

  /** Lists the paths at which the working tree may differ from the commit, untracked files included. */
  changedSince(commit: string): string[] {
    const staged = this.list(['diff-index', '--cached', '--name-only', '-z', commit]);
    const unstaged = this.list(['status', '--porcelain', '--no-renames', '--untracked-files=all', '-z']);
    return [...staged, ...unstaged.map((line) => line.slice('XY '.length))];
  }

  /** Lists the paths that a sparse checkout leaves out. */
  skipped(): Set<string> {
    const lines = this.list(['ls-files', '-t', '-z']).filter((line) => line.startsWith('S '));
    return new Set(lines.map((line) => line.slice('S '.length)));
  }

  /** Lists the ids of the commit's files that a partial clone has not fetched. */
  missingFrom(commit: string): Set<string> {
    const listing = this.git(['rev-list', '--objects', '--missing=print', '--no-walk', commit]);
    return new Set(listing.match(/(?<=^\?)\w+/gm));
  }

  /** Lists the ignored files that exist. A folder with only ignored files is listed in their place, with a slash. */
  ignored(): string[] {
    return this.list(['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z']);
  }

  isIgnored(path: string): boolean {
    return this.gitOrUndefined(['check-ignore', '--quiet', '--', path]) !== undefined;
  }

  /** Writes these files under `target` as a checkout would, through filters such as Git LFS. */
  checkOut(entries: readonly TreeEntry[], target: string, index: string): void {
    if (entries.length === 0) return;
    this.withIndex(index, entries, ['checkout-index', '--all', '--force', `--prefix=${target}/`]);
  }

  /** Finds which of these deleted files has been moved to `path`, whether or not the move is staged. */
  formerPath(commit: string, deleted: readonly TreeEntry[], path: string, index: string): string | undefined {
    if (deleted.length === 0) return undefined;
    // The entry's id is a stand-in: git reads a file that differs from its entry from the working tree.
    const entries = [{ mode: MODES.file, id: deleted[0].id, path }];
    const paths = [path, ...deleted.map((entry) => entry.path)];
    const args = ['diff-index', '-M30%', '--diff-filter=R', '--name-status', '-z', commit, '--', ...paths];
    return /^R\d+\0([^\0]+)/.exec(this.withIndex(index, entries, ['--literal-pathspecs', ...args]))?.[1];
  }

  /** Runs git on an index of our own, at the path `index`, that has these entries. */
  private withIndex(index: string, entries: readonly TreeEntry[], args: readonly string[]): string {
    mkdirSync(dirname(index), { recursive: true });
    rmSync(index, { force: true });
    const own = new Repository(this.folder, { ...this.variables, GIT_INDEX_FILE: index });
    const settings = [
      `core.hooksPath=${join(index, 'none')}`,
      ...OWN_INDEX_SETTINGS.map((key) => `${key}=false`),
    ];
    const flags = settings.flatMap((setting) => ['-c', setting]);
    const listing = entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join('');
    own.git([...flags, 'update-index', '-z', '--index-info'], listing);
    return own.git([...flags, ...args]);
  }

  private list(args: readonly string[]): string[] {
    return this.git(args).split('\0').slice(0, -1);
  }

  /** Returns `undefined` where git answers "no" by exit code 1. */
  private gitOrUndefined(args: readonly string[]): string | undefined {
    try {
      return this.git(args);
    } catch (error) {
      if (error instanceof GitError && error.status === 1) return undefined;
      throw error;
    }
  }

  private git(args: readonly string[], input?: string): string {
    const inherited = Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.test(name));
    const { status, stdout, stderr, error } = spawnSync('git', args, {
      cwd: this.folder,
      env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', ...this.variables },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    });
    if (error) throw new InputError(`--base: cannot run git: ${error.message}`);
    if (status !== 0) throw new GitError(status, stderr.trim().replace(/\s+/g, ' '));
    return stdout;
  }
}
