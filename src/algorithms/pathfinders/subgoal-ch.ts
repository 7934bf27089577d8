// `subgoal-ch` builds a contraction hierarchy over a grid's corners: over their jump point graph where that is
// much the smaller, and otherwise over their subgoal graph.

import { directionTowards } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { answerOf, PathBuffer, type PathView, Polyline } from '../search/path.js';
import type { SearchStats } from '../search/search-state.js';
import { type Algorithm, type OnProgress, type PathSearch, TooLargeError } from './algorithm.js';
import { buildHierarchy, rankSubgraph, type Subgraph } from './hierarchy/contraction.js';
import type { Hierarchy } from './hierarchy/hierarchy.js';
import { HierarchyQuery, type UpwardSearch } from './hierarchy/query.js';
import { buildJumpPointGraph, JumpPointFinder } from './jump-point-graph.js';
import { endOfWalk, tabulateWalks, WalkScanner, type Walks } from './jump-point-walks.js';
import {
  buildSubgoalGraph,
  CornerScanner,
  findCorners,
  tabulateClearances,
  whyNoCorners,
} from './subgoal-graph.js';

type SubgoalIndex = { readonly clearances: Int16Array; readonly hierarchy: Hierarchy };
type JumpPointIndex = { readonly walks: Walks; readonly hierarchy: Hierarchy };

/**
 * The jump point graph has twice the nodes, and its arcs have no twins. So it is quicker only if it has less
 * than this share of the subgoal graph's arcs, as it does where walls run at a slant.
 */
const MAX_ARC_SHARE = 0.75;
/**
 * Where part of a map has scattered obstacles, the jump point graph's shortcuts multiply. Its contraction is
 * given up after this much work for each arc of the subgoal graph. Most game maps need less than 100.
 */
const MAX_WORK_PER_ARC = 600;

/** Either the goal is one sweep and one ray from the start, or a shortest path runs from corner to corner. */
abstract class CornerSearch implements PathSearch {
  readonly state: SearchStats;
  protected readonly query: HierarchyQuery;
  private readonly corners: PathBuffer;
  private readonly line: Polyline;

  constructor(
    protected readonly grid: Grid,
    hierarchy: Hierarchy,
  ) {
    this.query = new HierarchyQuery(hierarchy);
    this.state = this.query.stats;
    this.corners = new PathBuffer(grid);
    this.line = new Polyline(grid);
  }

  /** Runs the two upward searches, from the corners that each endpoint leads to. */
  protected abstract searchUpward(start: number, goal: number): void;

  /** Returns the steps that can be taken before a wall, or up to a corner from which the graph goes on. */
  protected abstract clearance(node: number, direction: number): number;

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    const { query, corners, line } = this;
    query.begin();
    corners.length = 0;
    if (this.isClear(start, goal)) {
      query.forward.settleEndpoint(start);
    } else {
      this.searchUpward(start, goal);
      if (!query.meet()) return null;
      query.unpack(corners);
    }
    line.endAt(goal);
    for (let index = corners.length - 1; index >= 0; index--) line.prepend(corners.nodes[index]);
    line.prepend(start);
    return line;
  }

  /** Returns whether the line that `Polyline` would draw is within the clearances of its two ends. */
  private isClear(start: number, goal: number): boolean {
    const { height, movement } = this.grid;
    const dx = ((goal / height) | 0) - ((start / height) | 0);
    const dy = goal - start - Math.imul(dx, height);
    const sweepY = movement.diagonal === null ? 0 : Math.sign(dy);
    const sweepSteps = movement.diagonal === null ? Math.abs(dx) : Math.min(Math.abs(dx), Math.abs(dy));
    if (sweepSteps > this.clearance(start, directionTowards(dx, sweepY))) return false;
    const backX = Math.imul(sweepSteps, Math.sign(dx)) - dx;
    const backY = Math.imul(sweepSteps, sweepY) - dy;
    return Math.abs(backX + backY) <= this.clearance(goal, directionTowards(backX, backY));
  }
}

/** A path's first and last corners are direct-h-reachable from its endpoints. */
class SubgoalSearch extends CornerSearch {
  private readonly scanner: CornerScanner;

  constructor(
    grid: Grid,
    private readonly index: SubgoalIndex,
  ) {
    super(grid, index.hierarchy);
    this.scanner = new CornerScanner(grid, index.clearances);
  }

  protected searchUpward(start: number, goal: number): void {
    this.searchFrom(start, this.query.forward);
    this.searchFrom(goal, this.query.backward);
  }

  protected clearance(node: number, direction: number): number {
    return Math.abs(this.index.clearances[8 * node + direction]);
  }

  private searchFrom(end: number, upward: UpwardSearch): void {
    if (this.index.hierarchy.rankOf[end] >= 0) upward.runFrom(end);
    else upward.runThrough(end, this.scanner);
  }
}

/** A path's first and last points are one leg from its endpoints. */
class JumpPointGraphSearch extends CornerSearch {
  private readonly walks: Walks;
  private readonly fromStart: WalkScanner;
  private readonly fromGoal: WalkScanner;

  constructor(grid: Grid, { walks, hierarchy }: JumpPointIndex) {
    super(grid, hierarchy);
    this.walks = walks;
    this.fromStart = new WalkScanner(grid, walks, 'start');
    this.fromGoal = new WalkScanner(grid, walks, 'goal');
  }

  protected searchUpward(start: number, goal: number): void {
    this.query.forward.runThrough(start, this.fromStart);
    this.query.backward.runThrough(goal, this.fromGoal);
  }

  protected clearance(node: number, direction: number): number {
    return ((endOfWalk(this.walks, node, direction) - node) / this.grid.offsets[direction]) | 0;
  }
}

/** A higher `maxArcShare` takes the jump point graph on more maps. */
export function buildCornerIndex(
  grid: Grid,
  onProgress: OnProgress,
  maxArcShare = MAX_ARC_SHARE,
): SubgoalIndex | JumpPointIndex {
  const corners = findCorners(grid);
  const clearances = tabulateClearances(grid, corners);
  const subgoals = buildSubgoalGraph(corners, new CornerScanner(grid, clearances));
  const arcCount = subgoals.targets.length;
  // The share must not fall when the second graph is begun.
  let built = 0;
  const report = (share: number): void => {
    built = Math.max(built, share);
    onProgress(built);
  };
  if (grid.movement.diagonal !== null) {
    const finder = new JumpPointFinder(grid, corners, clearances);
    const jumpPoints = buildJumpPointGraph(finder, maxArcShare * arcCount);
    const hierarchy = jumpPoints && rankWithin(MAX_WORK_PER_ARC * arcCount, jumpPoints, report);
    if (hierarchy) return { walks: tabulateWalks(finder), hierarchy };
  }
  return { clearances, hierarchy: buildHierarchy(subgoals, grid.nodeCount, report) };
}

function rankWithin(maxWork: number, graph: Subgraph, onProgress: OnProgress): Hierarchy | undefined {
  try {
    return rankSubgraph(graph, onProgress, { maxWork });
  } catch (error) {
    if (error instanceof TooLargeError) return undefined;
    throw error;
  }
}

export const subgoalCh: Algorithm = {
  id: 'subgoal-ch',
  guarantee: 'optimal',
  unsupported: whyNoCorners,
  build: (map: DiscreteMap, onProgress: OnProgress) => buildCornerIndex(map as Grid, onProgress),
  open: (map: DiscreteMap, index: SubgoalIndex | JumpPointIndex): PathSearch =>
    'walks' in index ? new JumpPointGraphSearch(map as Grid, index) : new SubgoalSearch(map as Grid, index),
};
