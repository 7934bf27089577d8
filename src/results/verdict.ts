// This file works out the verdict on one run, as data: who is fastest, whether the answers are right, and whether the run passes.
// `reports/verdict.ts` puts it into words.

import type { Kind } from '../problems/kind.js';
import { geometricMean, tidy } from '../util/statistics.js';
import {
  commonRoutes,
  contest,
  fastestFirst,
  isFaster,
  isTie,
  meanPreparation,
  type Speedup,
  speedup,
  Totals,
} from './analysis.js';
import { type BreakEven, breakEvensAmong, type Costs, NOTABLE_PREPARATION } from './break-even.js';
import { type Caution, cautionsOn } from './reliability.js';
import { isAnswered, machinesOf, type Status } from './schema.js';
import type { Summary } from './summary.js';
import type { AlgorithmRows } from './table.js';

export type RunOutcome = 'passed' | 'failed' | 'undecided';

export interface RunVerdict {
  /** A run is undecided if it is whole, and yet every row is unsupported. */
  readonly outcome: RunOutcome;
  readonly kinds: readonly KindVerdict[];
  readonly deferredWork: readonly DeferredWork[];
  readonly cautions: readonly Caution[];
}

/** Algorithms for different kinds of problem share no routes, so each kind has its own verdict. */
export interface KindVerdict {
  readonly kind: Kind;
  readonly routeCount: number;
  /** These count the kind's rows: those that are not unsupported, those with a verified answer, and those with a path. */
  readonly tried: number;
  readonly answers: number;
  readonly paths: number;
  /** If any solver of a kind with a scoring gave up, this list says how many routes each solved, most first. */
  readonly solved: readonly { algorithm: string; routes: number }[];
  /** A ranking needs two contenders. */
  readonly ranking: Ranking | undefined;
  /** These algorithms are sound, but answered fewer routes than the contenders. Each is set against the fastest contender. */
  readonly unranked: readonly Unranked[];
  /** A kind with many units has this, if both a field and a search for each unit were timed. */
  readonly fieldLead: FieldLead | undefined;
}

/** From each rival's number of units on, one search for all of them is the quicker. The fastest rival comes first. */
export interface FieldLead {
  readonly algorithm: string;
  readonly rivals: readonly { algorithm: string; units: number }[];
}

export interface Unranked {
  readonly algorithm: string;
  readonly routes: number;
  readonly over: string;
  readonly speedup: Speedup | undefined;
  readonly isTie: boolean;
}

export interface Ranking {
  readonly fastest: string;
  /** The other contenders follow in order, each with the speed-up of the fastest over it. */
  readonly rivals: readonly { algorithm: string; lead: Speedup | undefined; isTie: boolean }[];
  readonly routeCount: number;
  /** This many of the routes are of scenarios, whose repairs and queries are added up. */
  readonly scenarioRoutes: number;
  /** A contender gave up on a route, or answered one that another did not, so the ranking leaves that route out. */
  readonly omitsRoutes: boolean;
  /** Code that is not ours was asked each route repeatedly, which flatters a cache. */
  readonly mayBeCached: boolean;
  /** This is set if the fastest does not promise the optimum. */
  readonly suboptimal: { excess: number | null; fastestOptimal: string | undefined } | undefined;
  /** A kind with a scoring has no known optimum, so its verdict names the cheapest answers in place of the break-evens. */
  readonly cheapest: { algorithms: string[]; excess: number } | undefined;
  readonly breakEvens: readonly BreakEven[];
}

/** An algorithm put this much of its preparation off until its first calls. */
export interface DeferredWork {
  readonly algorithm: string;
  readonly ms: number;
  readonly bytes: number | null;
}

export function verdictOnRun(summary: Summary): RunVerdict {
  const { table, header, failures, disputes } = summary;
  const kinds = [...table.routesBy(table.kindOf)].map(([kind, routes]) =>
    verdictOnKind(summary, kind, routes),
  );
  const hasFailed = failures.size > 0 || (disputes !== undefined && !header.options?.lenient);
  const isIdle = !header.partial && table.rowCount > 0 && kinds.every(({ tried }) => tried === 0);
  return {
    outcome: hasFailed ? 'failed' : isIdle ? 'undecided' : 'passed',
    kinds,
    deferredWork: [...table.algorithms.keys()].flatMap((algorithm) => deferredWork(summary, algorithm)),
    cautions: cautionsOn(table, machinesOf(header), header.protocol.name),
  };
}

function verdictOnKind(summary: Summary, kind: Kind, routes: readonly number[]): KindVerdict {
  const { table, header } = summary;
  const count = (own: AlgorithmRows, test: (status: Status) => boolean): number =>
    own.where(routes, ({ status }) => test(status)).length;
  const answersOf = (own: AlgorithmRows): number => commonRoutes([own], routes).length;
  const hasGivenUp = (own: AlgorithmRows): boolean => count(own, (status) => status === 'gave-up') > 0;
  const entrants = [...table.algorithms.values()].filter((own) => answersOf(own) > 0 || hasGivenUp(own));
  const total = (test: (status: Status) => boolean): number =>
    [...table.algorithms.values()].reduce((sum, own) => sum + count(own, test), 0);

  const sound = entrants.filter(({ algorithm }) => !table.disqualified.has(algorithm));
  // An interruption leaves routes half done, which is no fault of the algorithms that had not yet had their turn.
  const finished = header.partial ? routes.filter((route) => sound.every((own) => own.has(route))) : routes;
  const { contenders, routes: common } = contest(
    entrants.map((own) => [own]),
    finished,
  );
  const order = fastestFirst(
    contenders.map((algorithm) => table.of(algorithm)),
    common,
  );
  const solvers = entrants.filter(
    (own) => sound.includes(own) || table.disqualified.get(own.algorithm) === 'gave-up',
  );
  const solved = solvers.map((own) => ({ algorithm: own.algorithm, routes: answersOf(own) }));
  solved.sort((a, b) => b.routes - a.routes);
  return {
    kind,
    routeCount: routes.length,
    tried: total((status) => status !== 'unsupported'),
    answers: total((status) => isAnswered({ status })),
    paths: total((status) => status === 'ok'),
    solved: kind.terms.scoring && solvers.some(hasGivenUp) && solved[0].routes > 0 ? solved : [],
    ranking:
      order.length < 2
        ? undefined
        : {
            ...rank(summary, kind, order, common),
            omitsRoutes: order.some((own) => answersOf(own) > common.length || hasGivenUp(own)),
          },
    unranked: sound
      .filter((own) => order.length > 0 && !order.includes(own))
      .map((own): Unranked => {
        const lead = speedup(own, order[0], routes);
        return {
          algorithm: own.algorithm,
          routes: answersOf(own),
          over: order[0].algorithm,
          speedup: lead,
          isTie: isTie(lead),
        };
      }),
    fieldLead: fieldLeadAmong(sound, routes),
  };
}

