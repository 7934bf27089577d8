import { EXPORTERS } from '../reports/registry.js';
import { advice } from '../reports/verdict.js';
import type { Run } from '../results/run.js';
import { summaryOf } from '../results/summary.js';
import { print, warn } from './output.js';

/** Prints a run that has just been made, and returns whether any of its rows failed. */
export async function printRun(run: Run, format: string): Promise<boolean> {
  const { render, isData } = EXPORTERS[format];
  await print((colour) => render(run, colour));
  const summary = await summaryOf(run);
  for (const line of isData ? [...summary.cautions, ...advice(summary)] : []) warn(line);
  return summary.failures.size > 0;
}
