import { z } from 'zod';
import { name, numeric, parse, place, strictObject } from '../formats/schema.js';
import { type Place, samePlace } from '../model/contracts.js';
import { DataError, type DataPath, InputError, quote } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import type { Given, Keys, Placer, ProblemKind, Route } from './kind.js';
import { KINDS } from './kinds.js';

const routeSchema = strictObject({
  name: name.optional(),
  start: place.optional(),
  goal: place.nullish(),
  cost: numeric(z.number()).nullish(),
  ...(Object.fromEntries(KINDS.flatMap(({ keys }) => Object.entries(keys))) as object),
});

/** Checks the `number`th route of a file against its map. Throws a `DataError` whose path starts at the route. */
export function readRoute(definition: unknown, number: number, map: AnyMap): Route {
  const { name = `route-${number}`, cost, ...given } = parse(routeSchema, definition);
  const kind = KINDS.findLast((candidate) => candidate.claims(given as Given<Keys>)) as ProblemKind;
  if (kind.hasNoEnds) refuseOtherKeys(definition as object, kind);
  else if (given.start === undefined) throw new DataError(['start'], 'is missing');
  return {
    name,
    problem: kind.read(given as Given<Keys>, placerFor(name, map)),
    publishedCost: cost ?? undefined,
  };
}

function refuseOtherKeys(definition: object, { name, keys }: ProblemKind): void {
  const stray = Object.entries(definition).find(
    ([key, value]) => key !== 'name' && !(key in keys) && value != null,
  );
  if (stray) throw new DataError([stray[0]], `does not go with ${name}`);
}

function placerFor(name: string, map: AnyMap): Placer {
  const within = <Result>(at: DataPath, resolve: () => Result): Result => {
    try {
      return resolve();
    } catch (error) {
      throw error instanceof InputError ? new DataError(at, `route ${quote(name)}: ${error.message}`) : error;
    }
  };
  const standing = (place: Place, at: DataPath): Place => {
    const written = within(at, () => map.placeOf(map.nodeAt(place, String(at.at(-1)))));
    return samePlace(place, written) ? place : written;
  };
  return { map, within, standing };
}
