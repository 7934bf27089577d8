import { costsAgree } from '../../model/contracts.js';
import { isAnswered, isFailure } from '../schema.js';
import { type Finding, finding, type Match } from './compared-run.js';
import { GATED_METRICS } from './packed-rows.js';

const EXACT_METRICS = ['cost', 'expanded', ...GATED_METRICS] as const;

export interface Tolerance {
  /** Whether a spreadsheet may have rounded the first run's numbers, and the other's. */
  readonly mayBeRounded: readonly [before: boolean, after: boolean];
  /** The rise in expanded vertices that passes, as a fraction. */
  readonly maxExpanded: number;
}

/** What holds on any machine: the status, the cost and the vertices expanded. */
export function exactFindings(
  match: Match,
  run: number,
  { mayBeRounded, maxExpanded }: Tolerance,
): Finding[] {
  const { 0: before, [run]: after } = match;
  if (after === null) return before ? [finding(run, 'missing', before, 'missing from this run')] : [];
  if (isFailure(after)) return [finding(run, 'regression', after, `${after.status}: ${after.note}`)];
  if (before === null) return [finding(run, 'extra', after, 'missing from the first run')];
  if (before.status !== after.status) {
    const hasRecovered = !isAnswered(before) && (isAnswered(after) || after.status === 'gave-up');
    return [
      finding(
        run,
        hasRecovered ? 'improvement' : 'regression',
        after,
        `status ${before.status} → ${after.status}`,
      ),
    ];
  }
  return EXACT_METRICS.flatMap((metric): Finding[] => {
    const old = before[metric] as number | null;
    const now = after[metric] as number | null;
    if (old !== null && now === null)
      return [finding(run, 'missing', after, `${metric} is no longer reported`)];
    if (old === null || now === null || isSame(old, now, mayBeRounded)) return [];
    const detail = `${metric} ${Number(old.toPrecision(10))} → ${Number(now.toPrecision(10))}`;
    if (now < old) return [finding(run, 'improvement', after, detail)];
    const isTolerated = metric === 'expanded' && now - old <= maxExpanded * old + 1e-9;
    return [finding(run, isTolerated ? 'tolerated' : 'regression', after, detail)];
  });
}

function isSame(old: number, now: number, [before, after]: Tolerance['mayBeRounded']): boolean {
  return costsAgree(old, now) || (before && isRounding(old, now)) || (after && isRounding(now, old));
}

/** A spreadsheet saves a number as it shows it. With under three digits left, a real change could pass for that. */
function isRounding(short: number, long: number): boolean {
  const decimals = Math.max(2, String(short).split('.')[1]?.length ?? 0);
  const hasThreeDigits = Math.round(Math.abs(short) * 10 ** decimals) >= 100;
  return decimals < 12 && hasThreeDigits && costsAgree(Number(long.toFixed(decimals)), short);
}
