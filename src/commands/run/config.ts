import { dirname } from 'node:path';
import { z } from 'zod';
import { catalogue, findByBase } from '../../measure/entrants/catalogue.js';
import { withParams } from '../../measure/entrants/parameters.js';
import { DataError, type DataPath, InputError, quote, suggest, type Warn } from '../../util/errors.js';
import { JsonDocument } from '../../util/json.js';
import { type OptionTable, schemaOf } from '../../util/options.js';
import { formatParams, splitId } from '../../util/parameters.js';
import { builtInFile, isFile, joinLabel, linkedFile, resolveFile, splitLabel } from '../../util/paths.js';
import { parse } from '../../util/schema.js';
import { inFile, Source } from '../../util/source.js';
import { asItems, isRecord } from '../../util/values.js';
import { MAP_SPEC_OPTIONS } from '../suite/generated-maps.js';
import { RANDOM_ONLY_KEYS } from '../suite/options.js';
import { expandSuites, sweepPoints } from '../suite/sweeps.js';
import { KEYED_OPTIONS, parseRunOptions } from './options.js';

type Options = Record<string, unknown>;

const { config: _, ...CONFIG_OPTIONS } = KEYED_OPTIONS;

/** Lists every key that a config may hold. `formats` are the values of `--format`. */
export function configKeys(formats?: readonly string[]): OptionTable {
  const note = (help: string): OptionTable[string] => ({ flag: '', help, schema: z.string().optional() });
  return {
    $schema: note('for editors'),
    description: note('for readers'),
    ...CONFIG_OPTIONS,
    format: formats ? { ...note('what is printed'), schema: z.enum(formats).optional() } : note(''),
  };
}

/** Adds the options of the file that `config` names, if it names one. An option that is given directly wins. */
export async function withConfig(
  options: unknown,
  warn: Warn,
  formats?: readonly string[],
): Promise<unknown> {
  if (!isRecord(options) || options.config === undefined) return options;
  const { config, ...others } = options;
  const flags = Object.fromEntries(Object.entries(others).filter(([, value]) => value !== undefined));
  const name = parseRunOptions({ config }).config as string;
  const source = await Source.open(resolveFile('studies', name), flags.lenient ? warn : undefined);
  const document = await inFile(source, JsonDocument.read(source));
  return document.interpret((value) => {
    const own = readConfig(value, flags, formats);
    const merged = withOverrides(withPathsFrom(dirname(source.file), own), flags);
    const settings = parseRunOptions(merged);
    if (settings.suites) expandSuites(settings.suites, settings);
    return merged;
  });
}

/** Checks the keys, and spells out each algorithm's sweep. */
function readConfig(value: unknown, flags: Options, formats: readonly string[] | undefined): Options {
  if (!isRecord(value))
    throw new DataError([], `a config is an object of run's flags; found ${quote(value)}`);
  if ('rows' in value || 'edges' in value)
    throw new DataError([], 'this looks like a map, which goes to --map, not a config');
  if (Array.isArray(value.routes) && value.routes.some(isRecord))
    throw new DataError(
      [],
      'this looks like a route file, which goes to --routes; a config names such files',
    );
  const { $schema: _schema, description: _description, algorithms, ...rest } = value;
  const hasOwnCode = ['plugin', 'program', 'gppc'].some((key) => (flags[key] ?? rest[key]) !== undefined);
  const ids = Array.isArray(algorithms)
    ? algorithms.flatMap((entry, index) => idsOf(entry, ['algorithms', index], hasOwnCode))
    : algorithms;
  if (Array.isArray(ids) && !hasOwnCode && rest.baseline !== undefined && !ids.includes(rest.baseline))
    throw new DataError(
      ['baseline'],
      `found ${quote(rest.baseline)}; ${suggest(String(rest.baseline), ids)}`,
    );
  const config = ids === undefined ? rest : { ...rest, algorithms: ids };
  parse(schemaOf(configKeys(formats)), { ...value, ...config });
  return config;
}

/** An entry is an id, or `{ id, ...parameters }`. The user's own code is checked later, once it has been loaded. */
function idsOf(entry: unknown, at: DataPath, hasOwnCode: boolean): string[] {
  const ids = typeof entry === 'string' ? (asItems(entry) as string[]) : sweptIds(entry, at);
  const offered = catalogue();
  for (const id of ids) {
    if (hasOwnCode && !offered.some((entrant) => entrant.id === splitId(id)[0])) continue;
    try {
      withParams(findByBase(id, offered), id);
    } catch (error) {
      throw error instanceof InputError ? new DataError(at, error.message) : error;
    }
  }
  return ids;
}

