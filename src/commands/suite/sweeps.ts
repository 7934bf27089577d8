// This file reads a config's `suites`, and expands their sweeps.
import { z } from 'zod';
import { cartesianProduct } from '../../util/collections.js';
import { DataError, type DataPath, InputError } from '../../util/errors.js';
import { type OptionTable, type SettingsOf, schemaOf } from '../../util/options.js';
import { formatParams } from '../../util/parameters.js';
import { name, parse } from '../../util/schema.js';
import { checkMapSpec, MAP_KINDS, MAP_SPEC_OPTIONS, type MapSpec, optionsOfKind } from './generated-maps.js';
import { findConflict, RANDOM_ONLY_KEYS, SUITE_OPTIONS, type SuiteSettings } from './options.js';

/** Each of a config's `suites` may hold these keys. A key with no flag is for suites alone. */
export const SUITE_KEYS = {
  group: {
    flag: '',
    help: "names its lines in the summary (default: each route file's folder)",
    schema: name.pipe(z.string().min(1)).optional(),
  },
  ...SUITE_OPTIONS,
  generate: { flag: '', help: 'a seeded map, in place of map', schema: z.enum(MAP_KINDS).optional() },
  ...MAP_SPEC_OPTIONS,
} satisfies OptionTable;

/**
 * Under these keys, a list is a sweep. A problem's size takes a list anyway, and is swept within one part.
 */
export const SWEPT_KEYS: readonly string[] = [
  ...Object.keys(MAP_SPEC_OPTIONS),
  'seed',
  'unitSize',
  'randomRoutes',
  'limit',
];

const MAX_SWEEP_POINTS = 10_000;

/** A `Suite` is one of a config's suites at one point of its sweep. */
export interface Suite extends SuiteSettings {
  readonly mapSpec?: MapSpec;
  readonly group?: string;
  /** The label names the point of the sweep, as in `size=64:density=0.1`. */
  readonly sweep?: string;
}

type RawSettings = Readonly<Record<string, unknown>>;

/**
 * Expands each of a config's suites to every point of its sweep. `common` gives what a suite leaves unsaid.
 * Bad input throws a `DataError`.
 */
export function expandSuites(suites: readonly RawSettings[], common: SuiteSettings): Suite[] {
  return suites.flatMap((given, index) => {
    const at = ['suites', index];
    const swept = Object.keys(given).filter((key) => SWEPT_KEYS.includes(key) && Array.isArray(given[key]));
    const own = { ...inheritedSettings(common, given), ...given };
    if (swept.includes('seed') && (own.randomRoutes ?? own.generate) === undefined)
      throw new DataError([...at, 'seed'], 'is for randomRoutes or generate, and neither is given');
    return sweepPoints(given, swept, at).map((point) => ({
      ...readSuite({ ...own, ...point }, at),
      sweep: swept.length > 0 ? formatParams(point) : undefined,
    }));
  });
}

/** Returns every combination of the values under these keys. The last key's value changes fastest. */
export function sweepPoints(given: RawSettings, keys: readonly string[], at: DataPath): RawSettings[] {
  const lists = keys.map((key) => {
    const values = [given[key]].flat();
    if (values.length === 0) throw new DataError([...at, key], 'must not be empty');
    const repeat = values.findIndex((value, index) => values.indexOf(value) < index);
    if (repeat >= 0) throw new DataError([...at, key, repeat], 'this value is repeated');
    return values;
  });
  const count = lists.reduce((points, { length }) => points * length, 1);
  if (count > MAX_SWEEP_POINTS)
    throw new DataError(at, `its sweep has ${count} points, over the limit of ${MAX_SWEEP_POINTS}`);
  return cartesianProduct(lists).map((values) =>
    Object.fromEntries(keys.map((key, index) => [key, values[index]])),
  );
}

/** A suite that has its own source of maps, or of routes, inherits no other source. */
function inheritedSettings(common: SuiteSettings, given: RawSettings): RawSettings {
  const ruledOut = [
    ...(given.generate === undefined ? [] : ['map']),
    ...(given.routes === undefined ? [] : ['randomRoutes', ...RANDOM_ONLY_KEYS]),
    ...(given.randomRoutes === undefined ? [] : ['routes']),
  ];
  const keys = Object.keys(SUITE_OPTIONS).filter((key) => !ruledOut.includes(key));
  return Object.fromEntries(keys.map((key) => [key, common[key as keyof SuiteSettings]]));
}

function readSuite(given: RawSettings, at: DataPath): Suite {
  const parsed = parse(schemaOf(SUITE_KEYS), given, at) as SettingsOf<typeof SUITE_KEYS>;
  const { generate: kind, size, density, nodes, ...suite } = parsed;
  const has = (key: string): boolean => given[key] !== undefined;
  const refuse = (key: string, cause: string): Error => new DataError([...at, key], cause);

  if (has('generate') && has('map'))
    throw new DataError(at, 'generate and map exclude each other; give one', ['map']);
  const conflict = findConflict(suite, String);
  if (conflict) throw new DataError(at, conflict.message, [conflict.key]);
  for (const key of Object.keys(MAP_SPEC_OPTIONS))
    if (has(key) && !(kind && optionsOfKind(kind).includes(key)))
      throw refuse(key, kind ? `does not apply to ${kind}` : 'is for generate, which is not given');
  if (kind === undefined) {
    if (['map', 'routes', 'randomRoutes'].some(has)) return suite;
    throw new DataError(at, 'a suite needs routes, map or generate');
  }

  if (!has('routes') && !has('randomRoutes')) throw refuse('generate', 'its maps need randomRoutes');
  const { seed, corners, diagonal } = suite;
  const mapSpec = { kind, size, density, nodes, seed, corners, diagonal };
  try {
    checkMapSpec(mapSpec);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw refuse('size', error instanceof DataError ? error.reason : error.message);
  }
  return { ...suite, mapSpec };
}
