import type { Summary } from '../results/summary.js';

/** Whose clock gave a run's times, where it was not this tool's. */
export interface Attributed {
  readonly measuredBy: string | null;
  /** The algorithms that timed themselves. */
  readonly selfTimed: ReadonlySet<string>;
}

export function clocksOf({ measuredBy, selfTimed }: Attributed): string[] {
  const own = [...selfTimed];
  return [
    ...(measuredBy === null ? [] : [`measured by ${measuredBy}`]),
    ...(own.length === 0 ? [] : [`${own.join(', ')} timed ${own.length === 1 ? 'itself' : 'themselves'}`]),
  ];
}

/** A line for each such fact of each run. */
export function attributions(runs: readonly Attributed[], names: readonly string[]): string[] {
  return runs.flatMap((own, run) => clocksOf(own).map((fact) => `${names[run]}: ${fact}`));
}

export function runAttributions({ header: { measuredBy, label }, selfTimed }: Summary): string[] {
  return attributions([{ measuredBy, selfTimed }], [label]);
}
