// This file works out the verdict on several runs, as data: every run is held to the first. `reports/comparison-*.ts` put it into words.
import { kindCalled, topicOf } from '../../problems/kinds.js';
import { groupBy } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { geometricMean } from '../../util/statistics.js';
import { commonRoutes, contest, fastestFirst, isFaster, speedupOverBaseline } from '../analysis.js';
import type { AlgorithmRows, Section } from '../table.js';
import type { RunOutcome } from '../verdict.js';
import { type ComparedRun, type Limits, type Match, Matches } from './compared-run.js';
import {
  type Agreement,
  agreementOn,
  exactDifferences,
  exactGaps,
  type Finding,
  type Gap,
} from './findings.js';
import { type Note, notesOn } from './notes.js';
import { type Implementation, type Lead, TimeRatios } from './speeds.js';
import { judgeTimes, type TimeChange } from './time-gate.js';

/** Each list has an algorithm's geometric mean in each run, over the routes that it answered in every run. */
export interface Means {
  readonly algorithm: string;
  readonly routes: number;
  readonly medianMs: (number | null)[];
  readonly speedupMedian: (number | null)[];
  /** In a run whose calls were not paired, medians stand in. */
  readonly speedupPaired: (number | null)[];
  /** This is the median time of the run in `Comparison.timedAgainst` over that run's. */
  readonly timesFaster: (number | null)[];
}

/** A group of maps is taken together, at each point of its sweep. A map in no group stands alone. */
export interface GroupMeans extends Pick<Section, 'group' | 'sweep'> {
  readonly map: string | null;
  readonly means: readonly Means[];
}

export interface Rankings {
  /** Each run lists the contenders from fastest to slowest. */
  readonly rankings: readonly string[][];
  /** Each run lists the contenders that it cannot tell from the one before. */
  readonly ties: readonly string[][];
  /** Rankings agree unless two algorithms are clearly in one order in one run, and clearly in the other order in another. */
  readonly rankingsAgree: boolean;
}

export interface KindRankings extends Rankings {
  /** Where the same algorithms may be ranked on several kinds, the topic says which routes these are. */
  readonly topic: string | undefined;
  /** These algorithms are sound, but answered fewer routes than the contenders. */
  readonly unranked: readonly string[];
}

export interface Comparison extends Rankings {
  readonly verdict: RunOutcome;
  readonly runs: readonly ComparedRun[];
  readonly matches: Matches;
  readonly implementations: readonly Implementation[];
  /** The leads say which run is faster. There is none between different implementations. */
  readonly leads: readonly Lead[];
  /** Each run's `timesFaster` is against this run. A later run that is the first of its implementation has `null`. */
  readonly timedAgainst: readonly (number | null)[];
  readonly agreement: Readonly<Record<'cost' | 'expanded', Agreement>>;
  /** Each kind of problem has its own rankings. Those of the comparison itself list the kinds one after another. */
  readonly rankedKinds: readonly KindRankings[];
  readonly means: readonly Means[];
  /** The list is empty unless the routes are in several groups. */
  readonly groups: readonly GroupMeans[];
  /** This is `Means.timesFaster` over the rows of all the algorithms that no run disqualifies. */
  readonly timesFaster: (number | null)[];
  readonly maxSlowdown: number | null;
  readonly maxExpanded: number;
  readonly timeChanges: readonly TimeChange[];
  /** There may be a finding for every row, so findings are worked out anew on each pass and never held. */
  readonly findings: Iterable<Finding>;
  readonly regressions: number;
  readonly notes: readonly (Note & { run: number })[];
  readonly unchecked: readonly (Gap & { run: number })[];
  timesFasterOn(match: Match, run: number): number | null;
  findingsOnRow(match: Match, run: number): Finding[];
  findingsOnAlgorithm(algorithm: string, run: number): Finding[];
}

