import type { Interval } from '../../results/stats/intervals.js';
import type { Score } from '../../results/stats/slowdown.js';

export type GateVerdict = 'passed' | 'slower' | 'wrong' | 'undecided' | 'new';

export interface GateFault {
  readonly map: string;
  readonly route: string;
  readonly fault: string;
}

export interface BeforeAndAfter {
  /** The figure is `null` where there is no base. */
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
