// This file puts the answer of a comparison into words: which run is faster, and whether the ranking holds.

import type { Comparison } from '../results/compare/compare.js';
import type { Agreement } from '../results/compare/findings.js';
import type { Implementation, Lead } from '../results/compare/speeds.js';
import { formatList, inProse } from '../util/messages.js';
import { disqualificationNotes } from './attributions.js';
import { runNames } from './comparison-names.js';
import { factor, plural, whole } from './units.js';

const MAX_ALGORITHMS_NAMED = 6;

/**
 * Returns the answer as plain sentences: which run is faster and by how much, whether the ranking holds, and what
 * stands in for the times between different implementations.
 */
export function comparisonAnswer(
  comparison: Comparison,
  names: readonly string[] = runNames(comparison.runs),
): string[] {
  const speeds = comparison.implementations.flatMap((own) => describeSpeeds(own, comparison, names));
  const ranking = describeRanking(comparison, names);
  if (comparison.implementations.length === 1) return [...speeds, ...ranking];
  const reason = describeImplementations(comparison, names);
  return [
    ...(speeds.length > 0 ? [...speeds, ...ranking, reason] : [reason, ...ranking]),
    ...describeAgreement(comparison.agreement),
    ...describeSpeedups(comparison, names),
  ];
}

function describeSpeeds(
  { runs }: Implementation,
  comparison: Comparison,
  names: readonly string[],
): string[] {
  if (runs.length < 2) return [];
  const leads = comparison.leads.filter(({ faster }) => runs.includes(faster));
  if (leads.length === 0)
    return [
      `The times of ${inProse(runs.map((run) => names[run]))} cannot be compared: no algorithm that may be ranked has a time for the same route in each.`,
    ];
  const exceptions = (lead: Lead): string[] => (isUnanimous(lead) ? [] : [describeByAlgorithm(lead, names)]);
  return [
    ...(leads.length > 1 && !leads[0].isOneMachine
      ? [describeFastest(leads, names), ...leads.flatMap(exceptions)]
      : leads.flatMap((lead) => [describeLead(lead, names), ...exceptions(lead)])),
    ...describeDoubts(runs, leads, comparison, names),
  ];
}

const isUnanimous = ({ isTie, algorithms }: Lead): boolean =>
  algorithms.every((own) => own.isTie === isTie && (isTie || own.timesFaster > 1));

const pairOf = ({ faster, slower }: Lead, names: readonly string[]): string =>
  `${names[Math.min(faster, slower)]} and ${names[Math.max(faster, slower)]}`;

const asFastAs = ({ timesFaster, slower }: Lead, names: readonly string[]): string =>
  `${factor(timesFaster)} as fast as ${names[slower]}`;

/** A tie in a noisy run says little, so it gives the size of the noise. */
function noiseOf(leads: readonly Lead[]): string {
  const margin = Math.max(...leads.map((lead) => lead.margin));
  return `the noise of ±${Math.round(100 * (margin - 1))}%`;
}

function describeLead(lead: Lead, names: readonly string[]): string {
  const { faster, slower, withDrift } = lead;
  const overall = isUnanimous(lead) ? '' : ' overall';
  const result = lead.isTie
    ? `${pairOf(lead, names)} tie${overall}: the difference in speed is within ${noiseOf([lead])}`
    : `${names[faster]} is ${asFastAs(lead, names)}${overall}`;
  if (withDrift === null) return `${result}.`;
  if (!lead.hasMachineChanged) return `${result}, with the machine's drift taken out.`;
  // Two machines of one model have one id, so what looks like drift may be the very answer that is wanted.
  const [ratio, first, second] =
    withDrift < 1 ? [1 / withDrift, slower, faster] : [withDrift, faster, slower];
  return `By the clock, ${names[first]} is ${factor(ratio)} as fast as ${names[second]}. The machine's own speed differed: it drifted, or these are two machines of one model. With that taken out, ${result}.`;
}

/** All these leads are those of the fastest run. */
function describeFastest(leads: readonly Lead[], names: readonly string[]): string {
  const fastest = names[leads[0].faster];
  const tied = leads.filter(({ isTie }) => isTie).map(({ slower }) => names[slower]);
  const clear = inProse(leads.filter(({ isTie }) => !isTie).map((lead) => asFastAs(lead, names)));
  if (tied.length === 0) return `${fastest} is the fastest: ${clear}.`;
  const tie = `${inProse([fastest, ...tied])} tie`;
  return clear
    ? `${tie} for fastest; ${fastest} is ${clear}.`
    : `${tie}: the differences in speed are within ${noiseOf(leads)}.`;
}

function describeByAlgorithm(lead: Lead, names: readonly string[]): string {
  const changed = lead.algorithms
    .filter(({ isTie }) => !isTie)
    .map(({ algorithm, timesFaster }) => ({
      algorithm,
      ratio: Math.max(timesFaster, 1 / timesFaster),
      run: timesFaster > 1 ? lead.faster : lead.slower,
    }))
    .sort((a, b) => b.ratio - a.ratio)
    .map(({ algorithm, ratio, run }) => `${algorithm} is ${factor(ratio)} as fast in ${names[run]}`);
  const tied = lead.algorithms.filter(({ isTie }) => isTie).map(({ algorithm }) => algorithm);
  const parts = [
    formatList(changed, MAX_ALGORITHMS_NAMED),
    tied.length > 0 &&
      `${tied.length > MAX_ALGORITHMS_NAMED ? `${tied.length} others` : inProse(tied)} ${tied.length === 1 ? 'ties' : 'tie'}`,
  ];
  return `Between ${pairOf(lead, names)}, ${parts.filter(Boolean).join('; ')}.`;
}

