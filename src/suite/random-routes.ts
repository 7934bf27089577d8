import { percentage } from '../formats/options.js';
import { randomRoutes } from '../generate/routes.js';
import { withUnreachableGoals } from '../generate/unreachable.js';
import { evenlySpaced } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { Regions } from '../model/regions.js';
import type { Named, Trip } from '../model/route.js';
import type { Route } from '../problems/kind.js';
import { readRoute } from '../problems/read-route.js';
import { tripProblem } from '../problems/trip/kind.js';
import type { LoadedMap } from './maps.js';
import type { MapSettings, RandomSettings, SuiteSettings } from './options.js';
import { nodeFromFlag } from './places.js';
import { ofEachSize, sizingOf } from './sizes.js';
import { paintedRegion } from './unpainted-space.js';

/** A suite's seeded routes, of whichever kind it asks for. */
export function drawnRoutes(level: LoadedMap, count: number, suite: SuiteSettings): Route[] {
  const { map } = level;
  const { seed, limit = Infinity } = suite;
  const sizing = sizingOf(suite);
  if (sizing === undefined)
    return evenlySpaced(drawRoutes(level, count, suite), limit).map((trip) => ({
      name: trip.name,
      problem: tripProblem(trip),
      publishedCost: undefined,
    }));
  const region = regionToDrawIn(level, suite);
  return ofEachSize(sizing, (size) =>
    evenlySpaced(sizing.drawing.draw(map, { count, size, seed }, region), limit).map((definition, index) =>
      readRoute(definition, index + 1, map),
    ),
  );
}

/** The seeded routes that the flags ask for. */
export function drawRoutes(
  level: LoadedMap,
  count: number,
  settings: RandomSettings & Pick<MapSettings, 'empty'>,
): Named<Trip>[] {
  const { map } = level;
  const { seed, within, unreachable } = settings;
  const reachable = randomRoutes(map, count, seed, regionToDrawIn(level, settings));
  if (unreachable === undefined) return reachable;
  const share = percentage.parse(unreachable);
  const wanted = Math.max(Math.round(count * share), share > 0 ? 1 : 0);
  return withUnreachableGoals(map, reachable, wanted, seed, within === undefined);
}

/** The nodes that seeded routes keep to, if not the whole map. `--empty` says itself what the bare cells are. */
export function regionToDrawIn(
  level: LoadedMap,
  { within, empty }: Pick<RandomSettings, 'within'> & Pick<MapSettings, 'empty'>,
): Int32Array | undefined {
  if (within === undefined) return empty === undefined ? paintedRegion(level) : undefined;
  const { map } = level;
  const node = nodeFromFlag(map, within, '--within');
  const regions = new Regions(map);
  const nodes = regions.nodesOf(regions.regionOf[node]);
  if (nodes.length < 2)
    throw new InputError(`--within: ${within} is alone in its region, so it has no routes`);
  return nodes;
}
