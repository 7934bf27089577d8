import type { ComparedRun, Finding, Match } from './compared-run.js';
import { exactFindings } from './exact.js';
import type { Matches } from './matches.js';
import type { TimeVerdict } from './time-gate.js';

/** Worked out afresh each time that they are gone through, since there may be one for every row. */
export class Findings implements Iterable<Finding> {
  /** `times` has a verdict for each run after the first, by its index. */
  constructor(
    private readonly runs: readonly ComparedRun[],
    private readonly matches: Matches,
    private readonly times: ReadonlyMap<number, TimeVerdict>,
    private readonly maxExpanded: number,
  ) {}

  onMatch(index: number, match: Match, run: number): Finding[] {
    const times = this.times.get(run);
    if (times === undefined) return [];
    const { runs, maxExpanded } = this;
    const mayBeRounded = [runs[0].mayBeRounded, runs[run].mayBeRounded] as const;
    const exact = exactFindings(match, run, { mayBeRounded, maxExpanded });
    const slow = times.slowMatches.get(index);
    return slow ? [...exact, slow] : exact;
  }

  /** On its routes taken together. */
  onAlgorithm(algorithm: string, run: number): Finding[] {
    return this.times.get(run)?.findings.filter((finding) => finding.algorithm === algorithm) ?? [];
  }

  *[Symbol.iterator](): Generator<Finding> {
    for (const [run, times] of this.times) {
      for (const [index, match] of this.matches.entries()) yield* this.onMatch(index, match, run);
      yield* times.findings;
    }
  }
}
