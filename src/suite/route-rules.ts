// A route file's `rules`: the flags for its map under which its routes were made.
import { schemaOf } from '../formats/options.js';
import type { RouteFile } from '../formats/reader.js';
import { parse } from '../formats/schema.js';
import { DataError } from '../model/errors.js';
import { MAP_OPTIONS, type MapSettings } from './options.js';

// Only the user may choose to load a doubtful map.
const { map: _map, lenient: _lenient, ...RULE_OPTIONS } = MAP_OPTIONS;

const DEFAULTS: Record<string, unknown> = schemaOf(RULE_OPTIONS).parse({});

/** The flags that were given, or `undefined` if none was. */
export function rulesIn(settings: MapSettings): Partial<MapSettings> | undefined {
  const given = Object.entries(settings).filter(
    ([key, value]) => key in RULE_OPTIONS && value !== DEFAULTS[key],
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** Empty where the file has none. */
export function rulesOf(file: RouteFile): Partial<MapSettings> {
  try {
    return rulesIn(parse(schemaOf(RULE_OPTIONS), file.rules ?? {}, ['rules']) as MapSettings) ?? {};
  } catch (error) {
    throw error instanceof DataError ? file.locate(0, error) : error;
  }
}
