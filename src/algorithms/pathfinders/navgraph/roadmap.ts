import KDBush from 'kdbush';
import { directionTowards, hasMove } from '../../../maps/directions.js';
import { type Adjacency, toAdjacency } from '../../../maps/graph.js';
import type { Grid } from '../../../maps/grid.js';
import { groupBy } from '../../../util/collections.js';
import { PathBuffer } from '../../search/path.js';
import { latticeSpacing, placeWaypoints, VoronoiRegions } from './waypoints.js';

/** A crossing is the best move from one region into another. */
interface Crossing {
  readonly from: number;
  readonly to: number;
  readonly steps: number;
}

/** A roadmap is a grid's sparse graph of waypoints. It needs every move to be reversible. */
export class Roadmap {
  readonly regions: VoronoiRegions;
  /** A link starts at a waypoint's number, but its target is a grid node. */
  readonly links: Adjacency;
  private readonly tree: KDBush;
  private readonly crossings = new Map<number, Crossing>();
  private readonly scratch: PathBuffer;

  constructor(
    private readonly grid: Grid,
    private readonly spacing = latticeSpacing(grid),
  ) {
    this.scratch = new PathBuffer(grid);
    this.regions = new VoronoiRegions(grid, placeWaypoints(grid, spacing));
    this.tree = new KDBush(this.regions.waypoints.length, 16, Int32Array);
    for (const node of this.regions.waypoints) this.tree.add(...grid.placeOf(node));
    this.tree.finish();
    this.findCrossings();
    this.links = this.link();
  }

  /** Returns the waypoints near a cell, including the cell's own. Some of them may be out of sight. */
  waypointsNear(node: number): number[] {
    const { waypoints, owner } = this.regions;
    const near = this.tree.within(...this.grid.placeOf(node), 1.3 * this.spacing);
    if (!near.includes(owner[node])) near.push(owner[node]);
    return near.map((index) => waypoints[index]);
  }

  /**
   * Appends a path between two cells: a line if that is legal, or else a path through their waypoints if
   * their regions touch.
   */
  appendLink(from: number, to: number, pathBuffer: PathBuffer): boolean {
    if (appendLine(this.grid, from, to, pathBuffer)) return true;
    const { regions } = this;
    const crossing = this.crossings.get(this.pairKey(from, to));
    if (crossing === undefined && regions.owner[from] !== regions.owner[to]) return false;
    regions.appendToWaypoint(from, pathBuffer);
    if (crossing !== undefined) {
      regions.appendFromWaypoint(crossing.from, pathBuffer);
      pathBuffer.push(crossing.to);
      regions.appendToWaypoint(crossing.to, pathBuffer);
    }
    regions.appendFromWaypoint(to, pathBuffer);
    return true;
  }

  /** Returns the cost of the path that `appendLink` would append, or `Infinity`. */
  linkCost(from: number, to: number): number {
    const { scratch } = this;
    scratch.length = 0;
    scratch.push(from);
    return this.appendLink(from, to, scratch) ? scratch.cost() : Infinity;
  }

  private pairKey(from: number, to: number): number {
    const { owner, waypoints } = this.regions;
    return owner[from] * waypoints.length + owner[to];
  }

  private findCrossings(): void {
    const { grid, regions, crossings } = this;
    let from = 0;
    const visit = (to: number): void => {
      if (regions.owner[to] === regions.owner[from]) return;
      const steps = regions.stepsToWaypoint(from) + regions.stepsToWaypoint(to);
      const key = this.pairKey(from, to);
      if (steps < (crossings.get(key)?.steps ?? Infinity)) crossings.set(key, { from, to, steps });
    };
    for (; from < grid.nodeCount; from++) if (grid.isOpen(from)) grid.forEachSuccessor(from, visit);
  }

  /**
   * Buckets as wide as the link radius keep the time linear, because a waypoint looks in only nine buckets.
   */
  private link(): Adjacency {
    const { grid, crossings } = this;
    const { waypoints, owner } = this.regions;
    const radius = Math.ceil(2.3 * this.spacing);
    const cells = waypoints.map((node) => grid.placeOf(node));
    const bucketOf = (x: number, y: number): number =>
      Math.floor(x / radius) * (grid.height + 2) + Math.floor(y / radius);
    const buckets = groupBy(waypoints.keys(), (index) => bucketOf(...cells[index]));
    const touching = groupBy(crossings.values(), ({ from }) => owner[from]);

    const [sources, targets, costs]: number[][] = [[], [], []];
    cells.forEach(([x, y], index) => {
      const nearby = [-radius, 0, radius]
        .flatMap((dx) => [-radius, 0, radius].flatMap((dy) => buckets.get(bucketOf(x + dx, y + dy)) ?? []))
        .filter(
          (other) =>
            other !== index && (cells[other][0] - x) ** 2 + (cells[other][1] - y) ** 2 <= radius ** 2,
        );
      for (const other of new Set([...nearby, ...(touching.get(index) ?? []).map(({ to }) => owner[to])])) {
        const cost = this.linkCost(waypoints[index], waypoints[other]);
        if (cost === Infinity) continue;
        sources.push(index);
        targets.push(waypoints[other]);
        costs.push(cost);
      }
    });
    return toAdjacency(waypoints.length, sources, targets, costs);
  }
}

/**
 * Appends Bresenham's line without its first cell. If any move on the line is illegal, nothing is appended.
 */
function appendLine(grid: Grid, from: number, to: number, pathBuffer: PathBuffer): boolean {
  const { moves, offsets, height } = grid;
  const dx = ((to / height) | 0) - ((from / height) | 0);
  const dy = to - from - dx * height;
  const isWide = Math.abs(dx) >= Math.abs(dy);
  const hasDiagonals = grid.movement.diagonal !== null;
  const mainMove = isWide ? directionTowards(dx, 0) : directionTowards(0, dy);
  const sideMove = hasDiagonals
    ? directionTowards(dx, dy)
    : isWide
      ? directionTowards(0, dy)
      : directionTowards(dx, 0);
  const sideSteps = Math.min(Math.abs(dx), Math.abs(dy));
  const steps = Math.max(Math.abs(dx), Math.abs(dy)) + (hasDiagonals ? 0 : sideSteps);

  const mark = pathBuffer.length;
  for (let node = from, error = steps >> 1; node !== to; ) {
    error += sideSteps;
    const direction = error >= steps ? sideMove : mainMove;
    if (error >= steps) error -= steps;
    if (!hasMove(moves[node], direction)) {
      pathBuffer.length = mark;
      return false;
    }
    node += offsets[direction];
    pathBuffer.push(node);
  }
  return true;
}
