import type { Interval } from '../stats/intervals.js';
import type { Score } from '../stats/slowdown.js';

export type GateVerdict = 'passed' | 'slower' | 'wrong' | 'undecided' | 'new';

/** A verdict, and why. */
export type Decision = readonly [GateVerdict, string];

export interface Fault {
  readonly map: string;
  readonly route: string;
  readonly fault: string;
}

/** `before` is `null` where there is no base. */
export interface Figures {
  readonly before: number | null;
  readonly after: number;
}

export interface MapPreparation {
  readonly map: string;
  readonly ms: Figures;
  readonly bytes: Figures;
}

/** What `gate --format json` prints. Changes are fractions: 0.05 is 5% more. */
export interface GateResult {
  readonly verdict: GateVerdict;
  /** Of the queries' time, with its 99% interval; `null` where nothing was timed. */
  readonly change: number | null;
  readonly interval: { readonly low: number; readonly high: number } | null;
  /** Why, in a sentence. */
  readonly reason: string;
  readonly plugin: string;
  readonly base: string;
  readonly commit: string | null;
  readonly maxSlowdown: number;
  readonly scores: Readonly<Record<Score, Interval>> | null;
  readonly expanded: { readonly before: number; readonly after: number; readonly change: number } | null;
  readonly preparations: readonly MapPreparation[];
  /** The routes asked, and those that this version got right. */
  readonly routes: number;
  readonly verified: number;
  /** Each version was timed in this many. */
  readonly processes: number;
  /** Repeats were far quicker than first asks, so only those could pass it. */
  readonly needsFirstAsks: boolean;
  readonly faults: readonly Fault[];
  /** The base has these too, so they fail nothing. */
  readonly sharedFaults: readonly Fault[];
  readonly notes: readonly string[];
}
