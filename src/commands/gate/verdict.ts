// This file has the gate's rules, as pure functions from measurements to a decision, and the type of its result.
// `formats.ts` puts a decision into words.
import { median } from 'simple-statistics';
import { costsAgree } from '../../maps/types.js';
import type { PreparationCost } from '../../measure/messages.js';
import { type Both, NEW, OLD, type PairedScores, type Version } from '../../measure/paired-timing.js';
import { type Failed, WHILE_PREPARING } from '../../problems/solver.js';
import { NOTABLE_PREPARATION } from '../../results/break-even.js';
import { isSameFault } from '../../results/faults.js';
import { haveSameEnd } from '../../results/routes.js';
import { isAnswered, isFailure, type Row } from '../../results/schema.js';
import type { Interval } from '../../results/stats/intervals.js';
import { assessSlowdown, MIN_SAMPLES, type Score } from './slowdown.js';

export const VERDICT_OF = {
  'new-faults': 'wrong',
  'fails-when-timed': 'wrong',
  'version-lost': 'wrong',
  'more-expanded': 'slower',
  'over-limit': 'slower',
  'preparation-time': 'slower',
  'preparation-memory': 'slower',
  'within-limit': 'passed',
  'no-base': 'new',
  'not-all-verified': 'undecided',
  'nothing-checked': 'undecided',
  'only-shared-faults': 'undecided',
  'always-gave-up': 'undecided',
  'base-not-loaded': 'undecided',
  'base-never-right': 'undecided',
  'base-lost': 'undecided',
  'base-fails-when-timed': 'undecided',
  'too-noisy': 'undecided',
  'change-not-measured': 'undecided',
  'no-expanded-counts': 'undecided',
} as const satisfies Record<string, GateVerdict>;

export type Cause = keyof typeof VERDICT_OF;

export interface Decision {
  readonly cause: Cause;
  /** The detail is the text that the cause refers to, such as an error message or a list of files. */
  readonly detail?: string;
  readonly preparation?: MapPreparation;
}

/** Each limit is a fraction: 0.02 allows 2% more. */
export interface GateLimits {
  readonly maxSlowdown: number;
  readonly maxPrepare: number;
  readonly maxExpanded: number | undefined;
}

/** A pair holds one route's row in each version. A plug-in that is new has no row in the base. */
export interface RowPair {
  readonly old: Row | undefined;
  readonly now: Row;
}

/**
 * - `failed`: the new version fails the route, and the base does not fail it in the same way.
 * - `shared`: both versions fail the route in the same way.
 * - `unanswered`: the base answers the route, and the new version declines it or gives up.
 * - `declined`: the base takes the route, though it gives up, and the new version declines it.
 * - `fewer-units`: both versions give up, and the new one brings fewer units to the goal.
 * - `farther`: both versions give up, and the new one's path ends farther from the goal.
 * - `no-field`: the base searches once for all the units, and the new version once for each.
 * - `costlier`: the new version's path costs more than the base's.
 */
export type RouteFault =
  'failed' | 'shared' | 'unanswered' | 'declined' | 'fewer-units' | 'farther' | 'no-field' | 'costlier';

/** Another path of the same cost is no fault, and nor is a path to another place that is as near to the goal. */
export function routeFaultOf({ old, now }: RowPair): RouteFault | undefined {
  if (isFailure(now)) {
    // A version that could not be prepared was never asked the route, so its fault is never excused.
    const isShared = old !== undefined && isSameFault(old, now) && !now.note?.startsWith(WHILE_PREPARING);
    return isShared ? 'shared' : 'failed';
  }
  if (old?.status === 'gave-up') return faultInGivingUp(old, now);
  if (old === undefined || !isAnswered(old)) return undefined;
  if (!isAnswered(now)) return 'unanswered';
  if (old.searches === 1 && now.searches !== 1) return 'no-field';
  if (old.cost === null || now.cost === null || !haveSameEnd(old, now)) return undefined;
  return now.cost > old.cost && !costsAgree(now.cost, old.cost) ? 'costlier' : undefined;
}

