// This file finds out more about a failure: whether the pathfinder reads its map at all,
// whether the fault needs portals, and the flags or the declaration with which the pathfinder passes.
import { isDeepStrictEqual } from 'node:util';
import { mapFromDefinition } from '../../formats/json-map.js';
import { formatMovementFlags, type MovementFlags } from '../../maps/movement-rules.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import type { SearchSettings } from './checked-kind.js';
import type { Checker } from './checker.js';
import type { Failure } from './failure.js';
import type { Scope } from './grid-cases.js';
import { findFailure, hasPassed } from './search.js';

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

/** Tells whether an entrant that has refused its maps would take `--as-mesh`, and no generated grid or graph. */
export async function takesOnlyMeshes(checker: Checker, settings: SearchSettings): Promise<boolean> {
  const { level, scope } = settings;
  const accepts = async (hasMeshes: boolean): Promise<boolean> => {
    const trial = { ...settings, level: undefined, scope: { ...scope, hasMeshes }, count: 1 };
    return (await findFailure(checker, trial, () => {})).maps > 0;
  };
  if (scope.hasMeshes || checker.kind.meshRouteCount === undefined) return false;
  // Only a level that has square cells can be made into a mesh.
  if (level && (traitsOf(level.map).size === undefined || (await accepts(false)))) return false;
  return accepts(true);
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

export function scopeFlags(scope: MovementFlags & Partial<Scope>): string[] {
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
