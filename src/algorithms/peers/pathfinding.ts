import type { Grid } from '../../maps/grid.js';
import { type DiscreteMap, whyNotPlainGrid } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import { hasDiagonalRatio, type PackageLoader, type Peer, type PeerFinder, toMatrix } from './peer.js';

interface Node {
  g: number;
  h: number;
  f: number;
  opened: boolean;
  closed: boolean;
  parent: Node | null;
}

interface NodeGrid {
  nodes: Node[][];
}

type Finder = new (
  options: object,
) => { findPath(...query: [number, number, number, number, NodeGrid]): Cell[] };

interface Package {
  Grid: new (matrix: number[][]) => NodeGrid;
  AStarFinder: Finder;
  JumpPointFinder: Finder;
  DiagonalMovement: Record<string, number>;
  Heuristic: Record<string, unknown>;
}

const DIAGONAL_MOVEMENT = {
  cut: 'Always',
  'no-squeeze': 'IfAtMostOneObstacle',
  'no-cut': 'OnlyWhenNoObstacles',
};

function clear(node: Node): void {
  node.g = node.h = node.f = 0;
  node.opened = node.closed = false;
  node.parent = null;
}

/**
 * The package's documentation resets a grid by cloning it. Clearing the nodes in place makes its search up to
 * 2.5× faster, so that is the fairer way.
 */
export function pathfindingJs(id: string, kind: 'AStarFinder' | 'JumpPointFinder'): Peer {
  return {
    id,
    summary: `PathFinding.js's ${kind}`,
    needs: 'walls and floor, √2',
    packages: ['pathfinding'],
    unsupported: (map: DiscreteMap): string | undefined =>
      whyNotPlainGrid(map) ??
      (hasDiagonalRatio(map as Grid, Math.SQRT2) ? undefined : 'its diagonals always cost √2 straight moves'),
    prepare(map: DiscreteMap, load: PackageLoader): PeerFinder<Cell[]> {
      const library = load('pathfinding') as Package;
      const { diagonal, corners } = (map as Grid).movement;
      const grid = new library.Grid(toMatrix(map as Grid, (cost) => Number(cost === Infinity)));
      // The package's JPS defaults to the Manhattan distance, which overestimates where there are diagonals.
      const finder = new library[kind]({
        diagonalMovement: library.DiagonalMovement[diagonal === null ? 'Never' : DIAGONAL_MOVEMENT[corners]],
        heuristic: library.Heuristic[diagonal === null ? 'manhattan' : 'octile'],
      });
      return {
        reset(): void {
          for (const row of grid.nodes) for (const node of row) if (node.opened !== false) clear(node);
        },
        find: (start: Place, goal: Place): Cell[] =>
          finder.findPath(...(start as Cell), ...(goal as Cell), grid),
        toPath: (path: Cell[]): Cell[] => path,
      };
    },
  };
}
