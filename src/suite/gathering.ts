import { basename } from 'node:path';
import type { RouteFile } from '../formats/reader.js';
import { evenlySpaced } from '../model/collections.js';
import { DataError, InputError, quote } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import type { Route } from '../problems/kind.js';
import { readRoute } from '../problems/read-route.js';
import { checkMapSize } from './named-maps.js';
import type { SuiteSettings } from './options.js';
import { ofEachSize, type Sizing } from './sizes.js';

/** The problems of each size that a kind makes of a file's routes. No line is skipped, since that would make another problem. */
export function gatheredRoutes(
  origin: string,
  file: RouteFile,
  map: AnyMap,
  sizing: Sizing,
  { limit = Infinity }: SuiteSettings,
): Route[] {
  const { drawing, sizes } = sizing;
  // A scenario's later lines are never used, and published ones have faults.
  const entries = file.skipsBadEnds ? file.entries.slice(0, Math.max(...sizes)) : file.entries;
  const routes = entries.map((entry, index) => {
    checkMapSize(file, index, map);
    try {
      if (entry.map !== entries[0].map)
        throw new DataError([], `--${drawing.name} needs one map, and this route is on ${quote(entry.map)}`);
      return readRoute(entry.definition, index + 1, map);
    } catch (error) {
      throw error instanceof DataError ? file.locate(index, error) : error;
    }
  });
  return ofEachSize(sizing, (size) => {
    try {
      const gathered = drawing.gather?.(routes, size) as Route[];
      return evenlySpaced(gathered, limit).map((route) => ({
        ...route,
        name: route.name || nameOf(origin, map),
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

/** What tells a file from the others for its map: `random-1` for `den520d-random-1.scen`. */
function nameOf(origin: string, { name }: AnyMap): string {
  const stem = basename(origin).replace(/(\.map)?\.\w+(\.gz)?$/i, '');
  return stem === name || stem.startsWith(`${name}-`) ? stem.slice(name.length + 1) : stem;
}
