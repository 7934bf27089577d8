import { meanOf } from '../stats/summary.js';
import type { Preparation, RunHeader } from './schema.js';

/** What an entrant costs on one map: once, and then for each query. */
export interface Outlay {
  readonly id: string;
  readonly prepareMs: number;
  readonly queryMs: number;
}

/** From that many queries on, the quicker one has taken less time in all. */
export interface Payoff {
  readonly quicker: Outlay;
  readonly slower: Outlay;
  readonly queries: number;
}

/** Preparations nearer than either of these are taken to be the same. */
const LEAST_FACTOR = 1.5;
const LEAST_MS = 0.1;

/** A difference in preparation that is smaller than this matters to nobody. */
export const NOTABLE_PREPARATION = { ms: 20, bytes: 5e6 };

/** Over the maps for which it was prepared. */
export function meanPreparation(
  { maps }: Pick<RunHeader, 'maps'>,
  id: string,
  figure: keyof Omit<Preparation, 'algorithm'>,
): number | null {
  const own = maps.flatMap(({ preparations }) => preparations.filter(({ algorithm }) => algorithm === id));
  return meanOf(own.map((preparation) => preparation[figure]));
}

/** Each point at which, as the queries add up, another entrant becomes the cheapest in all. */
export function payoffsAmong(
  outlays: readonly Outlay[],
  isQuicker: (id: string, than: string) => boolean,
): Payoff[] {
  const payoffs: Payoff[] = [];
  let [slower] = outlays.toSorted((a, b) => a.prepareMs - b.prepareMs);
  while (slower !== undefined) {
    const { id, prepareMs, queryMs } = slower;
    const [next] = outlays
      .filter((other) => other.queryMs < queryMs && isQuicker(other.id, id))
      .map((quicker) => ({
        quicker,
        slower,
        queries: (quicker.prepareMs - prepareMs) / (queryMs - quicker.queryMs),
      }))
      .sort((a, b) => a.queries - b.queries);
    if (next?.quicker.prepareMs > Math.max(LEAST_FACTOR * prepareMs, prepareMs + LEAST_MS))
      payoffs.push({ ...next, queries: Math.ceil(next.queries) });
    slower = next?.quicker;
  }
  return payoffs;
}
