import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { hasChanges } from '../../maps/route.js';
import { catalogue, chooseEntrants, isDefaultFor, sourceCalled } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { withSingleFiles } from '../../measure/entrants/own-code.js';
import { entrantsByProcess } from '../../measure/passes.js';
import { inspector } from '../../measure/runner.js';
import { kindOf } from '../../problems/kinds.js';
import { slug } from '../../results/folder.js';
import { CODE_INPUT, type Input, type Shard } from '../../results/schema.js';
import { mapsToStoreWhole } from '../../results/stored-map.js';
import { InputError, quote, type Warn } from '../../util/errors.js';
import { digest, hashOf } from '../../util/hash.js';
import { withPublicPaths } from '../../util/paths.js';
import { MapCache } from '../suite/map-cache.js';
import { routeFilesOf } from '../suite/route-files.js';
import { takeShard } from '../suite/shards.js';
import { loadSuite, type SuitePart } from '../suite/suite.js';
import { expandSuites } from '../suite/sweeps.js';
import { cpuModel } from './machine.js';
import type { GivenSettings, RunSettings } from './options.js';

/** A setup is a run with its input loaded and checked. Its jobs are the routes of its parts, numbered in order. */
export interface RunSetup {
  readonly settings: RunSettings;
  readonly label: string;
  readonly parts: readonly SuitePart[];
  /** The maps with these hashes have their definitions stored. */
  readonly storedWhole: ReadonlySet<string>;
  readonly routeCount: number;
  readonly entrants: readonly Entrant[];
  /** These default algorithms are left out, because a map is too large for them. */
  readonly leftOut: string[];
  readonly skipped: { file: string; lines: number }[];
  readonly assumed: string[];
  readonly paintedOnly: string[];
  readonly baseline: string;
  /** Only the study's cold run makes each row's calls back to back. */
  readonly inTurns: boolean;
  readonly shard: Shard | null;
  readonly project: string;
  readonly inputs: Input[];
}

/** The user's packages are installed in `project`. `givenEntrants` replaces the entrants that the settings name. */
export async function setUpRun(
  given: GivenSettings,
  warn: Warn,
  project = process.cwd(),
  givenEntrants?: readonly Entrant[],
): Promise<RunSetup> {
  const withFiles = await withoutGlobs(given, warn);
  const whole = await loadSuites(withFiles, warn, project);
  // The defaults follow from the whole suite, and not from one shard, so that all shards agree.
  const { algorithms, leftOut } = algorithmsFor(withFiles, whole);
  const entrants =
    givenEntrants ??
    (await chooseEntrants(algorithms, { settings: withFiles, project, inspect: inspector(given.timeout) }));
  const settings = withProtocol(withFiles, whole, entrants);
  const ids = entrants.map(({ id }) => id);
  const { suite: parts, shard } = settings.shard
    ? takeShard(whole, ids, settings.shard)
    : { suite: whole, shard: null };
  return {
    settings,
    label: settings.label ?? slug(cpuModel().replace(/\((R|TM)\)|\bCPU\b|@.*|(\d+-Core )?Processor/gi, '')),
    parts,
    storedWhole: mapsToStoreWhole(whole.map(({ map }) => map)),
    routeCount: parts.reduce((sum, { routes }) => sum + routes.length, 0),
    entrants,
    leftOut,
    skipped: whole.flatMap(({ origin, skipped }) =>
      skipped ? [{ file: basename(origin), lines: skipped }] : [],
    ),
    assumed: [...new Set(whole.flatMap(({ assumed = [] }) => assumed))].map((text) =>
      withPublicPaths(text, project),
    ),
    paintedOnly: [...new Set(whole.flatMap(({ map, isInPaintedArea }) => (isInPaintedArea ? map.name : [])))],
    baseline: chooseBaseline(entrants, settings.baseline),
    inTurns: settings.prime || settings.protocol !== 'paper',
    shard,
    project,
    inputs: hashInputs(whole, entrants),
  };
}

/** A stored run names the files that it had, whatever a folder or a pattern may hold later. */
async function withoutGlobs(settings: GivenSettings, warn: Warn): Promise<GivenSettings> {
  const withFiles = async <Own extends { routes?: unknown }>(own: Own): Promise<Own> => {
    const names = [own.routes].flat();
    return names.every((name) => typeof name === 'string')
      ? { ...own, routes: await routeFilesOf(names, warn) }
      : own;
  };
  const suites: NonNullable<RunSettings['suites']> = [];
  for (const suite of settings.suites ?? []) suites.push(await withFiles(suite));
  return withSingleFiles({ ...(await withFiles(settings)), suites: settings.suites && suites });
}

async function loadSuites(settings: GivenSettings, warn: Warn, project: string): Promise<SuitePart[]> {
  const mapCache = new MapCache(warn);
  const parts: SuitePart[] = [];
  for (const suite of settings.suites ? expandSuites(settings.suites, settings) : [settings])
    parts.push(...(await loadSuite(suite, warn, mapCache, project)));
  return parts;
}

