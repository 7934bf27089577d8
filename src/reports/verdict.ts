// This file puts the verdict on one run into words. `results/verdict.ts` decides it.
import { formatMovementFlags, type MovementRule, movementFlagsOf } from '../maps/movement-rules.js';
import type { Kind } from '../problems/kind.js';
import { hasKnownCost, PLAIN_KIND, topicOf } from '../problems/kinds.js';
import type { BreakEven, Costs } from '../results/break-even.js';
import { type Caution, MIN_TICKS } from '../results/reliability.js';
import { isFailure } from '../results/schema.js';
import type { NoteGroup, Summary } from '../results/summary.js';
import {
  type DeferredWork,
  type FieldLead,
  type KindVerdict,
  type Ranking,
  verdictOnRun,
} from '../results/verdict.js';
import { groupBy } from '../util/collections.js';
import { inProse } from '../util/messages.js';
import { disqualificationNotes } from './attributions.js';
import { type Paragraph, text } from './document.js';
import { bytes, duration, factor, percent, plural, whole } from './units.js';

/** A longer list of leads keeps only the runner-up and the baseline. */
const MAX_LEADS = 3;
const REPEATED_QUERIES =
  'That is of repeated queries, which flatter code that remembers or learns; --protocol once asks each route once.';

/** `isInTable` tells which notes a table above the verdict has given already. */
export function verdictBlocks(
  summary: Summary,
  isInTable: (group: NoteGroup) => boolean = () => false,
): Paragraph[] {
  const { header, table, notes } = summary;
  if (table.routeCount === 0)
    return [
      text(
        header.partial
          ? 'No route was finished.'
          : 'This shard is empty: there are fewer routes than shards.',
      ),
    ];
  const { kinds, deferredWork, cautions } = verdictOnRun(summary);
  return [
    ...kinds.flatMap((kind) => describeKind(summary, kind)),
    ...deferredWork.map(describeDeferredWork),
    ...describeCorrectness(summary, kinds),
    ...describeDisputes(summary).map((line) => text(`${line}.`, 'bad')),
    ...cautions.map((caution) => text(`Note: ${describeCaution(caution)}.`)),
    ...[...notes.values()]
      .filter((group) => !isInTable(group))
      .map((group) => describeNotes(group, header.maps.length > 1)),
    ...advice(summary).map((line) => text(`${line}.`)),
  ];
}

function describeKind(
  summary: Summary,
  { kind, routeCount, solved, ranking, unranked, fieldLead }: KindVerdict,
): Paragraph[] {
  const topic = topicOf(kind, summary.table.kinds);
  const counts = solved.map(({ algorithm, routes }) => `${algorithm} ${whole(routes)}`);
  return [
    ...(counts.length > 0 ? [text(`Solved, of ${plural(routeCount, 'route')}: ${counts.join(', ')}.`)] : []),
    ...(ranking
      ? [...describeFastest(summary, kind, ranking), ...describeTradeOffs(summary, kind, ranking)]
      : []),
    ...(fieldLead ? [describeFieldLead(fieldLead)] : []),
    ...unranked.map(({ algorithm, routes, over, speedup, isTie }) => {
      const lead = speedup
        ? `; there it is at ${factor(speedup.value)} ${over}${isTie ? ', a tie' : ''}`
        : '';
      return text(
        `${algorithm} is not ranked${topic ? ` for ${topic}` : ''}, since it answered only ${whole(routes)} of ${plural(routeCount, 'route')}${lead}.`,
      );
    }),
  ];
}

function describeFieldLead({ algorithm, rivals }: FieldLead): Paragraph {
  const leads = [...groupBy(rivals, ({ units }) => units)].map(
    ([units, own]) =>
      `${inProse(own.map((rival) => rival.algorithm))} ${units === 1 ? 'even with one unit' : `from about ${whole(units)} units`}`,
  );
  return text(`With one search for all the units, ${algorithm} beats ${leads.join('; ')}.`);
}

