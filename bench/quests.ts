import { join } from 'node:path';
import { mean } from 'simple-statistics';
import { addClosures } from '../dist/algorithms/planners/closures.js';
import { PLANNERS } from '../dist/algorithms/planners/registry.js';
import { loadSuite } from '../dist/commands/suite/suite.js';
import { readMap } from '../dist/formats/registry.js';
import type { RunOptions } from '../dist/index.js';
import { roadGraph, roadNetwork } from '../dist/maps/generate/roads.js';
import type { Graph } from '../dist/maps/graph.js';
import type { AnyMap } from '../dist/maps/map.js';
import { discrete } from '../dist/maps/map.js';
import { isPlain } from '../dist/problems/kinds.js';
import { randomTours } from '../dist/problems/tour/generate.js';
import { duration, percent, whole } from '../dist/reports/units.js';
import { evenlySpaced } from '../dist/util/collections.js';
import { Random } from '../dist/util/random.js';
import { measure, movingAiMap, PUBLIC_DATA, printTable, times } from './harness.js';

const NODES = 1_300_000;
const PLANNER_IDS = PLANNERS.map(({ id }) => id);
/** A tour on these maps takes long enough for V8 to compile the planner meanwhile. */
const ONCE: RunOptions = { warmup: 0, runs: 1, prime: false, verify: 'legal' };

export const andorra = (): Promise<AnyMap> => readMap(join(PUBLIC_DATA, 'osm', 'andorra.osm.pbf'));

/**
 * Builds what `generate roads --nodes 1300000` writes, plus a node with no road. A search for that node visits every
 * other.
 */
export function largeNetwork(): Graph {
  const { coordinates, arcs } = roadNetwork(NODES, new Random(1));
  return roadGraph('roads', { coordinates: Int32Array.from([...coordinates, 0, 0]), arcs });
}

/** Times RDMO against a full Dijkstra search and against the other planners, before and after a road closes. */
export async function quests(): Promise<void> {
  const map = largeNetwork();
  const [tour] = randomTours(map, { count: 1, size: 20, seed: 1 });
  const { paths } = await measure({ ...ONCE, map, routes: [tour], algorithms: 'rdmo' });
  const path = paths[0].path as string[];
  const closure = { after: 50, block: [[path[53], path[54]] as const] };
  const { rowsOf } = await measure({
    ...ONCE,
    map,
    routes: [{ start: tour.start, goal: map.placeOf(NODES) }, tour, { ...tour, changes: [closure] }],
    algorithms: ['dijkstra', 'rdmo', 'genetic', 'annealing'],
    warmup: 1,
  });
  const sweepMs = rowsOf('dijkstra')[0].medianMs as number;
  const line = (title: string, route: number, field: 'medianMs' | 'slowestReplanMs'): string[] => {
    const [ownMs, ...opponents] = ['rdmo', 'genetic', 'annealing'].map(
      (id) => rowsOf(id)[route][field] as number,
    );
    return [
      title,
      duration(ownMs),
      (ownMs / sweepMs).toFixed(2),
      ...opponents.map((ms) => times(ms / ownMs)),
    ];
  };
  printTable(
    'rdmo, 20 quests',
    ['When', 'Time', 'In `dijkstra` sweeps', 'Faster than `genetic`', 'Than `annealing`'],
    [line('First plan', 1, 'medianMs'), line('After a road closes', 2, 'slowestReplanMs')],
  );
}

export async function preparedQuests(): Promise<void> {
  const map = largeNetwork();
  const routes = randomTours(map, { count: 200, size: 20, seed: 1 });
  const algorithms = ['rdmo', 'ch-tour'];
  const { meanOf, preparationOf } = await measure({
    map,
    routes,
    algorithms,
    protocol: 'once',
    runs: 1,
    verify: 'legal',
  });
  printTable(
    '200 routes of 20 quests',
    ['Planner', 'A plan', 'Faster by', 'Tour length in thousands', 'Prepares in'],
    algorithms.map((id) => [
      `\`${id}\``,
      duration(meanOf(id)),
      times(meanOf('rdmo') / meanOf(id)),
      whole(meanOf(id, ({ cost }) => cost) / 1000),
      duration(preparationOf(id).prepareMs),
    ]),
  );
}

