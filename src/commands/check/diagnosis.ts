// This file finds out more about a failure: its smallest case, whether the pathfinder reads its map at all,
// whether the fault needs portals, and the flags or the declaration with which the pathfinder passes.
import { isDeepStrictEqual } from 'node:util';
import { mapFromDefinition } from '../../formats/json-map.js';
import { formatMovementFlags } from '../../maps/movement-rules.js';
import { isSameFault } from '../../results/faults.js';
import { fitsMap } from './case-routes.js';
import type { SearchSettings } from './checked-kind.js';
import type { Checker } from './checker.js';
import type { Failure } from './failure.js';
import type { Scope } from './grid-cases.js';
import { findFailure, hasPassed } from './search.js';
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
  const { kind, entrant } = checker;
  let failure = first;
  const testCase = (): TestCase => ({ map: failure.definition as TestCase['map'], routes: failure.routes });

  const stillFails = async (simpler: TestCase | undefined): Promise<boolean> => {
    if (simpler === undefined) return false;
    const map = mapFromDefinition(simpler.map);
    const routes = simpler.routes.filter(
      (route) => fitsMap(route, map) && (kind.isFair?.(route, map, entrant) ?? true),
    );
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
  const probe = checker.kind.probe?.(failure);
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
  checker: Checker,
  settings: SearchSettings,
): Promise<Scope | undefined> {
  const tried = new Set([scopeFlags(settings.scope).join()]);
  let { scope } = settings;
  for (let failure = first; ; ) {
    const next = checker.kind
      .otherScopes(failure, checker.entrant, { ...settings, scope })
      .find((candidate) => !tried.has(scopeFlags(candidate).join()));
    if (next === undefined) return undefined;
    scope = next;
    tried.add(scopeFlags(scope).join());
    const result = await findFailure(checker, { ...settings, scope }, () => {});
    const { outcome } = result;
    if (outcome.kind !== 'failure') return hasPassed(result) ? scope : undefined;
    failure = outcome;
  }
}
