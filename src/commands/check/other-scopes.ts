// A pathfinder's fault may only mean that it follows other rules than the map. This file finds the rules in question.
import { whyNotPlainGrid } from '../../maps/map.js';
import { MOVEMENT_RULES, movementFlagsOf, withMovement } from '../../maps/movement-rules.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { DISTANCES, type Guarantee } from '../../maps/types.js';
import { Verifiers } from '../../problems/verifiers.js';
import { problemOf } from './case-routes.js';
import type { SearchSettings } from './checked-kind.js';
import { type Failure, failedRoute } from './failure.js';
import type { Scope } from './grid-cases.js';

/** Returns the scopes with a measure by which this answer would be right. */
export function scopesWithOtherMeasures(failure: Failure, guarantee: Guarantee, scope: Scope): Scope[] {
  const { map, answer } = failure;
  const route = failedRoute(failure);
  if (answer === null || !(route.range || route.closest)) return [];
  const verifiers = new Verifiers(map, true);
  return DISTANCES.filter((distance) =>
    verifiers.accept(problemOf({ ...route, distance }, map), [answer], guarantee),
  ).map((distance) => ({ ...scope, distance }));
}

/** Returns the scopes with moves by which this answer would be right, or this map would not be generated. */
export function scopesWithOtherMoves(
  failure: Failure,
  guarantee: Guarantee,
  settings: SearchSettings,
): Scope[] {
  const { map, answer } = failure;
  const { movement } = traitsOf(map);
  if (movement === null || answer === null) return [];
  const { level, scope } = settings;
  const { orthogonal, diagonal } = movement;
  // No flag gives a level diagonals, but `--corners` keeps generated maps to those that have them.
  const widest = { ...movement, diagonal: diagonal ?? (level ? null : orthogonal * Math.SQRT2) };
  const problem = problemOf(failedRoute(failure), map);
  const rules = MOVEMENT_RULES.filter((rule) =>
    new Verifiers(withMovement(map, movementFlagsOf(rule), widest), true).accept(
      problem,
      [answer],
      guarantee,
    ),
  );
  const isPlain = whyNotPlainGrid(map) === undefined && orthogonal === 1 && widest.diagonal === Math.SQRT2;
  return [
    ...rules.map((rule) => ({ ...scope, corners: undefined, ...movementFlagsOf(rule) })),
    ...(level || isPlain ? [] : [{ ...scope, plain: true }]),
  ];
}
