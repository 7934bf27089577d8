// This file loads a suite: its maps, and the routes on each map.

import { resolve } from 'node:path';
import { routesFromJson } from '../../formats/json-routes.js';
import type { RouteEntry, RouteFile } from '../../formats/reader.js';
import { readRoutes } from '../../formats/registry.js';
import { discrete, isOpenPlace } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import type { Update } from '../../maps/types.js';
import { hasUpdate, ScenarioReader, withUpdatesTimed } from '../../problems/changes/scenario.js';
import type { Route } from '../../problems/kind.js';
import { readRoute } from '../../problems/read-route.js';
import type { LoadNotes } from '../../results/stored-map.js';
import { evenlySpaced, getOrCreate, groupBy } from '../../util/collections.js';
import { DataError, InputError, quote, type Warn } from '../../util/errors.js';
import { flagOf } from '../../util/options.js';
import { builtInFile, isFile } from '../../util/paths.js';
import { pair } from '../../util/schema.js';
import { raiseDoubt } from '../../util/source.js';
import { isRecord } from '../../util/values.js';
import { MapCache, type MapHandle } from './map-cache.js';
import { assumptionRecorder, DEFAULT_MAP, type LoadedMap, type MapReference } from './maps.js';
import { findConflict, type MapSettings, type ProblemSizes, problemSizesOf } from './options.js';
import { generateRoutes, randomRouteRegion, refuseMesh } from './random-routes.js';
import {
  checkScenarioFits,
  combineRoutes,
  findNamedMap,
  groupsOf,
  routeFilesOf,
  rulesFromFile,
  rulesFromSettings,
  skipsBadEnd,
  withScenarioCost,
} from './route-files.js';
import type { Suite } from './sweeps.js';

/** A part has the routes that one file gives for one map. */
export interface SuitePart {
  readonly map: MapHandle;
  readonly routes: readonly Route[];
  /** If the routes are of a scenario, these are its updates. */
  readonly updates?: readonly Update[];
  /** The origin names the route file, for warnings about that file. */
  readonly origin: string;
  /**
   * This many scenario lines were left out, because an end is blocked or off the map. Only a file's first
   * part has the count.
   */
  readonly skipped?: number;
  /** The part's random routes were kept to the painted area of the map. */
  readonly isInPaintedArea?: boolean;
  /** `--lenient` made these assumptions about the suite's files. */
  readonly assumed?: readonly string[];
  /** The reading says what the reader made of the map's file, if the user gave a file. */
  readonly reading?: LoadNotes;
}

/** Moving AI names its multi-agent scenarios in this way. */
const MULTI_AGENT_SCENARIO = /-(random|even)-\d+\.scen(\.gz)?$/i;

const MOVEMENT_KEYS = ['corners', 'diagonal', 'unitSize', 'asMesh'] as const;

type PartMap = Pick<SuitePart, 'map' | 'reading' | 'updates'>;

/**
 * Loads and checks all the input, so that a fault is found before anything is timed. Only the last map stays
 * in memory.
 */
export async function loadSuite(
  suite: Suite,
  warn: Warn,
  cache = new MapCache(warn),
  project = process.cwd(),
): Promise<SuitePart[]> {
  const loader = new SuiteLoader(suite, warn, cache);
  const conflict = findConflict(suite, flagOf);
  if (conflict) throw new InputError(conflict.message);
  const parts = await loader.parts(project);
  const assumed = [...loader.assumed];
  return parts.map((part) => ({ ...part, assumed }));
}

/** Puts one suite's routes on their maps. */
class SuiteLoader {
  readonly assumed = new Set<string>();
  /** The suite's own map overrides the maps that route files name. */
  private readonly ownMap: MapReference | undefined;
  private hasWarnedOfMultiAgentFile = false;

  constructor(
    private readonly suite: Suite,
    private readonly warn: Warn,
    private readonly cache: MapCache,
  ) {
    this.ownMap = suite.mapSpec ?? suite.map;
  }

  async parts(project: string): Promise<SuitePart[]> {
    const { randomRoutes, routes } = this.suite;
    if (randomRoutes !== undefined) return [await this.randomPart(randomRoutes)];
    if (routes === undefined) return this.partsOfFile(await this.builtInRoutes());
    if (!routes.every((item) => typeof item === 'string'))
      return this.partsOf(
        'routes',
        routesFromJson({ routes }, (error) => error),
      );
    const parts: SuitePart[] = [];
    const files = await routeFilesOf(routes, this.warn);
    const groups = groupsOf(files, project);
    for (const [index, file] of files.entries()) parts.push(...(await this.partsOfFile(file, groups[index])));
    return parts;
  }

