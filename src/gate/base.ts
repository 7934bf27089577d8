import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isFile } from '../formats/built-ins.js';
import { entriesOf } from '../formats/globs.js';
import { InputError, quote } from '../model/errors.js';
import { exportTree, formerPath, git, gitLine, link } from './git.js';

const SCRIPT = /\.[cm]?[jt]sx?$/i;
const LOCK_FILES = ['package-lock.json', 'yarn.lock', 'pnpm-lock.yaml', 'bun.lock'];

/** The version that a plug-in is held to. */
export interface Base {
  /** `undefined` if the revision lacks it. */
  readonly file: string | undefined;
  readonly commit: string | null;
  readonly notes: string[];
}

/** `base` is a script, or else a revision of the plug-in's repository, which is laid out in `scratch`. */
export function findBase(plugin: string, base: string, scratch: string): Base {
  if (SCRIPT.test(base) && isFile(base)) return { file: base, commit: null, notes: [] };
  const real = realpathSync(plugin);
  const top = gitLine(dirname(real), 'rev-parse', '--show-toplevel');
  if (top === undefined)
    throw new InputError(`--base: ${quote(base)} is no file, and ${plugin} is in no git repository`);
  const repository = realpathSync(top);
  const commitOf = (name: string): string | undefined =>
    gitLine(repository, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
  const commit = commitOf(base);
  if (commit === undefined) {
    const hint = commitOf(`origin/${base}`)
      ? `did you mean ${quote(`origin/${base}`)}?`
      : 'in a shallow clone, fetch it first';
    throw new InputError(`--base: ${quote(base)} is neither a file nor a revision that git knows; ${hint}`);
  }

  const today = relative(repository, real).replaceAll(sep, '/');
  const isThere = git(repository, ['cat-file', '-e', `${commit}:${today}`]) !== undefined;
  const path = isThere ? today : formerPath(repository, commit, today);
  if (path === undefined) {
    if (git(repository, ['check-ignore', '--quiet', '--', today]) !== undefined)
      throw new InputError(
        `${plugin}: git ignores this file, so no revision has it; give its source to --plugin`,
      );
    return { file: undefined, commit, notes: [] };
  }
  const paths = exportTree(repository, commit, scratch);
  const projects = paths.filter((own) => basename(own) === 'package.json').map(dirname);
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) projects.push(folder);
  for (const project of new Set(['.', ...projects]))
    lendPackages(repository, scratch, join(project, 'node_modules'));

  const textOf = (root: string, name: string): string =>
    isFile(join(root, name)) ? readFileSync(join(root, name), 'latin1').replaceAll('\r', '') : '';
  const changed = paths.find(
    (own) => LOCK_FILES.includes(basename(own)) && textOf(scratch, own) !== textOf(repository, own),
  );
  const notes = [
    !isThere && `in ${base} it is ${path}`,
    changed !== undefined &&
      `${changed} has changed, but both versions ran with the packages that are installed now`,
  ].filter((note) => note !== false);
  return { file: join(scratch, path), commit, notes };
}

/** Links to today's packages. One that is a link into the repository, as in a workspace, leads to the revision's own copy. */
function lendPackages(repository: string, scratch: string, folder: string): void {
  for (const { name } of entriesOf(join(repository, folder))) {
    const path = join(folder, name);
    if (!existsSync(join(repository, path))) continue;
    mkdirSync(join(scratch, folder), { recursive: true });
    if (name.startsWith('@')) {
      lendPackages(repository, scratch, path);
      continue;
    }
    const real = realpathSync(join(repository, path));
    const inner = relative(repository, real);
    const isOwn =
      !isAbsolute(inner) && !inner.split(sep).some((part) => part === '..' || part === 'node_modules');
    link(isOwn ? join(scratch, inner) : real, join(scratch, path));
  }
}