export async function polishing(): Promise<void> {
  const map = await andorra();
  const { rowsOf } = await measure({
    ...ONCE,
    map,
    routes: randomTours(map, { count: 30, size: 8, seed: 1 }),
    algorithms: PLANNER_IDS,
  });
  const costsOf = (id: string): number[] => rowsOf(id).map(({ cost }) => cost as number);
  const rows = PLANNER_IDS.filter((id) => id !== 'exact').map((id) => {
    const excess = costsOf(id).map((cost, route) => cost / costsOf('exact')[route] - 1);
    const longer = costsOf(id).filter((cost, route) => cost > costsOf('rdmo')[route] * (1 + 1e-9));
    return [`\`${id}\``, percent(mean(excess)), percent(Math.max(...excess)), String(longer.length)];
  });
  printTable(
    '30 routes of 8 quests on Andorra, against exact',
    ['Planner', 'Mean', 'Worst', 'Tours longer than `rdmo`'],
    rows,
  );
}

/** Sets real-time search beside planning in full. A planner that is not real-time has only one step: its whole call. */
export async function realTime(): Promise<void> {
  const maps = {
    'Roads, 100,000 nodes': roadGraph('roads', roadNetwork(100_000, new Random(1))),
    Andorra: await andorra(),
    Berlin_0_256: await readMap(movingAiMap('Berlin_0_256')),
  };
  const races: [string, RunOptions, string[]][] = [
    [
      '20 routes of 10 quests',
      { randomRoutes: 20, quests: 10 },
      ['rdmo', 'rtaa-pareto:turn=0', 'rtaa-pareto', 'rtaa-pareto:lookahead=2048'],
    ],
    ['100 plain routes', { randomRoutes: 100 }, ['astar', 'rtaa', 'rtaa:lookahead=2048']],
  ];
  for (const [title, routes, algorithms] of races) {
    const rows: string[][] = [];
    for (const [name, map] of Object.entries(maps)) {
      const { meanOf } = await measure({ map, ...routes, algorithms, runs: 3, verify: 'legal' });
      const costOf = (id: string): number => meanOf(id, ({ cost }) => cost);
      for (const id of algorithms)
        rows.push([
          name,
          `\`${id}\``,
          duration(meanOf(id)),
          duration(meanOf(id, (row) => row.slowestStepMs ?? row.medianMs)),
          percent(costOf(id) / costOf(algorithms[0]) - 1),
          ...(routes.quests ? [whole(meanOf(id, (row) => row.turns ?? null))] : []),
        ]);
    }
    const head = ['Map', 'Algorithm', 'All planning', 'Slowest step', 'Longer'];
    printTable(title, routes.quests ? [...head, 'Turns'] : head, rows);
  }
}

export async function replanning(): Promise<void> {
  const [{ map: cachedMap, routes }] = await loadSuite(
    { routes: [`${movingAiMap('moonglade')}.scen`], seed: 1, diagonal: true, lenient: false, asMesh: false },
    () => {},
  );
  const map = discrete(await cachedMap.load());
  const trips = evenlySpaced(routes.map(({ problem }) => problem).filter(isPlain), 40).map(
    ({ start, goal }) => ({ start, goal }),
  );
  const algorithms = ['astar', 'dstar-lite'];
  const changing = addClosures(map, trips, 5);
  const { meanOf } = await measure({ map, routes: changing, algorithms, runs: 3, verify: 'legal' });
  printTable(
    `${changing.length} routes on moonglade`,
    ['Algorithm', 'Expanded by a replan', 'Slowest replan', 'All planning'],
    algorithms.map((id) => [
      `\`${id}\``,
      whole(meanOf(id, (row) => row.replanExpanded ?? 0) / meanOf(id, (row) => row.replans ?? 0)),
      duration(meanOf(id, (row) => row.slowestReplanMs ?? 0)),
      duration(meanOf(id)),
    ]),
  );
}

/** This search over parameters chose the defaults of `genetic` and `annealing`. */
export async function tuning(): Promise<void> {
  const map = await andorra();
  const algorithms = [
    ...[50, 200, 500].flatMap((population) =>
      [0.2, 0.5, 0.9].map((mutation) => `genetic:population=${population}:mutation=${mutation}`),
    ),
    ...[1, 0.3, 0.1].flatMap((hot) => [0.03, 0.01, 0.001].map((cold) => `annealing:hot=${hot}:cold=${cold}`)),
  ];
  const routes = randomTours(map, { count: 16, size: 15, seed: 1 });
  const { rowsOf } = await measure({ ...ONCE, map, routes, algorithms });
  const costOf = (id: string, route: number): number => rowsOf(id)[route].cost as number;
  const best = routes.map((_, route) => Math.min(...algorithms.map((id) => costOf(id, route))));
  printTable(
    '16 routes of 15 quests on Andorra',
    ['Settings', 'Over the best tour found'],
    algorithms.map((id) => [id, percent(mean(best.map((least, route) => costOf(id, route) / least - 1)))]),
  );
}
