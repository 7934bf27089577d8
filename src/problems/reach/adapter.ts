// This adapter asks a plug-in or a program for a movement range. What the code returns may be anything at all.

import { isDeepStrictEqual } from 'node:util';
import { type AnyMap, placeForPlugin } from '../../maps/map.js';
import type { Reach } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { askEach, readCount, readPlaces } from '../foreign-answers.js';
import { type Adapter, EntrantError, type Failed, failed, isFailed } from '../solver.js';
import { tripAdapter } from '../trip/adapter.js';

export interface RangeAnswer {
  readonly status: 'ok' | 'gave-up';
  readonly places: readonly Place[];
  readonly expanded: number | null;
  readonly relaxations: number | null;
}

interface RangeFinder {
  reset?(): void;
  reach?(start: Place, cost: number): unknown;
}

type Given = Partial<Record<'places' | 'expanded' | 'gaveUp', unknown>>;

export const reachAdapter: Adapter<Reach, RangeAnswer> = {
  ...(tripAdapter as Adapter<unknown, never>),
  kind: 'reach',
  ability: 'reach',
  pluginSolver(prepared, map) {
    const finder = prepared as RangeFinder;
    if (typeof finder.reach !== 'function')
      throw new EntrantError(
        'it supports reach, so prepare must return an object with a reach(start, cost) function',
      );
    return {
      reset: finder.reset && ((): void => void finder.reset?.()),
      solve({ start, reach }): Given {
        const returned = finder.reach?.(placeForPlugin(start, map), reach);
        // `places` may be a getter that does the search, so it is read while the clock runs.
        const { places = returned, expanded, gaveUp } = Object(returned) as Given;
        return { places, expanded, gaveUp };
      },
      read: (returned) => readRange(returned as Given, map),
      isSame: (returned, answer) => isDeepStrictEqual(readRange(returned as Given, map), answer),
    };
  },
  askProgram: (program, problems, map) =>
    askEach(
      program,
      problems.map(({ start, reach }) => ({ op: 'reach', start, cost: reach })),
      'places',
      (reply) => readRange(reply, map),
    ),
};

function readRange({ places, expanded, gaveUp }: Given, map: AnyMap): RangeAnswer | Failed {
  if (!Array.isArray(places) && gaveUp !== true)
    return failed('wrong', `reach returned ${quote(places)}, not a list of places or { places, expanded }`);
  const read = readPlaces(Array.isArray(places) ? places : [], map, 'place', 'the list');
  if (isFailed(read)) return read;
  return {
    status: gaveUp === true ? 'gave-up' : 'ok',
    places: read,
    expanded: readCount(expanded),
    relaxations: null,
  };
}
