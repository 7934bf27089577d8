// This file reads a case's routes as a list. If any has an update, they are a scenario, where each depends on those before.
import { ChangeResolver } from '../../maps/change-targets.js';
import { type AnyMap, discrete } from '../../maps/map.js';
import type { Update } from '../../maps/types.js';
import { ScenarioReader, withUpdatesTimed } from '../../problems/changes/scenario.js';
import type { Problem } from '../../problems/kind.js';
import {
  type CaseChange,
  type CaseRoute,
  changesOf,
  fitsMap,
  hasUpdates,
  problemOf,
  unlessRefused,
  withChanges,
} from './case-routes.js';

interface PosedRoutes {
  /** Only a scenario has updates. */
  readonly updates?: readonly Update[];
  readonly posed: Iterable<readonly [CaseRoute, Problem]>;
}

/** A scenario is read whole, so it must be an array. Other routes are read, and may be made, as they are asked. */
export function poseRoutes(routes: Iterable<CaseRoute>, map: AnyMap): PosedRoutes {
  if (!Array.isArray(routes) || !hasUpdates(routes)) return { posed: poseEach(routes, map) };
  const reader = new ScenarioReader(discrete(map));
  const read = withUpdatesTimed(routes.map((route) => reader.read(route, 1)));
  return { updates: reader.updates, posed: read.map(({ problem }, index) => [routes[index], problem]) };
}

function* poseEach(routes: Iterable<CaseRoute>, map: AnyMap): PosedRoutes['posed'] {
  for (const route of routes) yield [route, problemOf(route, map)];
}

/** A change or a simplification may leave a route that starts in a wall, or that names a node or an edge which is gone. */
export function routesThatFit(routes: readonly CaseRoute[], map: AnyMap): CaseRoute[] {
  if (!hasUpdates(routes)) return routes.filter((route) => fitsMap(route, map));
  const changing = discrete(map);
  const resolver = new ChangeResolver(changing);
  const reader = new ScenarioReader(changing);
  const isOnMap = ({ target }: CaseChange): unknown =>
    unlessRefused(() => resolver.resolve({ block: [target], open: [] }));
  const kept = routes.map((route) => withChanges(route, changesOf(route).filter(isOnMap)));
  const fits = kept.map((route) => unlessRefused(() => reader.read(route, 1)));
  return withoutRoutes(kept, (index) => !fits[index]);
}

/** The changes of a route that is dropped are made before the next that is kept. */
export function withoutRoutes(
  routes: readonly CaseRoute[],
  isDropped: (index: number) => boolean,
): CaseRoute[] {
  const pending = new Map<string, CaseChange>();
  return routes.flatMap((route, index) => {
    if (pending.size === 0 && !isDropped(index)) return route;
    for (const change of changesOf(route)) pending.set(JSON.stringify(change.target), change);
    if (isDropped(index)) return [];
    const changes = [...pending.values()];
    pending.clear();
    return withChanges(route, changes);
  });
}
