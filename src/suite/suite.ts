import { builtInFile, isFile } from '../formats/built-ins.js';
import { listedRoutes } from '../formats/json-routes.js';
import { flagOf } from '../formats/options.js';
import type { RouteEntry, RouteFile } from '../formats/reader.js';
import { readRoutes } from '../formats/registry.js';
import { pair } from '../formats/schema.js';
import { raiseDoubt } from '../formats/source.js';
import { isRecord } from '../formats/values.js';
import { evenlySpaced, groupBy, valueFor } from '../model/collections.js';
import { DataError, InputError, quote, type Warn } from '../model/errors.js';
import type { Grid } from '../model/grid.js';
import type { Route } from '../problems/kind.js';
import { readRoute } from '../problems/read-route.js';
import type { Reading } from '../results/stored-map.js';
import { conflictIn } from './conflicts.js';
import { gatheredRoutes } from './gathering.js';
import { MapShelf, type ShelvedMap } from './map-shelf.js';
import { assumeInto, DEFAULT_MAP, type LoadedMap, type MapReference } from './maps.js';
import { checkMapSize, findNamedMap } from './named-maps.js';
import type { MapSettings } from './options.js';
import { drawnRoutes, regionToDrawIn } from './random-routes.js';
import { groupsOf, routeFilesOf } from './route-files.js';
import { rulesIn, rulesOf } from './route-rules.js';
import { type Sizing, sizingOf } from './sizes.js';
import type { Suite } from './sweeps.js';

/** The routes that one file gives for one map. */
export interface SuitePart {
  readonly map: ShelvedMap;
  readonly routes: readonly Route[];
  /** The route file, for warnings about it. */
  readonly origin: string;
  /** The scenario lines of that file that were left out, since an end is blocked or off the map. Only its first part has them. */
  readonly skipped?: number;
  /** The part's random routes were kept out of the map's empty canvas. */
  readonly isInPaintedPart?: boolean;
  /** Under `--lenient`: what was assumed of its suite's files. */
  readonly assumed?: readonly string[];
  /** What was made of the map's file, if the user gave one. */
  readonly reading?: Reading;
}

/** As Moving AI names them. */
const MULTI_AGENT_SCENARIO = /-(random|even)-\d+\.scen(\.gz)?$/i;

const MOVEMENT_KEYS = ['corners', 'diagonal', 'unitSize'] as const;

/** Where a part's routes are to go. */
type Ground = Pick<SuitePart, 'map' | 'reading'>;

/** Loads and checks all the input, so that a fault in it is found before anything is timed. It keeps only the last map. */
export async function loadSuite(
  suite: Suite,
  warn: Warn,
  shelf = new MapShelf(warn),
  project = process.cwd(),
): Promise<SuitePart[]> {
  const loader = new Loader(suite, warn, shelf);
  const conflict = conflictIn(suite, flagOf);
  if (conflict) throw new InputError(conflict.message);
  const parts = await loader.parts(project);
  const assumed = [...loader.assumed];
  return parts.map((part) => ({ ...part, assumed }));
}

/** Puts one suite's routes on their maps. */
class Loader {
  readonly assumed = new Set<string>();
  /** It overrides the maps that route files name. */
  private readonly ownMap: MapReference | undefined;
  private hasWarnedOfCrowd = false;

  constructor(
    private readonly suite: Suite,
    private readonly warn: Warn,
    private readonly shelf: MapShelf,
  ) {
    this.ownMap = suite.recipe ?? suite.map;
  }

  async parts(project: string): Promise<SuitePart[]> {
    const { randomRoutes, routes } = this.suite;
    if (randomRoutes !== undefined) return [await this.drawn(randomRoutes)];
    if (routes === undefined) return this.partsOfFile(await this.builtInRoutes());
    if (!routes.every((item) => typeof item === 'string'))
      return this.partsOf(
        'routes',
        listedRoutes({ routes }, (error) => error),
      );
    const parts: SuitePart[] = [];
    const files = await routeFilesOf(routes, this.warn);
    const groups = groupsOf(files, project);
    for (const [index, file] of files.entries()) parts.push(...(await this.partsOfFile(file, groups[index])));
    return parts;
  }

  /** `undefined` without `--lenient`. */
  private get assume(): Warn | undefined {
    return assumeInto(this.assumed, this.suite.lenient, this.warn);
  }

  private async load(reference: MapReference, settings: MapSettings): Promise<LoadedMap> {
    const level = await this.shelf.load(reference, settings);
    for (const assumption of level.assumed ?? []) this.assumed.add(assumption);
    return level;
  }

  private async partsOfFile(file: string, group?: string): Promise<SuitePart[]> {
    return this.partsOf(file, await readRoutes(file, this.assume), group);
  }

