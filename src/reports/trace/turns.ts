import { moveCost, type Trace } from '../../algorithms/trace.js';
import type { Grid } from '../../maps/grid.js';
import { type Cell, costsAgree, formatPlace, type Place } from '../../maps/types.js';
import { InputError } from '../../util/errors.js';

export interface GameTurn {
  readonly end: Place;
  readonly spent: number;
}

/**
 * As in PetWars, a move that costs more than the points left waits for the next turn, and points do not carry
 * over.
 */
export function splitIntoTurns({ map, answer, guarantee }: Trace, points: number): GameTurn[] {
  const path = answer.path ?? [];
  const fits = (cost: number): boolean => cost <= points || costsAgree(cost, points);
  const moves =
    guarantee === 'any-angle'
      ? alongLines(map as Grid, path as Cell[])
      : path.slice(1).map((end, step) => ({ end, spent: moveCost(map, path[step], end) }));
  const turns: GameTurn[] = [];
  for (const move of moves) {
    if (!fits(move.spent)) {
      throw new InputError(
        `--movement-points: the move to ${formatPlace(move.end)} costs ${Number(move.spent.toPrecision(6))}, more than a whole turn's ${points}`,
      );
    }
    const spent = (turns.at(-1)?.spent ?? Infinity) + move.spent;
    if (fits(spent)) turns[turns.length - 1] = { end: move.end, spent };
    else turns.push(move);
  }
  return turns;
}

/**
 * Splits straight lines into moves of one row or column. Each move ends in the cell that the line has then
 * reached.
 */
function alongLines(grid: Grid, corners: readonly Cell[]): GameTurn[] {
  return corners.slice(1).flatMap(([toX, toY], index) => {
    const [x, y] = corners[index];
    const [dx, dy] = [toX - x, toY - y];
    const count = Math.max(Math.abs(dx), Math.abs(dy));
    const spent = (Math.hypot(dx, dy) / count) * grid.movement.orthogonal * grid.minCellCost;
    return Array.from(
      { length: count },
      (_, step): GameTurn => ({
        end: [Math.round(x + (dx * (step + 1)) / count), Math.round(y + (dy * (step + 1)) / count)],
        spent,
      }),
    );
  });
}
