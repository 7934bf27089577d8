// This heuristic keeps A* optimal with several goals, a range or portals, where a direct estimate would be too high.

import type { PortalEdge } from '../../maps/grid-data.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Position } from '../../maps/types.js';
import { type DirectHeuristic, Heuristic } from './heuristics.js';
import { Locator, lengthOf, type Target, TOLERANCE } from './target.js';

/** A minimum over more goals, or over more portals, costs more time than it saves. */
const MAX_GOALS = 16;
const MAX_PORTALS = 16;

/** Returns the heuristic for a plain route. */
export function admissibleOn(map: DiscreteMap, direct: DirectHeuristic): Heuristic {
  return map.type === 'grid' && map.hasPortals ? new AnchorHeuristic(map, direct) : direct;
}

/** Returns the highest direct estimate of the way from the target's edge to its goal. That much of the way is saved. */
export function savingOf(
  map: DiscreteMap,
  direct: DirectHeuristic,
  { radius, query: { distance } }: Target,
): number {
  const length = Math.max(0, radius) * TOLERANCE;
  if (map.type === 'graph') return direct.ofOffset(length, distance === 'chebyshev' ? length : 0);
  // Whole offsets keep the estimates whole wherever the costs are, which the bucket queue relies on.
  let saving = 0;
  for (let dx = Math.floor(Math.min(length, map.width + map.height)), dy = 0; dy <= dx; ) {
    if (lengthOf(dx, dy, distance) > length) dx--;
    else saving = Math.max(saving, direct.ofOffset(dx, dy++));
  }
  return saving;
}

/**
 * An anchor is a position, with a lower bound on the cost from there: a goal, or the entrance of a portal. The
 * estimate is the least, over the anchors, of the direct estimate to an anchor plus its bound. Each such sum is
 * consistent, and so is their minimum.
 */
export class AnchorHeuristic extends Heuristic {
  /** Each anchor is an x, a y and a bound. */
  private readonly anchors = new Float64Array(3 * (MAX_GOALS + MAX_PORTALS));
  private end = 0;
  /** No way through a portal that is not an anchor costs less than this. */
  private cap = Infinity;
  private readonly locator: Locator;
  private readonly portals: readonly PortalEdge[];
  /** Each portal has the estimates at its entrance and its exit here, by the anchors so far. */
  private readonly atEnds: Float64Array;

  constructor(
    private readonly map: DiscreteMap,
    private readonly direct: DirectHeuristic,
  ) {
    super();
    this.locator = new Locator(map);
    this.portals = (map.type === 'grid' && map.data.portals) || [];
    this.atEnds = new Float64Array(2 * this.portals.length);
  }

  setGoal(goal: number): void {
    this.setGoals([this.map.position(this.map.placeOf(goal)) as Position], 0);
  }

  setTarget(target: Target): void {
    this.setGoals(target.points, savingOf(this.map, this.direct, target));
  }

  private setGoals(points: readonly Position[], saving: number): void {
    this.end = 0;
    this.cap = points.length === 0 ? 0 : Infinity;
    if (points.length <= MAX_GOALS) for (const [x, y] of points) this.add(x, y, -saving);
    else {
      // Many goals count as one, with a range that takes in the others.
      const [[x, y]] = points;
      const spread = points.reduce(
        (most, point) => Math.max(most, this.direct.ofOffset(Math.abs(point[0] - x), Math.abs(point[1] - y))),
        0,
      );
      this.add(x, y, -saving - spread);
    }
    if (this.portals.length > 0) this.addPortals();
  }

  /** This is Dijkstra's algorithm over the portals, from the goals. A portal that saves nothing is no anchor. */
  private addPortals(): void {
    const { portals, atEnds, locator, direct } = this;
    for (let index = 0; index < portals.length; index++) {
      atEnds[2 * index] = this.estimate(portals[index].from);
      atEnds[2 * index + 1] = this.estimate(portals[index].to);
    }
    for (let added = 0; ; added++) {
      let least = Infinity;
      let entrance = -1;
      for (let index = 0; index < portals.length; index++) {
        const bound = portals[index].cost + atEnds[2 * index + 1];
        if (bound >= least || bound >= atEnds[2 * index]) continue;
        least = bound;
        entrance = portals[index].from;
      }
      if (entrance < 0 || added === MAX_PORTALS) {
        this.cap = least;
        return;
      }
      locator.locate(entrance);
      const { x, y } = locator;
      this.add(x, y, least);
      for (let at = 0; at < atEnds.length; at++) {
        locator.locate(at % 2 === 0 ? portals[at >> 1].from : portals[at >> 1].to);
        atEnds[at] = Math.min(
          atEnds[at],
          least + direct.ofOffset(Math.abs(x - locator.x), Math.abs(y - locator.y)),
        );
      }
    }
  }

  private add(x: number, y: number, bound: number): void {
    this.anchors[this.end++] = x;
    this.anchors[this.end++] = y;
    this.anchors[this.end++] = bound;
  }

  protected compute(node: number): void {
    const { anchors, locator, direct, end } = this;
    let least = this.cap;
    if (end > 0) locator.locate(node);
    for (let at = 0; at < end; at += 3) {
      const dx = Math.abs(anchors[at] - locator.x);
      const dy = Math.abs(anchors[at + 1] - locator.y);
      least = Math.min(least, direct.ofOffset(dx, dy) + anchors[at + 2]);
    }
    this.value = Math.max(0, least);
  }
}
