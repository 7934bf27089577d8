// Reads a revision's files straight from git's objects, so that no hook or filter runs and nothing in the repository changes.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../model/errors.js';

/** What a plug-in can import is always taken from the revision; anything else if it is small, or has changed. */
const CODE = /\.([cm]?[jt]sx?|jsonc?|wasm|node|txt)$/i;
const LARGEST_OTHER = 256_000;
const MODES = { link: '120000', submodule: '160000' };

/** Its output, or `undefined` if it fails. */
export function git(folder: string, words: readonly string[], input?: string): Buffer | undefined {
  const { status, stdout, error } = spawnSync('git', words, { cwd: folder, input, maxBuffer: 2 ** 31 });
  if (error) throw new InputError(`--base: cannot run git: ${error.message}`);
  return status === 0 ? stdout : undefined;
}

export function gitLine(folder: string, ...words: string[]): string | undefined {
  return git(folder, words)
    ?.toString()
    .replace(/\r?\n$/, '');
}

/** What a file that has been moved was called at that commit. */
export function formerPath(repository: string, commit: string, path: string): string | undefined {
  const renames =
    git(repository, ['diff-index', '-M', '--diff-filter=R', '--name-status', '-z', commit])?.toString() ?? '';
  return [...renames.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)].find(([, , now]) => now === path)?.[1];
}

/** Writes the commit's files under `target`, and returns their paths. A large asset that has not changed is a link to today's. */
export function exportTree(repository: string, commit: string, target: string): string[] {
  const listing = git(repository, ['ls-tree', '-r', '-l', '-z', '--full-tree', commit])?.toString() ?? '';
  const entries = [...listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g)]
    .map(([, mode, id, size, path]) => ({ mode, id, size: Number(size), path }))
    // git itself refuses to check out such a path.
    .filter(({ path }) => !path.split(/[\\/]/).includes('..'));
  const changed = new Set(
    git(repository, ['diff-index', '--name-only', '-z', commit])?.toString().split('\0'),
  );
  const taken = entries.filter(
    ({ mode, size, path }) =>
      mode !== MODES.submodule && (CODE.test(path) || size <= LARGEST_OTHER || changed.has(path)),
  );
  const contents = git(repository, ['cat-file', '--batch'], taken.map(({ id }) => `${id}\n`).join(''));
  if (contents === undefined) throw new InputError(`--base: git cannot read the files of ${commit}`);

  const place = (path: string): string => {
    mkdirSync(dirname(join(target, path)), { recursive: true });
    return join(target, path);
  };
  const links: [to: string, path: string][] = [];
  let at = 0;
  for (const { mode, size, path } of taken) {
    // Each object comes as a line about it, its bytes, and a line break.
    at = contents.indexOf('\n', at) + 1;
    const bytes = contents.subarray(at, at + size);
    at += size + 1;
    if (mode === MODES.link) links.push([bytes.toString(), path]);
    else writeFileSync(place(path), bytes);
  }
  const written = new Set(taken);
  const paths = entries.map(({ path }) => path);
  for (const { mode, id, path } of entries.filter((entry) => !written.has(entry))) {
    const today = join(repository, path);
    if (mode !== MODES.submodule) links.push([today, path]);
    else if (existsSync(join(today, '.git')))
      paths.push(...exportTree(today, id, place(path)).map((inner) => `${path}/${inner}`));
  }
  // Last, so that nothing is written through one.
  for (const [to, path] of links) link(to, place(path));
  return paths;
}

export function link(to: string, path: string): void {
  try {
    symlinkSync(to, path, 'junction');
  } catch {
    // It is there already, or Windows forbids it. If the plug-in needs it, loading that says so.
  }
}
