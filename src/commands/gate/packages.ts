// Both versions use the packages and the build output of the working tree. This file finds which of them differed at
// the base.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join, posix, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import { isFile } from '../../util/paths.js';
import { foldersAbove, isWithin, type Revision, SCRIPT } from './revision.js';

const LOCK_FILES = /^(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

const PROSE = /\.md$/i;

type PackageJson = Partial<Record<string, Record<string, unknown>>>;

/** Returns the name of the installed package that holds a file. */
export function packageOf(file: string): string | undefined {
  return /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(file.replaceAll(sep, '/'))?.[1];
}

/** Finds a file which shows that an installed package differed at the revision. */
export function changeToPackage(name: string, revision: Revision): string | undefined {
  const patchName = new RegExp(`^${escapeRegExp(name).replace('/', '(\\+|__)')}([+@].*)?\\.patch$`);
  return (
    [...revision.changed].find((path) => patchName.test(basename(path))) ??
    revision.paths.find(
      (path) => hasSpecifierChanged(name, path, revision) || hasLockEntryChanged(name, path, revision),
    ) ??
    possibleLockFile(name, revision)
  );
}

function hasSpecifierChanged(name: string, path: string, { root, workingTree, changed }: Revision): boolean {
  if (basename(path) !== 'package.json') return false;
  const before = specifierOf(name, join(root, path));
  const after = specifierOf(name, join(workingTree, path));
  const local = /^file:(.*)/.exec(before ?? '')?.[1];
  const source = local === undefined ? undefined : posix.join(posix.dirname(path), local);
  if (source !== undefined && [...changed].some((own) => isWithin(own, source))) return true;
  return before !== undefined && after !== undefined && before !== after;
}

function hasLockEntryChanged(name: string, path: string, { root, workingTree, changed }: Revision): boolean {
  if (!LOCK_FILES.test(basename(path)) || !changed.has(path)) return false;
  return lockEntriesOf(name, join(root, path)) !== lockEntriesOf(name, join(workingTree, path));
}

/**
 * Where no lock file is seen to list the package, any changed lock file may list it in a form that is not understood.
 */
function possibleLockFile(name: string, { root, paths, changed }: Revision): string | undefined {
  const locks = paths.filter((path) => LOCK_FILES.test(basename(path)));
  const isListed = locks.some((path) => lockEntriesOf(name, join(root, path)) !== '');
  return isListed ? undefined : locks.find((path) => changed.has(path));
}

/**
 * Finds a changed file from which this build output may be made, in the output's own package or in one that it depends
 * on. `output` is a path in the repository.
 */
export function changeToSources(output: string, revision: Revision): string | undefined {
  const { workingTree } = revision;
  const known = new Set(revision.paths);
  // A new file that is no script counts only through a changed one that names it.
  const changed = [...revision.changed].filter(
    (path) => SCRIPT.test(path) || (known.has(path) && !PROSE.test(path)),
  );
  // The output may have a package.json of its own, which no commit has.
  const hasPackageJson = (folder: string): boolean => known.has(posix.join(folder, 'package.json'));
  const folders = new Set([foldersAbove(output).find(hasPackageJson) ?? '.']);
  for (const folder of folders) {
    const source = changed.find((path) => isWithin(path, folder));
    if (source !== undefined) return source;
    const packageJson = readPackageJson(join(workingTree, folder, 'package.json'));
    for (const name of DEPENDENCY_FIELDS.flatMap((field) => Object.keys(packageJson[field] ?? {}))) {
      const installed = foldersAbove(join(workingTree, folder, name.replace('/', '+')))
        .map((above) => join(above, 'node_modules', name))
        .find(existsSync);
      const own = installed && revision.repositoryPathOf(realpathSync.native(installed));
      if (own) folders.add(own);
      // A bundler may have copied the dependency into the output.
      const change = !own && packageJson.dependencies?.[name] ? changeToPackage(name, revision) : undefined;
      if (change !== undefined) return change;
    }
  }
  return undefined;
}

function readPackageJson(file: string): PackageJson {
  return Object(parse(textOf(file)));
}

function specifierOf(name: string, file: string): string | undefined {
  const packageJson = readPackageJson(file);
  const specifiers = DEPENDENCY_FIELDS.flatMap((field) => packageJson[field]?.[name] ?? []);
  return specifiers.length > 0 ? String(specifiers[0]) : undefined;
}

/** In the lock files of npm, Yarn, pnpm and Bun alike, an entry is a line that names the package, and the deeper lines below. */
function lockEntriesOf(name: string, file: string): string {
  const text = file.endsWith('.json') ? JSON.stringify(readPackageJson(file), null, 1) : textOf(file);
  const key = `(?:["']?/?|"[^"\\n]*node_modules/)${escapeRegExp(name)}(?:@|/\\d|["']?: *(?:[{[]|$))`;
  const entries = text.matchAll(new RegExp(`^( *)${key}.*(?:\\n\\1 +.*)*`, 'gm'));
  return [...entries].map(([entry]) => entry).join('\n');
}

function textOf(file: string): string {
  return isFile(file) ? readFileSync(file, 'utf8').replaceAll('\r', '') : '';
}

function escapeRegExp(name: string): string {
  return name.replace(/[^\w/@-]/g, '\\$&');
}
