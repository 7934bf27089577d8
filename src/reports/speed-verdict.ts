import type { Lead } from '../results/figures.js';
import {
  meanPreparation,
  NOTABLE_PREPARATION,
  type Outlay,
  type Payoff,
  payoffsAmong,
} from '../results/payoffs.js';
import type { Race, Summary } from '../results/summary.js';
import { mapsWith } from '../results/totals.js';
import { meanOf } from '../stats/summary.js';
import { type Paragraph, text } from './document.js';
import { bytes, duration, factor, percent, plural, whole } from './units.js';

const LONGEST_ALLOCATION_MS = 5;
const REPEATED_QUERIES =
  'That is of repeated queries, which flatter code that remembers or learns; --protocol once asks each route once.';

/** An algorithm that is barred is not among the racers. */
export function speedVerdict(summary: Summary, race: Race): Paragraph[] {
  const { routes } = race;
  const entrants = [...summary.figures]
    .map(([id, own]) => ({
      id,
      bar: summary.bars.get(id),
      solved: own.countAnswered(routes),
      hasGivenUp: routes.some((route) => own.hasGivenUp(route)),
    }))
    .filter(
      ({ bar, solved, hasGivenUp }) => (bar === undefined || bar === 'gave-up') && (solved > 0 || hasGivenUp),
    );
  if (entrants.every(({ solved }) => solved === 0)) return [];
  const racers = entrants.flatMap(({ id, bar }) => (bar ? [] : id));
  if (!entrants.some(({ hasGivenUp }) => hasGivenUp)) return fastestVerdict(summary, race, racers);

  const counts = entrants
    .toSorted((a, b) => b.solved - a.solved)
    .map(({ id, solved }) => `${id} ${whole(solved)}`);
  return [
    text(`Solved, of ${plural(routes.length, 'route')}: ${counts.join(', ')}.`),
    ...fastestVerdict(summary, race, racers),
  ];
}

/** Tables of few routes have no column for preparation, so work that an entrant put off would show nowhere else. */
export function firstCallNotes(summary: Summary): Paragraph[] {
  const { header, figures } = summary;
  return [...figures.keys()].flatMap((id) => {
    const ms = meanPreparation(header, id, 'firstCallMs') ?? coldFirstCallMs(summary, id);
    const size = meanPreparation(header, id, 'firstCallBytes');
    if (ms <= NOTABLE_PREPARATION.ms && (size ?? 0) <= NOTABLE_PREPARATION.bytes) return [];
    const cost = `${duration(ms)}${size === null ? '' : ` and ${bytes(size)}`}`;
    return [text(`${id} spends ${cost} on its first calls, beyond the search; that counts as preparation.`)];
  });
}

/** A cold run makes no first calls of its own, so notable work that foreign code has put off shows only in a warm-up. */
function coldFirstCallMs(summary: Summary, id: string): number {
  const { protocol, plan } = summary.header;
  const { firstCallExcessMs } = summary.figuresOf(id);
  const isInWarmUp = !protocol.primed && protocol.warmup > 0 && plan?.foreign.includes(id);
  return isInWarmUp && firstCallExcessMs > NOTABLE_PREPARATION.ms ? firstCallExcessMs : 0;
}

/** They race on the routes that all of them answered. */
function fastestVerdict(
  summary: Summary,
  { of, routes, baselines }: Race,
  racers: readonly string[],
): Paragraph[] {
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
  const isAnyLeftOut = racers.some(
    (id) => routes.filter((route) => timeOf(route, id) !== null).length > shared.length,
  );
  const { protocol, plan } = summary.header;
  const mayRemember = protocol.name !== 'once' && racers.some((id) => plan?.foreign.includes(id));
  const tradeOffs = [
    ...(mayRemember ? [text(REPEATED_QUERIES)] : []),
    ...(of?.scoring
      ? cheapestVerdict(summary, of.answer, racers, shared)
      : payoffVerdict(summary, racers, shared)),
    ...(isAnyLeftOut
      ? [text(`That is over only the ${plural(shared.length, 'route')} that all of them answered.`)]
      : []),
  ];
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
    return prepareMs === null ? [] : [{ id, prepareMs: prepareMs + coldFirstCallMs(summary, id), queryMs }];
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
