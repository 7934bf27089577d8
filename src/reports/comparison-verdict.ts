// This file puts the verdict on several runs into words. `results/compare` decides it.

import type { Comparison, Note } from '../results/compare/compare.js';
import type { ComparedRun } from '../results/compare/compared-run.js';
import type { Difference, Finding, Gap, Obstacle } from '../results/compare/findings.js';
import { MIN_PROCESSES } from '../results/compare/time-gate.js';
import type { Row } from '../results/schema.js';
import type { Interval } from '../results/stats/intervals.js';
import { getOrCreate } from '../util/collections.js';
import { disqualificationNotes } from './attributions.js';
import { type DocumentBlock, type Tone, text } from './document.js';
import { plural } from './units.js';
import { describeCaution } from './verdict.js';

const MAX_FINDINGS_SHOWN = 20;
const MAX_GAPS_IN_VERDICT = 5;

const SAME_FLAGS = 'make both runs with the same routes, --algorithms and labels of your own code';
const TIME_BOTH = 'make both runs on one machine with --protocol once, or use gate for a plug-in';
const MORE_RUNS = 'raise --runs';

const DOUBTS: Record<NonNullable<Row['doubt']>, string> = {
  'wall-time': 'claims times that its wall time rules out',
  unprimed: 'failed on a priming query, and so was timed cold',
  cache: 'seems to cache, which could hide a slower search',
};

const FINDING_TITLES: Record<Finding['kind'], [string, Tone | undefined]> = {
  regression: ['Regression', 'bad'],
  improvement: ['Improvement', 'good'],
  tolerated: ['Within --max-expanded', undefined],
  missing: ['Not compared', undefined],
  extra: ['Not compared', undefined],
};

export function percentChange(ratio: number): string {
  return `${ratio >= 1 ? '+' : ''}${(100 * (ratio - 1)).toFixed(1)}%`;
}

function describeTime({ value, low, high }: Interval): string {
  return `time ${percentChange(value)}, between ${percentChange(low)} and ${percentChange(high)}`;
}

export function describeDifference({ kind, change }: Difference): string {
  const short = (value: number): number => Number(value.toPrecision(10));
  switch (change.what) {
    case 'row':
      return kind === 'missing' ? 'missing from this run' : 'missing from the first run';
    case 'failure':
      return `${change.status}: ${change.note}`;
    case 'status':
      return `status ${change.before} → ${change.after}`;
    case 'time':
      return describeTime(change.ratio);
    case 'metric':
      return change.after === null
        ? `${change.metric} is no longer reported`
        : `${change.metric} ${short(change.before)} → ${short(change.after)}`;
  }
}

export function describeNote(note: Note): string {
  switch (note.kind) {
    case 'other-benchmark':
      return `it was measured by ${note.measuredBy}; its times are never gated`;
    case 'self-timed':
      return `${note.algorithm} timed itself`;
    case 'partial':
      return 'the run was interrupted, and is partial';
    case 'doubt':
      return `${note.algorithm} ${DOUBTS[note.doubt]}`;
    case 'protocol': {
      const differences = note.differences.map(
        ({ key, before, after }) => `${key === 'name' ? 'protocol' : key} ${before} → ${after}`,
      );
      return `the protocols differ (${differences.join(', ')}), so times are not like for like`;
    }
    default:
      return describeCaution(note);
  }
}

type Explanation = [text: string, remedy: string];

/** Says what each gap is, and what to run instead. */
export function describeGaps({
  unchecked,
  runs,
}: Comparison): { run: number; text: string; remedy: string }[] {
  return unchecked.map((gap) => {
    const [text, remedy] = explainGap(gap, runs[0], runs[gap.run]);
    return { run: gap.run, text, remedy };
  });
}

function explainGap(gap: Gap, first: ComparedRun, later: ComparedRun): Explanation {
  const finish = ({ source }: ComparedRun): string => `finish ${source} with run --resume`;
  const rows = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);
  switch (gap.reason) {
    case 'first-partial':
      return ['the first run was cut short', finish(first)];
    case 'partial':
      return ['it was cut short', finish(later)];
    case 'outdated':
      return ['the newer run in its folder is unfinished', finish(later)];
    case 'missing-algorithm':
      return [
        `${gap.algorithm} is missing${gap.added.length > 0 ? ` (renamed to ${gap.added.join(' or ')}?)` : ''}`,
        SAME_FLAGS,
      ];
    case 'extra-algorithm':
      return [`${gap.algorithm} is not in the first run`, SAME_FLAGS];
    case 'missing-rows':
      return [`${gap.algorithm} lacks ${rows(gap.rows)} of the first run`, SAME_FLAGS];
    case 'extra-rows':
      return [`${gap.algorithm} has ${rows(gap.rows)} that the first run lacks`, SAME_FLAGS];
    case 'never-ran':
      return [`${gap.algorithm} ran on no route`, `leave ${gap.algorithm} out of --algorithms`];
    case 'always-gave-up':
      return [`${gap.algorithm} gave up on every route`, `leave ${gap.algorithm} out of --algorithms`];
    case 'no-expanded':
      return [
        `${gap.algorithm} reports no expanded vertices`,
        'have it return them, or leave out --max-expanded',
      ];
    case 'unreported':
      return [
        `${gap.algorithm} no longer reports a figure in ${rows(gap.rows)}`,
        'report it again, or make a new first run',
      ];
    case 'noise':
      return [
        `${gap.algorithm} has too few samples to judge at this level of noise (${describeTime(gap.ratio)})`,
        MORE_RUNS,
      ];
    case 'ungated': {
      const [cause, remedy] = explainObstacle(gap.obstacle);
      return [`the times of ${gap.rows} of ${gap.total} rows are not gated: ${cause}`, remedy];
    }
  }
}

