// This file reads one route of a JSON file, whatever its kind, and checks it against its map.
import { z } from 'zod';
import { type AnyMap, needsDiscreteMap } from '../maps/map.js';
import { place, toPoint } from '../maps/places.js';
import { resolvePlace } from '../maps/query.js';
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
  // A scenario's reader has taken any other update from the route.
  update: z.null().optional(),
  ...(Object.assign({}, ...KINDS.map(({ keys }) => keys), CHANGE_KEYS) as object),
});

/** `number` counts the file's routes from 1. Throws a `DataError` whose path starts at the route. */
export function readRoute(definition: unknown, number: number, map: AnyMap): Route {
  const { name = `route-${number}`, cost, ...rest } = parse(routeSchema, definition);
  const route = rest as ParsedRoute<RouteKeys> & ParsedRoute<typeof CHANGE_KEYS>;
  // An empty list asks for nothing, and nor does `false`, which a spreadsheet writes in every row of its column.
  const isGiven = (key: string): boolean =>
    [(key === 'cost' ? cost : route[key]) ?? []].flat().some((item) => item !== false);
  const kind = KINDS.findLast(({ keys }) => Object.keys(keys).some(isGiven)) ?? PLAIN_KIND;
  refuseStrayKeys(Object.keys(definition as object).filter(isGiven), kind);
  const extra = Object.keys(rest).find((key) => key !== 'start' && key !== 'goal' && isGiven(key));
  if (map.type === 'mesh' && extra) throw new DataError([extra], needsDiscreteMap(map));
  if (kind.ends.includes('start') && route.start === undefined) throw new DataError(['start'], 'is missing');
  const places = placeReaderFor(name, map);
  const problem = isGiven('changes') ? readChangingProblem(route, places) : kind.parse(route, places);
  return { name, problem, publishedCost: cost ?? undefined };
}

/** A key that the route's kind does not read would be ignored without a word. */
function refuseStrayKeys(given: readonly string[], { keys, ends }: Kind): void {
  const hasBothEnds = ends.length === 2;
  const takesChanges = hasBothEnds && given.includes('changes');
  const own = takesChanges ? CHANGE_KEYS : keys;
  const stray = given.find(
    (key) => !(key in own) && !(key === 'cost' ? hasBothEnds : ends.some((end) => end === key)),
  );
  if (stray)
    throw new DataError(
      [stray],
      `does not go with ${takesChanges ? 'changes' : given.find((key) => key in own)}`,
    );
}

function placeReaderFor(name: string, map: AnyMap): PlaceReader {
  const within = <Result>(at: DataPath, resolve: () => Result): Result => {
    try {
      return resolve();
    } catch (error) {
      throw error instanceof InputError ? new DataError(at, `route ${quote(name)}: ${error.message}`) : error;
    }
  };
  const openPlace = (given: Place, at: DataPath, role = String(at.at(-1))): Place => {
    // One cell of a CSV file may hold a whole point.
    const place = map.type === 'mesh' && typeof given === 'string' ? (toPoint(given) ?? given) : given;
    const written = within(at, () => resolvePlace(map, place, role, false));
    return samePlace(place, written) ? place : written;
  };
  return { map, within, openPlace };
}