function describeFastest(summary: Summary, kind: Kind, ranking: Ranking): Paragraph[] {
  const { fastest, rivals, routeCount, scenarioRoutes, suboptimal } = ranking;
  const topic = topicOf(kind, summary.table.kinds);
  const title = topic
    ? `Fastest for ${topic}`
    : kind === PLAIN_KIND
      ? 'Fastest'
      : `Fastest ${kind.terms.entrant}`;
  const tied = rivals.filter(({ isTie }) => isTie).map(({ algorithm }) => algorithm);
  if (tied.length > 0) {
    const names = inProse([fastest, ...tied]);
    return [text(`${title}: a tie between ${names}; this run cannot tell them apart.`, 'good')];
  }

  const leads = rivals
    .filter(
      ({ algorithm }, place) =>
        rivals.length <= MAX_LEADS || place === 0 || summary.baselines.get(kind)?.has(algorithm),
    )
    .map(({ algorithm, lead }) => `${factor(lead?.value ?? null)} ${algorithm}`);
  const estimator = summary.isPaired ? 'paired speed-ups' : 'median times';
  const mean = `geometric mean of ${estimator}${scenarioRoutes > 0 ? ', repairs included' : ''}`;
  const method = scenarioRoutes === routeCount ? 'repairs and queries together' : mean;
  const basis = routeCount === 1 ? `by ${estimator}` : `${method}, ${plural(routeCount, 'route')}`;
  const headline = text(`${title}: ${fastest}, at ${leads.join(', ')} (${basis}).`, 'good');
  if (suboptimal === undefined) return [headline];

  const { excess, fastestOptimal } = suboptimal;
  const [answers, floor] = kind.terms.scoring
    ? [`${kind.terms.answer}s`, 'the lower bound']
    : ['paths', 'the shortest'];
  const quality = excess === null ? '' : `: its ${answers} average ${percent(excess)} against ${floor}`;
  const alternative = fastestOptimal ? ` The fastest that does is ${fastestOptimal}.` : '';
  return [headline, text(`${fastest} promises no optimum${quality}.${alternative}`)];
}

function describeTradeOffs({ header }: Summary, kind: Kind, ranking: Ranking): Paragraph[] {
  const { mayBeCached, cheapest, breakEvens, omitsRoutes, routeCount } = ranking;
  const priced = ({ id, prepareMs }: Costs): string => `${id} (${duration(prepareMs)})`;
  const each = header.maps.length > 1 ? ' a map' : '';
  const paid = ({ quicker, slower, queries }: BreakEven): string =>
    `${priced(quicker)} has paid for it after ${whole(queries)} ${queries === 1 ? 'query' : 'queries'}${each}, against ${priced(slower)}`;
  const lines: Paragraph[] = [];
  if (mayBeCached) lines.push(text(REPEATED_QUERIES));
  if (cheapest) {
    const { algorithms, excess } = cheapest;
    lines.push(
      text(
        `Cheapest ${kind.terms.answer}s: ${algorithms.join(', ')}, at ${percent(excess)} against the lower bound.`,
        'good',
      ),
    );
  }
  if (breakEvens.length > 0) lines.push(text(`Preparation: ${breakEvens.map(paid).join('; ')}.`));
  if (omitsRoutes)
    lines.push(text(`That is over only the ${plural(routeCount, 'route')} that all of them answered.`));
  return lines;
}

/** A table of few routes has no column for preparation, so this work would show nowhere else. */
function describeDeferredWork({ algorithm, ms, bytes: size }: DeferredWork): Paragraph {
  const cost = `${duration(ms)}${size === null ? '' : ` and ${bytes(size)}`}`;
  return text(
    `${algorithm} spends ${cost} on its first calls, beyond the search; that counts as preparation.`,
  );
}