/** The verifier holds an answer to the nearest place, so only a search that gave up can end farther and not be wrong. */
function faultInGivingUp(old: Row, now: Row): RouteFault | undefined {
  if (now.status !== 'gave-up') return now.status === 'unsupported' ? 'declined' : undefined;
  if ((now.reached ?? 0) < (old.reached ?? 0)) return 'fewer-units';
  return (now.shortBy ?? Infinity) > (old.shortBy ?? Infinity) ? 'farther' : undefined;
}

/** Says whose fault it is when a problem goes wrong during the timing. */
export function blameFor(
  old: Failed | undefined,
  now: Failed | undefined,
): 'new' | 'both' | 'base' | undefined {
  if (now === undefined) return old && 'base';
  return old && isSameFault(old, now) ? 'both' : 'new';
}

export function isRightInBoth({ old, now }: RowPair): boolean {
  return old !== undefined && isAnswered(old) && isAnswered(now);
}

/** Sums the expanded vertices over the routes for which both versions report them. */
export function expandedChange(pairs: readonly RowPair[]): ExpandedChange | null {
  const counted = pairs.filter(
    (pair) => isRightInBoth(pair) && pair.old?.expanded != null && pair.now.expanded !== null,
  );
  const before = counted.reduce((sum, { old }) => sum + (old?.expanded as number), 0);
  const after = counted.reduce((sum, { now }) => sum + (now.expanded as number), 0);
  return before > 0 ? { before, after, change: after / before - 1 } : null;
}

/** The verification asks each version each route once, before anything is timed. */
export interface Verification {
  readonly pairs: readonly RowPair[];
  /** The verification is incomplete if the budget was spent first. */
  readonly isComplete: boolean;
  readonly base: 'loaded' | 'absent' | { readonly error: string };
}

/** Decides from the answers alone, or returns `undefined` if the versions must be timed. */
export function decideByAnswers(
  { pairs, isComplete, base }: Verification,
  { maxExpanded }: GateLimits,
): Decision | undefined {
  const faults = pairs.flatMap((pair) => routeFaultOf(pair) ?? []);
  if (faults.some((fault) => fault !== 'shared')) return { cause: 'new-faults' };
  if (!isComplete) return { cause: 'not-all-verified' };
  if (!pairs.some(({ now }) => isAnswered(now))) {
    if (pairs.some(({ now }) => now.status === 'gave-up')) return { cause: 'always-gave-up' };
    return faults.length > 0
      ? { cause: 'only-shared-faults' }
      : { cause: 'nothing-checked', detail: `${pairs[0].now.note}` };
  }
  if (base === 'absent') return { cause: 'no-base' };
  if (base !== 'loaded') return { cause: 'base-not-loaded', detail: base.error };
  if (!pairs.some(isRightInBoth)) return { cause: 'base-never-right', detail: `${pairs[0].old?.note}` };
  // The margin keeps a rise of exactly the limit from failing by a rounding error.
  const isOver = (expandedChange(pairs)?.change ?? -Infinity) > (maxExpanded ?? Infinity) + 1e-12;
  return isOver ? { cause: 'more-expanded' } : undefined;
}

/** The list holds what each sample measured when it prepared the versions for one map. */
export interface PreparationSamples {
  readonly map: string;
  readonly samples: Both<PreparationCost>[];
}

/** Decides from the samples so far, or returns `undefined` if it needs more. */
export function decideByTimes(
  samples: readonly PairedScores[],
  preparations: readonly PreparationSamples[],
  { maxSlowdown, maxPrepare }: GateLimits,
): Decision | undefined {
  // The versions take turns to start first, so only an even number of samples is fair to both.
  if (samples.length % 2 !== 0) return undefined;
  const { verdict } = assessSlowdown(samples, maxSlowdown);
  if (verdict === 'slower') return { cause: 'over-limit' };
  for (const onMap of preparations) {
    const cause = preparationFault(onMap, maxPrepare);
    if (cause) return { cause, preparation: medianPreparation(onMap) };
  }
  return verdict === 'passed' ? { cause: 'within-limit' } : undefined;
}