function explainObstacle(obstacle: Obstacle): Explanation {
  switch (obstacle.cause) {
    case 'other-benchmark':
      return ['another benchmark measured one of the runs', TIME_BOTH];
    case 'protocol':
      return ['only runs made with --protocol steady can be, or two made with once', TIME_BOTH];
    case 'doubt':
      return [
        `${obstacle.algorithm} ${DOUBTS[obstacle.doubt]}`,
        obstacle.doubt === 'cache' ? TIME_BOTH : `mend ${obstacle.algorithm}`,
      ];
    case 'machine':
      return ['they are from different machines', TIME_BOTH];
    case 'priming':
      return ['only one of the runs was primed', 'make both runs without --no-prime'];
    case 'samples':
      return [
        `too few samples to judge (${obstacle.samples}; --runs must be at least ${MIN_PROCESSES})`,
        MORE_RUNS,
      ];
  }
}

export function rankingBlocks(comparison: Comparison, names: readonly string[]): DocumentBlock[] {
  const { runs, rankedKinds, rankingsAgree } = comparison;
  const disqualified = runs.flatMap(({ rows }, run) =>
    disqualificationNotes(rows).map((note) => text(`${names[run]}: ${note}.`)),
  );
  const kinds = rankedKinds.filter(({ rankings }) => rankings[0].length >= 2);
  if (kinds.length === 0) return disqualified;
  const orderOf = (ranking: readonly string[], ties: readonly string[]): string =>
    ranking
      .map((id, place) => (place === 0 ? id : `${ties.includes(id) ? ' tied with' : ','} ${id}`))
      .join('');
  const orders = runs.map((_, run) =>
    kinds.map(({ rankings, ties }) => orderOf(rankings[run], ties[run])).join('; '),
  );
  const unranked = kinds.flatMap((kind) => kind.unranked);
  return [
    ...(orders.every((order) => order === orders[0])
      ? [text(`The ranking agrees. Fastest first: ${orders[0]}.`)]
      : [
          text(`The ranking ${rankingsAgree ? 'agrees, but for ties' : 'differs'}. Fastest first:`),
          ...orders.map((order, run) => text(`${names[run]}: ${order}`)),
        ]),
    ...unranked.map((id) => text(`${id} is not ranked, since it answered fewer routes.`)),
    ...disqualified,
  ];
}

/** The findings come first, then the gaps and the notes, and last the verdict itself. */
export function comparisonVerdictBlocks(comparison: Comparison, names: readonly string[]): DocumentBlock[] {
  const { findings, notes, unchecked, verdict } = comparison;
  const isListedInVerdict =
    verdict === 'undecided' && names.length === 2 && unchecked.length <= MAX_GAPS_IN_VERDICT;
  const gaps = isListedInVerdict ? [] : describeGaps(comparison);
  return [
    ...findingBlocks(findings, names),
    ...gaps.map((gap) => text(`Not checked in ${names[gap.run]}: ${gap.text}.`)),
    ...notes.map((note) => text(`Note on ${names[note.run]}: ${describeNote(note)}.`)),
    describeOutcome(comparison, names[0]),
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
    const { kind, run, algorithm, map, route } = finding;
    const groups = getOrCreate(shown, kind, () => new Map<string, FindingGroup>());
    const key = JSON.stringify([run, algorithm, map, describeDifference(finding)]);
    if (groups.size >= MAX_FINDINGS_SHOWN && !groups.has(key)) {
      unshown.set(kind, 1 + (unshown.get(kind) ?? 0));
      continue;
    }
    const group = getOrCreate(groups, key, (): FindingGroup => ({ first: finding, routes: [], count: 0 }));
    if (group.count++ < MAX_FINDINGS_SHOWN) group.routes.push(route);
  }
  const describe = ({ first, routes, count }: FindingGroup): string => {
    const more = count > routes.length ? ` and ${count - routes.length} more` : '';
    const where = first.route === null ? '' : ` on ${routes.join(', ')}${more} (${first.map})`;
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
