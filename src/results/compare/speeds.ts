// This file says which run is faster, and by how much. Every ratio of one run's times to another's comes from
// `TimeRatios`, which has none between different implementations.
import { groupBy } from '../../util/collections.js';
import { tidy } from '../../util/statistics.js';
import { commonRoutes, isTie, type Speedup, speedup, tieLimit } from '../analysis.js';
import { type ComparedRun, isOurs, type Match, type Matches } from './compared-run.js';
import type { TimeChange } from './time-gate.js';

/** These runs timed one implementation of the algorithms, so their times can be compared. */
export interface Implementation {
  readonly runs: readonly number[];
  readonly isOurs: boolean;
  /** Another benchmark's runs have their runtime here, such as `Python`, if they say it. */
  readonly runtime: string | null;
}

interface Ratio {
  readonly timesFaster: number;
  readonly isTie: boolean;
}

/** A lead is how many times as fast run number `faster` is as run number `slower`, over all their rows. */
export interface Lead extends Ratio {
  readonly faster: number;
  readonly slower: number;
  /** A lead of up to this factor is a tie. */
  readonly margin: number;
  readonly isOneMachine: boolean;
  /** Where the machine's drift could be taken out of the lead, this is the ratio with the drift left in. */
  readonly withDrift: number | null;
  /** The drift that was taken out is more than a tie. */
  readonly hasMachineChanged: boolean;
  /** An algorithm that is faster in the slower run has a ratio below 1. */
  readonly algorithms: readonly (Ratio & { readonly algorithm: string })[];
}

interface AlgorithmRatio extends Speedup {
  readonly algorithm: string;
  readonly routes: number;
}

export function implementationsOf(runs: readonly ComparedRun[]): Implementation[] {
  const runtimeOf = (own: ComparedRun): string | null =>
    isOurs(own)
      ? null
      : [...new Set(own.machines.flatMap(({ runtime }) => runtime ?? []))].join(', ') || null;
  // A run that does not say what it timed stands alone.
  const keyOf = (run: number): unknown => isOurs(runs[run]) || (runtimeOf(runs[run]) ?? run);
  return [...groupBy(runs.keys(), keyOf).values()].map((own) => ({
    runs: own,
    isOurs: isOurs(runs[own[0]]),
    runtime: runtimeOf(runs[own[0]]),
  }));
}

export class TimeRatios {
  readonly implementations: readonly Implementation[];
  /** Each run's times are set against those of this run, the first of its implementation. */
  readonly timedAgainst: readonly (number | null)[];

  constructor(
    private readonly runs: readonly ComparedRun[],
    private readonly matches: Matches,
  ) {
    this.implementations = implementationsOf(runs);
    // A later run is never set against itself, since its ratio of 1 would read as a tie with the first run.
    this.timedAgainst = runs.map((_, run) => {
      const [first] = this.peersOf(run);
      return run > 0 && first === run ? null : first;
    });
  }

  onRow({ algorithm, route }: Match, run: number): number | null {
    const other = this.timedAgainst[run];
    const sides = this.matches.of(algorithm);
    return other === null ? null : (speedup(sides[run], sides[other], [route])?.value ?? null);
  }

  ofAlgorithm(algorithm: string, run: number, routes: readonly number[]): number | null {
    const other = this.timedAgainst[run];
    return other === null ? null : (this.between(run, other, algorithm, routes)[0]?.value ?? null);
  }

  overall(run: number): number | null {
    const other = this.timedAgainst[run];
    return other === null ? null : (combine(this.byAlgorithm(run, other))?.value ?? null);
  }

