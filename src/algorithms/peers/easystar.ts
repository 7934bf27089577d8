import { DX, DY, hasMove, opposite } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import { type DiscreteMap, refusePortals } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import { movesPastWalls } from '../../maps/walls.js';
import { hasDiagonalRatio, type PackageLoader, type Peer, type PeerFinder, toMatrix } from './peer.js';

type Points = { x: number; y: number }[] | null;

interface EasyStar {
  setGrid(tiles: number[][]): void;
  setAcceptableTiles(tiles: number[]): void;
  setAdditionalPointCost(x: number, y: number, cost: number): void;
  setDirectionalCondition(x: number, y: number, sides: string[]): void;
  enableSync(): void;
  enableDiagonals(): void;
  disableCornerCutting(): void;
  findPath(...query: [number, number, number, number, (path: Points) => void]): void;
  calculate(): void;
}

/** These are EasyStar's names for our directions, in our order. */
const SIDES = ['TOP', 'TOP_RIGHT', 'RIGHT', 'BOTTOM_RIGHT', 'BOTTOM', 'BOTTOM_LEFT', 'LEFT', 'TOP_LEFT'];

export const easystar: Peer = {
  id: 'easystar',
  summary: 'EasyStar.js, synchronous',
  needs: 'a grid; 1.4 or √2',
  packages: ['easystarjs'],
  unsupported(map: DiscreteMap): string | undefined {
    if (map.type === 'graph') return 'the map is a graph, not a grid';
    if (map.hasPortals) return refusePortals(map);
    if (map.movement.diagonal === null) return undefined;
    if (map.data.guards.length > 0) return 'it has no guards';
    if (map.movement.corners === 'no-squeeze') return 'it has no no-squeeze rule';
    if (map.movement.corners === 'no-cut' && map.walkable.some(({ exits }) => hasLoneDiagonal(exits)))
      return 'it lets a diagonal leave a one-way cell only where both straight moves beside it may';
    // EasyStar uses 1.4 for √2.
    return hasDiagonalRatio(map, 1.4, Math.SQRT2)
      ? undefined
      : 'its diagonals always cost 1.4 straight moves';
  },
  prepare(map: DiscreteMap, load: PackageLoader): PeerFinder<Points> {
    const grid = map as Grid;
    const star = new (load('easystarjs') as { js: new () => EasyStar }).js();
    star.setGrid(toMatrix(grid, (cost) => Number(cost < Infinity)));
    star.setAcceptableTiles([1]);
    setCosts(star, grid);
    if (grid.hasLanes || grid.hasWalls) setDirections(star, grid);
    star.enableSync();
    if (grid.movement.diagonal !== null) star.enableDiagonals();
    if (grid.movement.corners !== 'cut') star.disableCornerCutting();
    let found: Points = null;
    const keep = (path: Points): void => {
      found = path;
    };
    return {
      find(start: Place, goal: Place): Points {
        star.findPath(...(start as Cell), ...(goal as Cell), keep);
        star.calculate();
        return found;
      },
      toPath: (points: Points): Cell[] => (points ?? []).map(({ x, y }) => [x, y]),
    };
  },
};

/**
 * EasyStar scans its acceptable tiles for every neighbour, so it is given one tile, and a cost for each
 * point. Its heuristic assumes that every cell costs at least 1.
 */
function setCosts(star: EasyStar, grid: Grid): void {
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const cost = grid.cost(x, y) / grid.minCellCost;
      if (cost > 1 && cost < Infinity) star.setAdditionalPointCost(x, y, cost);
    }
  }
}

/**
 * Our lanes and walls limit the moves out of a cell, while EasyStar limits the moves into it. So each cell is
 * closed to the neighbours that may not move to it.
 */
function setDirections(star: EasyStar, grid: Grid): void {
  const { terrains, cells } = grid.data;
  for (let node = 0; node < grid.nodeCount; node++) {
    const [x, y] = grid.placeOf(node);
    const sides = SIDES.filter((_, side) => {
      const neighbor = grid.find([x + DX[side], y + DY[side]]);
      if (neighbor < 0 || !grid.isOpen(neighbor)) return true;
      return hasMove(terrains[cells[neighbor]].exits & movesPastWalls(grid.data, neighbor), opposite(side));
    });
    if (sides.length < SIDES.length) star.setDirectionalCondition(x, y, sides);
  }
}

function hasLoneDiagonal(exits: number): boolean {
  return [1, 3, 5, 7].some(
    (diagonal) =>
      hasMove(exits, diagonal) && !(hasMove(exits, diagonal - 1) && hasMove(exits, (diagonal + 1) % 8)),
  );
}
