// A change blocks or opens cells on a grid, and edges on a graph. This file finds those that matter to a route.
import type { Graph } from '../../../maps/graph.js';
import type { Grid } from '../../../maps/grid.js';
import type { Trip } from '../../../maps/route.js';
import type { Cell, ChangeTarget, Place } from '../../../maps/types.js';

/** All the methods read the map as it was before any change. */
export interface ChangeTargets {
  /** To block any of these targets cuts the path. */
  along(path: readonly Place[]): ChangeTarget[];
  /** To block all these targets shuts the place in. */
  around(place: Place): ChangeTarget[];
  wallsAround(place: Place): Cell[];
  /** A change on one of these trips alters the moves of a place that may be far from it. */
  portalTrips(): Trip[];
}

const OFFSETS = [-1, 0, 1];

export function cellTargets(grid: Grid): ChangeTargets {
  const around = (place: Place): Cell[] => {
    const [x, y] = place as Cell;
    return OFFSETS.flatMap((dx) =>
      OFFSETS.flatMap((dy): Cell[] => (dx || dy ? [[x + dx, y + dy]] : [])),
    ).filter((cell) => grid.contains(...cell));
  };
  return {
    portalTrips: () =>
      grid.portals.flatMap(({ from, to }) => grid.neighbors(to).map(([goal]) => ({ start: from, goal }))),
    along: (path) => path.slice(1, -1) as Cell[],
    around,
    wallsAround: (place) => around(place).filter((cell) => !grid.isOpen(grid.find(cell))),
  };
}

export function edgeTargets(graph: Graph): ChangeTargets {
  return {
    along: (path) => path.slice(1).map((to, index) => [path[index], to]),
    around: (place) => graph.neighbors(place).map(([next]) => [place, next]),
    wallsAround: () => [],
    portalTrips: () => [],
  };
}
