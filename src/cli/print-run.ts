import { EXPORTERS } from '../reports/registry.js';
import { advice, disputeVerdict } from '../reports/verdict.js';
import type { Run } from '../results/run.js';
import { summaryOf } from '../results/summary.js';
import { print, tell, UNDECIDED, warn } from './output.js';

/** Prints a run that has just been made, and returns its exit code. */
export async function printRun(run: Run, format: string): Promise<number> {
  const { render, isData } = EXPORTERS[format];
  await print((colour) => render(run, colour));
  const summary = await summaryOf(run);
  for (const line of isData ? [...summary.cautions, ...advice(summary), ...disputeVerdict(summary)] : [])
    warn(line);
  if (summary.failures.size > 0 || (summary.disputes && !run.header.options?.lenient)) return 1;
  const remarks = [...summary.remarks.values()].map(({ first }) => first);
  if (run.header.partial || summary.rowCount === 0 || summary.hasTimedRows) return 0;
  tell(
    `Nothing was timed: ${remarks.map(({ algorithm, note }) => `${algorithm} is unsupported, since ${note}`).join('; ')}`,
  );
  return UNDECIDED;
}
