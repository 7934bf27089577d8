// This file generates seeded random routes, and chooses the region in which they lie.

import { paintedRegion } from '../../formats/painted-region.js';
import { randomRoutes, withUnreachableGoals } from '../../maps/generate/routes.js';
import { type AnyMap, discrete, needsDiscreteMap } from '../../maps/map.js';
import { Regions } from '../../maps/regions.js';
import type { Named, Trip } from '../../maps/route.js';
import type { Route } from '../../problems/kind.js';
import { plainProblem } from '../../problems/kinds.js';
import { readRoute } from '../../problems/read-route.js';
import { evenlySpaced } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { flagOf, percentage } from '../../util/options.js';
import type { LoadedMap } from './maps.js';
import { nodeFromFlag } from './maps.js';
import {
  type MapSettings,
  problemSizesOf,
  type RandomSettings,
  routesOfEachSize,
  type SuiteSettings,
} from './options.js';
import { CHANGES, randomChangingTours } from './problem-generators.js';
import { parseQuerySpec } from './query-option.js';
import { withQueries } from './random-queries.js';

/** `option` asks for routes that are not plain. */
export function refuseMesh(map: AnyMap, option: string): void {
  if (map.type === 'mesh') throw new InputError(`${flagOf(option)} ${needsDiscreteMap(map)}`);
}

/** Generates a suite's random routes, of whichever kind the suite asks for. */
export function generateRoutes(level: LoadedMap, count: number, suite: SuiteSettings): Route[] {
  const { map } = level;
  const { seed, limit = Infinity } = suite;
  const problemSizes = problemSizesOf(suite);
  const read = (definitions: readonly object[]): Route[] =>
    evenlySpaced(definitions, limit).map((definition, index) => readRoute(definition, index + 1, map));
  if (suite.query !== undefined) return read(generateDefinitions(level, count, suite));
  if (problemSizes === undefined)
    return evenlySpaced(generateTrips(level, count, suite), limit).map((trip) => ({
      name: trip.name,
      problem: plainProblem(trip),
      publishedCost: undefined,
    }));
  refuseMesh(map, problemSizes.generator.name);
  const region = randomRouteRegion(level, suite);
  if (suite.quests !== undefined && suite.changes !== undefined)
    return routesOfEachSize({ generator: CHANGES, sizes: suite.changes }, (changes) =>
      routesOfEachSize(problemSizes, (size) =>
        read(randomChangingTours(map, { count, size, seed }, changes, region)),
      ),
    );
  return routesOfEachSize(problemSizes, (size) =>
    read(problemSizes.generator.generate(map, { count, size, seed }, region)),
  );
}

type TripSettings = RandomSettings & Pick<MapSettings, 'empty'>;

/** Generates random routes as a file holds them, with the query that `--query` asks for. */
export function generateDefinitions(level: LoadedMap, count: number, settings: TripSettings): object[] {
  const { query, seed, unreachable } = settings;
  if (query === undefined) return generateTrips(level, count, settings);
  refuseMesh(level.map, 'query');
  return withQueries(discrete(level.map), generateTrips(level, count, settings), {
    spec: parseQuerySpec(query),
    seed,
    region: randomRouteRegion(level, settings),
    hasUnreachableShare: unreachable !== undefined,
  });
}

/** Generates random trips under `--seed`, `--within` and `--unreachable`. */
function generateTrips(level: LoadedMap, count: number, settings: TripSettings): Named<Trip>[] {
  const { map } = level;
  const { seed, within, unreachable } = settings;
  const reachable = randomRoutes(map, count, seed, randomRouteRegion(level, settings));
  if (unreachable === undefined) return reachable;
  const share = percentage.parse(unreachable);
  const wanted = Math.max(Math.round(count * share), share > 0 ? 1 : 0);
  return withUnreachableGoals(map, reachable, wanted, seed, within === undefined);
}

/**
 * Returns the nodes that random routes keep to, or `undefined` for the whole map. With `--empty`, the user
 * has said what the unpainted cells are, so nothing is guessed.
 */
export function randomRouteRegion(
  level: LoadedMap,
  { within, empty }: Pick<RandomSettings, 'within'> & Pick<MapSettings, 'empty'>,
): Int32Array | undefined {
  if (within === undefined) return empty === undefined ? paintedRegion(level) : undefined;
  const { map } = level;
  const node = nodeFromFlag(map, within, '--within');
  const regions = new Regions(map);
  const nodes = regions.nodesOf(regions.regionOf[node]);
  // One polygon has room for both ends of a route.
  if (nodes.length < 2 && map.type !== 'mesh')
    throw new InputError(`--within: ${within} is alone in its region, so it has no routes`);
  return nodes;
}