/** A route on which the baseline gives up has no speed-ups, so an entrant with a limit is the last choice. */
function chooseBaseline(entrants: readonly Entrant[], wanted: string | undefined): string {
  const ids = entrants.map(({ id }) => id);
  const first = entrants.find(({ params }) => params?.limit === undefined) ?? entrants[0];
  if (wanted === undefined) return ['dijkstra', 'polyanya'].find((id) => ids.includes(id)) ?? first.id;
  if (ids.includes(wanted)) return wanted;
  throw new InputError(`--baseline: ${quote(wanted)} is not among this run's algorithms (${ids.join(', ')})`);
}

const DEFAULT_RUNS = { paper: 30, steady: 10, once: 5 };
/** Under `once`, a verdict needs about this many calls of each entrant. */
const WANTED_CALLS = 100;
/** Extra processes are added only while starting and priming them all is expected to fit this time. */
const PROCESSES_BUDGET_MS = 7500;
const START_MS = { perProcess: 350, perEntrant: 130 };

const SLOW_ALGORITHM = 'bellman-ford';
/**
 * The time of Bellman-Ford grows faster than the map. At this size a query takes tens of milliseconds, and a hundred
 * routes take minutes.
 */
const MAX_NODES_FOR_SLOW = 20_000;

/** Chooses the algorithms. `leftOut` has the default algorithms that a map is too large for. */
function algorithmsFor(
  { algorithms, baseline }: GivenSettings,
  suite: readonly SuitePart[],
): { algorithms: string[]; leftOut: string[] } {
  if (algorithms !== undefined) return { algorithms, leftOut: [] };
  const defaults = catalogue()
    .filter((entrant) =>
      suite.some(({ map, routes }) => routes.some(({ problem }) => isDefaultFor(entrant, problem, map.type))),
    )
    .map(({ id }) => id);
  // No other default algorithm takes negative edges.
  const isNeeded = baseline === SLOW_ALGORITHM || suite.some(({ map }) => map.hasNegativeEdges);
  const isTooSlow = !isNeeded && suite.some(({ map }) => map.nodeCount > MAX_NODES_FOR_SLOW);
  const leftOut = defaults.filter((id) => isTooSlow && id === SLOW_ALGORITHM);
  return { algorithms: defaults.filter((id) => !leftOut.includes(id)), leftOut };
}

function defaultProtocol(
  given: GivenSettings,
  hasForeignCode: boolean,
  kindAsksOnce: boolean,
): 'paper' | 'once' {
  // `once` makes no warm-up calls.
  if (given.warmup) return 'paper';
  if (kindAsksOnce) return 'once';
  // `--warmup 0` and `--no-prime` are settings of the study's protocol.
  if (given.warmup === 0 || !given.prime) return 'paper';
  // Foreign code may remember its answers, so it is asked each route once in a process.
  return hasForeignCode ? 'once' : 'paper';
}

function withProtocol(
  given: GivenSettings,
  suite: readonly SuitePart[],
  entrants: readonly Entrant[],
): RunSettings {
  const hasForeignCode = entrants.some(({ foreign }) => foreign !== undefined);
  const kindAsksOnce = suite.some(({ routes }) =>
    routes.some(({ problem }) => kindOf(problem).protocol || problem.epoch),
  );
  const protocol = given.protocol ?? defaultProtocol(given, hasForeignCode, kindAsksOnce);
  // A kind that asks for `once` has slow calls, and a scenario has many, so neither needs extra passes for a verdict.
  const mayNeedMore = protocol === 'once' && hasForeignCode && !kindAsksOnce;
  return {
    ...given,
    protocol,
    warmup: given.warmup ?? Number(protocol !== 'once'),
    runs: given.runs ?? Math.max(DEFAULT_RUNS[protocol], mayNeedMore ? passesForVerdict(suite, entrants) : 0),
  };
}

function passesForVerdict(suite: readonly SuitePart[], entrants: readonly Entrant[]): number {
  const routeCount = suite.reduce((sum, { routes }) => sum + routes.length, 0);
  const startMs =
    START_MS.perProcess * entrantsByProcess(entrants, 'once').length + START_MS.perEntrant * entrants.length;
  return Math.min(
    Math.ceil(WANTED_CALLS / routeCount),
    Math.floor(PROCESSES_BUDGET_MS / (suite.length * startMs)),
  );
}

/** Hashes the maps, routes and code that a run has read. If a hash changes, new rows would not belong with the old. */
function hashInputs(suite: readonly SuitePart[], entrants: readonly Entrant[]): Input[] {
  const parts = suite.flatMap(({ map, routes, origin }) => {
    const hash = createHash('sha256');
    for (const { name, problem, publishedCost } of routes) {
      // Stored hashes have `changing` as the kind of every problem with changes.
      const kind = hasChanges(problem) ? 'changing' : problem.kind;
      hash.update(JSON.stringify({ name, problem: { ...problem, kind }, publishedCost }));
    }
    return [
      { name: `the map ${map.name}`, hash: hashOf('i', [map.name, map.hash]) },
      { name: `the routes of ${basename(origin)}`, hash: digest('i', hash) },
    ];
  });
  const code = entrants.flatMap((entrant) => {
    const hash = entrant.foreign?.codeHash ?? sourceCalled(entrant.source).codeHashOf?.(entrant);
    return hash === undefined ? [] : [{ name: CODE_INPUT + entrant.id, hash }];
  });
  return [...parts, ...code];
}
