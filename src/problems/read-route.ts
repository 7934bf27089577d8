// This file reads one route of a JSON file, whatever its kind, and checks it against its map.
import { z } from 'zod';
import type { AnyMap } from '../maps/map.js';
import { place } from '../maps/places.js';
import { type Place, samePlace } from '../maps/types.js';
import { DataError, type DataPath, InputError, quote } from '../util/errors.js';
import { name, numeric, parse, strictObject } from '../util/schema.js';
import { CHANGE_KEYS, readChangingProblem } from './changes/read.js';
import type { Kind, ParsedRoute, PlaceReader, Route, RouteKeys } from './kind.js';
import { KINDS, PLAIN_KIND } from './kinds.js';

const routeSchema = strictObject({
  name: name.optional(),
  start: place.optional(),
  goal: place.nullish(),
  cost: numeric(z.number()).nullish(),
  ...(Object.assign({}, ...KINDS.map(({ keys }) => keys), CHANGE_KEYS) as object),
});

/** `number` counts the file's routes from 1. Throws a `DataError` whose path starts at the route. */
export function readRoute(definition: unknown, number: number, map: AnyMap): Route {
  const { name = `route-${number}`, cost, ...rest } = parse(routeSchema, definition);
  const route = rest as ParsedRoute<RouteKeys> & ParsedRoute<typeof CHANGE_KEYS>;
  const isGiven = (key: string): boolean => [route[key] ?? []].flat().length > 0;
  const kind = KINDS.findLast(({ keys }) => Object.keys(keys).some(isGiven)) ?? PLAIN_KIND;
  if (!kind.hasEnds) refuseOtherKeys(definition as object, kind);
  else if (route.start === undefined) throw new DataError(['start'], 'is missing');
  const places = placeReaderFor(name, map);
  const problem = isGiven('changes') ? readChangingProblem(route, places) : kind.parse(route, places);
  return { name, problem, publishedCost: cost ?? undefined };
}

function refuseOtherKeys(definition: object, { name, keys }: Kind): void {
  const stray = Object.entries(definition).find(
    ([key, value]) => key !== 'name' && !(key in keys) && value != null,
  );
  if (stray) throw new DataError([stray[0]], `does not go with ${name}`);
}

function placeReaderFor(name: string, map: AnyMap): PlaceReader {
  const within = <Result>(at: DataPath, resolve: () => Result): Result => {
    try {
      return resolve();
    } catch (error) {
      throw error instanceof InputError ? new DataError(at, `route ${quote(name)}: ${error.message}`) : error;
    }
  };
  const openPlace = (place: Place, at: DataPath): Place => {
    const written = within(at, () => map.placeOf(map.nodeAt(place, String(at.at(-1)))));
    return samePlace(place, written) ? place : written;
  };
  return { map, within, openPlace };
}
