// rot.js counts steps, and asks only whether a cell is open. So it knows no costs, and its diagonals cut every corner.

import type { Grid } from '../../maps/grid.js';
import { type DiscreteMap, whyMovesAreIrregular } from '../../maps/map.js';
import type { Cell, GuaranteeKind, Place } from '../../maps/types.js';
import { hasDiagonalRatio, type PackageLoader, type Peer, type PeerFinder } from './peer.js';

type IsOpen = (x: number, y: number) => boolean;

/** A search is made for one goal, and `compute` reports the path to it cell by cell. */
interface Search {
  compute(x: number, y: number, onCell: (x: number, y: number) => void): void;
}

interface Package {
  Path: Record<
    'AStar' | 'Dijkstra',
    new (
      x: number,
      y: number,
      isOpen: IsOpen,
      options: { topology: number },
    ) => Search
  >;
}

type CreateSearch = (goal: Place, isOpen: IsOpen) => Search;

const COMMON = {
  needs: 'a grid; four directions or cut',
  packages: ['rot-js'],
  guaranteeOn: (map: DiscreteMap): GuaranteeKind =>
    map.type === 'grid' && map.isUniform && hasDiagonalRatio(map, 1) ? 'optimal' : 'fewest-steps',
  unsupported(map: DiscreteMap): string | undefined {
    if (map.type === 'graph') return 'the map is a graph, not a grid';
    const reason = whyMovesAreIrregular(map);
    if (reason !== undefined || map.movement.diagonal === null) return reason;
    if (map.features.guards) return 'it has no guards';
    return map.movement.corners === 'cut'
      ? undefined
      : 'its diagonals cut every corner (--corners cut or --no-diagonal)';
  },
};

export const rotAstar: Peer = {
  ...COMMON,
  id: 'rot/astar',
  summary: "rot.js's AStar",
  prepare: (map: DiscreteMap, load: PackageLoader): PeerFinder<Cell[]> =>
    tripFinder(map as Grid, searchesOf('AStar', map as Grid, load)),
};

export const rotDijkstra: Peer = {
  ...COMMON,
  id: 'rot/dijkstra',
  summary: "rot.js's Dijkstra",
  supports: ['field'],
  prepare(map: DiscreteMap, load: PackageLoader): PeerFinder<Cell[]> {
    const create = searchesOf('Dijkstra', map as Grid, load);
    return { ...tripFinder(map as Grid, create), field: fieldFinder(map as Grid, create) };
  },
};

function searchesOf(kind: keyof Package['Path'], grid: Grid, load: PackageLoader): CreateSearch {
  const RotSearch = (load('rot-js') as Package).Path[kind];
  const options = { topology: grid.movement.diagonal === null ? 4 : 8 };
  return (goal, isOpen) => new RotSearch(...(goal as Cell), isOpen, options);
}

function pathFrom(search: Search, start: Place): Cell[] {
  const path: Cell[] = [];
  search.compute(...(start as Cell), (x, y) => path.push([x, y]));
  return path;
}

function tripFinder(grid: Grid, create: CreateSearch): PeerFinder<Cell[]> {
  const isOpen: IsOpen = (x, y) => grid.contains(x, y) && grid.isOpen(x * grid.height + y);
  return {
    find: (start: Place, goal: Place): Cell[] => pathFrom(create(goal, isOpen), start),
    toPath: (path: Cell[]): Cell[] => path,
  };
}

/**
 * rot.js's Dijkstra never expands the cell at which it stopped, so a unit that is asked later may get a longer path, or
 * none. The search is therefore run once, towards a cell off the map, and the map closes when the last unit is met.
 */
function fieldFinder(grid: Grid, create: CreateSearch): PeerFinder['field'] {
  const isWaiting = new Uint8Array(grid.nodeCount);
  let waiting = 0;
  const mark = (node: number, value: 0 | 1): void => {
    waiting += value - isWaiting[node];
    isWaiting[node] = value;
  };
  const isOpen: IsOpen = (x, y) => {
    const node = x * grid.height + y;
    if (waiting === 0 || !grid.contains(x, y) || !grid.isOpen(node)) return false;
    if (isWaiting[node] === 1) mark(node, 0);
    return true;
  };
  return (goal, starts) => {
    for (const start of starts) mark(grid.find(start), 1);
    const search = create(goal, isOpen);
    search.compute(-1, -1, () => {});
    for (const start of starts) mark(grid.find(start), 0);
    return (start) => pathFrom(search, start);
  };
}
