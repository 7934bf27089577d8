// `subgoal-ch` builds a contraction hierarchy over a grid's subgoal graph.

import { directionTowards } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import type { AnyMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { answerOf, PathBuffer, type PathView, Polyline } from '../search/path.js';
import type { SearchStats } from '../search/search-state.js';
import type { Algorithm, OnProgress, PathSearch } from './algorithm.js';
import { buildHierarchy } from './hierarchy/contraction.js';
import type { Hierarchy } from './hierarchy/hierarchy.js';
import { HierarchyQuery } from './hierarchy/query.js';
import {
  buildSubgoalGraph,
  CornerScanner,
  findCorners,
  tabulateClearances,
  whyNoCorners,
} from './subgoal-graph.js';

type SubgoalIndex = { readonly clearances: Int16Array; readonly hierarchy: Hierarchy };

/**
 * Either the goal is one sweep and one ray from the start, or a shortest path runs from corner to corner. Its
 * first and last corners are direct-h-reachable from the endpoints.
 */
class SubgoalSearch implements PathSearch {
  readonly state: SearchStats;
  private readonly query: HierarchyQuery;
  private readonly scanner: CornerScanner;
  private readonly corners: PathBuffer;
  private readonly line: Polyline;

  constructor(
    private readonly grid: Grid,
    private readonly index: SubgoalIndex,
  ) {
    this.query = new HierarchyQuery(index.hierarchy);
    this.state = this.query.stats;
    this.scanner = new CornerScanner(grid, index.clearances);
    this.corners = new PathBuffer(grid);
    this.line = new Polyline(grid);
  }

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
      query.forward.runFrom(start, this.scanner);
      query.backward.runFrom(goal, this.scanner);
      if (!query.meet()) return null;
      query.unpack(corners);
    }
    line.endAt(goal);
    for (let index = corners.length - 1; index >= 0; index--) line.prepend(corners.nodes[index]);
    line.prepend(start);
    return line;
  }

  /** Returns whether the line that `Polyline` would draw meets neither a wall nor a corner. */
  private isClear(start: number, goal: number): boolean {
    const { height, offsets, movement } = this.grid;
    const { clearances } = this.index;
    const dx = ((goal / height) | 0) - ((start / height) | 0);
    const dy = goal - start - Math.imul(dx, height);
    const hasDiagonals = movement.diagonal !== null;
    const sweep = directionTowards(dx, hasDiagonals ? dy : 0);
    const sweepSteps = hasDiagonals ? Math.min(Math.abs(dx), Math.abs(dy)) : Math.abs(dx);
    if (sweepSteps > Math.abs(clearances[8 * start + sweep])) return false;
    const bend = start + Math.imul(sweepSteps, offsets[sweep]);
    const restX = dx - Math.imul(sweepSteps, Math.sign(dx));
    const restY = goal - bend - Math.imul(restX, height);
    return Math.abs(restX + restY) <= Math.abs(clearances[8 * bend + directionTowards(restX, restY)]);
  }
}

export const subgoalCh: Algorithm = {
  id: 'subgoal-ch',
  guarantee: 'optimal',
  unsupported: whyNoCorners,
  build(map: AnyMap, onProgress: OnProgress): SubgoalIndex {
    const grid = map as Grid;
    const corners = findCorners(grid);
    const clearances = tabulateClearances(grid, corners);
    const graph = buildSubgoalGraph(corners, new CornerScanner(grid, clearances));
    return { clearances, hierarchy: buildHierarchy(graph, grid.nodeCount, onProgress) };
  },
  open: (map: AnyMap, index: SubgoalIndex): PathSearch => new SubgoalSearch(map as Grid, index),
};
