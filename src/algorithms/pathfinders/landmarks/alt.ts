// `alt` is A* with landmarks and the triangle inequality (Goldberg and Harrelson, 2005).

import type { DiscreteMap } from '../../../maps/map.js';
import type { Answer } from '../../../maps/types.js';
import { directHeuristic, ZeroHeuristic } from '../../search/heuristics.js';
import { answerOf, type PathView } from '../../search/path.js';
import type { SearchStats } from '../../search/search-state.js';
import type { Target } from '../../search/target.js';
import { type Algorithm, LIMIT_PARAMETER, type PathSearch, refuseNegativeEdges } from '../algorithm.js';
import { AStar } from '../astar.js';
import { LiveTable } from './live-table.js';
import { buildTable, LANDMARKS_PARAMETER, type LandmarkTable } from './placement.js';
import { LandmarkSearch } from './search.js';

class Alt implements PathSearch {
  readonly state: SearchStats;
  private readonly search: LandmarkSearch;
  /**
   * Landmarks bound the way to a node, and not to an area, so a query for an area goes to a plain search. A graph's
   * straight-line estimate would be too high for an edge that is closed now, so such a graph gets none.
   */
  private readonly forAreas: AStar;
  private readonly goal = [0];

  constructor(map: DiscreteMap, table: LandmarkTable) {
    this.search = new LandmarkSearch(map, new LiveTable(map, table));
    this.state = this.search.state;
    const lacksEdges = map.type === 'graph' && this.search.table.hasClosedParts;
    this.forAreas = new AStar(map, lacksEdges ? new ZeroHeuristic() : directHeuristic(map));
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    this.goal[0] = goal;
    return this.search.reachAny(start, this.goal) < 0 ? null : this.search.state.pathTo(goal);
  }

  findTarget(start: number, target: Target): Answer {
    const { search, forAreas } = this;
    if (target.query.range > 0 || target.query.closest) {
      forAreas.state.observer = this.state.observer;
      return forAreas.findTarget(start, target);
    }
    search.reachAny(start, [...target.goals], target);
    return target.answer(search.state);
  }

  update(touched: readonly number[]): void {
    this.search.table.update(touched);
  }
}

export const alt: Algorithm = {
  id: 'alt',
  guarantee: 'optimal',
  parameters: { landmarks: LANDMARKS_PARAMETER, limit: LIMIT_PARAMETER },
  supports: ['range', 'closest'],
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  build: (map, onProgress, { landmarks }): LandmarkTable => buildTable(map, onProgress, landmarks),
  open: (map: DiscreteMap, table: LandmarkTable): PathSearch => new Alt(map, table),
};