  private get assume(): Warn | undefined {
    return assumptionRecorder(this.assumed, this.suite.lenient, this.warn);
  }

  private async load(reference: MapReference, settings: MapSettings): Promise<LoadedMap> {
    const level = await this.cache.load(reference, settings);
    for (const assumption of level.assumed ?? []) this.assumed.add(assumption);
    return level;
  }

  private async partsOfFile(file: string, group?: string): Promise<SuitePart[]> {
    return this.partsOf(file, await readRoutes(file, this.assume), group);
  }

  private async randomPart(count: number): Promise<SuitePart> {
    const { suite, ownMap = DEFAULT_MAP } = this;
    const level = await this.load(ownMap, suite);
    const routes = generateRoutes(level, count, suite);
    return {
      ...this.partMapOf(level, ownMap, suite, false),
      routes: routes.map((route) => this.labelled(route)),
      origin: '--random-routes',
      isInPaintedArea: suite.within === undefined && randomRouteRegion(level, suite) !== undefined,
    };
  }

  /** A built-in map, from the package's `maps` folder, has routes of the same name in its `routes` folder. */
  private async builtInRoutes(): Promise<string> {
    const { ownMap: reference = DEFAULT_MAP } = this;
    const { map } = await this.cache.load(reference, this.suite);
    const isBuiltIn = typeof reference === 'string' && !isFile(reference);
    const kind = problemSizesOf(this.suite)?.generator.name;
    if (kind) refuseMesh(map, kind);
    const file = isBuiltIn ? builtInFile('routes', kind ? `${reference}-${kind}` : reference) : undefined;
    if (file !== undefined) return file;
    const scenario =
      typeof reference === 'string' && isFile(`${reference}.scen`) ? `${reference}.scen` : 'FILE';
    throw new InputError(
      `map ${quote(map.name)} needs routes: add --routes ${scenario} or --random-routes N`,
    );
  }

  private async partsOf(origin: string, file: RouteFile, group?: string): Promise<SuitePart[]> {
    const { entries } = file;
    if (this.ownMap === undefined && entries[0].map === undefined)
      raiseDoubt(
        {
          cause: `${origin}: these routes name no map`,
          remedy: 'give it with --map',
          assumed: `they are run on the built-in ${DEFAULT_MAP}`,
        },
        this.assume,
      );
    const isOwnFile = typeof this.ownMap === 'string' && resolve(this.ownMap) === resolve(origin);
    if (file.holdsMap && this.ownMap !== undefined && !isOwnFile)
      throw new InputError(`${origin}: this scenario holds its own map, so --map does not go with it`);
    const problemSizes = problemSizesOf(this.suite);
    if (problemSizes && isScenario(file))
      throw new InputError(
        `${origin}: this map changes between routes, so --${problemSizes.generator.name} cannot combine them`,
      );
    if (problemSizes) return [await this.combinedPart(origin, file, problemSizes, group)];
    if (MULTI_AGENT_SCENARIO.test(origin)) this.warnOfMultiAgentFile(origin);
    const routes = new Array<Route | undefined>(entries.length);
    const partMaps = new Array<PartMap>(entries.length);
    // The entries are read one map at a time, however the file mixes its maps.
    for (const indexes of groupBy(entries.keys(), (index) => this.ownMap ?? entries[index].map).values())
      await this.readEntries(file, indexes, routes, partMaps);

    const usable = [...routes.keys()].filter((index) => routes[index] !== undefined);
    const skipped = entries.length - usable.length;
    if (usable.length === 0)
      throw new InputError(`${origin}: every route has a blocked or off-map start or goal`);
    const byMap = groupBy(evenlySpaced(usable, this.suite.limit ?? Infinity), (index) => partMaps[index]);
    return [...byMap].map(([partMap, indexes], part) => {
      const own = indexes.map((index) => this.labelled(routes[index] as Route, group, entries[index].bucket));
      return {
        ...partMap,
        routes: partMap.updates ? withUpdatesTimed(own) : own,
        origin,
        skipped: part === 0 ? skipped : 0,
      };
    });
  }

  private async combinedPart(
    origin: string,
    file: RouteFile,
    problemSizes: ProblemSizes,
    group?: string,
  ): Promise<SuitePart> {
    const reference = this.referenceOf(file, 0);
    const settings = this.settingsFor(file);
    const level = await this.load(reference, settings);
    refuseMesh(level.map, problemSizes.generator.name);
    const routes = combineRoutes(origin, file, level.map, problemSizes, this.suite);
    return {
      ...this.partMapOf(level, reference, settings, false),
      routes: routes.map((route) => this.labelled(route, group)),
      origin,
    };
  }

