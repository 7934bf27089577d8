import { dirname } from 'node:path';
import { z } from 'zod';
import { DataError } from '../util/errors.js';
import { JsonDocument, looksLikeJson } from '../util/json.js';
import { linkedFile } from '../util/paths.js';
import { parse, strictObject } from '../util/schema.js';
import type { Source } from '../util/source.js';
import { isRecord } from '../util/values.js';
import type { RouteFile, RouteReader } from './reader.js';

const routesSchema = z.array(z.unknown()).min(1);

const fileSchema = strictObject({
  map: z.string().min(1).optional(),
  description: z.string().optional(),
  rules: z.unknown().optional(),
  routes: routesSchema,
});

/** Reads `{ map, routes }` or a bare list. `locate` adds a file's position to an error. */
export function routesFromJson(value: unknown, locate: (error: DataError) => Error): RouteFile {
  if (isRecord(value) && 'type' in value && !('routes' in value)) {
    throw new DataError([], 'this looks like a map, which goes to --map, not a route file');
  }
  const bare = Array.isArray(value);
  const { map, rules, routes } = bare
    ? { map: undefined, rules: undefined, routes: parse(routesSchema, value) }
    : parse(fileSchema, value);
  const list = bare ? [] : ['routes'];
  return {
    entries: routes.map((definition) => ({ map, definition })),
    rules,
    isScenario: false,
    // The map and its rules belong to the file, so their paths do not start at a route.
    locate: (index, { path, reason, detail }) =>
      locate(
        new DataError(
          path[0] === 'map' || path[0] === 'rules' ? path : [...list, index, ...path],
          reason,
          detail,
        ),
      ),
    mapCandidates: () => [],
  };
}

export const jsonRouteReader: RouteReader = {
  name: 'JSON routes',
  extensions: ['.json'],
  recognises: looksLikeJson,
  async read(source: Source): Promise<RouteFile> {
    const document = await JsonDocument.read(source);
    return {
      ...document.interpret((value) => routesFromJson(value, (error) => document.locate(error))),
      mapCandidates: (reference: string): string[] => [linkedFile(dirname(source.file), reference)],
    };
  },
};
