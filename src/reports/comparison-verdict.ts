// This file puts the verdict on several runs into words. `results/compare` decides it.

import type { Comparison } from '../results/compare/compare.js';
import type { Finding } from '../results/compare/findings.js';
import { getOrCreate } from '../util/collections.js';
import { describeDifference, describeGaps, describeNote } from './comparison-findings.js';
import { groupTitle } from './comparison-names.js';
import { type DocumentBlock, type Tone, text } from './document.js';
import { plural } from './units.js';

export { comparisonAnswer } from './comparison-answer.js';

const MAX_FINDINGS_SHOWN = 20;
const MAX_GAPS_IN_VERDICT = 5;

const FINDING_TITLES: Record<Finding['kind'], [string, Tone | undefined]> = {
  regression: ['Regression', 'bad'],
  improvement: ['Improvement', 'good'],
  tolerated: ['Within --max-expanded', undefined],
  missing: ['Not compared', undefined],
  extra: ['Not compared', undefined],
};

/** The verdict comes first, then the findings, and last the gaps and the notes. */
export function comparisonVerdictBlocks(comparison: Comparison, names: readonly string[]): DocumentBlock[] {
  const { findings, notes, unchecked, verdict } = comparison;
  const isListedInVerdict =
    verdict === 'undecided' && names.length === 2 && unchecked.length <= MAX_GAPS_IN_VERDICT;
  const gaps = isListedInVerdict ? [] : describeGaps(comparison);
  return [
    describeOutcome(comparison, names[0]),
    ...findingBlocks(findings, names),
    ...gaps.map((gap) => text(`Not checked in ${names[gap.run]}: ${gap.text}.`)),
    ...notes.map((note) => text(`Note on ${names[note.run]}: ${describeNote(note, names)}.`)),
  ];
}

/** These findings differ only in their route. `routes` has the first few of them. */
interface FindingGroup {
  readonly first: Finding;
  readonly routes: (string | null)[];
  count: number;
}

function findingBlocks(findings: Iterable<Finding>, names: readonly string[]): DocumentBlock[] {
  const shown = new Map<string, Map<string, FindingGroup>>();
  const unshown = new Map<string, number>();
  for (const finding of findings) {
    const { kind, run, algorithm, route } = finding;
    const groups = getOrCreate(shown, kind, () => new Map<string, FindingGroup>());
    const key = JSON.stringify([run, algorithm, groupTitle(finding), describeDifference(finding)]);
    if (groups.size >= MAX_FINDINGS_SHOWN && !groups.has(key)) {
      unshown.set(kind, 1 + (unshown.get(kind) ?? 0));
      continue;
    }
    const group = getOrCreate(groups, key, (): FindingGroup => ({ first: finding, routes: [], count: 0 }));
    if (group.count++ < MAX_FINDINGS_SHOWN) group.routes.push(route);
  }
  const describe = ({ first, routes, count }: FindingGroup): string => {
    const more = count > routes.length ? ` and ${count - routes.length} more` : '';
    const where = first.route === null ? '' : ` on ${routes.join(', ')}${more} (${groupTitle(first)})`;
    return `in ${names[first.run]}: ${first.algorithm}${where}: ${describeDifference(first)}`;
  };
  return Object.entries(FINDING_TITLES).flatMap(([kind, [title, tone]]) => [
    ...[...(shown.get(kind)?.values() ?? [])].map((group) => text(`${title} ${describe(group)}`, tone)),
    ...(unshown.has(kind)
      ? [text(`${title}: ${unshown.get(kind)} more; --format json lists them all.`, tone)]
      : []),
  ]);
}

function describeOutcome(comparison: Comparison, firstName: string): DocumentBlock {
  const { verdict, regressions, maxSlowdown, maxExpanded } = comparison;
  if (verdict === 'failed')
    return text(`Failed: ${plural(regressions, 'regression')} against ${firstName}.`, 'bad');
  const asPercent = (limit: number): string => `${Number((100 * limit).toPrecision(6))}%`;
  const ungated = 'Times were not gated.';
  if (verdict === 'undecided') {
    const described = describeGaps(comparison);
    const gaps = [...new Set(described.map((gap) => gap.text))];
    const more = gaps.length > MAX_GAPS_IN_VERDICT ? `; and ${gaps.length - MAX_GAPS_IN_VERDICT} more` : '';
    const listed = `${gaps.slice(0, MAX_GAPS_IN_VERDICT).join('; ')}${more}`;
    const remedies = [...new Set(described.map(({ remedy }) => remedy))].slice(0, MAX_GAPS_IN_VERDICT);
    return text(
      `Undecided: no regression was found, but this was not checked: ${listed}. To decide, ${remedies.join('; ')}.${maxSlowdown === null ? ` ${ungated}` : ''}`,
    );
  }
  const exact =
    maxExpanded > 0
      ? `no status or cost is worse than in ${firstName}, and no expanded count over ${asPercent(maxExpanded)} higher`
      : `no status, cost or expanded count is worse than in ${firstName}`;
  const times =
    maxSlowdown === null ? ungated : `No time is shown to be over ${asPercent(maxSlowdown)} longer.`;
  return text(`Passed: ${exact}. ${times}`, 'good');
}
