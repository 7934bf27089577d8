import { mean, median } from 'simple-statistics';
import type { Row, RunOptions } from '../dist/index.js';
import { randomRoutes } from '../dist/maps/generate/routes.js';
import type { Graph } from '../dist/maps/graph.js';
import type { AnyMap } from '../dist/maps/map.js';
import type { Place } from '../dist/maps/types.js';
import { randomTours } from '../dist/problems/tour/generate.js';
import { bytes, duration, percent, whole } from '../dist/reports/units.js';
import { Random } from '../dist/util/random.js';
import { type Measurement, measure, printTable, times } from './harness.js';
import { andorra, largeNetwork } from './quests.js';

const CLOSURES = 1000;
const PLANNERS = ['rdmo', 'rdmo-landmarks'];
const PATHFINDERS = ['astar', 'alt'];
const ONCE: RunOptions = { protocol: 'once', runs: 3, verify: 'legal' };

/** Closes two-way roads in both directions. A closure on a one-way road would trap any stop that lies before it. */
function randomClosures(map: Graph): [Place, Place][] {
  const random = new Random(1);
  const block: [Place, Place][] = [];
  while (block.length < 2 * CLOSURES) {
    const place = map.placeOf(random.below(map.nodeCount));
    const onward = map.neighbors(place).map(([next]) => next);
    const next = onward.find((other) => map.neighbors(other).some(([back]) => back === place));
    if (next !== undefined) block.push([place, next], [next, place]);
  }
  return block;
}

/** Compares the second algorithm with the first, by one of their rows' times. */
function line(
  title: string,
  { rowsOf }: Measurement,
  ids: readonly string[],
  field: 'medianMs' | 'slowestReplanMs' = 'medianMs',
): string[] {
  const [plain, guided] = ids.map(rowsOf);
  const failure = [...plain, ...guided].find(({ status }) => status !== 'ok');
  if (failure) throw new Error(`${title}: ${failure.algorithm} is ${failure.status}: ${failure.note}`);
  const timesOf = (rows: Row[]): number[] => rows.map((row) => row[field] as number);
  const [plainMs, guidedMs] = [plain, guided].map((rows) => mean(timesOf(rows)));
  const longer = guided.map(({ cost }, route) => (cost as number) / (plain[route].cost as number) - 1);
  return [
    title,
    duration(plainMs),
    ...[guidedMs, median(timesOf(guided)), Math.max(...timesOf(guided))].map((ms) => duration(ms)),
    times(plainMs / guidedMs),
    percent(Math.max(...longer)),
  ];
}

const headOf = ([plain, guided]: readonly string[]): string[] => [
  'Map',
  `\`${plain}\`, mean`,
  `\`${guided}\`, mean`,
  'Median',
  'Worst',
  'Faster by',
  'Longer, at worst',
];

/** Times `rdmo-landmarks` against `rdmo`, and `alt` against `astar`. */
export async function landmarks(): Promise<void> {
  const [large, small] = [largeNetwork(), await andorra()];
  const toursOn = (map: AnyMap, count: number): object[] => randomTours(map, { count, size: 20, seed: 1 });
  const race = (map: AnyMap, routes: object[], algorithms: string[]): Promise<Measurement> =>
    measure({ ...ONCE, map, routes: routes as RunOptions['routes'], algorithms });

  const tours = toursOn(large, 20);
  const first = await race(large, tours, PLANNERS);
  const changes = [{ after: 0, block: randomClosures(large) }];
  const closed = await race(
    large,
    tours.map((tour) => ({ ...tour, changes })),
    PLANNERS,
  );
  printTable('20 quests', headOf(PLANNERS), [
    line('1.3 million nodes', first, PLANNERS),
    line(`After ${whole(CLOSURES)} closures, with the update`, closed, PLANNERS, 'slowestReplanMs'),
    line('Andorra', await race(small, toursOn(small, 200), PLANNERS), PLANNERS),
  ]);

  const trips = await race(large, randomRoutes(large, 100, 1), PATHFINDERS);
  printTable('Random routes', headOf(PATHFINDERS), [
    line('1.3 million nodes', trips, PATHFINDERS),
    line('Andorra', await race(small, randomRoutes(small, 1000, 1), PATHFINDERS), PATHFINDERS),
  ]);

  const sweep = [{ start: large.placeOf(0), goal: large.placeOf(large.nodeCount - 1) }];
  const sweepMs = (
    await measure({ map: large, routes: sweep, algorithms: 'dijkstra', warmup: 1, runs: 3, verify: 'legal' })
  ).meanOf('dijkstra');
  printTable(
    'Preparing for 1.3 million nodes',
    ['Algorithm', 'Time', 'In `dijkstra` sweeps', 'Memory'],
    [first.preparationOf('rdmo-landmarks'), trips.preparationOf('alt')].map(
      ({ algorithm, prepareMs, memoryBytes }) => [
        `\`${algorithm}\``,
        duration(prepareMs),
        ((prepareMs as number) / sweepMs).toFixed(1),
        bytes(memoryBytes),
      ],
    ),
  );
}