export function compareRuns(runs: readonly ComparedRun[], limits: Limits = {}): Comparison {
  const { maxSlowdown, maxExpanded = 0 } = limits;
  const matches = new Matches(runs.map(({ rows }) => rows));
  const later = [...runs.keys()].slice(1);
  for (const run of later) requireCommonRows(runs, matches, run);
  const times = new Map(later.map((run) => [run, judgeTimes(runs, matches, run, maxSlowdown)]));

  const findingsOnRow = ({ algorithm, route, rows, first, section }: Match, run: number): Finding[] => {
    if (run === 0) return [];
    const differences = exactDifferences(rows[0], rows[run], [runs[0], runs[run]], maxExpanded);
    const ratio = times.get(run)?.slowRoutes.get(algorithm)?.get(route);
    if (ratio) differences.push({ kind: 'regression', change: { what: 'time', ratio } });
    const { map, route: name } = rows[run] ?? first;
    const { group, sweep } = section;
    return differences.map((difference) => ({
      run,
      algorithm,
      group,
      sweep,
      map,
      route: name,
      ...difference,
    }));
  };

  let regressions = 0;
  const unchecked = [...times].flatMap(([run, { findings, gaps }]) => {
    const countRegressions = (found: Finding[]): number =>
      found.filter(({ kind }) => kind === 'regression').length;
    const unreported = new Map<string, number>();
    regressions += countRegressions(findings);
    for (const match of matches) {
      const found = findingsOnRow(match, run);
      regressions += countRegressions(found);
      if (found.some(({ kind, change }) => kind === 'missing' && change.what === 'metric'))
        unreported.set(match.algorithm, 1 + (unreported.get(match.algorithm) ?? 0));
    }
    return [...exactGaps(runs, matches, run, unreported, limits), ...gaps].map((gap) => ({ run, ...gap }));
  });

  const ratios = new TimeRatios(runs, matches);
  const timeChanges = [...times.values()].flatMap((verdict) => verdict.timeChanges);
  return {
    verdict: regressions > 0 ? 'failed' : unchecked.length > 0 ? 'undecided' : 'passed',
    runs,
    matches,
    implementations: ratios.implementations,
    leads: ratios.leads(timeChanges),
    timedAgainst: ratios.timedAgainst,
    agreement: { cost: agreementOn('cost', runs, matches), expanded: agreementOn('expanded', runs, matches) },
    means: meansOver(matches.routes, matches, ratios),
    groups: groupMeans(matches, ratios),
    timesFaster: runs.map((_, run) => ratios.overall(run)),
    ...rank(matches, runs),
    maxSlowdown: maxSlowdown ?? null,
    maxExpanded,
    timeChanges,
    findings: {
      *[Symbol.iterator](): Generator<Finding> {
        for (const [run, { findings }] of times) {
          for (const match of matches) yield* findingsOnRow(match, run);
          yield* findings;
        }
      },
    },
    regressions,
    notes: runs.flatMap((_, run) =>
      notesOn(runs, run, ratios.timedAgainst[run] ?? 0).map((note) => ({ run, ...note })),
    ),
    unchecked,
    timesFasterOn: (match, run) => ratios.onRow(match, run),
    findingsOnRow,
    findingsOnAlgorithm: (algorithm, run) =>
      times.get(run)?.findings.filter((finding) => finding.algorithm === algorithm) ?? [],
  };
}

/** Sorts runs into sets that can be compared. A run joins the first set whose first run has a row in common with it. */
export function comparableSets(runs: readonly ComparedRun[]): number[][] {
  const sets: number[][] = [];
  for (const [run, { rows }] of runs.entries()) {
    const set = sets.find(([first]) => hasCommonRows(new Matches([runs[first].rows, rows]), 1));
    if (set) set.push(run);
    else sets.push([run]);
  }
  return sets;
}

function hasCommonRows(matches: Matches, run: number): boolean {
  for (const { rows } of matches) {
    const { 0: before, [run]: after } = rows;
    if (before && after && (before.status !== 'unsupported' || after.status !== 'unsupported')) return true;
  }
  return false;
}

function requireCommonRows(runs: readonly ComparedRun[], matches: Matches, run: number): void {
  if (hasCommonRows(matches, run)) return;
  const { 0: first, [run]: later } = runs;
  const empty = [first, later].find(({ rows }) => rows.rowCount === 0);
  if (empty)
    throw new InputError(
      `${empty.source}: has no rows${empty.partial ? '; finish it with run --resume' : ''}`,
    );
  const share = (hashesOf: (own: ComparedRun) => string[]): boolean => {
    const known = new Set(hashesOf(first));
    return hashesOf(later).some((hash) => known.has(hash));
  };
  const lacking = !share(({ rows }) => rows.sections.map(({ mapHash }) => mapHash))
    ? 'map with the same content and movement rules'
    : !share(({ rows }) => rows.routeHashes)
      ? 'route'
      : 'supported algorithm';
  throw new InputError(`${later.source}: nothing to compare with ${first.source}: they share no ${lacking}`);
}

