import type { Bar } from '../results/schema.js';
import type { Summary } from '../results/summary.js';

/** What must be said wherever a run's figures are shown: whose clock gave them, and who cannot win by them. */
export interface Attributed {
  readonly measuredBy: string | null;
  /** The algorithms that timed themselves. */
  readonly selfTimed: ReadonlySet<string>;
  readonly bars: ReadonlyMap<string, Bar>;
}

export const BAR_MARK = '†';

const BAR_REASONS: Record<Bar, string> = {
  failed: 'it failed on a route',
  doubted: 'its wall time rules out the times that it claims',
  unprimed: 'it failed on a priming query, and so was timed cold',
  cache: 'it seems to cache its answers',
  'gave-up': 'it gave up, and solved fewer than another',
};

export function clocksOf({ measuredBy, selfTimed }: Omit<Attributed, 'bars'>): string[] {
  const own = [...selfTimed];
  return [
    ...(measuredBy === null ? [] : [`measured by ${measuredBy}`]),
    ...(own.length === 0 ? [] : [`${own.join(', ')} timed ${own.length === 1 ? 'itself' : 'themselves'}`]),
  ];
}

/** A figure of that algorithm, with a mark if the algorithm cannot win. */
export function marked({ bars }: Pick<Attributed, 'bars'>, id: string, figure: string): string {
  return bars.has(id) ? BAR_MARK + figure : figure;
}

/** What each mark means. */
export function barNotes({ bars }: Pick<Attributed, 'bars'>): string[] {
  return [...bars].map(([id, bar]) => `${BAR_MARK} ${id} wins nothing, since ${BAR_REASONS[bar]}`);
}

/** A line for each such fact of each run. */
export function attributions(runs: readonly Attributed[], names: readonly string[]): string[] {
  return runs.flatMap((own, run) =>
    [...clocksOf(own), ...barNotes(own)].map((fact) => `${names[run]}: ${fact}`),
  );
}

export function runAttributions({ header: { measuredBy, label }, selfTimed, bars }: Summary): string[] {
  return attributions([{ measuredBy, selfTimed, bars }], [label]);
}
