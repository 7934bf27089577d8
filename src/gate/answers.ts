import { costsAgree } from '../model/contracts.js';
import { amount } from '../reports/units.js';
import { isSameFault } from '../results/faults.js';
import { isAnswered, isFailure, type Row } from '../results/schema.js';
import { WHILE_PREPARING } from '../timing/runner.js';

/** A route's row in each version. A new plug-in has none in the base. */
export interface Pair {
  readonly old: Row | undefined;
  readonly now: Row;
}

export function wasRightInBoth({ old, now }: Pair): boolean {
  return old !== undefined && isAnswered(old) && isAnswered(now);
}

/** Whether the base fails the route in the same way. One that could not be prepared was never asked. */
export function isFaultShared({ old, now }: Pair): boolean {
  return (
    isFailure(now) && old !== undefined && isSameFault(old, now) && !now.note?.startsWith(WHILE_PREPARING)
  );
}

/** What is wrong with this version on a route, if anything. Another path of the same cost is no fault. */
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
