import { flagsOf, type MovementRule, spellFlags } from '../model/movement-rules.js';
import { optimumAmong } from '../results/routes.js';
import { isAnswered, isFailure } from '../results/schema.js';
import type { Race, Remark, Summary } from '../results/summary.js';
import { barNotes } from './attributions.js';
import { type Paragraph, text } from './document.js';
import { firstCallNotes, speedVerdict } from './speed-verdict.js';
import { plural, whole } from './units.js';

/** Who is fastest, by how much, and whether the answers are right. */
export function verdict(summary: Summary): Paragraph[] {
  const { header, routeCount, races, cautions, remarks } = summary;
  if (routeCount === 0)
    return [
      text(
        header.partial
          ? 'No route was finished.'
          : 'This shard is empty: there are fewer routes than shards.',
      ),
    ];
  return [
    ...[...races.values()].flatMap((race) => speedVerdict(summary, race)),
    ...firstCallNotes(summary),
    ...correctnessVerdict(summary),
    ...disputeVerdict(summary).map((line) => text(`${line}.`, 'bad')),
    ...cautions.map((caution) => text(`Note: ${caution}.`)),
    ...[...remarks.values()].map((remark) => describeRemark(remark, header.maps.length > 1)),
    ...advice(summary).map((line) => text(`${line}.`)),
  ];
}

/** What follows from an algorithm's rows taken together, and so is in none of them. */
export function advice(summary: Summary): string[] {
  return [...barNotes(summary), ...[...summary.fittingRules].flatMap(([id, rules]) => ruleAdvice(id, rules))];
}

export function disputeVerdict({ disputes, routeCount }: Summary): string[] {
  if (disputes === undefined) return [];
  const [{ map, route, disputedCost, optimalCost }] = disputes.first;
  const optimum = optimalCost ?? optimumAmong(disputes.first) ?? Infinity;
  const truth =
    optimum < Infinity ? `the optimum is ${Number(optimum.toPrecision(8))}` : 'there is no shortest path';
  return [
    `The route file and the map disagree on ${whole(disputes.count)} of ${plural(routeCount, 'route')}: for ${route} on ${map}, ` +
      `the file says ${disputedCost}, but ${truth}. The map may have been loaded under other rules than the file's; inspect shows how`,
  ];
}

export function ruleAdvice(id: string, rules: readonly MovementRule[]): string[] {
  const flags = rules.map((rule) => spellFlags(flagsOf(rule)).join(' ')).join(' or ');
  return rules.length > 0
    ? [`Every wrong answer of ${id} would be right with ${flags}; add that if it is how your game moves`]
    : [];
}

function correctnessVerdict(summary: Summary): Paragraph[] {
  const { failures, rowCount, races } = summary;
  if (failures.size > 0) {
    const counts = [...failures].map(([status, count]) => `${count} ${status}`).join(', ');
    return [text(`Failed: ${counts}, of ${plural(rowCount, 'row')}.`, 'bad')];
  }
  const all = [...races.values()];
  const lines = [
    ...costVerdict(
      summary,
      all.filter(({ of }) => !of?.scoring),
    ),
    ...all.flatMap(scoredVerdict),
  ];
  return lines.length > 0
    ? lines
    : [
        text(
          'No algorithm in this run supports these routes on this map; "list" says what each needs.',
          'bad',
        ),
      ];
}

function costVerdict(
  { header, costsAgree, hasEveryOptimum, disputes }: Summary,
  races: readonly Race[],
): Paragraph[] {
  const answerCount = races
    .flatMap(({ statuses }) => [...statuses])
    .reduce((sum, [status, count]) => sum + (isAnswered({ status }) ? count : 0), 0);
  if (answerCount === 0) return [];
  const checked = {
    full: hasEveryOptimum ? 'verified, the optimum included' : "verified against each algorithm's promise",
    legal: 'verified as legal; the optimum was not searched for',
    none: "checked against the verifier's optimum; no paths came with them",
  }[header.protocol.verify ?? 'none'];
  const agreement = disputes ? 'The algorithms agree with each other' : 'All costs agree';
  const finding = costsAgree ? agreement : 'Costs differ, but no promise is broken';
  return [text(`${finding}: ${plural(answerCount, 'answer')} ${checked}.`, 'good')];
}

/** A claim that there is no answer is not counted, since the verifier cannot check it. */
function scoredVerdict({ of, statuses }: Race): Paragraph[] {
  if (!of?.scoring || statuses.size === Number(statuses.has('unsupported'))) return [];
  const count = statuses.get('ok');
  return [
    count
      ? text(`${plural(count, of.answer)} verified, ${of.scoring.checked}.`, 'good')
      : text(`No ${of.entrant} found a ${of.answer}, so there is none to verify.`),
  ];
}

function describeRemark({ first, others, areAlike }: Remark, withMap: boolean): Paragraph {
  const route = withMap ? `${first.map}: ${first.route}` : first.route;
  const where = others === 0 ? route : `${route} and ${others} more${areAlike ? '' : '; the first'}`;
  return text(
    `${first.algorithm}, ${first.status} on ${where}: ${first.note}`,
    isFailure(first) || first.doubt !== null ? 'bad' : 'quiet',
  );
}
