// This file names the runs of a comparison, and the groups that their routes are in.

import type { ComparedRun } from '../results/compare/compared-run.js';
import { qualified } from './route-tables.js';

/** A run is named by its label, or by its folder if another run has that label. */
export function runNames(runs: readonly ComparedRun[]): string[] {
  return orLetters(runs.map((own) => (sharesLabel(own, runs) ? own.source : own.label)));
}

/** A column has its run's name, cut if need be. */
export function columnNames(runs: readonly ComparedRun[]): string[] {
  const longest = Math.max(13, Math.floor(78 / runs.length) - 12);
  return orLetters(
    runNames(runs).map((name, run) => {
      const own = runs[run];
      if (name.length <= longest) return name;
      // Folders tend to differ at the end.
      return sharesLabel(own, runs) || own.source.length <= longest
        ? shortenStart(own.source, longest)
        : `${name.slice(0, longest - 1)}…`;
    }),
  );
}

function sharesLabel(own: ComparedRun, runs: readonly ComparedRun[]): boolean {
  return runs.filter(({ label }) => label === own.label).length > 1;
}

/** Letters stand in for names that are not distinct. */
function orLetters(names: string[]): string[] {
  if (new Set(names).size === names.length) return names;
  return names.map((_, run) => (run < 26 ? String.fromCharCode(65 + run) : `run ${run + 1}`));
}

function shortenStart(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(1 - length)}`;
}

/** The title is as in `dao: arena (size=64)`, without the parts that are missing. */
export function groupTitle(labels: {
  group?: string | null;
  map: string | null;
  sweep?: string | null;
}): string {
  const { group, map, sweep = null } = labels;
  return qualified([group, map].filter(Boolean).join(': '), sweep);
}
