// `navgraph` runs A* on a sparse graph of waypoints. Its paths are legal, but need not be the shortest.

import type { Grid } from '../../../maps/grid.js';
import { type DiscreteMap, whyMovesAreIrregular } from '../../../maps/map.js';
import type { Answer } from '../../../maps/types.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { directHeuristic, type Heuristic } from '../../search/heuristics.js';
import { answerOf } from '../../search/path.js';
import { SearchState } from '../../search/search-state.js';
import type { Algorithm, PathSearch } from '../algorithm.js';
import { Roadmap } from './roadmap.js';

/** The search links the start and the goal into the roadmap for the length of one query. */
class NavGraph implements PathSearch {
  readonly state: SearchState;
  private readonly roadmap: Roadmap;
  private readonly heuristic: Heuristic;
  private readonly open = new BinaryHeap();

  constructor(grid: Grid, spacing?: number) {
    this.roadmap = new Roadmap(grid, spacing);
    this.state = new SearchState(grid);
    this.heuristic = directHeuristic(grid);
  }

  find(start: number, goal: number): Answer {
    const { state, open, heuristic, roadmap } = this;
    const { firstEdge, targets, weights } = roadmap.links;
    const { owner, waypoints } = roadmap.regions;
    const nearGoal = roadmap.waypointsNear(goal);
    heuristic.setGoal(goal);
    state.begin(start);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      if (node === goal) return this.answer(goal);

      if (node === start || nearGoal.includes(node)) this.relaxTemporaryLink(node, goal);
      if (node === start)
        for (const waypoint of roadmap.waypointsNear(start)) this.relaxTemporaryLink(start, waypoint);
      const index = owner[node];
      if (waypoints[index] !== node) continue;
      const nodeDistance = state.distance[node];
      state.relaxations += firstEdge[index + 1] - firstEdge[index];
      for (let link = firstEdge[index]; link < firstEdge[index + 1]; link++) {
        const next = targets[link];
        if (!state.improves(next, nodeDistance + weights[link])) continue;
        state.distance[next] = nodeDistance + weights[link];
        state.reach(next, node);
        open.push(next, state.distance[next] + heuristic.estimate(next));
      }
    }
    return state.failure();
  }

  /** Relaxes a link that exists for this query alone. */
  private relaxTemporaryLink(from: number, to: number): void {
    const { state } = this;
    const distance = state.distance[from] + this.roadmap.linkCost(from, to);
    state.relaxations++;
    if (distance === Infinity || !state.improves(to, distance)) return;
    state.distance[to] = distance;
    state.reach(to, from);
    this.open.push(to, distance + this.heuristic.estimate(to));
  }

  private answer(goal: number): Answer {
    const { pathBuffer, parent, expanded, relaxations } = this.state;
    const stops = [goal];
    for (let node = goal; parent[node] !== node; node = parent[node]) stops.push(parent[node]);
    pathBuffer.length = 0;
    pathBuffer.push(stops[stops.length - 1]);
    for (let stop = stops.length - 1; stop > 0; stop--)
      this.roadmap.appendLink(stops[stop], stops[stop - 1], pathBuffer);
    return answerOf(pathBuffer, { expanded, relaxations });
  }
}

export const navgraph: Algorithm = {
  id: 'navgraph',
  guarantee: 'valid',
  parameters: { spacing: { min: 2, max: 256, integer: true } },
  unsupported(map: DiscreteMap): string | undefined {
    if (map.type === 'graph') return 'the map is a graph, not a grid';
    return whyMovesAreIrregular(map);
  },
  open: (map, _, { spacing }): PathSearch => new NavGraph(map as Grid, spacing),
};
