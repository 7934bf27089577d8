import { ALL_MOVES, DX, DY, directionOf, hasMove, isDiagonal } from '../model/directions.js';
import type { Grid } from '../model/grid.js';
import { searchCosts } from './move-costs.js';

/**
 * For a uniform grid: the moves worth trying from a cell, at `256 * arrival + parent's moves`.
 *
 * A move is dropped if the parent has a cheaper way to its target, or an equal one that takes the
 * diagonal first (with four directions, the east-west move). Every cell keeps a shortest path: one that
 * ends in such a move is dropped only in favour of one that does not, and those are never dropped.
 */
export function usefulMoves(grid: Grid): Uint8Array {
  const { orthogonal, diagonal } = searchCosts(grid);
  const mayBeBarred = grid.hasLanes || grid.hasWalls;
  const costOf = (direction: number): number => (isDiagonal(direction) ? diagonal : orthogonal);
  const goesFirst = (direction: number): boolean =>
    diagonal === Infinity ? DY[direction] === 0 : isDiagonal(direction);
  const table = new Uint8Array(8 * 256).fill(ALL_MOVES);

  for (let arrival = 0; arrival < 8; arrival++) {
    for (let move = 0; move < 8; move++) {
      const [dx, dy] = [DX[arrival] + DX[move], DY[arrival] + DY[move]];
      const viaCell = costOf(arrival) + costOf(move);
      /** Whether the parent does as well by setting off in this direction. */
      const bypasses = (first: number): boolean => {
        if (DX[first] === dx && DY[first] === dy) return costOf(first) < viaCell;
        // Without lanes or walls, a straight move between two free cells is always legal.
        const second = directionOf(dx - DX[first], dy - DY[first]);
        if (mayBeBarred || second < 0 || isDiagonal(second)) return false;
        const cost = costOf(first) + orthogonal;
        return cost < viaCell || (cost === viaCell && goesFirst(move) && !goesFirst(second));
      };
      const bypassMask = DX.reduce((mask, _, first) => mask | (Number(bypasses(first)) << first), 0);
      for (let parentMoves = 0; parentMoves < 256; parentMoves++) {
        const isUseless = (dx === 0 && dy === 0) || (parentMoves & bypassMask) !== 0;
        if (isUseless && hasMove(parentMoves, arrival)) table[256 * arrival + parentMoves] &= ~(1 << move);
      }
    }
  }
  return table;
}
