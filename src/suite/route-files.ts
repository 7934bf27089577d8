import { basename, dirname, extname, join, relative } from 'node:path';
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

/** Less what is hidden, and result folders, whose files look like routes. A link to a folder could lead in a circle. */
function filesBelow(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$|__MACOSX$)/.test(entry.name)) return [];
    if (entry.isDirectory()) return holdsRun(path) ? [] : filesBelow(path);
    return isFolder(path) ? [] : [path];
  });
}

/** The name of a route file's folder, unless that is the project's own or one above it. */
export function groupOf(file: string, project: string): string | undefined {
  const name = isFile(file) ? basename(relative(project, dirname(file))) : '';
  return name === '' || name === '..' ? undefined : name;
}
