// This file works out after how many queries a longer preparation has paid for itself.

/** An algorithm costs `prepareMs` once on each map, and then `queryMs` for each query. */
export interface Costs {
  readonly id: string;
  readonly prepareMs: number;
  readonly queryMs: number;
}

/** From this many queries on, the quicker algorithm has taken less time in all. */
export interface BreakEven {
  readonly quicker: Costs;
  readonly slower: Costs;
  readonly queries: number;
}

/** Two preparations count as the same unless they differ by more than this factor and this time. */
const MIN_FACTOR = 1.5;
const MIN_DIFFERENCE_MS = 0.1;
/** Variants of one algorithm that prepare within this time only allocate, so chance decides which takes longer. */
const MAX_ALLOCATION_MS = 5;

/** A smaller difference in preparation is not worth reporting. */
export const NOTABLE_PREPARATION = { ms: 20, bytes: 5e6 };

/** An algorithm is listed only if, at some number of queries, its preparation plus queries takes the least time. */
export function breakEvensAmong(
  all: readonly Costs[],
  isFaster: (id: string, than: string) => boolean,
): BreakEven[] {
  const breakEvens: BreakEven[] = [];
  let [slower] = all.toSorted((a, b) => a.prepareMs - b.prepareMs);
  while (slower !== undefined) {
    const { id, prepareMs, queryMs } = slower;
    const [next] = all
      .filter((other) => other.queryMs < queryMs && isFaster(other.id, id))
      .map((quicker) => ({
        quicker,
        slower,
        queries: (quicker.prepareMs - prepareMs) / (queryMs - quicker.queryMs),
      }))
      .sort((a, b) => a.queries - b.queries);
    if (next && preparesLonger(next.quicker, slower))
      breakEvens.push({ ...next, queries: Math.ceil(next.queries) });
    slower = next?.quicker;
  }
  return breakEvens;
}

function preparesLonger({ id, prepareMs }: Costs, other: Costs): boolean {
  if (id.split(':')[0] === other.id.split(':')[0] && prepareMs < MAX_ALLOCATION_MS) return false;
  return prepareMs > Math.max(MIN_FACTOR * other.prepareMs, other.prepareMs + MIN_DIFFERENCE_MS);
}