  private async drawn(count: number): Promise<SuitePart> {
    const { suite, ownMap = DEFAULT_MAP } = this;
    const level = await this.load(ownMap, suite);
    const routes = drawnRoutes(level, count, suite);
    return {
      ...this.groundOf(level, ownMap, suite, false),
      routes: routes.map((route) => this.labelled(route)),
      origin: '--random-routes',
      isInPaintedPart: suite.within === undefined && regionToDrawIn(level, suite) !== undefined,
    };
  }

  private async builtInRoutes(): Promise<string> {
    const { ownMap: reference = DEFAULT_MAP } = this;
    const { map } = await this.shelf.load(reference, this.suite);
    const isBuiltIn = typeof reference === 'string' && !isFile(reference);
    const kind = sizingOf(this.suite)?.drawing.name;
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
    const sizing = sizingOf(this.suite);
    if (sizing) return [await this.gathered(origin, file, sizing, group)];
    if (MULTI_AGENT_SCENARIO.test(origin)) this.warnOfCrowd(origin);
    const routes = new Array<Route | undefined>(entries.length);
    const grounds = new Array<Ground>(entries.length);
    // A map at a time, however the file mixes them.
    for (const indexes of groupBy(entries.keys(), (index) => this.ownMap ?? entries[index].map).values())
      await this.place(file, indexes, routes, grounds);

    const usable = [...routes.keys()].filter((index) => routes[index] !== undefined);
    const skipped = entries.length - usable.length;
    if (usable.length === 0)
      throw new InputError(`${origin}: every route has a blocked or off-map start or goal`);
    const byMap = groupBy(evenlySpaced(usable, this.suite.limit ?? Infinity), (index) => grounds[index]);
    return [...byMap].map(([ground, indexes], part) => ({
      ...ground,
      routes: indexes.map((index) => this.labelled(routes[index] as Route, group, entries[index].bucket)),
      origin,
      skipped: part === 0 ? skipped : 0,
    }));
  }

  private async gathered(
    origin: string,
    file: RouteFile,
    sizing: Sizing,
    group?: string,
  ): Promise<SuitePart> {
    const reference = this.referenceOf(file, 0);
    const settings = this.settingsFor(file);
    const level = await this.load(reference, settings);
    const routes = gatheredRoutes(origin, file, level.map, sizing, this.suite);
    return {
      ...this.groundOf(level, reference, settings, false),
      routes: routes.map((route) => this.labelled(route, group)),
      origin,
    };
  }

  private warnOfCrowd(origin: string): void {
    if (!this.hasWarnedOfCrowd)
      this.warn(
        `${origin} is named like a multi-agent scenario, but its routes run one by one; --agents N moves N at once`,
      );
    this.hasWarnedOfCrowd = true;
  }

  /** A flag wins over the file's rule of that name. */
  private settingsFor(file: RouteFile): MapSettings {
    return { ...this.suite, ...rulesOf(file), ...rulesIn(this.suite) };
  }

  private referenceOf(file: RouteFile, index: number): MapReference {
    return this.ownMap ?? findNamedMap(file, index);
  }

  /** Checks the entries at these indexes, which name one map, and fills in their routes and grounds. */
  private async place(
    file: RouteFile,
    indexes: readonly number[],
    routes: (Route | undefined)[],
    grounds: Ground[],
  ): Promise<void> {
    const reference = this.referenceOf(file, indexes[0]);
    const settings = this.settingsFor(file);
    const land = await this.load(reference, settings);
    const rules = rulesOf(file);
    const keepsFileRules = MOVEMENT_KEYS.every((key) => rulesIn(settings)?.[key] === rules[key]);
    const known = new Map<LoadedMap, Ground>();
    for (const index of indexes) {
      const entry = file.entries[index];
      const level = terrainOf(entry, land);
      checkMapSize(file, index, level.map);
      try {
        const route = readRoute(entry.definition, index + 1, level.map);
        // A published cost holds only under the file's rules, or else the map's own.
        const holds = file.rules === undefined ? !level.rulesChanged : keepsFileRules;
        routes[index] = holds ? route : { ...route, publishedCost: undefined };
        grounds[index] = valueFor(known, level, () =>
          this.groundOf(level, reference, settings, level !== land),
        );
      } catch (error) {
        if (!(error instanceof DataError)) throw error;
        if (!file.skipsBadEnds) throw file.locate(index, error);
      }
    }
  }

  private groundOf(
    level: LoadedMap,
    reference: MapReference,
    settings: MapSettings,
    isWater: boolean,
  ): Ground {
    const { map, file, rules, ignored = [] } = level;
    const reading =
      file === undefined ? undefined : { rules: [...rules], ignored: ignored.map(({ what }) => what) };
    return { map: this.shelf.shelve(map, reference, settings, isWater), reading };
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

/** A route that begins in the water runs on the water's own map. */
function terrainOf({ definition }: RouteEntry, level: LoadedMap): LoadedMap {
  const { water } = level;
  if (water === undefined || !isRecord(definition)) return level;
  const start = pair.safeParse(definition.start).data;
  return start && (water.map as Grid).cost(...start) < Infinity ? water : level;
}
