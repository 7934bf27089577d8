// Many pathfinders return only the cells at which their path turns. This file fills in the runs between those.

import type { Grid } from './grid.js';
import { pathCost } from './path-costs.js';
import { type Cell, formatPlace } from './types.js';

/** Returns the whole path, or why the waypoints do not give one. A waypoint off the map is left for the verifier. */
export function fillInRuns(
  grid: Grid,
  waypoints: readonly Cell[],
  maxCells: number,
  countsSteps: boolean,
): Cell[] | string {
  const path = waypoints.slice(0, 1);
  for (let index = 1; index < waypoints.length; index++) {
    const [from, to] = [waypoints[index - 1], waypoints[index]];
    if (grid.find(from) < 0 || grid.find(to) < 0) return [...path, to];
    const run = runBetween(from, to);
    const portal = grid.portalBetween(grid.find(from), grid.find(to));
    // Where a portal joins the ends of a run, the path takes the cheaper way, or the portal if it counts steps.
    if (portal && (countsSteps || !(run && pathCost(grid, [from, ...run]) < portal.cost))) path.push(to);
    else if (run) for (const cell of run) path.push(cell);
    else
      return `the way from waypoint ${formatPlace(from)} to ${formatPlace(to)} is neither straight nor diagonal`;
    if (path.length > maxCells)
      return `the waypoints make a path of over ${maxCells} places, far more than the map`;
  }
  return path;
}

/** Lists the cells after `from`, up to `to`. A repeated waypoint adds no cell. */
function runBetween([x, y]: Cell, [toX, toY]: Cell): Cell[] | undefined {
  const [dx, dy] = [toX - x, toY - y];
  if (dx !== 0 && dy !== 0 && Math.abs(dx) !== Math.abs(dy)) return undefined;
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length }, (_, step) => [
    x + (step + 1) * Math.sign(dx),
    y + (step + 1) * Math.sign(dy),
  ]);
}
