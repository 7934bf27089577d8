import { DataError } from '../../util/errors.js';
import { asItems } from '../../util/values.js';
import { MAP_SPEC_OPTIONS } from '../suite/generated-maps.js';

type Options = Record<string, unknown>;

/** What each flag takes the place of, besides its own key. */
const DISPLACED: Record<string, readonly string[]> = {
  map: ['generate', ...Object.keys(MAP_SPEC_OPTIONS)],
  routes: ['suites', 'randomRoutes', 'within', 'unreachable'],
  program: ['programFolder'],
  resume: ['out', 'force'],
};

/** A baseline that the given algorithms lack goes with the config's own. */
function isAmong(baseline: unknown, algorithms: unknown): boolean {
  return algorithms === undefined || asItems(algorithms).includes(baseline);
}

/** A flag wins over the config's own key, and over every suite's. */
export function overridden(config: Options, flags: Options): Options {
  const less = (options: Options, keys: readonly string[]): Options =>
    Object.fromEntries(Object.entries(options).filter(([key]) => !keys.includes(key)));
  const lost = Object.keys(flags).flatMap((key) => [key, ...(DISPLACED[key] ?? [])]);
  // Route files name their maps, so random routes can take their place only where the map is given too.
  const lessLost = (options: Options): Options =>
    less(
      options,
      'randomRoutes' in flags && (flags.map ?? options.map ?? config.map) ? [...lost, 'routes'] : lost,
    );
  const { suites, ...common } = lessLost(config);
  if ('randomRoutes' in flags && common.routes !== undefined)
    throw new DataError(['routes'], '--random-routes can take their place only on a given map; add --map');
  if (common.baseline !== undefined && !isAmong(common.baseline, flags.algorithms)) delete common.baseline;
  return {
    ...common,
    ...(suites !== undefined && { suites: (suites as Options[]).map(lessLost) }),
    ...flags,
  };
}
