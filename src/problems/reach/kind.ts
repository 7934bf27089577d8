// A reach asks for a movement range: all the places that cost at most so much to get to.

import { z } from 'zod';
import { type AnyMap, discrete } from '../../maps/map.js';
import type { Reach } from '../../maps/route.js';
import { formatPlace, isAtMost } from '../../maps/types.js';
import { DataError, quote } from '../../util/errors.js';
import { numeric } from '../../util/schema.js';
import type { Kind, Metrics, Problem, Verifier } from '../kind.js';
import { trip } from '../trip/kind.js';
import { GAVE_UP, type PathCheck, PathVerifier, roundForMessage, wrong } from '../verify/path.js';
import type { RangeAnswer } from './adapter.js';

type ReachProblem = Problem & Reach;

/** A short primer has a range of a few moves at most. */
const MAX_PRIMER_REACH = 6;

const KEYS = { reach: numeric(z.number().min(0)).optional() };

const METRICS = {
  reach: { unit: 'count' },
  /** This many places are in the movement range, with the start. */
  cells: { unit: 'count', column: 'cells' },
} as const satisfies Metrics;

export const reach: Kind<ReachProblem, RangeAnswer, typeof KEYS, typeof METRICS> = {
  name: 'reach',
  keys: KEYS,
  ends: ['start'],
  enteredBy: trip.name,
  needs: () => ['reach'],
  parse(route, { map, openPlace }) {
    if (map.hasNegativeEdges)
      throw new DataError(
        ['reach'],
        `needs costs that only add up, and graph ${quote(map.name)} has negative edges`,
      );
    return {
      kind: reach.name,
      start: openPlace(route.start, ['start']),
      goal: null,
      reach: route.reach as number,
    };
  },
  key: (problem) => ({ start: problem.start, goal: null, reach: ['reach', problem.reach] }),
  describe: (problem) => `every place up to a cost of ${problem.reach}`,
  size: (problem) => problem.reach,
  primer: (model, { start }, length) => ({
    ...model,
    start,
    reach: length === 'long' ? model.reach : Math.min(model.reach, MAX_PRIMER_REACH),
  }),
  verifier: rangeVerifier,
  metrics: METRICS,
  terms: {
    parts: 'reach',
    entrant: 'algorithm',
    answer: 'movement range',
    topic: 'movement ranges',
    checked: 'place by place',
  },
};

/** A range has no legal form short of the right one, so it is always checked in full. */
function rangeVerifier(map: AnyMap): Verifier<ReachProblem, RangeAnswer> {
  const paths = new PathVerifier(discrete(map));
  const check = (problem: Reach, { status, places }: RangeAnswer): PathCheck => {
    const missing = new Map<number, number>();
    paths.flood(problem.start, false, (node, cost) => {
      if (isAtMost(cost, problem.reach)) missing.set(node, cost);
      return !missing.has(node);
    });
    const listed = new Set<number>();
    for (const place of places) {
      const node = map.find(place);
      if (listed.has(node)) return wrong(`it lists ${formatPlace(place)} twice`);
      listed.add(node);
      if (missing.delete(node)) continue;
      const cost = paths.optimum({ start: problem.start, goal: place });
      const why = cost === Infinity ? 'cannot be reached' : `costs ${roundForMessage(cost)}`;
      return wrong(`it lists ${formatPlace(place)}, which ${why}, in a reach of ${problem.reach}`);
    }
    if (status === 'gave-up') return { status, note: GAVE_UP, cost: null };
    const [first] = missing;
    return first
      ? wrong(
          `it leaves out ${formatPlace(map.placeOf(first[0]))}, which costs ${roundForMessage(first[1])}, from a reach of ${problem.reach}`,
        )
      : { status, note: null, cost: null };
  };
  return {
    optimum: () => undefined,
    verify(problem, answer) {
      const { places, expanded, relaxations } = answer;
      return {
        ...check(problem, answer),
        path: [...places],
        // Each place is stored as a path of its own, so that no picture joins them with a line.
        lengths: places.map(() => 1),
        fields: { expanded, relaxations, reach: problem.reach, cells: places.length },
      };
    },
  };
}
