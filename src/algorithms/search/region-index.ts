// A goal that cannot be reached makes a search flood the start's whole region. With each node's region at hand, the
// distance of the closest place is known before the search, which can then head for it.

import type { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import { Regions } from '../../maps/regions.js';
import type { Target } from './target.js';

/** Looking at this many cells takes about as long as expanding one. */
const CELLS_PER_EXPANSION = 8;

export class RegionIndex {
  private readonly regions: Regions;

  /** The index describes the map as it stands now, with no place avoided. */
  constructor(private readonly map: DiscreteMap) {
    this.regions = new Regions(map, true);
  }

  /**
   * Widens the target as far as the nearest place of the start's region. One-way moves or avoided places may cut that
   * place off. The search then floods what it can reach, and is still right.
   */
  widen(target: Target, start: number): void {
    const { map } = this;
    const { regionOf, sizes } = this.regions;
    const avoided = new Set(target.query.avoid.map((place) => map.find(place)));
    const isCandidate = (node: number): boolean => regionOf[node] === regionOf[start] && !avoided.has(node);
    if ([...target.goals].some(isCandidate)) return;
    const least =
      map.type === 'grid'
        ? nearestByRings(map, target, isCandidate, CELLS_PER_EXPANSION * sizes[regionOf[start]])
        : nearestOfAll(map, target, isCandidate);
    if (least < Infinity) target.radius = Math.max(target.radius, least);
  }
}

type IsCandidate = (node: number) => boolean;

/** Looks round the goals in growing squares. Returns `Infinity` after `maxCells`, since a flood is then quicker. */
function nearestByRings(grid: Grid, target: Target, isCandidate: IsCandidate, maxCells: number): number {
  let least = Infinity;
  const look = (x: number, y: number): void => {
    if (grid.contains(x, y) && isCandidate(x * grid.height + y))
      least = Math.min(least, target.distanceToGoal(x * grid.height + y));
  };
  // By any measure, a cell is at least as far away as its ring.
  for (let ring = 1; ring < least; ring++) {
    if (4 * ring * ring * target.points.length > maxCells) return Infinity;
    for (const [x, y] of target.points) {
      for (let along = -ring; along < ring; along++) {
        look(x + along, y - ring);
        look(x + ring, y + along);
        look(x - along, y + ring);
        look(x - ring, y - along);
      }
    }
  }
  return least;
}

function nearestOfAll({ nodeCount }: DiscreteMap, target: Target, isCandidate: IsCandidate): number {
  let least = Infinity;
  for (let node = 0; node < nodeCount; node++)
    if (isCandidate(node)) least = Math.min(least, target.distanceToGoal(node));
  return least;
}
