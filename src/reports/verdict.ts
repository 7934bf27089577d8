import { flagsOf, type MovementRule, spellFlags } from '../model/movement-rules.js';
import type { Lead } from '../results/figures.js';
import { meanPreparation, type Outlay, type Payoff, payoffsAmong } from '../results/payoffs.js';
import { isFailure } from '../results/schema.js';
import type { Race, Remark, Summary } from '../results/summary.js';
import { mapsWith } from '../results/totals.js';
import { meanOf } from '../stats/summary.js';
import { type Paragraph, text } from './document.js';
import { duration, factor, percent, plural, whole } from './units.js';

const DOUBTS = {
  'wall-time': 'its wall time rules out the times that it claims',
  cache: 'it seems to cache its answers; use --protocol once',
};

const LONGEST_ALLOCATION_MS = 5;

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
    correctnessVerdict(summary),
    ...cautions.map((caution) => text(`Note: ${caution}.`)),
    ...[...remarks.values()].map((remark) => describeRemark(remark, header.maps.length > 1)),
    ...advice(summary).map((line) => text(`${line}.`)),
  ];
}

/** What follows from an algorithm's rows taken together, and so is in none of them. */
export function advice({ figures, fittingRules }: Summary): string[] {
  const doubted = [...figures].flatMap(([id, { isDoubted, doubt }]) =>
    isDoubted && doubt ? [`${id} wins nothing, since ${DOUBTS[doubt]}`] : [],
  );
  return [...doubted, ...[...fittingRules].flatMap(([id, rules]) => ruleAdvice(id, rules))];
}

export function ruleAdvice(id: string, rules: readonly MovementRule[]): string[] {
  const flags = rules.map((rule) => spellFlags(flagsOf(rule)).join(' ')).join(' or ');
  return rules.length > 0
    ? [`Every wrong answer of ${id} would be right with ${flags}; add that if it is how your game moves`]
    : [];
}

/** An algorithm that failed anywhere, or whose times are doubted, wins nothing. The rest race on the routes that all of them answered. */
function speedVerdict(summary: Summary, { of, routes, baselines }: Race): Paragraph[] {
  const racers = [...summary.figures]
    .filter(
      ([, own]) =>
        !own.isDoubted &&
        routes.some((route) => own.hasAnswered(route)) &&
        !routes.some((route) => own.hasFailed(route)),
    )
    .map(([id]) => id);
  const timeOf = (route: number, id: string): number | null => summary.figuresOf(id).value('medianMs', route);
  const shared = routes.filter((route) => racers.every((id) => timeOf(route, id) !== null));
  if (racers.length < 2 || shared.length === 0) return [];

  const title = of === undefined ? 'Fastest' : `Fastest ${of.entrant}`;
  const lead = (id: string, over: string): Lead =>
    summary.figuresOf(id).leadOver(summary.figuresOf(over), shared);
  const [winner, runnerUp, ...others] = racers
    .map((id) => ({ id, lead: lead(id, racers[0]).value }))
    .sort((a, b) => b.lead - a.lead)
    .map(({ id }) => id);
  const tradeOffs = of?.scoring
    ? cheapestVerdict(summary, of.answer, racers, shared)
    : payoffVerdict(summary, racers, shared);
  const tied = [runnerUp, ...others].filter((id) => lead(winner, id).isTie);
  if (tied.length > 0) {
    const names = `${[winner, ...tied.slice(0, -1)].join(', ')} and ${tied.at(-1)}`;
    return [text(`${title}: a tie between ${names}; this run cannot tell them apart.`, 'good'), ...tradeOffs];
  }

  const rivals = [runnerUp, ...(others.length > 2 ? others.filter((id) => baselines.has(id)) : others)];
  const leads = rivals.map((id) => `${factor(lead(winner, id).value)} ${id}`).join(', ');
  const estimator = summary.isPaired ? 'paired speed-ups' : 'median times';
  const basis =
    shared.length === 1
      ? `by ${estimator}`
      : `geometric mean of ${estimator}, ${plural(shared.length, 'route')}`;
  const fastest = text(`${title}: ${winner}, at ${leads} (${basis}).`, 'good');
  const isOptimal = (id: string): boolean => summary.figuresOf(id).promisesOptimum;
  if (isOptimal(winner)) return [fastest, ...tradeOffs];

  const longer = meanOf(summary.figuresOf(winner).values('excess', shared));
  const best = [runnerUp, ...others].find(isOptimal);
  const [answers, floor] = of?.scoring ? [`${of.answer}s`, 'the lower bound'] : ['paths', 'the shortest'];
  const quality = longer === null ? '' : `: its ${answers} average ${percent(longer)} against ${floor}`;
  return [
    fastest,
    text(`${winner} promises no optimum${quality}.${best ? ` The fastest that does is ${best}.` : ''}`),
    ...tradeOffs,
  ];
}