/** A pass stands only if everything that changed, and everything that was asked for, was measured. */
export function confirmPass(
  decision: Decision,
  { unmeasured, expanded }: { unmeasured: readonly string[]; expanded: ExpandedChange | null },
  { maxExpanded }: GateLimits,
): Decision {
  if (VERDICT_OF[decision.cause] !== 'passed') return decision;
  if (unmeasured.length > 0) return { cause: 'change-not-measured', detail: unmeasured.join(', ') };
  return maxExpanded !== undefined && expanded === null ? { cause: 'no-expanded-counts' } : decision;
}

export function medianPreparation({ map, samples }: PreparationSamples): MapPreparation {
  const mediansOf = (cost: 'prepareMs' | 'memoryBytes'): BeforeAndAfter => {
    const medianOf = (version: Version): number =>
      median(samples.flatMap((sample) => sample[version][cost] ?? []));
    return { before: medianOf(OLD), after: medianOf(NEW) };
  };
  return { map, ms: mediansOf('prepareMs'), bytes: mediansOf('memoryBytes') };
}

/** With fewer samples, a change of the machine's speed could make all of one version's times exceed the other's. */
const MIN_PREPARATION_SAMPLES = 4;

function preparationFault(onMap: PreparationSamples, limit: number): Cause | undefined {
  const exceeds = ({ before, after }: BeforeAndAfter, notable: number): boolean =>
    before !== null && after > before * (1 + limit) && after > before + notable;
  const { ms, bytes } = medianPreparation(onMap);
  if (exceeds(bytes, NOTABLE_PREPARATION.bytes)) return 'preparation-memory';

  const { samples } = onMap;
  if (samples.length < MIN_PREPARATION_SAMPLES) return undefined;
  const timesOf = (version: Version): number[] => samples.map((sample) => sample[version].prepareMs);
  // Until there are enough samples, the new version's best time is compared with the base's worst.
  const pickBase = samples.length < MIN_SAMPLES ? Math.max : Math.min;
  const best = { before: pickBase(...timesOf(OLD)), after: Math.min(...timesOf(NEW)) };
  // A busy machine can skew the medians, and a change of speed the best times, so both must exceed the limit.
  const isSlower = exceeds(ms, NOTABLE_PREPARATION.ms) && exceeds(best, NOTABLE_PREPARATION.ms);
  return isSlower ? 'preparation-time' : undefined;
}

export type GateVerdict = 'passed' | 'slower' | 'wrong' | 'undecided' | 'new';

export interface GateFault {
  readonly map: string;
  readonly route: string;
  readonly fault: string;
}

export interface BeforeAndAfter {
  /** The earlier figure is `null` where there is no base. */
  readonly before: number | null;
  readonly after: number;
}

export interface MapPreparation {
  readonly map: string;
  readonly ms: BeforeAndAfter;
  readonly bytes: BeforeAndAfter;
}

export interface ExpandedChange {
  readonly before: number;
  readonly after: number;
  readonly change: number;
}

/** `gate --format json` prints this object. Changes are fractions: 0.05 is 5% more. */
export interface GateResult {
  readonly verdict: GateVerdict;
  /** The change in query time and its 99% interval are `null` where nothing was timed. */
  readonly change: number | null;
  readonly interval: { readonly low: number; readonly high: number } | null;
  readonly reason: string;
  readonly plugin: string;
  readonly base: string;
  readonly commit: string | null;
  readonly maxSlowdown: number;
  readonly scores: Readonly<Record<Score, Interval>> | null;
  readonly expanded: ExpandedChange | null;
  readonly preparations: readonly MapPreparation[];
  readonly routes: number;
  /** The new version answered this many routes correctly. */
  readonly verified: number;
  /** Each version was timed in this many processes. */
  readonly processes: number;
  /** Repeats were far quicker than first asks, so only the first asks could pass the gate. */
  readonly needsFirstAsks: boolean;
  readonly faults: readonly GateFault[];
  /** The base has these faults too, so they do not fail the gate. */
  readonly sharedFaults: readonly GateFault[];
  readonly notes: readonly string[];
}

/** The figures are the part of a result that is known before the decision. */
export type GateFigures = Omit<GateResult, 'verdict' | 'reason'>;
