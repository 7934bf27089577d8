// These visitors tell a search when to stop: at a query's best end, at the edge of a movement range, or at a limit.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer, Distance, MovementRange, Place, Position, Query } from '../../maps/types.js';
import type { SearchCounts } from './path.js';
import type { Progress, SearchTree, Visitor } from './search-state.js';

/** Rounding must not put a place out of range, so a length may be over by this factor. */
export const TOLERANCE = 1 + 1e-9;

/** The offsets must not be negative. */
export function lengthOf(dx: number, dy: number, distance: Distance): number {
  if (distance === 'chebyshev') return Math.max(dx, dy);
  return distance === 'manhattan' ? dx + dy : Math.sqrt(dx * dx + dy * dy);
}

/** A locator finds a node's position without allocating, and stores it in `x` and `y`. */
export class Locator {
  x = 0;
  y = 0;
  private readonly height: number;
  private readonly coordinates: Float64Array | null;

  constructor(map: DiscreteMap) {
    this.height = map.type === 'grid' ? map.height : 0;
    this.coordinates = map.type === 'grid' ? null : map.data.coordinates;
  }

  locate(node: number): void {
    const { coordinates, height } = this;
    this.x = coordinates === null ? (node / height) | 0 : coordinates[2 * node];
    this.y = coordinates === null ? node - this.x * height : coordinates[2 * node + 1];
  }
}

/** This part of a visitor lets a search settle at most `limit` nodes. */
class LimitedVisitor {
  protected hasGivenUp = false;

  constructor(private remaining: number) {}

  givesUp(): boolean {
    this.hasGivenUp = this.remaining-- <= 0;
    return this.hasGivenUp;
  }
}

/** With no range, a path must end at a goal itself, and not at another node in the same position. */
const AT_GOAL = -1;

/** A target follows one search for a query, and keeps the best end so far: the nearest to a goal, and then the cheapest. */
export class Target extends LimitedVisitor implements Visitor {
  /** The list has the goals' positions, and is empty on a map that has none. */
  readonly points: readonly Position[];
  /** The goals that are nodes of the map are listed here, even if they are blocked. */
  readonly goals: ReadonlySet<number>;
  /** A path may end this far from a goal. The radius is raised where no nearer place can be reached. */
  radius: number;
  private readonly locator: Locator;
  private readonly measures: boolean;
  private best = -1;
  private bestGap = Infinity;
  private bestCost = Infinity;

  constructor(
    map: DiscreteMap,
    readonly query: Query,
    limit = Infinity,
  ) {
    super(limit);
    const { goals, range, closest } = query;
    this.points = goals.map((goal) => map.position(goal)).filter((point) => point !== undefined);
    this.goals = new Set(goals.map((goal) => map.find(goal)).filter((node) => node >= 0));
    this.radius = range > 0 ? range : AT_GOAL;
    this.locator = new Locator(map);
    this.measures = range > 0 || closest || limit < Infinity;
  }

  /** This is the one node at which the search can end, or -1 if there may be others. */
  get onlyGoal(): number {
    return this.radius === AT_GOAL && this.goals.size === 1 ? [...this.goals][0] : -1;
  }

  distanceToGoal(node: number): number {
    const { locator, points, query } = this;
    locator.locate(node);
    let least = Infinity;
    for (let index = 0; index < points.length; index++) {
      const dx = Math.abs(points[index][0] - locator.x);
      const dy = Math.abs(points[index][1] - locator.y);
      least = Math.min(least, lengthOf(dx, dy, query.distance));
    }
    return least;
  }

  visit(node: number, progress: Progress): boolean {
    const { range } = this.query;
    let gap = this.measures ? Math.max(range, this.distanceToGoal(node)) : Infinity;
    if (range === 0 && (gap === 0 || gap === Infinity) && this.goals.has(node)) gap = AT_GOAL;
    if (gap < Infinity && gap <= Math.max(this.bestGap, this.bestGap * TOLERANCE)) {
      const cost = progress.costTo(node);
      if (Math.max(gap, gap * TOLERANCE) < this.bestGap || cost < this.bestCost) {
        this.best = node;
        this.bestGap = gap;
        this.bestCost = cost;
      }
    }
    return this.isWithin(this.radius) && progress.boundAt(node) >= this.bestCost;
  }

  /** Reads the answer from the search that has just ended. */
  answer(tree: SearchTree): Answer {
    const { best, query } = this;
    if (this.hasGivenUp) {
      const path = best < 0 ? null : tree.pathTo(best).places();
      return { ...tree.failure(), status: 'gave-up', cost: null, path };
    }
    if (!query.closest) return this.isWithin(this.radius) ? tree.answer(best) : tree.failure();
    const shortBy = this.isWithin(query.range) ? 0 : this.bestGap - query.range;
    return Object.assign(tree.answer(best), { shortBy });
  }

  private isWithin(radius: number): boolean {
    return this.bestGap <= Math.max(radius, radius * TOLERANCE);
  }
}

/** This visitor collects the nodes that cost at most a budget. */
export class RangeCollector extends LimitedVisitor implements Visitor {
  private readonly places: Place[] = [];
  private readonly budget: number;

  constructor(
    private readonly map: DiscreteMap,
    budget: number,
    limit = Infinity,
  ) {
    super(limit);
    this.budget = budget * TOLERANCE;
  }

  visit(node: number, progress: Progress): boolean {
    if (progress.boundAt(node) > this.budget) return true;
    if (progress.costTo(node) <= this.budget) this.places.push(this.map.placeOf(node));
    return false;
  }

  answer({ expanded, relaxations }: SearchCounts): MovementRange {
    return { status: this.hasGivenUp ? 'gave-up' : 'ok', places: this.places, expanded, relaxations };
  }
}