/** Where no optimum is known, the quickest is seldom all that one wants. */
function cheapestVerdict(
  summary: Summary,
  answer: string,
  racers: readonly string[],
  routes: readonly number[],
): Paragraph[] {
  const excesses = racers.map((id) => meanOf(summary.figuresOf(id).values('excess', routes)) ?? Infinity);
  const least = Math.min(...excesses);
  const cheapest = racers.filter((_, index) => excesses[index] === least);
  return least === Infinity
    ? []
    : [
        text(
          `Cheapest ${answer}s: ${cheapest.join(', ')}, at ${percent(least)} against the lower bound.`,
          'good',
        ),
      ];
}

/** After how many queries a longer preparation has been paid for. */
function payoffVerdict(summary: Summary, racers: readonly string[], routes: readonly number[]): Paragraph[] {
  const maps = mapsWith(summary, summary.sections, routes);
  const outlays = racers.flatMap((id): Outlay[] => {
    const prepareMs = meanPreparation({ maps }, id, 'prepareMs');
    const queryMs = meanOf(summary.figuresOf(id).values('medianMs', routes)) as number;
    return prepareMs === null ? [] : [{ id, prepareMs, queryMs }];
  });
  const isQuicker = (id: string, than: string): boolean =>
    !summary.figuresOf(id).leadOver(summary.figuresOf(than), routes).isTie;
  const priced = ({ id, prepareMs }: Outlay): string => `${id} (${duration(prepareMs)})`;
  const each = summary.header.maps.length > 1 ? ' a map' : '';
  // Variants of one search only allocate, which takes longer or shorter by what the heap has to spare.
  const isChance = ({ quicker, slower }: Payoff): boolean =>
    quicker.id.split(':')[0] === slower.id.split(':')[0] && quicker.prepareMs < LONGEST_ALLOCATION_MS;
  const phrases = payoffsAmong(outlays, isQuicker)
    .filter((payoff) => !isChance(payoff))
    .map(
      ({ quicker, slower, queries }) =>
        `${priced(quicker)} has paid for it after ${whole(queries)} ${queries === 1 ? 'query' : 'queries'}${each}, against ${priced(slower)}`,
    );
  return phrases.length > 0 ? [text(`Preparation: ${phrases.join('; ')}.`)] : [];
}

function correctnessVerdict({
  header,
  failures,
  rowCount,
  answerCount,
  gaveUpCount,
  costsAgree,
  hasEveryOptimum,
  races,
}: Summary): Paragraph {
  if (failures.size > 0) {
    const counts = [...failures].map(([status, count]) => `${count} ${status}`).join(', ');
    return text(
      `Failed: ${counts}, of ${plural(rowCount, 'row')}. An algorithm with a failed row wins nothing.`,
      'bad',
    );
  }
  if (answerCount === 0 && gaveUpCount > 0)
    return text('Every solver gave up, so there is no plan to verify.');
  if (answerCount === 0)
    return text(
      'No algorithm in this run supports these routes on this map; "list" says what each needs.',
      'bad',
    );
  const checked = {
    full: hasEveryOptimum ? 'verified, the optimum included' : "verified against each algorithm's promise",
    legal: 'verified as legal; the optimum was not searched for',
    none: "checked against the verifier's optimum; no paths came with them",
  }[header.protocol.verify ?? 'none'];
  const scored = [...races.keys()].flatMap((race) => (race?.scoring ? [race] : []));
  if (scored.length === races.size)
    return text(`${plural(answerCount, 'answer')} verified, ${scored[0].scoring?.checked}.`, 'good');
  return text(
    `${costsAgree ? 'All costs agree' : 'Costs differ, but no promise is broken'}: ${plural(answerCount, 'answer')} ${checked}.`,
    'good',
  );
}

function describeRemark({ first, others, areAlike }: Remark, withMap: boolean): Paragraph {
  const route = withMap ? `${first.map}: ${first.route}` : first.route;
  const where = others === 0 ? route : `${route} and ${others} more${areAlike ? '' : '; the first'}`;
  return text(
    `${first.algorithm}, ${first.status} on ${where}: ${first.note}`,
    isFailure(first) || first.doubt !== null ? 'bad' : 'quiet',
  );
}
