// In a field, many units head for one goal, and do not get in each other's way. A row's cost is the sum of theirs.

import { z } from 'zod';
import { discrete } from '../../maps/map.js';
import { place } from '../../maps/places.js';
import type { UnitGroup } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { DataError } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import type { Kind, Metrics, Problem } from '../kind.js';
import { trip } from '../trip/kind.js';
import type { FieldAnswer } from './adapter.js';
import { FieldVerifier } from './verifier.js';

/** The problem's `start` is that of its first unit. */
type FieldProblem = Problem & UnitGroup;

/** Every unit's path is kept until it has been verified. */
export const MAX_UNITS = 10_000;
const MAX_PRIMER_UNITS = 8;

const KEYS = {
  starts: z.array(place).min(1).max(MAX_UNITS).optional() as z.ZodType<
    Place[] | undefined,
    readonly Place[] | undefined
  >,
};

const METRICS = {
  units: { unit: 'count', column: 'units' },
  /** This many units have a path. */
  reached: { unit: 'count', column: 'reached', isGated: true, isMoreBetter: true },
  /** A pathfinder searches once for each unit, and a flow field once in all. */
  searches: { unit: 'count', column: 'searches', isGated: true },
} as const satisfies Metrics;

export const field: Kind<FieldProblem, FieldAnswer, typeof KEYS, typeof METRICS> = {
  name: 'field',
  keys: KEYS,
  ends: ['goal'],
  enteredBy: trip.name,
  parse({ starts = [], goal }, { openPlace }) {
    if (goal == null) throw new DataError(['goal'], 'is missing');
    return fieldProblem(
      starts.map((start, index) => openPlace(start, ['starts', index], 'start')),
      openPlace(goal, ['goal']),
    );
  },
  key: ({ start, goal, starts }) => ({ start, goal, starts: ['field', starts] }),
  describe: ({ starts }) => formatCount(starts.length, 'unit'),
  size: ({ starts }) => starts.length,
  primer: ({ starts }, { start, goal }, length) =>
    fieldProblem([start, ...(length === 'long' ? starts.slice(1, MAX_PRIMER_UNITS) : [])], goal),
  verifier: (map, findsOptimum) => new FieldVerifier(discrete(map), findsOptimum),
  metrics: METRICS,
  terms: { parts: 'units', entrant: 'algorithm', answer: 'path', topic: 'many units' },
};

function fieldProblem(starts: readonly Place[], goal: Place): FieldProblem {
  return { kind: field.name, start: starts[0], goal, starts };
}
