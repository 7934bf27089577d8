// `list` prints these descriptions. They are kept apart from the algorithms, so that games do not bundle
// them.

export interface Description {
  /** `needs` says which maps the algorithm takes. */
  readonly needs: string;
  readonly what: string;
  /** `help` describes each parameter, by name. */
  readonly help?: Readonly<Record<string, string>>;
}

const NO_NEGATIVES = 'no negative edges';
const UNIFORM = 'uniform, no lanes, walls or portals';
export const CORNER_NEEDS = 'walls and floor, no corner cut';

const LIMIT = { limit: 'Vertices to expand before it gives up' };

export const DESCRIPTIONS: Readonly<Record<string, Description>> = {
  dijkstra: { needs: NO_NEGATIVES, what: "The study's Dijkstra, on a binary heap", help: LIMIT },
  astar: {
    needs: NO_NEGATIVES,
    what: "The study's A*, on a binary heap",
    help: { weight: 'Of the heuristic; bounds cost ÷ optimum', ...LIMIT },
  },
  'bellman-ford': { needs: 'any map', what: 'Relaxes all edges, pass after pass' },
  'dijkstra-fast': { needs: NO_NEGATIVES, what: 'Dijkstra on the best queue for the map', help: LIMIT },
  'astar-fast': { needs: NO_NEGATIVES, what: 'A* on the best queue for the map', help: LIMIT },
  'astar:octile': { needs: 'a grid', what: 'A* with the octile distance' },
  'astar:euclidean': { needs: 'a grid', what: 'A* with the straight-line distance' },
  'astar:manhattan': { needs: 'a grid', what: 'A* with the sum of the offsets' },
  'astar:chebyshev': { needs: 'a grid', what: 'A* with the longer offset' },
  bfs: { needs: NO_NEGATIVES, what: 'Breadth first', help: LIMIT },
  dfs: { needs: NO_NEGATIVES, what: 'Depth first' },
  'best-first': { needs: NO_NEGATIVES, what: 'Greedy on the heuristic alone' },
  jps: { needs: UNIFORM, what: 'Jump point search, scanning bitmaps' },
  'jps-plus': { needs: UNIFORM, what: 'Jump point search, with stored jumps' },
  'jps-landmarks': {
    needs: CORNER_NEEDS,
    what: 'jps-plus, guided by landmarks',
    help: { landmarks: 'How many are stored', active: 'How many of those guide a query' },
  },
  'jps-bounds': { needs: CORNER_NEEDS, what: 'jps-plus, pruned by boxes of goals' },
  alt: {
    needs: NO_NEGATIVES,
    what: 'A*, guided by landmarks',
    help: { landmarks: 'How many are stored', ...LIMIT },
  },
  ch: { needs: NO_NEGATIVES, what: 'Contraction hierarchy, with hub labels' },
  'subgoal-ch': { needs: CORNER_NEEDS, what: "The same, over a grid's corners" },
  theta: { needs: 'walls and floor only', what: 'Theta*: straight lines between cells' },
  traffic: { needs: 'a four-direction grid', what: "A* for vehicles, along each cell's exits" },
  navgraph: {
    needs: 'a grid, no lanes, walls or portals',
    what: 'A* on sparse waypoints, for many queries',
    help: { spacing: 'Cells between waypoints; else ∛cells ÷ 4' },
  },
  'dstar-lite': { needs: 'costs above zero', what: 'Repairs its last search after a change' },
  rtaa: {
    needs: NO_NEGATIVES,
    what: 'Real-time: looks ahead, learns, moves',
    help: { lookahead: 'Vertices to expand in each step' },
  },
  'flow-field': { needs: NO_NEGATIVES, what: 'One search from the goal, for all units' },
  polyanya: { needs: 'a mesh', what: 'The true shortest path, with no index' },
  funnel: { needs: 'a mesh', what: 'A* over polygons, then string pulling' },
};
