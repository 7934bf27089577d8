// This file decides which times cannot be trusted: the algorithms that cannot win, and the cautions on a whole run.
import { type Disqualification, isAnswered, type Machine, type Row } from './schema.js';

/** A busy machine can cast doubt on the odd row of an honest algorithm. */
const MAX_DOUBTED_SHARE = 0.1;
/** A call that lasts fewer ticks of the clock is timed too coarsely. */
export const MIN_TICKS = 20;
/** Turns and trimming absorb a loss of up to this share of a row's time. A row that lost more is busy. */
const MAX_BUSY_SHARE = 0.2;
/** A run is flagged if more than this share of its rows are busy. */
const MAX_BUSY_ROWS_SHARE = 0.2;

/** These counts over one algorithm's rows decide whether the algorithm can win. */
export interface Tally {
  answers: number;
  failures: number;
  giveUps: number;
  doubts: number;
  lastDoubt: Row['doubt'];
  /** The algorithm's problems have a scoring. They are so hard that every solver may give up on some. */
  isScored: boolean;
}

/**
 * Returns the algorithms that cannot win a run, each with the reason. `solversWhereGivenUp` lists the others that
 * answered a route on which the algorithm gave up.
 */
export function disqualify(
  tallies: ReadonlyMap<string, Tally>,
  solversWhereGivenUp: (algorithm: string) => string[],
): Map<string, Disqualification> {
  const isOutdone = (algorithm: string, { giveUps, isScored, answers }: Tally): boolean =>
    giveUps > 0 &&
    solversWhereGivenUp(algorithm)
      .map((id) => tallies.get(id) as Tally)
      .some((rival) => faultOf(rival) === undefined && (!isScored || rival.answers > answers));
  return new Map(
    [...tallies].flatMap(([algorithm, tally]): [string, Disqualification][] => {
      const reason = faultOf(tally) ?? (isOutdone(algorithm, tally) ? 'gave-up' : undefined);
      return reason ? [[algorithm, reason]] : [];
    }),
  );
}

function faultOf({ failures, doubts, lastDoubt, answers }: Tally): Disqualification | undefined {
  if (failures > 0) return 'failed';
  if (lastDoubt === null || doubts <= MAX_DOUBTED_SHARE * answers) return undefined;
  return lastDoubt === 'wall-time' ? 'doubted' : lastDoubt;
}

/** A caution applies to all the times of a run, and was seen in `rows` of `total` rows. */
export type Caution = { readonly rows: number; readonly total: number } & (
  | { readonly kind: 'coarse-clock'; readonly tickNs: number }
  | { readonly kind: 'busy-machine'; readonly lostShare: number }
);

export function cautionsOn(
  rows: Iterable<Pick<Row, 'machineId' | 'status' | 'medianMs' | 'busy'>>,
  machines: readonly Partial<Machine>[],
  protocol: string | undefined,
): Caution[] {
  const clock = { rows: 0, total: 0, tickNs: 0 };
  const load = { rows: 0, total: 0 };
  let lost = 0;
  for (const row of rows) {
    const tickNs = machines.find(({ id }) => id === row.machineId)?.timerResolutionNs ?? 0;
    clock.total++;
    // `steady` times calls in batches, which outlast any tick.
    if (protocol !== 'steady' && isAnswered(row) && 1e6 * (row.medianMs ?? Infinity) < MIN_TICKS * tickNs) {
      clock.rows++;
      clock.tickNs = tickNs;
    }
    if (row.busy === null) continue;
    load.total++;
    if (row.busy > MAX_BUSY_SHARE) {
      load.rows++;
      lost += row.busy;
    }
  }
  const cautions: Caution[] = [];
  if (clock.rows > 0) cautions.push({ kind: 'coarse-clock', ...clock });
  if (load.rows > MAX_BUSY_ROWS_SHARE * load.total)
    cautions.push({ kind: 'busy-machine', ...load, lostShare: lost / load.rows });
  return cautions;
}
