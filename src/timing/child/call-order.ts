// The order in which rows are called. It is chosen so that a row's time does not depend on which other rows are in the run.
import { groupBy } from '../../model/collections.js';
import type { Random } from '../../model/random.js';

/** Under `once`, an entrant answers routes in a row for about this long, as in a frame. */
const STINT_MS = 10;
export const MIN_STINT_ROUTES = 25;
export const MAX_STINT_ROUTES = 250;
/** Other rows' calls that take less than this in all leave a row's data in the processor's caches. */
const HARMLESS_MS = 0.05;
/** In a turn this long, refilling the caches takes a negligible share. */
const MAX_TURN_MS = 2;

export interface Call<Row> {
  readonly row: Row;
  readonly isWarmUp: boolean;
}

/**
 * A quick row beside heavy ones would find the caches cold at every call, so it needs several calls in a row, for
 * about as long as the others take. `roundMs` is the time of one call of every row.
 */
export function callsPerTurn(callMs: number, roundMs: number): number {
  const othersMs = roundMs - callMs;
  return othersMs < HARMLESS_MS ? 1 : Math.max(1, Math.round(Math.min(MAX_TURN_MS, othersMs) / callMs));
}

/** The calls on one route, in rounds. A row that makes several calls in a turn sits out as many rounds. */
export function inRounds<Row>(
  rows: readonly Row[],
  callMsOf: (row: Row) => number,
  { warmup, runs }: { warmup: number; runs: number },
  random: Random,
): Call<Row>[] {
  const roundMs = rows.reduce((sum, row) => sum + callMsOf(row), 0);
  const turns = rows.map((row) => ({ row, calls: Math.min(runs, callsPerTurn(callMsOf(row), roundMs)) }));
  const order: Call<Row>[] = [];
  const add = (row: Row, count: number, isWarmUp: boolean): void => {
    for (let call = 0; call < count; call++) order.push({ row, isWarmUp });
  };
  for (const { row, calls } of turns) if (calls === 1) add(row, warmup, true);
  for (let round = 0; round < runs; round++) {
    for (const { row, calls } of random.shuffle(turns.filter((turn) => round % turn.calls === 0))) {
      if (round === 0 && calls > 1) add(row, warmup, true);
      add(row, Math.min(calls, runs - round), false);
    }
  }
  return order;
}

/** How many routes an entrant must be asked in a row, so that it finds the caches cold for few of them. */
export function stintRoutes(callMs: number): number {
  return callMs === 0 ? 1 : Math.min(MAX_STINT_ROUTES, Math.ceil(STINT_MS / callMs));
}

/**
 * One call for each row, in stints. The entrants' stints are spread evenly, so that all meet the same changes of speed.
 * A stint opens with its entrant's `leadIns`, so that no measured call pays for whatever ran before.
 */
export function inStints<Row extends { readonly id: string }>(
  rows: readonly Row[],
  callMsOf: (row: Row) => number,
  leadIns: readonly Row[],
  random: Random,
): Call<Row>[] {
  const stints = [...groupBy(rows, ({ id }) => id).values()].flatMap((own) => {
    const length = Math.max(MIN_STINT_ROUTES, stintRoutes(callMsOf(own[0])));
    return Array.from({ length: Math.ceil(own.length / length) }, (_, stint) => ({
      first: stint * length,
      own: own.slice(stint * length, (stint + 1) * length),
    }));
  });
  return random
    .shuffle(stints)
    .sort((a, b) => a.first - b.first)
    .flatMap(({ own }) => [
      ...leadIns.filter(({ id }) => id === own[0].id).map((row) => ({ row, isWarmUp: true })),
      ...own.map((row) => ({ row, isWarmUp: false })),
    ]);
}
