import { EXPORTERS } from '../../reports/run-formats.js';
import { advice, describeCaution, describeDisputes } from '../../reports/verdict.js';
import type { Run } from '../../results/run.js';
import { summaryOf } from '../../results/summary.js';
import { type RunOutcome, verdictOnRun } from '../../results/verdict.js';
import { print, tell, UNDECIDED, warn } from './output.js';

export const EXIT_CODES: Record<RunOutcome, number> = { passed: 0, failed: 1, undecided: UNDECIDED };

/** Prints a run that has just been made, and returns its exit code. */
export async function printRun(run: Run, format: string): Promise<number> {
  const { render, isData } = EXPORTERS[format];
  await print((colour) => render(run, colour));
  const summary = await summaryOf(run);
  const { outcome, cautions } = verdictOnRun(summary);
  if (isData)
    for (const line of [...cautions.map(describeCaution), ...advice(summary), ...describeDisputes(summary)])
      warn(line);
  if (outcome === 'undecided') {
    const reasons = [...summary.notes.values()].map(
      ({ first }) => `${first.algorithm} is unsupported, since ${first.note}`,
    );
    tell(`Nothing was timed: ${reasons.join('; ')}`);
  }
  return EXIT_CODES[outcome];
}