function describeCorrectness(summary: Summary, kinds: readonly KindVerdict[]): Paragraph[] {
  const { failures, table } = summary;
  if (failures.size > 0) {
    const counts = [...failures].map(([status, count]) => `${count} ${status}`).join(', ');
    return [text(`Failed: ${counts}, of ${plural(table.rowCount, 'row')}.`, 'bad')];
  }
  const answers = kinds.reduce((sum, own) => sum + (hasKnownCost(own.kind) ? own.answers : 0), 0);
  const lines = [
    ...(answers > 0 ? [describeCosts(summary, answers)] : []),
    ...kinds.flatMap(describeOtherAnswers),
  ];
  if (lines.length > 0) return lines;
  return kinds.some(({ tried }) => tried > 0)
    ? [text('Every search gave up, so there is no answer to verify.')]
    : [
        text(
          'No algorithm in this run supports these routes on this map; "list" says what each needs.',
          'bad',
        ),
      ];
}

function describeCosts(
  { header, costsAgree, hasEveryOptimum, hasOtherEnds, disputes }: Summary,
  answers: number,
): Paragraph {
  const checked = {
    full: hasEveryOptimum ? 'verified, the optimum included' : "verified against each algorithm's promise",
    legal: 'verified as legal; the optimum was not searched for',
    none: "checked against the verifier's optimum; no paths came with them",
  }[header.protocol.verify ?? 'none'];
  const agreement = disputes ? 'The algorithms agree with each other' : 'All costs agree';
  const exception = hasOtherEnds ? ', except between paths that end at different, equally near places' : '';
  const finding = costsAgree ? agreement + exception : 'Costs differ, but no promise is broken';
  return text(`${finding}: ${plural(answers, 'answer')} ${checked}.`, 'good');
}

/** A claim that there is no answer is not counted, since the verifier cannot check it. */
function describeOtherAnswers({ kind, tried, paths }: KindVerdict): Paragraph[] {
  if (hasKnownCost(kind) || tried === 0) return [];
  return [
    paths > 0
      ? text(
          `${plural(paths, kind.terms.answer)} verified, ${(kind.terms.scoring ?? kind.terms).checked}.`,
          'good',
        )
      : text(`No ${kind.terms.entrant} found a ${kind.terms.answer}, so there is none to verify.`),
  ];
}

function describeNotes({ first, count, areAlike }: NoteGroup, withMap: boolean): Paragraph {
  const route = withMap ? `${first.map}: ${first.route}` : first.route;
  const where = count === 1 ? route : `${route} and ${count - 1} more${areAlike ? '' : '; the first'}`;
  return text(
    `${first.algorithm}, ${first.status} on ${where}: ${first.note}`,
    isFailure(first) || first.doubt !== null ? 'bad' : 'quiet',
  );
}

export function describeCaution(caution: Caution): string {
  const rows = `${caution.rows} of ${caution.total} rows`;
  return caution.kind === 'coarse-clock'
    ? `the clock ticks every ${caution.tickNs} ns, and calls last under ${MIN_TICKS} ticks in ${rows}, ` +
        'so their times are coarse; --protocol steady times calls in batches'
    : `the machine was too busy to trust the times: in ${rows}, other work took ` +
        `${Math.round(100 * caution.lostShare)}% of the timing process's time; close it and run again`;
}

/** Advice follows from an algorithm's rows taken together, so no row's note has it. */
export function advice({ table, fittingRules }: Summary): string[] {
  return [
    ...disqualificationNotes(table),
    ...[...fittingRules].flatMap(([id, rules]) => ruleAdvice(id, rules)),
  ];
}

export function ruleAdvice(id: string, rules: readonly MovementRule[]): string[] {
  const flags = rules.map((rule) => formatMovementFlags(movementFlagsOf(rule)).join(' ')).join(' or ');
  return rules.length > 0
    ? [`Every wrong answer of ${id} would be right with ${flags}; add that if it is how your game moves`]
    : [];
}

export function describeDisputes({ disputes, table }: Summary): string[] {
  if (disputes === undefined) return [];
  const { count, map, route, disputedCost, optimum } = disputes;
  const truth =
    optimum < Infinity ? `the optimum is ${Number(optimum.toPrecision(8))}` : 'there is no shortest path';
  return [
    `The route file and the map disagree on ${whole(count)} of ${plural(table.routeCount, 'route')}: for ${route} on ${map}, ` +
      `the file says ${disputedCost}, but ${truth}. The map may have been loaded under other rules than the file's; inspect shows how`,
  ];
}
