// `flow-field` runs Dijkstra's algorithm backward from the goal, over the whole map. Each node's parent in that
// search is its next step, so any number of units share one search.

import { hasMove, opposite } from '../../maps/directions.js';
import { Graph, sourcesOf, toAdjacency } from '../../maps/graph.js';
import { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Answer, FlowField, Place } from '../../maps/types.js';
import { type Edges, type Network, networkOf } from '../search/network.js';
import { answerOf, PathBuffer } from '../search/path.js';
import type { SearchTree } from '../search/search-state.js';
import { hasExactSums } from '../search/uniform-state.js';
import { type Algorithm, type PathSearch, refuseNegativeEdges } from './algorithm.js';
import { BucketAStar } from './fast/bucket-astar.js';
import { NO_PATH, UniformFlood } from './fast/uniform-flood.js';

/** A backward search finds every node's parent, which is `NO_PATH` beforehand. */
interface BackwardSearch {
  readonly state: SearchTree;
  flood(goal: number, visitor: null): void;
}

class FieldSearch implements PathSearch {
  readonly state: SearchTree;
  private readonly backward: BackwardSearch;
  private readonly pathBuffer: PathBuffer;

  constructor(private readonly map: DiscreteMap) {
    this.backward = map.type === 'grid' ? backwardOnGrid(map) : new BucketAStar(reversedGraph(map));
    this.state = this.backward.state;
    this.pathBuffer = new PathBuffer(map);
  }

  find(start: number, goal: number): Answer {
    return answerOf(follow(this.stepsTo(goal), start, this.pathBuffer), this.state);
  }

  field(goal: number): FlowField {
    const { map, pathBuffer } = this;
    const steps = this.stepsTo(goal).slice();
    const { expanded, relaxations } = this.state;
    return {
      expanded,
      relaxations,
      next(place: Place): Place | null {
        const node = map.find(place);
        return node < 0 || node === goal || steps[node] === NO_PATH ? null : map.placeOf(steps[node]);
      },
      path: (start: Place): Place[] | null =>
        follow(steps, map.nodeAt(start, 'start'), pathBuffer)?.places() ?? null,
    };
  }

  /** Returns each node's next step. The goal is its own next step. */
  private stepsTo(goal: number): Int32Array {
    const steps = this.state.parent.fill(NO_PATH);
    this.backward.flood(goal, null);
    return steps;
  }
}

function follow(steps: Int32Array, start: number, path: PathBuffer): PathBuffer | null {
  if (steps[start] === NO_PATH) return null;
  path.length = 0;
  path.push(start);
  for (let node = start; steps[node] !== node; node = steps[node]) path.push(steps[node]);
  return path;
}

function backwardOnGrid(grid: Grid): BackwardSearch {
  const moves = grid.hasLanes ? reversedMoves(grid) : grid.moves;
  if (hasExactSums(grid)) return new UniformFlood(grid, moves);
  const portals = grid.data.portals?.map(({ from, to, cost }) => ({ from: to, to: from, cost }));
  const reversed = new Grid({ ...grid.data, portals });
  return new BucketAStar(reversed, undefined, new BackwardEdges(networkOf(reversed, moves)));
}

function reversedMoves({ moves, offsets }: Grid): Uint8Array {
  const reversed = new Uint8Array(moves.length);
  for (let node = 0; node < moves.length; node++)
    for (let direction = 0; direction < 8; direction++)
      if (hasMove(moves[node], direction)) reversed[node + offsets[direction]] |= 1 << opposite(direction);
  return reversed;
}

/** A move costs what the cell that it enters does. In a backward search, that is the cell being expanded. */
class BackwardEdges implements Edges {
  private expanding = 0;

  constructor(private readonly network: Network) {}

  firstEdge(node: number): number {
    this.expanding = node;
    return this.network.firstEdge(node);
  }

  endEdge(node: number): number {
    return this.network.endEdge(node);
  }

  target(node: number, edge: number): number {
    return this.network.target(node, edge);
  }

  cost(edge: number): number {
    return this.network.cost(edge, this.expanding);
  }
}

function reversedGraph(graph: Graph): Graph {
  const { data, nodeCount } = graph;
  if (!data.directed) return graph;
  return new Graph({ ...data, ...toAdjacency(nodeCount, data.targets, sourcesOf(data), data.weights) });
}

export const flowField: Algorithm = {
  id: 'flow-field',
  guarantee: 'optimal',
  supports: ['field'],
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch => new FieldSearch(map),
};
