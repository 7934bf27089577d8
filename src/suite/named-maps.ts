// The map that a route file's entry names.
import { builtInFile, isFile } from '../formats/built-ins.js';
import type { RouteFile } from '../formats/reader.js';
import { DataError, quote } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import { DEFAULT_MAP } from './maps.js';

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

export function checkMapSize(file: RouteFile, index: number, map: AnyMap): void {
  const { mapSize } = file.entries[index];
  if (mapSize === undefined || (map.type === 'grid' && map.width === mapSize[0] && map.height === mapSize[1]))
    return;
  const actual = map.type === 'grid' ? `${map.width}×${map.height}` : 'a graph';
  throw file.locate(
    index,
    new DataError([], `this route is for a map of ${mapSize.join('×')}, but ${quote(map.name)} is ${actual}`),
  );
}
