// Wherever a run's figures are shown, these notes say whose clock gave them, and which algorithms cannot win.
import type { Disqualification } from '../results/schema.js';
import type { RowTable } from '../results/table.js';

export interface Attribution extends Pick<RowTable, 'selfTimed' | 'disqualified'> {
  readonly measuredBy: string | null;
}

const DISQUALIFIED_MARK = '†';

const REASONS: Record<Disqualification, string> = {
  failed: 'it failed on a route',
  doubted: 'its wall time rules out the times that it claims',
  unprimed: 'it failed on a priming query, and so was timed cold',
  cache: 'it seems to cache its answers',
  'gave-up': 'it gave up on a route that another solved',
};

export function attributionOf({ measuredBy }: Pick<Attribution, 'measuredBy'>, table: RowTable): Attribution {
  return { measuredBy, selfTimed: table.selfTimed, disqualified: table.disqualified };
}

export function clockNotes({ measuredBy, selfTimed }: Omit<Attribution, 'disqualified'>): string[] {
  const own = [...selfTimed];
  return [
    ...(measuredBy === null ? [] : [`measured by ${measuredBy}`]),
    ...(own.length === 0 ? [] : [`${own.join(', ')} timed ${own.length === 1 ? 'itself' : 'themselves'}`]),
  ];
}

/** Puts a mark before a figure of an algorithm that cannot win. */
export function marked(
  { disqualified }: Pick<Attribution, 'disqualified'>,
  id: string,
  figure: string,
): string {
  return disqualified.has(id) ? DISQUALIFIED_MARK + figure : figure;
}

export function disqualificationNotes({ disqualified }: Pick<Attribution, 'disqualified'>): string[] {
  return [...disqualified].map(
    ([id, reason]) => `${DISQUALIFIED_MARK} ${id} wins nothing, since ${REASONS[reason]}`,
  );
}

/** Returns the captions for a table that shows the run of that name. */
export function captionsOf(name: string, run: Pick<Attribution, 'measuredBy'>, table: RowTable): string[] {
  const facts = [...clockNotes(attributionOf(run, table)), ...disqualificationNotes(table)];
  return facts.map((fact) => `${name}: ${fact}`);
}
