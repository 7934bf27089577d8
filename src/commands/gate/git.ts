// Runs git so that it changes neither the working tree nor the index, and runs no hook.
import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../util/errors.js';

export const MODES = { file: '100644', link: '120000', submodule: '160000' };

/** A hook inherits these, and git would apply them to whatever folder it is run in. */
const LOCATION_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|IMPLICIT_WORK_TREE)$/;
const OWN_INDEX_SETTINGS = ['core.splitIndex', 'core.fsmonitor', 'core.sparseCheckout', 'index.sparse'];

/** git has refused. The message is git's own, on one line. */
export class GitRefusal extends InputError {
  constructor(
    readonly status: number | null,
    readonly said: string,
  ) {
    super(`--base: git says: ${said}`);
  }
}

/** A file of a commit. */
export interface Entry {
  readonly mode: string;
  readonly id: string;
  readonly path: string;
}

export class Repository {
  /** `folder` is the top of its working tree. */
  constructor(
    readonly folder: string,
    private readonly variables: NodeJS.ProcessEnv = {},
  ) {}

  /** The repository that holds a folder. One that has no `.git` there may be named by the environment. */
  static around(folder: string): Repository {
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
    return this.unlessNo([
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${name}^{commit}`,
    ])?.trim();
  }

  /** The listing has no sizes, since a partial clone would fetch each file for its size. */
  entriesOf(commit: string): Entry[] {
    const listing = this.git(['ls-tree', '-r', '-z', '--full-tree', commit]);
    return (
      [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)]
        .map(([, mode, id, path]) => ({ mode, id, path }))
        // git itself refuses to check out such a path.
        .filter(({ path }) => !path.split(/[\\/]/).includes('..'))
    );
  }

  /** The paths at which the working tree may differ from the commit, untracked files included. */
  changedSince(commit: string): string[] {
    const staged = this.list(['diff-index', '--cached', '--name-only', '-z', commit]);
    const unstaged = this.list(['status', '--porcelain', '--no-renames', '--untracked-files=all', '-z']);
    return [...staged, ...unstaged.map((line) => line.slice('XY '.length))];
  }

  /** The paths that a sparse checkout leaves out. */
  skipped(): Set<string> {
    const lines = this.list(['ls-files', '-t', '-z']).filter((line) => line.startsWith('S '));
    return new Set(lines.map((line) => line.slice('S '.length)));
  }

  /** The ids of the commit's files that a partial clone has not fetched. */
  missingFrom(commit: string): Set<string> {
    const listing = this.git(['rev-list', '--objects', '--missing=print', '--no-walk', commit]);
    return new Set(listing.match(/(?<=^\?)\w+/gm));
  }

  /** The ignored files that exist. A folder that holds no others stands for them, with a slash. */
  ignored(): string[] {
    return this.list(['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z']);
  }

  isIgnored(path: string): boolean {
    return this.unlessNo(['check-ignore', '--quiet', '--', path]) !== undefined;
  }

  /** Writes these files under `target` as a checkout would, through filters such as Git LFS. */
  checkOut(entries: readonly Entry[], target: string, index: string): void {
    if (entries.length === 0) return;
    this.withIndex(index, entries, ['checkout-index', '--all', '--force', `--prefix=${target}/`]);
  }

  /** Which of these files, all gone from the working tree, has been moved to `path`, staged or not. */
  formerPath(commit: string, gone: readonly Entry[], path: string, index: string): string | undefined {
    if (gone.length === 0) return undefined;
    // The entry's id is a stand-in: git reads a file that differs from its entry from the working tree.
    const entries = [{ mode: MODES.file, id: gone[0].id, path }];
    const paths = [path, ...gone.map((entry) => entry.path)];
    const words = ['diff-index', '-M30%', '--diff-filter=R', '--name-status', '-z', commit, '--', ...paths];
    return /^R\d+\0([^\0]+)/.exec(this.withIndex(index, entries, ['--literal-pathspecs', ...words]))?.[1];
  }

  /** Runs git on an index of our own, at the path `index`, that has these entries. */
  private withIndex(index: string, entries: readonly Entry[], words: readonly string[]): string {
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
    return own.git([...flags, ...words]);
  }

  private list(words: readonly string[]): string[] {
    return this.git(words).split('\0').slice(0, -1);
  }

  /** For a question, to which git says no by exit code 1. */
  private unlessNo(words: readonly string[]): string | undefined {
    try {
      return this.git(words);
    } catch (error) {
      if (error instanceof GitRefusal && error.status === 1) return undefined;
      throw error;
    }
  }

  private git(words: readonly string[], input?: string): string {
    const inherited = Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.test(name));
    const { status, stdout, stderr, error } = spawnSync('git', words, {
      cwd: this.folder,
      env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', ...this.variables },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    });
    if (error) throw new InputError(`--base: cannot run git: ${error.message}`);
    if (status !== 0) throw new GitRefusal(status, stderr.trim().replace(/\s+/g, ' '));
    return stdout;
  }
}
