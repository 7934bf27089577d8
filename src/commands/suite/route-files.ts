// This file finds route files, and reads what they give beyond single routes: maps, rules and combined
// problems.

import { realpathSync } from 'node:fs';
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { csvRouteReader } from '../../formats/csv-routes.js';
import { isForMesh, whyNotOfScenario } from '../../formats/moving-ai.js';
import type { RouteEntry, RouteFile } from '../../formats/reader.js';
import type { AnyMap } from '../../maps/map.js';
import type { Route } from '../../problems/kind.js';
import { readRoute } from '../../problems/read-route.js';
import { holdsRun } from '../../results/folder.js';
import { evenlySpaced } from '../../util/collections.js';
import { DataError, InputError, quote, type Warn } from '../../util/errors.js';
import { expandGlobs, listFolder } from '../../util/globs.js';
import { formatCount, formatList } from '../../util/messages.js';
import { schemaOf } from '../../util/options.js';
import { builtInFile, isFile, isFolder } from '../../util/paths.js';
import { parse } from '../../util/schema.js';
import { Source } from '../../util/source.js';
import { DEFAULT_MAP } from './maps.js';
import {
  MAP_OPTIONS,
  type MapSettings,
  type ProblemSizes,
  routesOfEachSize,
  type SuiteSettings,
} from './options.js';