  private warnOfMultiAgentFile(origin: string): void {
    if (!this.hasWarnedOfMultiAgentFile)
      this.warn(
        `${origin} is named like a multi-agent scenario, but its routes run one by one; --agents N moves N at once`,
      );
    this.hasWarnedOfMultiAgentFile = true;
  }

  /** A flag wins over the file's rule of that name. */
  private settingsFor(file: RouteFile): MapSettings {
    return { ...this.suite, ...rulesFromFile(file), ...rulesFromSettings(this.suite) };
  }

  private referenceOf(file: RouteFile, index: number): MapReference {
    return this.ownMap ?? findNamedMap(file, index);
  }

  /**
   * Checks the entries at these indexes, which all name one map, and fills in `routes` and `partMaps` for
   * them.
   */
  private async readEntries(
    file: RouteFile,
    indexes: readonly number[],
    routes: (Route | undefined)[],
    partMaps: PartMap[],
  ): Promise<void> {
    const reference = this.referenceOf(file, indexes[0]);
    const settings = this.settingsFor(file);
    // A Moving AI map has land and water, and a scenario's route may lie on either.
    const land = await this.load(reference, settings);
    const rules = rulesFromFile(file);
    const keepsFileRules = MOVEMENT_KEYS.every((key) => rulesFromSettings(settings)?.[key] === rules[key]);
    const known = new Map<LoadedMap, PartMap>();
    const scenario = isScenario(file) ? new ScenarioReader(discrete(land.map)) : undefined;
    for (const index of indexes) {
      const entry = file.entries[index];
      const level = scenario ? land : landOrWaterFor(entry, land);
      checkScenarioFits(file, index, level.map);
      try {
        const route = scenario
          ? readInScenario(scenario, entry, index + 1)
          : readRoute(entry.definition, index + 1, level.map);
        // A published cost holds only under the file's rules, or else the map's own.
        const isCostValid = file.rules === undefined ? !level.rulesChanged : keepsFileRules;
        routes[index] = isCostValid
          ? withScenarioCost(route, entry, level.map)
          : { ...route, publishedCost: undefined };
        partMaps[index] = getOrCreate(known, level, () => ({
          ...this.partMapOf(level, reference, settings, level !== land),
          updates: scenario?.updates,
        }));
      } catch (error) {
        if (!(error instanceof DataError)) throw error;
        if (!skipsBadEnd(file, entry, level.map)) throw file.locate(index, error);
      }
    }
  }

  private partMapOf(
    level: LoadedMap,
    reference: MapReference,
    settings: MapSettings,
    isWater: boolean,
  ): PartMap {
    const { map, file, rules, ignored = [] } = level;
    const reading =
      file === undefined ? undefined : { rules: [...rules], ignored: ignored.map(({ what }) => what) };
    return { map: this.cache.handleFor(map, reference, settings, isWater), reading };
  }

  private labelled(route: Route, folder?: string, bucket?: number): Route {
    const { group = folder } = this.suite;
    const sweep =
      this.suite.sweep && route.sweep
        ? `${this.suite.sweep}:${route.sweep}`
        : (this.suite.sweep ?? route.sweep);
    return (group ?? sweep ?? bucket) === undefined ? route : { ...route, group, sweep, bucket };
  }
}

function isScenario({ holdsMap, entries }: RouteFile): boolean {
  return holdsMap || entries.some(({ definition }) => hasUpdate(definition));
}

function readInScenario(scenario: ScenarioReader, entry: RouteEntry, number: number): Route {
  if (entry.update) scenario.apply(entry.update);
  return entry.hasNoPath
    ? scenario.readWithoutPath(entry.definition as Trip, number)
    : scenario.read(entry.definition, number);
}

/** A route that begins in the water runs on the water's own map. */
function landOrWaterFor({ definition }: RouteEntry, level: LoadedMap): LoadedMap {
  const { water } = level;
  if (water === undefined || !isRecord(definition)) return level;
  const start = pair.safeParse(definition.start).data;
  if (start === undefined) return level;
  // On a mesh, the shore is in both maps, and a point on it belongs to its own cell.
  const [x, y] = water.map.type === 'mesh' ? start.map((value) => Math.floor(value) + 0.5) : start;
  return isOpenPlace(water.map, [x, y]) ? water : level;
}