function meansOver(among: readonly number[], matches: Matches, ratios: TimeRatios): Means[] {
  return [...matches.algorithms].flatMap(([algorithm, sides]): Means[] => {
    const routes = commonRoutes(sides, among);
    if (routes.length === 0) return [];
    return [
      {
        algorithm,
        routes: routes.length,
        medianMs: sides.map((own) => geometricMean(own.values('medianMs', routes))),
        speedupMedian: sides.map((own) => geometricMean(own.values('speedupMedian', routes))),
        speedupPaired: sides.map(
          (own, run) => speedupOverBaseline(own, routes, matches.inRun(run))?.value ?? null,
        ),
        timesFaster: sides.map((_, run) => ratios.ofAlgorithm(algorithm, run, among)),
      },
    ];
  });
}

function groupMeans(matches: Matches, ratios: TimeRatios): GroupMeans[] {
  const labelsOf = (route: number): Omit<GroupMeans, 'means'> => {
    const { group, map, sweep } = matches.sections[route];
    return { group, map: group === null ? map : null, sweep };
  };
  const groups = [...groupBy(matches.routes, (route) => JSON.stringify(labelsOf(route))).values()];
  if (groups.length < 2) return [];
  return groups
    .map((routes) => ({ ...labelsOf(routes[0]), means: meansOver(routes, matches, ratios) }))
    .filter(({ means }) => means.length > 0);
}

/** Each kind of problem is ranked apart, among the algorithms that answered some of its routes. */
function rank(matches: Matches, runs: readonly ComparedRun[]): Rankings & Pick<Comparison, 'rankedKinds'> {
  const all = [...matches.algorithms.values()];
  const kindOf = (route: number): string | undefined =>
    all.find(([first]) => first.has(route))?.[0].labels(route)?.kind;
  const kinds = [...groupBy(matches.routes, kindOf)].flatMap(([kind, routes]): KindRankings[] => {
    const entries = all.filter((sides) => commonRoutes(sides, routes).length > 0);
    if (kind === undefined || entries.length === 0) return [];
    return [
      { topic: topicOf(kindCalled(kind), runs[0].rows.kinds), ...rankKind(entries, routes, matches, runs) },
    ];
  });
  return {
    rankedKinds: kinds,
    rankings: runs.map((_, run) => kinds.flatMap(({ rankings }) => rankings[run])),
    ties: runs.map((_, run) => kinds.flatMap(({ ties }) => ties[run])),
    rankingsAgree: kinds.every(({ rankingsAgree }) => rankingsAgree),
  };
}

function rankKind(
  entries: readonly AlgorithmRows[][],
  ofKind: readonly number[],
  matches: Matches,
  runs: readonly ComparedRun[],
): Omit<KindRankings, 'topic'> {
  const { contenders, routes } = contest(entries, ofKind);
  const orders = runs.map((_, run) =>
    fastestFirst(
      contenders.map((id) => matches.of(id)[run]),
      routes,
    ),
  );
  const everLeads = (id: string, other: string): boolean =>
    runs.some((_, run) => isFaster(matches.of(id)[run], matches.of(other)[run], routes));
  return {
    unranked: entries
      .map(([{ algorithm }]) => algorithm)
      .filter((id) => !contenders.includes(id) && !runs.some(({ rows }) => rows.disqualified.has(id))),
    rankings: orders.map((order) => order.map(({ algorithm }) => algorithm)),
    ties: orders.map((order) =>
      order
        .filter((own, place) => place > 0 && !isFaster(order[place - 1], own, routes))
        .map(({ algorithm }) => algorithm),
    ),
    rankingsAgree: !contenders.some((id, index) =>
      contenders.slice(0, index).some((other) => everLeads(id, other) && everLeads(other, id)),
    ),
  };
}