function sweptIds(entry: unknown, at: DataPath): string[] {
  if (!isRecord(entry) || typeof entry.id !== 'string')
    throw new DataError(
      at,
      `expected an id, or an object with an "id" and parameters; found ${quote(entry)}`,
    );
  const { id, ...given } = entry;
  const names = Object.keys(given);
  for (const name of names) {
    const isPlain = (value: unknown): boolean =>
      typeof value !== 'object' && /^[^\s,:]+$/.test(String(value));
    if (![given[name]].flat().every(isPlain))
      throw new DataError(
        [...at, name],
        `expected a number, a word, true or false, or a list of those; found ${quote(given[name])}`,
      );
  }
  return sweepPoints(given, names, at).map((point) =>
    names.length > 0 ? `${id}:${formatParams(point)}` : `${id}`,
  );
}

/** A config's paths start from its own folder. */
function withPathsFrom(folder: string, config: Options): Options {
  const path = (name: string): string => linkedFile(folder, name);
  const fileOrName = (kind: 'maps' | 'routes') => (name: string) =>
    builtInFile(kind, name) !== undefined && !isFile(path(name)) ? name : path(name);
  const labelled = (argument: string): string => {
    const { label, target } = isFile(path(argument))
      ? { label: undefined, target: argument }
      : splitLabel(argument, 'file');
    return joinLabel({ label, target: path(target) });
  };
  const resolvers: Record<string, (name: string) => string> = {
    map: fileOrName('maps'),
    routes: fileOrName('routes'),
    plugin: labelled,
    gppc: labelled,
    out: path,
    resume: path,
  };
  const resolvePaths = (options: Options): Options =>
    Object.fromEntries(
      Object.entries(options).map(([key, value]) => {
        const resolveItem = (item: unknown): unknown =>
          Object.hasOwn(resolvers, key) && typeof item === 'string' && item !== ''
            ? resolvers[key](item)
            : item;
        return [key, Array.isArray(value) ? value.map(resolveItem) : resolveItem(value)];
      }),
    );
  return {
    ...resolvePaths(config),
    ...(config.suites !== undefined && { suites: (config.suites as Options[]).map(resolvePaths) }),
    ...(config.program !== undefined && { programFolder: folder }),
  };
}

/** Each of these flags replaces the listed keys of a config, as well as its own key. */
const REPLACED_KEYS: Record<string, readonly string[]> = {
  map: ['generate', ...Object.keys(MAP_SPEC_OPTIONS)],
  routes: ['suites', 'randomRoutes', ...RANDOM_ONLY_KEYS],
  program: ['programFolder'],
  resume: ['out', 'force'],
};

/** A config's baseline is dropped if `--algorithms` replaces the config's algorithms and leaves the baseline out. */
function isAmong(baseline: unknown, algorithms: unknown): boolean {
  return algorithms === undefined || asItems(algorithms).includes(baseline);
}

/** A flag wins over the config's own key, and over every suite's. */
function withOverrides(config: Options, flags: Options): Options {
  const omit = (options: Options, keys: readonly string[]): Options =>
    Object.fromEntries(Object.entries(options).filter(([key]) => !keys.includes(key)));
  const replaced = Object.keys(flags).flatMap((key) => [key, ...(REPLACED_KEYS[key] ?? [])]);
  // Route files name their maps, so random routes can take their place only where the map is given too.
  const withoutReplaced = (options: Options): Options =>
    omit(
      options,
      'randomRoutes' in flags && (flags.map ?? options.map ?? config.map)
        ? [...replaced, 'routes']
        : replaced,
    );
  const { suites, ...common } = withoutReplaced(config);
  if ('randomRoutes' in flags && common.routes !== undefined)
    throw new DataError(['routes'], '--random-routes can take their place only on a given map; add --map');
  if (common.baseline !== undefined && !isAmong(common.baseline, flags.algorithms)) delete common.baseline;
  return {
    ...common,
    ...(suites !== undefined && { suites: (suites as Options[]).map(withoutReplaced) }),
    ...flags,
  };
}
