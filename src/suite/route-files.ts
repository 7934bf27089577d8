import { realpathSync } from 'node:fs';
import { dirname, extname, join, relative, sep } from 'node:path';
import { builtInFile, isFile, isFolder } from '../formats/built-ins.js';
import { csvRouteReader } from '../formats/csv-routes.js';
import { entriesOf, expandGlobs } from '../formats/globs.js';
import { Source } from '../formats/source.js';
import { counted, listed } from '../formats/wording.js';
import { InputError, type Warn } from '../model/errors.js';
import { holdsRun } from '../results/folder.js';

const ONLY_ROUTES = ['.scen', '.p2p', '.ss'];
/** Maps have these too. */
const PERHAPS_ROUTES = ['.json', '.csv', '.tsv'];
const JSON_ROUTES = /"routes"\s*:\s*\[\s*(\{|\/[/*])|^\s*\[\s*\{/m;
/** A map, or a config. */
const OTHER_JSON = /"(type|rows|edges|layers|suites|algorithms)"\s*:/;

/** The files that `--routes` means, in place of its folders and globs. A built-in name wins over a folder. */
export async function routeFilesOf(names: readonly string[], warn: Warn): Promise<string[]> {
  const files: string[][] = [];
  for (const name of await expandGlobs(names)) {
    const isFamily = isFolder(name) && builtInFile('routes', name) === undefined;
    files.push(isFamily ? await routeFilesIn(name, warn) : [name]);
  }
  return files.flat();
}

async function routeFilesIn(folder: string, warn: Warn): Promise<string[]> {
  const found: string[] = [];
  const doubtful: string[] = [];
  for (const file of filesBelow(folder)) {
    const extension = extname(file.toLowerCase().replace(/\.gz$/, ''));
    if (ONLY_ROUTES.includes(extension)) found.push(file);
    if (!PERHAPS_ROUTES.includes(extension)) continue;
    const { head } = await Source.open(file);
    const isJson = extension === '.json';
    if (isJson ? JSON_ROUTES.test(head) : csvRouteReader.recognises(head)) found.push(file);
    else if (!(isJson && OTHER_JSON.test(head))) doubtful.push(relative(folder, file));
  }
  if (found.length === 0)
    throw new InputError(
      `${folder}: this folder holds no route file (${[...ONLY_ROUTES, ...PERHAPS_ROUTES].join(', ')})`,
    );
  if (doubtful.length > 0)
    warn(
      `${folder}: left out ${counted(doubtful.length, 'file')} with no sign of routes: ${listed(doubtful, 3)}`,
    );
  return found;
}

/** Less what is hidden, and result folders, whose files look like routes. `seen` keeps links from leading in a circle. */
function filesBelow(folder: string, seen = new Set<string>()): string[] {
  const real = realpathSync(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  return entriesOf(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    if (/^(\.|node_modules$|__MACOSX$)/.test(name)) return [];
    if (!isFolder(path)) return [path];
    return holdsRun(path) ? [] : filesBelow(path, seen);
  });
}

/**
 * For each route file, the name of its folder, with as many above it as tell it from the others.
 * The project's own folder, and those above that, give none.
 */
export function groupsOf(files: readonly string[], project: string): (string | undefined)[] {
  const folders = files.map((file) => (isFile(file) ? relative(project, dirname(file)) : ''));
  const distinct = [...new Set(folders)];
  const endOf = (folder: string, length: number): string =>
    folder
      .split(sep)
      .filter((part) => part !== '..')
      .slice(-length)
      .join('/');
  const names = new Map(
    distinct.map((folder) => {
      const isShared = (length: number): boolean =>
        distinct.some((other) => other !== folder && endOf(other, length) === endOf(folder, length));
      let length = 1;
      while (length < folder.split(sep).length && isShared(length)) length++;
      return [folder, endOf(folder, length) || undefined];
    }),
  );
  return folders.map((folder) => names.get(folder));
}
