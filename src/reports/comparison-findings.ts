import { valueFor } from '../model/collections.js';
import type { Comparison } from '../results/compare/compare.js';
import type { Finding } from '../results/compare/compared-run.js';
import { type Block, type Tone, text } from './document.js';

const MOST_SHOWN = 20;
export const GAPS_IN_THE_VERDICT = 5;

const KINDS: Record<Finding['kind'], [string, Tone | undefined]> = {
  regression: ['Regression', 'bad'],
  improvement: ['Improvement', 'good'],
  tolerated: ['Within --max-expanded', undefined],
  missing: ['Not compared', undefined],
  extra: ['Not compared', undefined],
};

/** Findings that differ only in their route. */
interface Alike {
  readonly first: Finding;
  /** The first few. */
  readonly routes: (string | null)[];
  count: number;
}

export function findingBlocks(
  { findings, notes, unchecked, verdict }: Comparison,
  names: readonly string[],
): Block[] {
  const shown = new Map<string, Map<string, Alike>>();
  const unshown = new Map<string, number>();
  for (const finding of findings) {
    const { kind, run, algorithm, map, route, detail } = finding;
    const groups = valueFor(shown, kind, () => new Map<string, Alike>());
    const key = JSON.stringify([run, algorithm, map, detail]);
    if (groups.size >= MOST_SHOWN && !groups.has(key)) {
      unshown.set(kind, 1 + (unshown.get(kind) ?? 0));
      continue;
    }
    const alike = valueFor(groups, key, (): Alike => ({ first: finding, routes: [], count: 0 }));
    if (alike.count++ < MOST_SHOWN) alike.routes.push(route);
  }
  const lines = Object.entries(KINDS).flatMap(([kind, [title, tone]]) => [
    ...[...(shown.get(kind)?.values() ?? [])].map((alike) => {
      const { run, algorithm, detail } = alike.first;
      return text(`${title} in ${names[run]}: ${algorithm}${whereFound(alike)}: ${detail}`, tone);
    }),
    ...(unshown.has(kind)
      ? [text(`${title}: ${unshown.get(kind)} more; --format json lists them all.`, tone)]
      : []),
  ]);
  // Where there is no regression, the verdict itself lists a few.
  const gaps = (
    verdict === 'undecided' && names.length === 2 && unchecked.length <= GAPS_IN_THE_VERDICT ? [] : unchecked
  ).map(({ run, text: gap }) => text(`Not checked in ${names[run]}: ${gap}.`));
  return [...lines, ...gaps, ...notes.map(({ run, text: note }) => text(`Note on ${names[run]}: ${note}.`))];
}

function whereFound({ first, routes, count }: Alike): string {
  if (first.route === null) return '';
  const rest = count - routes.length;
  return ` on ${routes.join(', ')}${rest > 0 ? ` and ${rest} more` : ''} (${first.map})`;
}
