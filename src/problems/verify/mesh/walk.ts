// This file follows a path through a mesh. It passes from polygon to polygon only across an edge that they share, so no
// tolerance lets a path through a wall, however thin, or between two walls that touch.

import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import { between, distance, type Polygons } from './polygons.js';

export interface Obstruction {
  /** Steps are counted from 1. */
  readonly step: number;
  readonly point: Point;
  /** The mesh goes on behind a wall that has no thickness, and behind a point where two walls touch. */
  readonly isMeshBehind: boolean;
}

/**
 * Returns where the path is first obstructed, or `undefined` if it is legal. A step may stray from the mesh by its own
 * tolerance. With `goal`, the path must also arrive on a side to which that end belongs.
 */
export function findObstruction(
  polygons: Polygons,
  path: readonly Point[],
  toleranceOf: (step: number) => number,
  goal?: Point,
): Obstruction | undefined {
  // These polygons hold the side of any wall that the path is on.
  let current = polygons.atEnd(path[0]);
  for (let step = 1; step < path.length; step++) {
    const from = path[step - 1];
    const to = path[step];
    const tolerance = toleranceOf(step);
    const entered = enter(polygons, current, from, to, tolerance);
    current = entered.filter((polygon) => polygons.isNear(polygon, to, tolerance));
    if (current.length === 0) return { step, ...lastPoint(polygons, entered, from, to, tolerance) };
  }
  if (goal === undefined || polygons.atEnd(goal).some((polygon) => current.includes(polygon)))
    return undefined;
  return { step: path.length - 1, point: goal, isMeshBehind: true };
}

/** Returns the polygons that a step enters. It crosses their edges in order, so it cannot round a wall and come back. */
function enter(
  polygons: Polygons,
  initial: readonly number[],
  from: Point,
  to: Point,
  tolerance: number,
): number[] {
  const earliest = new Map(initial.map((polygon) => [polygon, 0]));
  const waiting = [...initial];
  for (const polygon of waiting) {
    for (const edge of polygons.edgesOf(polygon)) {
      const next = polygons.data.adjacent[edge];
      if (next === WALL) continue;
      const [first, last] = polygons.spanNear(edge, from, to, tolerance);
      const share = Math.max(first, earliest.get(polygon) as number);
      if (share > last || share >= (earliest.get(next) ?? Infinity)) continue;
      earliest.set(next, share);
      waiting.push(next);
    }
  }
  return [...earliest.keys()];
}

function lastPoint(
  polygons: Polygons,
  entered: readonly number[],
  from: Point,
  to: Point,
  tolerance: number,
): Omit<Obstruction, 'step'> {
  const share = entered
    .flatMap((polygon) => polygons.edgesOf(polygon))
    .map((edge) => polygons.spanNear(edge, from, to, polygons.tolerance))
    .reduce((most, [first, last]) => (first <= last ? Math.max(most, last) : most), 0);
  const behind = between(from, to, share + tolerance / distance(from, to));
  return {
    point: between(from, to, share),
    isMeshBehind: polygons.at(behind).some((polygon) => !entered.includes(polygon)),
  };
}
