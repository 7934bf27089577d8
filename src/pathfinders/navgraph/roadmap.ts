import KDBush from 'kdbush';
import { groupBy } from '../../model/collections.js';
import { type Adjacency, toAdjacency } from '../../model/graph.js';
import type { Grid } from '../../model/grid.js';
import { PathBuffer } from '../../search/path.js';
import { drawLine } from './line.js';
import { latticeSpacing, placeWaypoints, Regions } from './waypoints.js';

/** The move by which one region is best left for another. */
interface Crossing {
  readonly from: number;
  readonly to: number;
  readonly steps: number;
}

/** A grid's sparse graph of waypoints. It needs every move to be reversible. */
export class Roadmap {
  readonly regions: Regions;
  /** Rows are waypoints' indices; targets are their cells. */
  readonly links: Adjacency;
  private readonly tree: KDBush;
  private readonly crossings = new Map<number, Crossing>();
  private readonly scratch: PathBuffer;

  constructor(
    private readonly grid: Grid,
    private readonly spacing = latticeSpacing(grid),
  ) {
    this.scratch = new PathBuffer(grid);
    this.regions = new Regions(grid, placeWaypoints(grid, spacing));
    this.tree = new KDBush(this.regions.waypoints.length, 16, Int32Array);
    for (const node of this.regions.waypoints) this.tree.add(...grid.placeOf(node));
    this.tree.finish();
    this.findCrossings();
    this.links = this.link();
  }

  /** The waypoints round a cell, its own among them. Not all need be in sight. */
  around(node: number): number[] {
    const { waypoints, owner } = this.regions;
    const near = this.tree.within(...this.grid.placeOf(node), 1.3 * this.spacing);
    if (!near.includes(owner[node])) near.push(owner[node]);
    return near.map((index) => waypoints[index]);
  }

  /** Adds a way between two cells: a line if that is legal, else through their waypoints if their regions touch. */
  join(from: number, to: number, pathBuffer: PathBuffer): boolean {
    if (drawLine(this.grid, from, to, pathBuffer)) return true;
    const { regions } = this;
    const crossing = this.crossings.get(this.pairKey(from, to));
    if (crossing === undefined && regions.owner[from] !== regions.owner[to]) return false;
    regions.walkHome(from, pathBuffer);
    if (crossing !== undefined) {
      regions.walkOut(crossing.from, pathBuffer);
      pathBuffer.push(crossing.to);
      regions.walkHome(crossing.to, pathBuffer);
    }
    regions.walkOut(to, pathBuffer);
    return true;
  }

  /** What `join` would add, or `Infinity`. */
  price(from: number, to: number): number {
    const { scratch } = this;
    scratch.length = 0;
    scratch.push(from);
    return this.join(from, to, scratch) ? scratch.cost() : Infinity;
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
      const steps = regions.stepsHome(from) + regions.stepsHome(to);
      const key = this.pairKey(from, to);
      if (steps < (crossings.get(key)?.steps ?? Infinity)) crossings.set(key, { from, to, steps });
    };
    for (; from < grid.nodeCount; from++) if (grid.isOpen(from)) grid.forEachSuccessor(from, visit);
  }

  /** Buckets as wide as the link radius keep this linear: a waypoint looks only in the nine round it. */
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
        const cost = this.price(waypoints[index], waypoints[other]);
        if (cost === Infinity) continue;
        sources.push(index);
        targets.push(waypoints[other]);
        costs.push(cost);
      }
    });
    return toAdjacency(waypoints.length, sources, targets, costs);
  }
}
