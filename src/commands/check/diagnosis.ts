// This file finds out more about a failure: its smallest case, whether the pathfinder reads its map at all,
// whether the fault needs portals, and the flags or the declaration with which the pathfinder passes.
import { isDeepStrictEqual } from 'node:util';
import { mapFromDefinition } from '../../formats/json-map.js';
import { whyNotPlainGrid } from '../../maps/map.js';
import {
  formatMovementFlags,
  MOVEMENT_RULES,
  movementFlagsOf,
  withMovement,
} from '../../maps/movement-rules.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { DISTANCES, type Guarantee } from '../../maps/types.js';
import { Verifiers } from '../../problems/verifiers.js';
import { isSameFault } from '../../results/faults.js';
import { fitsMap, problemOf } from './case-routes.js';
import type { Checker, Failure } from './checker.js';
import type { Scope } from './grid-cases.js';
import { probeFor } from './lookup.js';
import { findFailure, hasPassed, type SearchSettings } from './search.js';
import type { Simplification, TestCase } from './test-cases.js';

/** Each attempt at a hang costs a timeout and a process, so more time would buy little. */
const SHRINK_BUDGET_MS = { wrong: 15_000, crashed: 15_000, timeout: 6000 };

/** Moves to any simpler case that fails in the same way, until there is none or the time is up. */
export async function shrink(
  first: Failure,
  checker: Checker,
  simplifications: readonly Simplification[],
): Promise<Failure> {
  const deadline = performance.now() + SHRINK_BUDGET_MS[first.status];
  let failure = first;
  const testCase = (): TestCase => ({ map: failure.definition as TestCase['map'], routes: failure.routes });

  const stillFails = async (simpler: TestCase | undefined): Promise<boolean> => {
    if (simpler === undefined) return false;
    const map = mapFromDefinition(simpler.map);
    const routes = simpler.routes.filter((route) => fitsMap(route, map));
    if (routes.length === 0) return false;
    const outcome = await checker.checkRoutes(map, simpler.map, routes);
    if (outcome.kind !== 'failure' || !isSameFault(first, outcome)) return false;
    failure = outcome;
    return true;
  };

  /** Tries to remove all the parts at once, then halves, quarters and so on. */
  const apply = async ({ parts, without }: Simplification): Promise<void> => {
    for (let run = parts(testCase()); run > 0; run = run === 1 ? 0 : Math.ceil(run / 2)) {
      for (let at = 0; at < parts(testCase()) && performance.now() < deadline; ) {
        const count = Math.min(run, parts(testCase()) - at);
        if (!(await stillFails(without(testCase(), at, count)))) at += run;
      }
    }
  };

  for (let previous: Failure | undefined; previous !== failure; ) {
    previous = failure;
    for (const simplification of simplifications) await apply(simplification);
  }
  return failure;
}

/**
 * Tells whether the pathfinder gives the same paths on a map that has them as on a map that has none. Such a
 * pathfinder searches a level of its own.
 */
export async function seemsToIgnoreMap(failure: Failure, checker: Checker): Promise<boolean> {
  const probe = probeFor(failure);
  if (probe === undefined) return false;
  const [open, closed] = probe;
  const paths = await checker.pathsOn(open);
  return paths.some((path) => path?.length) && isDeepStrictEqual(paths, await checker.pathsOn(closed));
}

/** Tells whether the pathfinder passes the same routes once the map has no portals. */
export async function needsPortals({ map, definition, routes }: Failure, checker: Checker): Promise<boolean> {
  if (!map.features.portals || definition === null) return false;
  const without = { ...definition, portals: [] };
  return (await checker.checkRoutes(mapFromDefinition(without), without, routes)).kind === 'passed';
}

/** A recheck is this many times shorter than the check, if that is still this many times longer than the search for the fault. */
const RECHECK_FACTOR = 5;
const MIN_RECHECK_COUNT = 60;

/** A pass says nothing if the recheck was too short to come upon the fault, which took `foundAfter` maps or routes. */
export function recheckSettings(settings: SearchSettings, foundAfter: number): SearchSettings {
  const { count } = settings;
  const wanted = Math.max(MIN_RECHECK_COUNT, Math.ceil(count / RECHECK_FACTOR), RECHECK_FACTOR * foundAfter);
  return { ...settings, count: Math.min(count, wanted) };
}

export function scopeFlags(scope: Scope): string[] {
  return [
    ...(scope.plain ? ['--plain'] : []),
    ...formatMovementFlags(scope),
    ...(scope.distance ? ['--distance', scope.distance] : []),
  ];
}

/** Returns a scope in which the pathfinder has passed a second check, if its failures point to one. */
export async function scopeThatPasses(
  first: Failure,
  guarantee: Guarantee,
  checker: Checker,
  settings: SearchSettings,
): Promise<Scope | undefined> {
  const tried = new Set([scopeFlags(settings.scope).join()]);
  let { scope } = settings;
  for (let failure = first; ; ) {
    const next = [
      ...scopesWithOtherMeasures(failure, guarantee, scope),
      ...scopesWithOtherMoves(failure, guarantee, { ...settings, scope }),
    ].find((candidate) => !tried.has(scopeFlags(candidate).join()));
    if (next === undefined) return undefined;
    scope = next;
    tried.add(scopeFlags(scope).join());
    const result = await findFailure(checker, { ...settings, scope }, () => {});
    const { outcome } = result;
    if (outcome.kind !== 'failure') return hasPassed(result) ? scope : undefined;
    failure = outcome;
  }
}

/** Returns the scopes with a measure by which this answer would be right. */
function scopesWithOtherMeasures(
  { map, routes, answer }: Failure,
  guarantee: Guarantee,
  scope: Scope,
): Scope[] {
  const route = routes[routes.length - 1];
  if (answer === null || !(route.range || route.closest)) return [];
  const verifiers = new Verifiers(map, true);
  return DISTANCES.filter((distance) =>
    verifiers.accept(problemOf({ ...route, distance }, map), [answer], guarantee),
  ).map((distance) => ({ ...scope, distance }));
}

/** Returns the scopes with moves by which this answer would be right, or this map would not be generated. */
function scopesWithOtherMoves(
  { map, routes, answer }: Failure,
  guarantee: Guarantee,
  settings: SearchSettings,
): Scope[] {
  const { movement } = traitsOf(map);
  if (movement === null || answer === null) return [];
  const { level, scope } = settings;
  const { orthogonal, diagonal } = movement;
  // No flag gives a level diagonals, but `--corners` keeps generated maps to those that have them.
  const widest = { ...movement, diagonal: diagonal ?? (level ? null : orthogonal * Math.SQRT2) };
  const problem = problemOf(routes[routes.length - 1], map);
  const rules = MOVEMENT_RULES.filter((rule) =>
    new Verifiers(withMovement(map, movementFlagsOf(rule), widest), true).accept(
      problem,
      [answer],
      guarantee,
    ),
  );
  const isPlain = whyNotPlainGrid(map) === undefined && orthogonal === 1 && widest.diagonal === Math.SQRT2;
  return [
    ...rules.map((rule) => ({ plain: scope.plain, distance: scope.distance, ...movementFlagsOf(rule) })),
    ...(level || isPlain ? [] : [{ ...scope, plain: true }]),
  ];
}