  /**
   * The runs of one machine are a before and its afters, so each is set against the first. Otherwise the fastest run
   * is set against each of the others, the runner-up first.
   */
  leads(timeChanges: readonly TimeChange[]): Lead[] {
    return this.implementations.flatMap(({ runs, isOurs }) => {
      const ids = runs.flatMap((run) => this.runs[run].machines.map(({ id }) => id));
      const isOneMachine = isOurs && new Set(ids).size === 1;
      const speeds = new Map(runs.map((run) => [run, this.overall(run) ?? 1]));
      const [first, ...others] = isOneMachine
        ? runs
        : [...speeds].sort(([, a], [, b]) => b - a).map(([run]) => run);
      return others.flatMap((other) => {
        const changes = isOneMachine && first === 0 ? timeChanges.filter(({ run }) => run === other) : [];
        return leadOf([first, other], this.byAlgorithm(first, other), changes, isOneMachine) ?? [];
      });
    });
  }

  private peersOf(run: number): readonly number[] {
    return (this.implementations.find(({ runs }) => runs.includes(run)) as Implementation).runs;
  }

  /** Leaves out an algorithm that any run of the implementation disqualifies. */
  private byAlgorithm(run: number, other: number): AlgorithmRatio[] {
    return [...this.matches.algorithms.keys()]
      .filter((id) => !this.peersOf(run).some((peer) => this.runs[peer].rows.disqualified.has(id)))
      .flatMap((id) => this.between(run, other, id, this.matches.routes));
  }

  /** The ratio is over the routes that the algorithm answered in every run of the implementation. */
  private between(run: number, other: number, algorithm: string, among: readonly number[]): AlgorithmRatio[] {
    const sides = this.matches.of(algorithm);
    const routes = commonRoutes(
      this.peersOf(run).map((peer) => sides[peer]),
      among,
    );
    const ratio = speedup(sides[run], sides[other], routes);
    return ratio ? [{ ...ratio, algorithm, routes: routes.length }] : [];
  }
}

/** `ratios` say how many times as fast `first` is as `other`, and `changes` say so without the machine's drift. */
function leadOf(
  [first, other]: readonly number[],
  ratios: readonly AlgorithmRatio[],
  changes: readonly TimeChange[],
  isOneMachine: boolean,
): Lead | undefined {
  const measured = combine(ratios);
  if (measured === undefined) return undefined;
  const steadied = ratios.flatMap((ratio): AlgorithmRatio[] => {
    const change = changes.find(({ algorithm }) => algorithm === ratio.algorithm);
    return change ? [{ ...ratio, value: change.value, margin: change.high / change.value }] : [];
  });
  const isDriftOut = steadied.length === ratios.length;
  const parts = isDriftOut ? steadied : ratios;
  const whole = combine(parts) as Speedup;
  const isReversed = whole.value < 1;
  const ratioOf = (own: Speedup): Ratio => ({
    timesFaster: tidy(isReversed ? 1 / own.value : own.value),
    isTie: isTie(own),
  });
  return {
    faster: isReversed ? other : first,
    slower: isReversed ? first : other,
    ...ratioOf(whole),
    margin: tidy(Math.exp(tieLimit(whole))),
    isOneMachine,
    withDrift: isDriftOut ? ratioOf(measured).timesFaster : null,
    hasMachineChanged: !isTie({ ...whole, value: measured.value / whole.value }),
    algorithms: parts.map((part) => ({ algorithm: part.algorithm, ...ratioOf(part) })),
  };
}

/**
 * Each algorithm weighs as much as it has routes, so that every row counts once. The algorithms of a run share its
 * machine's drift, so their margins are averaged, and do not shrink with their number.
 */
function combine(ratios: readonly AlgorithmRatio[]): Speedup | undefined {
  if (ratios.length === 0) return undefined;
  const rows = ratios.reduce((sum, { routes }) => sum + routes, 0);
  const mean = (field: 'value' | 'margin'): number =>
    Math.exp(ratios.reduce((sum, ratio) => sum + ratio.routes * Math.log(ratio[field]), 0) / rows);
  return {
    value: mean('value'),
    margin: mean('margin'),
    hasInterval: ratios.every(({ hasInterval }) => hasInterval),
  };
}
