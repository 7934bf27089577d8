import type { Interval } from '../stats/intervals.js';

export type GateVerdict = 'passed' | 'slower' | 'wrong' | 'undecided' | 'new';

/** What `gate --format json` prints. Changes are fractions: 0.05 is 5% more. */
export interface GateResult {
  readonly verdict: GateVerdict;
  /** Of the time, with its 99% interval; `null` where nothing was timed. */
  readonly change: number | null;
  readonly interval: { readonly low: number; readonly high: number } | null;
  /** Why, in a sentence. */
  readonly reason: string;
  readonly plugin: string;
  readonly base: string;
  readonly commit: string | null;
  readonly maxSlowdown: number;
  readonly scores: { readonly typical: Interval; readonly total: Interval } | null;
  readonly expanded: { readonly before: number; readonly after: number; readonly change: number } | null;
  /** The routes asked, and those that this version got right. */
  readonly routes: number;
  readonly verified: number;
  readonly processes: number;
  /** Each query was asked only once in a process. */
  readonly askedOnce: boolean;
  readonly faults: readonly { readonly map: string; readonly route: string; readonly fault: string }[];
  readonly notes: readonly string[];
}