/** The answer is often all that is read, so it says when its figures may mislead. The notes have the detail. */
function describeDoubts(
  runs: readonly number[],
  leads: readonly Lead[],
  { notes }: Comparison,
  names: readonly string[],
): string[] {
  const doubts = notes.flatMap((note) => {
    const isBetweenThem = 'against' in note && runs.includes(note.against);
    if (!runs.includes(note.run)) return [];
    if (note.kind === 'coarse-clock') return [`the clock of ${names[note.run]} is too coarse for its calls`];
    if (note.kind === 'protocol' && note.changesTimes && isBetweenThem)
      return [`${names[note.run]} was not timed in the same way as ${names[note.against]}`];
    if (note.kind === 'runtime' && note.isOnOtherCpu)
      return [`${names[note.run]} ran on ${note.after}, and ${names[note.against]} on ${note.before}`];
    if (note.kind === 'code' && isBetweenThem && !leads[0].isOneMachine)
      return [`${names[note.run]} has other code for ${formatList(note.algorithms, MAX_ALGORITHMS_NAMED)}`];
    return [];
  });
  const busy = notes.filter(({ kind, run }) => kind === 'busy-machine' && runs.includes(run));
  if (busy.length > 0) doubts.push(`other work disturbed ${inProse(busy.map(({ run }) => names[run]))}`);
  const mayBeDrift = leads.some(
    ({ isOneMachine, withDrift, algorithms }) =>
      isOneMachine && withDrift === null && algorithms.some(({ isTie }) => !isTie),
  );
  return [
    ...(doubts.length > 0 ? [`That may mislead: ${doubts.join('; ')}.`] : []),
    ...(mayBeDrift
      ? [
          "One machine's speed drifts from run to run, and these figures include that; to judge a change, use gate, or make each run with --protocol steady and its default --runs.",
        ]
      : []),
  ];
}

function describeImplementations({ implementations }: Comparison, names: readonly string[]): string {
  const sides = implementations.map(({ runs, isOurs, runtime }) => {
    const code = isOurs
      ? "petwars-bench's code"
      : runtime
        ? `another benchmark's code in ${runtime}`
        : 'code that its file does not name';
    return `${inProse(runs.map((run) => names[run]))} ran ${code}`;
  });
  return `Times are not compared between implementations, since a ratio would measure the code and its language more than the machine: ${sides.join('; ')}.`;
}

function describeAgreement({ cost, expanded }: Comparison['agreement']): string[] {
  const describe = (subject: string, { rows, differing }: Agreement): string[] => {
    if (rows === 0) return [];
    const extent = differing > 0 ? `differ in ${whole(differing)} of` : 'are the same in every run, in';
    return [`${subject} ${extent} the ${plural(rows, 'row')} that can be compared.`];
  };
  return [...describe('Costs', cost), ...describe('Expanded vertices', expanded)];
}

/** A speed-up is a ratio within one run, so it can be compared across implementations. */
function describeSpeedups({ runs, means }: Comparison, names: readonly string[]): string[] {
  const baselines = runs.map(({ protocol }) => protocol.baseline);
  if (baselines.some((baseline) => baseline === undefined || baseline !== baselines[0])) return [];
  return means
    .filter(({ algorithm }) => !runs.some(({ rows }) => rows.disqualified.has(algorithm)))
    .filter(({ speedupPaired }) => !speedupPaired.includes(null) && speedupPaired.some((own) => own !== 1))
    .slice(0, MAX_ALGORITHMS_NAMED)
    .map(({ algorithm, speedupPaired }) => {
      const figures = speedupPaired.map((own, run) => `${factor(own)} in ${names[run]}`);
      return `The speed-up of ${algorithm} over ${baselines[0]} is ${inProse(figures)}.`;
    });
}

/** Returns each run's order of the algorithms, fastest first. The orders are empty if there is nothing to rank. */
export function rankingOrders({ runs, rankedKinds }: Comparison): string[] {
  const kinds = rankedKinds.filter(({ rankings }) => rankings[0].length >= 2);
  const orderOf = (ranking: readonly string[], ties: readonly string[]): string =>
    ranking
      .map((id, place) => (place === 0 ? id : `${ties.includes(id) ? ' tied with' : ','} ${id}`))
      .join('');
  return runs.map((_, run) =>
    kinds
      .map(({ rankings, ties, topic }) => (topic ? `for ${topic}, ` : '') + orderOf(rankings[run], ties[run]))
      .join('; '),
  );
}

function describeRanking(comparison: Comparison, names: readonly string[]): string[] {
  const { runs, rankedKinds, rankingsAgree } = comparison;
  const disqualified = runs.flatMap(({ rows }, run) =>
    disqualificationNotes(rows).map((note) => `${names[run]}: ${note}.`),
  );
  const orders = rankingOrders(comparison);
  if (orders[0] === '') return disqualified;
  const unranked = rankedKinds.flatMap(({ rankings, unranked, topic }) =>
    rankings[0].length >= 2
      ? unranked.map(
          (id) => `${id} is not ranked${topic ? ` for ${topic}` : ''}, since it answered fewer routes.`,
        )
      : [],
  );
  return [
    ...(orders.every((order) => order === orders[0])
      ? [`The ranking holds. Fastest first: ${orders[0]}.`]
      : [
          `The ranking ${rankingsAgree ? 'holds, but for ties' : 'does not hold'}.`,
          ...orders.map((order, run) => `Fastest first in ${names[run]}: ${order}.`),
        ]),
    ...unranked,
    ...disqualified,
  ];
}
