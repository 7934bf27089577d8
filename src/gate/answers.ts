import { costsAgree } from '../model/contracts.js';
import { amount } from '../reports/units.js';
import { isAnswered, isFailure, type Row } from '../results/schema.js';

/** A route's row in each version. A new plug-in has none in the base. */
export interface Pair {
  readonly old: Row | undefined;
  readonly now: Row;
}

/** Far less than a run needs before it says so, since asking each query once is fair to any entrant. */
const CACHING_FACTOR = 3;
const COLD_START_MS = 0.02;
const TELLING_SHARE = 0.08;

export function wasRightInBoth({ old, now }: Pair): boolean {
  return old !== undefined && isAnswered(old) && isAnswered(now);
}

/** Why a route fails the gate, if it does. Another path of the same cost is no fault. */
export function faultOf({ old, now }: Pair): string | undefined {
  if (isFailure(now)) return `${now.status}: ${now.note}`;
  if (old === undefined || !isAnswered(old)) return undefined;
  if (!isAnswered(now)) return `the base answers it, and this version does not: ${now.note}`;
  if (old.cost === null || now.cost === null || now.cost < old.cost || costsAgree(now.cost, old.cost))
    return undefined;
  const [before, after] = [old.cost, now.cost].map(amount(old.cost) === amount(now.cost) ? String : amount);
  return `its path costs ${after}, and the base's ${before}`;
}

/** Over the routes for which both versions report it. */
export function expandedIn(pairs: readonly Pair[]): { before: number; after: number; change: number } | null {
  const counted = pairs.filter(
    (pair) => wasRightInBoth(pair) && pair.old?.expanded != null && pair.now.expanded !== null,
  );
  const before = counted.reduce((sum, { old }) => sum + (old?.expanded as number), 0);
  const after = counted.reduce((sum, { now }) => sum + (now.expanded as number), 0);
  return before > 0 ? { before, after, change: after / before - 1 } : null;
}

/** Whether either version answers much faster the second time: on most routes, or plainly on more than a stall could explain. */
export function mayCache(pairs: readonly Pair[]): boolean {
  return (['old', 'now'] as const).some((version) => {
    const quickerAgain = (marginMs: number): number =>
      pairs.filter(
        ({ [version]: row }) =>
          (row?.firstCallMs ?? 0) > CACHING_FACTOR * (row?.minMs ?? Infinity) + marginMs,
      ).length;
    return (
      2 * quickerAgain(0) > pairs.length ||
      quickerAgain(COLD_START_MS) >= Math.max(2, TELLING_SHARE * pairs.length)
    );
  });
}
