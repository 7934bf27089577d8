// This file shrinks the changes of a failure.
import type { GridDefinition } from '../../../maps/definition.js';
import { changesOf, hasUpdates, isCell, withChanges } from '../case-routes.js';
import { inEachRoute } from '../query-failures.js';
import { withoutRoutes } from '../route-lists.js';
import type { Simplification } from '../test-cases.js';

const changedTargets = inEachRoute({
  parts: (route) => changesOf(route).length,
  without: (route, first, count) => withChanges(route, changesOf(route).toSpliced(first, count)),
});

/** A fault may need a change, but not the route that came with it. */
const routesBetweenChanges: Simplification = {
  parts: ({ routes }) => (hasUpdates(routes) ? routes.length - 1 : 0),
  without: ({ map, routes }, first, count) => ({
    map,
    routes: withoutRoutes(routes, (index) => index >= first && index < first + count),
  }),
};

export const CHANGE_SIMPLIFICATIONS = [changedTargets, routesBetweenChanges];

/** This simplification makes changes to the map itself, before the pathfinder is prepared. */
export const changesMadeAhead: Simplification<GridDefinition> = {
  parts: changedTargets.parts,
  without(testCase, first, count) {
    const { map, routes } = testCase;
    const symbols = map.rows.map((row) => [...row]);
    for (const { list, target } of routes.flatMap(changesOf).slice(first, first + count)) {
      // On hexagons the targets are edges, which rows cannot hold.
      if (!isCell(target)) return undefined;
      const [x, y] = target;
      if (list === 'block' || symbols[y][x] === '#') symbols[y][x] = list === 'block' ? '#' : '.';
    }
    const left = changedTargets.without(testCase, first, count)?.routes ?? [];
    return { map: { ...map, rows: symbols.map((row) => row.join('')) }, routes: left };
  },
};