const ROUTE_EXTENSIONS = ['.scen', '.p2p', '.ss'];
/** Map files have these extensions too. */
const SHARED_EXTENSIONS = ['.json', '.csv', '.tsv'];
const JSON_ROUTES = /"routes"\s*:\s*\[\s*(\{|\/[/*])|^\s*\[\s*\{/m;
/** A map or a config has one of these keys. */
const OTHER_JSON = /"(type|rows|edges|layers|suites|algorithms)"\s*:/;

/**
 * Returns the files that `--routes` means, with its folders and globs expanded. A built-in name wins over a
 * folder.
 */
export async function routeFilesOf(names: readonly string[], warn: Warn): Promise<string[]> {
  const files: string[][] = [];
  for (const name of await expandGlobs(names)) {
    const isRouteFolder = isFolder(name) && builtInFile('routes', name) === undefined;
    files.push(isRouteFolder ? await routeFilesIn(name, warn) : [name]);
  }
  return files.flat();
}

async function routeFilesIn(folder: string, warn: Warn): Promise<string[]> {
  const found: string[] = [];
  const doubtful: string[] = [];
  for (const file of filesBelow(folder)) {
    const extension = extname(file.toLowerCase().replace(/\.gz$/, ''));
    if (ROUTE_EXTENSIONS.includes(extension)) found.push(file);
    if (!SHARED_EXTENSIONS.includes(extension)) continue;
    const { head } = await Source.open(file);
    const isJson = extension === '.json';
    if (isJson ? JSON_ROUTES.test(head) : csvRouteReader.recognises(head)) found.push(file);
    else if (!(isJson && OTHER_JSON.test(head))) doubtful.push(relative(folder, file));
  }
  if (found.length === 0)
    throw new InputError(
      `${folder}: this folder holds no route file (${[...ROUTE_EXTENSIONS, ...SHARED_EXTENSIONS].join(', ')})`,
    );
  if (doubtful.length > 0)
    warn(
      `${folder}: left out ${formatCount(doubtful.length, 'file')} with no sign of routes: ${formatList(doubtful, 3)}`,
    );
  return found;
}

/**
 * Skips hidden files, and result folders, whose files look like routes. `seen` keeps links from leading in a
 * circle.
 */
function filesBelow(folder: string, seen = new Set<string>()): string[] {
  const real = realpathSync(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  return listFolder(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    if (/^(\.|node_modules$|__MACOSX$)/.test(name)) return [];
    if (!isFolder(path)) return [path];
    return holdsRun(path) ? [] : filesBelow(path, seen);
  });
}

/**
 * Names each route file's group after its folder, with as many parent folders as make the name unique. A file
 * in the project's own folder, or above it, has no group.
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

/**
 * Returns the file of the map that a route file's entry names, or the default map if the entry names none.
 */
export function findNamedMap(file: RouteFile, index: number): string {
  const { map } = file.entries[index];
  if (map === undefined) return DEFAULT_MAP;
  const candidates = file.mapCandidates(map);
  const found = candidates.find(isFile) ?? builtInFile('maps', map);
  if (found !== undefined) return found;
  const elsewhere = candidates.length > 1 ? ', nor in a folder of maps nearby' : '';
  throw file.locate(
    index,
    new DataError(
      ['map'],
      `its map ${quote(map)} is not at ${candidates[0]}${elsewhere}; --map gives another`,
    ),
  );
}

export function checkScenarioFits(file: RouteFile, index: number, map: AnyMap): void {
  const mismatch = file.isScenario && whyNotOfScenario(map, file.entries[index]);
  if (mismatch) throw file.locate(index, new DataError([], mismatch));
}

/** Only a grid's published scenario has lines with a bad end. On any other mesh, such an end is a sign of a misread. */
export function skipsBadEnd(file: RouteFile, entry: RouteEntry, map: AnyMap): boolean {
  return file.isScenario && (map.type !== 'mesh' || (map.data.grid !== undefined && !isForMesh(entry, map)));
}

/**
 * On a mesh, a scenario's cost counts only as far as its digits go. A grid's cost is no length on a mesh, and
 * Polyanya's scenarios write -1 for a length that they do not state.
 */
export function withScenarioCost(route: Route, entry: RouteEntry, map: AnyMap): Route {
  const { costRounding } = entry;
  if (map.type !== 'mesh' || costRounding === undefined) return route;
  const isLength = isForMesh(entry, map) && (route.publishedCost ?? -1) >= 0;
  return isLength ? { ...route, costRounding } : { ...route, publishedCost: undefined };
}

// A route file's `rules` are the map flags under which its routes were made. `lenient` is not among them,
// because only the user may choose to load a doubtful map.
const { map: _map, lenient: _lenient, ...RULE_OPTIONS } = MAP_OPTIONS;

const DEFAULTS: Record<string, unknown> = schemaOf(RULE_OPTIONS).parse({});

/** Returns the given flags as a route file's `rules`, or `undefined` if no flag was given. */
export function rulesFromSettings(settings: MapSettings): Partial<MapSettings> | undefined {
  const given = Object.entries(settings).filter(
    ([key, value]) => key in RULE_OPTIONS && value !== DEFAULTS[key],
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** The result is empty if the file has no `rules`. */
export function rulesFromFile(file: RouteFile): Partial<MapSettings> {
  try {
    return rulesFromSettings(parse(schemaOf(RULE_OPTIONS), file.rules ?? {}, ['rules']) as MapSettings) ?? {};
  } catch (error) {
    throw error instanceof DataError ? file.locate(0, error) : error;
  }
}

/**
 * Combines a file's routes into problems of each size, as `--agents` does. No line is skipped, since that
 * would make another problem.
 */
export function combineRoutes(
  origin: string,
  file: RouteFile,
  map: AnyMap,
  problemSizes: ProblemSizes,
  { limit = Infinity }: SuiteSettings,
): Route[] {
  const { generator, sizes } = problemSizes;
  // A scenario's later lines are never used, and published ones have faults.
  const entries = file.isScenario ? file.entries.slice(0, Math.max(...sizes)) : file.entries;
  const routes = entries.map((entry, index) => {
    checkScenarioFits(file, index, map);
    try {
      if (entry.map !== entries[0].map)
        throw new DataError(
          [],
          `--${generator.name} needs one map, and this route is on ${quote(entry.map)}`,
        );
      return readRoute(entry.definition, index + 1, map);
    } catch (error) {
      throw error instanceof DataError ? file.locate(index, error) : error;
    }
  });
  return routesOfEachSize(problemSizes, (size) => {
    try {
      const combined = generator.combine?.(routes, size) as Route[];
      return evenlySpaced(combined, limit).map((route) => ({
        ...route,
        name: route.name || nameFromFile(origin, map),
      }));
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      const [index, ...path] = error.path;
      throw index === undefined
        ? new InputError(`${origin}: ${error.reason}`)
        : file.locate(index as number, new DataError(path, error.reason));
    }
  });
}

/** Returns the part of a file's name that its map's name lacks: `random-1` for `den520d-random-1.scen`. */
function nameFromFile(origin: string, { name }: AnyMap): string {
  const stem = basename(origin).replace(/(\.map)?\.\w+(\.gz)?$/i, '');
  return stem === name || stem.startsWith(`${name}-`) ? stem.slice(name.length + 1) : stem;
}
