import { basename } from 'node:path';
import { withSingleFiles } from '../../measure/entrants/arguments.js';
import { chooseEntrants } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { inspector } from '../../measure/runner.js';
import { slug } from '../../results/folder.js';
import type { Input, Shard } from '../../results/schema.js';
import { mapsToStoreWhole } from '../../results/stored-map.js';
import { InputError, quote, type Warn } from '../../util/errors.js';
import { withPublicPaths } from '../../util/paths.js';
import { MapCache } from '../suite/map-cache.js';
import { routeFilesOf } from '../suite/route-files.js';
import { takeShard } from '../suite/shards.js';
import { loadSuite, type SuitePart } from '../suite/suite.js';
import { expandSuites } from '../suite/sweeps.js';
import { cpuModel } from './cpu.js';
import { algorithmsFor, withProtocol } from './defaults.js';
import { fingerprint } from './inputs.js';
import type { GivenSettings, Settings } from './options.js';

/** A run whose input has been loaded and checked. Its jobs are the routes of its parts, numbered in that order. */
export interface Plan {
  readonly settings: Settings;
  readonly label: string;
  readonly parts: readonly SuitePart[];
  /** The hashes of the maps whose definitions are stored. */
  readonly storedWhole: ReadonlySet<string>;
  readonly routeCount: number;
  readonly entrants: readonly Entrant[];
  /** The default algorithms that a map is too large for. */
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

/** `project` is the folder whose packages are the user's. `entered` takes the place of the entrants that the settings name. */
export async function makePlan(
  given: GivenSettings,
  warn: Warn,
  project = process.cwd(),
  entered?: readonly Entrant[],
): Promise<Plan> {
  const withFiles = await withoutGlobs(given, warn);
  const whole = await loadSuites(withFiles, warn, project);
  const { algorithms, leftOut } = algorithmsFor(withFiles, whole);
  const entrants =
    entered ??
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
    paintedOnly: [
      ...new Set(
        whole.flatMap(({ map, isInPaintedArea: isInPaintedPart }) => (isInPaintedPart ? map.name : [])),
      ),
    ],
    baseline: chooseBaseline(ids, settings.baseline),
    inTurns: settings.prime || settings.protocol !== 'paper',
    shard,
    project,
    inputs: fingerprint(whole, entrants),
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
  const suites: NonNullable<Settings['suites']> = [];
  for (const suite of settings.suites ?? []) suites.push(await withFiles(suite));
  return withSingleFiles({ ...(await withFiles(settings)), suites: settings.suites && suites });
}

async function loadSuites(settings: GivenSettings, warn: Warn, project: string): Promise<SuitePart[]> {
  const shelf = new MapCache(warn);
  const parts: SuitePart[] = [];
  for (const suite of settings.suites ? expandSuites(settings.suites, settings) : [settings])
    parts.push(...(await loadSuite(suite, warn, shelf, project)));
  return parts;
}

function chooseBaseline(ids: readonly string[], wanted: string | undefined): string {
  if (wanted === undefined) return ids.includes('dijkstra') ? 'dijkstra' : ids[0];
  if (ids.includes(wanted)) return wanted;
  throw new InputError(`--baseline: ${quote(wanted)} is not among this run's algorithms (${ids.join(', ')})`);
}