/** A field's time does not depend on the number of units, and a pathfinder's is in proportion to it. */
function fieldLeadAmong(sound: readonly AlgorithmRows[], routes: readonly number[]): FieldLead | undefined {
  // With one unit, a pathfinder also makes one search.
  const searching = (own: AlgorithmRows, isOnce: boolean): number[] =>
    commonRoutes([own], routes).filter((route) => {
      const searches = own.value('searches', route);
      return searches !== null && (own.value('size', route) ?? 0) > 1 && (searches === 1) === isOnce;
    });
  const [field] = fastestFirst(
    sound.filter((own) => searching(own, true).length > 0),
    routes,
  );
  if (field === undefined) return undefined;
  const rivals = sound
    .flatMap((rival) => {
      const common = commonRoutes([field], searching(rival, false));
      const lead = speedup(field, rival, common);
      const size = geometricMean(field.values('size', common));
      return lead && size ? [{ algorithm: rival.algorithm, even: tidy(size / lead.value) }] : [];
    })
    .sort((a, b) => b.even - a.even)
    .map(({ algorithm, even }) => ({ algorithm, units: Math.floor(even) + 1 }));
  return rivals.length > 0 ? { algorithm: field.algorithm, rivals } : undefined;
}

function rank(
  summary: Summary,
  kind: Kind,
  order: readonly AlgorithmRows[],
  routes: readonly number[],
): Omit<Ranking, 'omitsRoutes'> {
  const { header, suboptimal, table } = summary;
  const [fastest, ...others] = order;
  const totals = order.map((own) => new Totals(own, routes, header.maps));
  const isForeign = ({ algorithm }: AlgorithmRows): boolean =>
    header.plan?.foreign.includes(algorithm) ?? false;
  const costs = totals.flatMap((own): Costs[] => {
    const [prepareMs, queryMs] = [own.preparation('prepareMs'), own.mean('meanMs')];
    if (prepareMs === null || queryMs === null) return [];
    return [{ id: own.algorithm, prepareMs: prepareMs + coldFirstCallMs(summary, own.algorithm), queryMs }];
  });
  return {
    fastest: fastest.algorithm,
    rivals: others.map((other) => {
      const lead = speedup(fastest, other, routes);
      return { algorithm: other.algorithm, lead, isTie: isTie(lead) };
    }),
    routeCount: routes.length,
    scenarioRoutes: fastest.values('epoch', routes).filter((epoch) => epoch !== null).length,
    mayBeCached: header.protocol.name !== 'once' && order.some(isForeign),
    suboptimal:
      suboptimal.has(fastest.algorithm) && kind.terms.checked === undefined
        ? {
            excess: totals[0].mean('excess'),
            fastestOptimal: others.find(({ algorithm }) => !suboptimal.has(algorithm))?.algorithm,
          }
        : undefined,
    cheapest: kind.terms.scoring && cheapest(totals, [...table.algorithms.keys()]),
    breakEvens: kind.terms.scoring
      ? []
      : breakEvensAmong(costs, (id, than) => isFaster(table.of(id), table.of(than), routes)),
  };
}

/** The algorithms are named in the run's order, which unlike their order of speed is the same every time. */
function cheapest(totals: readonly Totals[], runOrder: readonly string[]): Ranking['cheapest'] {
  const excesses = new Map(totals.map((own) => [own.algorithm, own.mean('excess') ?? Infinity]));
  const excess = Math.min(...excesses.values());
  return excess === Infinity
    ? undefined
    : { algorithms: runOrder.filter((id) => excesses.get(id) === excess), excess };
}

function deferredWork(summary: Summary, algorithm: string): DeferredWork[] {
  const { maps } = summary.header;
  const ms = meanPreparation(maps, algorithm, 'firstCallMs') ?? coldFirstCallMs(summary, algorithm);
  const bytes = meanPreparation(maps, algorithm, 'firstCallBytes');
  return ms > NOTABLE_PREPARATION.ms || (bytes ?? 0) > NOTABLE_PREPARATION.bytes
    ? [{ algorithm, ms, bytes }]
    : [];
}

/** An unprimed run makes no first calls of its own, so work that foreign code has put off shows only in a warm-up call. */
function coldFirstCallMs({ header, firstCallExcessMs }: Summary, algorithm: string): number {
  const { protocol, plan } = header;
  const ms = firstCallExcessMs.get(algorithm) ?? 0;
  const isInWarmUp = !protocol.primed && protocol.warmup > 0 && plan?.foreign.includes(algorithm);
  return isInWarmUp && ms > NOTABLE_PREPARATION.ms ? ms : 0;
}
