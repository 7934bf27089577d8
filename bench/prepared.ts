// Each algorithm that prepares is timed against the one that it must beat. All ratios are of total time, under `once`.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { geometricMean, mean } from 'simple-statistics';
import { gridToDefinition } from '../dist/formats/json-grid.js';
import { readMap } from '../dist/formats/registry.js';
import { createMap, type GridMap, type RunOptions } from '../dist/index.js';
import type { Grid } from '../dist/maps/grid.js';
import { bytes, duration, percent, whole } from '../dist/reports/units.js';
import { Random } from '../dist/util/random.js';
import { inScratchFolder, node, petwars } from './command.js';
import {
  GAME_MAPS,
  gameRoutes,
  type Measurement,
  measure,
  measurementOf,
  movingAiMap,
  PUBLIC_DATA,
  printTable,
  times,
} from './harness.js';

const INTO_PLUGIN = fileURLToPath(new URL('./into-plugin.js', import.meta.url));
const FIRST_PREPARATION = fileURLToPath(new URL('./first-preparation.js', import.meta.url));
const GAME_AND_CITY_MAPS = ['brc202d', 'AcrosstheCape', 'Berlin_0_256'];
const RACE_MAPS = [...GAME_AND_CITY_MAPS, 'maze512-32-0', '16room_000'];
const PATCH_SIDE = 8;
const HEAD = ['Engine', 'On', 'A query', 'Faster by', 'Than', 'Prepares in', 'Memory'];

function line(result: Measurement, id: string, rival: string, where: string): string[] {
  const { prepareMs, memoryBytes } = result.preparationOf(id);
  const queryMs = result.meanOf(id);
  const speedup = times(result.meanOf(rival) / queryMs);
  return [
    `\`${id}\``,
    where,
    duration(queryMs),
    speedup,
    `\`${rival}\``,
    duration(prepareMs),
    bytes(memoryBytes),
  ];
}

/** Divides `brc202d` into squares that each cost from 1 to 9. */
async function patchedMap(): Promise<GridMap> {
  const definition = gridToDefinition((await readMap(movingAiMap('brc202d'))) as Grid);
  const random = new Random(1);
  const across = Math.ceil(definition.rows[0].length / PATCH_SIDE);
  const costs = Array.from({ length: across * definition.rows.length }, () => 1 + random.below(9));
  const costAt = (x: number, y: number): number =>
    costs[Math.floor(y / PATCH_SIDE) * across + Math.floor(x / PATCH_SIDE)];
  const rows = definition.rows.map((row, y) => row.replace(/\./g, (_, x: number) => String(costAt(x, y))));
  return createMap({ ...definition, rows, legend: Object.fromEntries(costs.map((cost) => [cost, cost])) });
}

export async function preparedGrids(): Promise<void> {
  const lines: string[][] = [];
  const speedups = { landmarks: [] as number[], subgoals: [] as number[] };
  const on = (name: string, options: RunOptions): Promise<Measurement> =>
    measure({ ...gameRoutes(name), ...options });

  const patched = await measure({
    ...gameRoutes('brc202d'),
    map: await patchedMap(),
    routes: undefined,
    randomRoutes: 300,
    algorithms: ['astar-fast', 'ch'],
  });
  lines.push(line(patched, 'ch', 'astar-fast', '`brc202d`, patches of cost 1 to 9'));
  for (const name of GAME_AND_CITY_MAPS) {
    const result = await on(name, { algorithms: ['jps-plus', 'jps-landmarks'] });
    const slower =
      result.preparationOf('jps-landmarks').prepareMs / result.preparationOf('jps-plus').prepareMs;
    const cells = line(result, 'jps-landmarks', 'jps-plus', `\`${name}\``);
    lines.push(cells.with(5, `${cells[5]} (${times(slower)} its)`));
    speedups.landmarks.push(result.meanOf('jps-plus') / result.meanOf('jps-landmarks'));
  }
  const bounded = await on('brc202d', { algorithms: ['jps-plus', 'jps-bounds'] });
  lines.push(line(bounded, 'jps-bounds', 'jps-plus', '`brc202d`'));
  const into = await on('brc202d', { algorithms: ['jps-plus'], plugin: INTO_PLUGIN });
  lines.push(
    line(into, 'jps-bounds-into', 'jps-plus', 'The same, through `findInto`').with(0, '`jps-bounds`'),
  );
  const noisy = await on('random512-10-0', { algorithms: ['astar-fast', 'subgoal-ch'] });
  lines.push(line(noisy, 'subgoal-ch', 'astar-fast', '`random512-10-0`'));
  for (const name of GAME_AND_CITY_MAPS) {
    const result = await on(name, { algorithms: ['l1', 'subgoal-ch'], diagonal: false });
    lines.push(line(result, 'subgoal-ch', 'l1', `\`${name}\`, four directions`));
    speedups.subgoals.push(result.meanOf('l1') / result.meanOf('subgoal-ch'));
  }
  printTable('Grids', HEAD, lines);
  for (const [name, own] of Object.entries(speedups))
    console.log(`\nGeometric mean, ${name}: ${times(geometricMean(own))}`);
}

/** This benchmark runs the binary, so that the memory of all its processes can be read. */
export function preparedRoads(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const maps = new Map([['`DE.gr`', join(PUBLIC_DATA, 'dimacs', 'DE.gr')]]);
    for (const nodes of [130_000, 1_300_000]) {
      await petwars(folder, 'generate', 'roads', '--nodes', String(nodes), '--out', `${nodes}.gr`);
      maps.set(`${whole(nodes)} generated nodes`, `${nodes}.gr`);
    }
    const lines: string[][] = [];
    for (const [where, map] of maps) {
      const flags =
        '--random-routes 200 --algorithms dijkstra,ch --protocol once --runs 3 --verify legal --out run --force';
      const { peakBytes } = await petwars(folder, 'run', '--map', map, ...flags.split(' '));
      const result = measurementOf(JSON.parse(readFileSync(join(folder, 'run', 'results.json'), 'utf8')));
      const queries = result.preparationOf('ch').prepareMs / result.meanOf('dijkstra');
      lines.push([...line(result, 'ch', 'dijkstra', where), whole(queries), bytes(peakBytes)]);
    }
    printTable('Roads', [...HEAD, 'Prepares in `dijkstra` queries', "The run's peak"], lines);
  });
}

/** Under `once`, a batch has up to this many routes, so each side answers all of them in a row. */
const RACE_ROUTES = 250;
const RACE_ROUNDS = 5;

interface Side {
  readonly queryMs: number;
  readonly prepareMs: number;
}

interface Race {
  readonly routes: number;
  readonly ours: Side;
  readonly theirs: Side;
  /** A run repeats a quick preparation of ours and gives the best time. This is a first one, in a fresh process. */
  readonly coldMs: number;
}

/**
 * The words are an entry's `run`, then any maps or folders of maps, each map with its `.scen` beside it.
 * `--algorithm ID` chooses ours.
 */
export async function competition(words: readonly string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args: [...words],
    options: { algorithm: { type: 'string', default: 'subgoal-ch' } },
    allowPositionals: true,
  });
  const [entry, ...places] = positionals;
  if (entry === undefined)
    throw new Error('expected: competition ENTRY/run [MAP|FOLDER]... [--algorithm ID]');
  const maps = places.length > 0 ? places.flatMap(mapsAt) : RACE_MAPS.map(movingAiMap);
  const races: Race[] = [];
  for (const map of maps) races.push(await race(values.algorithm, entry, map));
  const ratio = (value: number): string => `${value.toFixed(2)}×`;
  const meanOf = (read: (race: Race) => number): string => ratio(geometricMean(races.map(read)));
  const speedup = ({ ours, theirs }: Race): number => theirs.queryMs / ours.queryMs;
  const share = ({ ours, theirs }: Race): number => ours.prepareMs / theirs.prepareMs;
  const coldShare = ({ coldMs, theirs }: Race): number => coldMs / theirs.prepareMs;
  printTable(
    `\`${values.algorithm}\` against ${entry}`,
    ['Map', 'Routes', 'Its query', 'Ours', 'Faster by', 'Its preparation', 'Ours', 'Ours, cold'],
    [
      ...races.map((one, index) => [
        `\`${basename(maps[index], '.map')}\``,
        whole(one.routes),
        duration(one.theirs.queryMs),
        duration(one.ours.queryMs),
        ratio(speedup(one)),
        duration(one.theirs.prepareMs),
        `${duration(one.ours.prepareMs)} (${ratio(share(one))})`,
        `${duration(one.coldMs)} (${ratio(coldShare(one))})`,
      ]),
      ['Geometric mean', '', '', '', meanOf(speedup), '', meanOf(share), meanOf(coldShare)],
    ],
  );
}

function mapsAt(place: string): string[] {
  if (!statSync(place).isDirectory()) return [place];
  const names = readdirSync(place).filter((name) => name.endsWith('.map'));
  return names.sort().map((name) => join(place, name));
}

/**
 * The run has no third entrant to empty the caches. In each round, one side and then the other starts a fresh
 * process and answers the same shuffled routes back to back.
 */
async function race(id: string, entry: string, map: string): Promise<Race> {
  const { rowsOf, preparationOf } = await measure({
    map,
    routes: `${map}.scen`,
    limit: RACE_ROUTES,
    protocol: 'once',
    runs: RACE_ROUNDS,
    // Each path is still checked, and ours is wrong if the entry's is shorter.
    verify: 'legal',
    algorithms: [id],
    gppc: `entry=${entry}`,
  });
  // Some scenarios have routes without a path, which an entry need not answer.
  const pathless = new Set(rowsOf(id).flatMap(({ route, status }) => (status === 'no-path' ? route : [])));
  const sideOf = (algorithm: string): Side => {
    const rows = rowsOf(algorithm).filter(({ route }) => !pathless.has(route));
    const failed = rows.find(({ status }) => status !== 'ok');
    if (failed) throw new Error(`${map}: ${algorithm} is ${failed.status}: ${failed.note}`);
    const queryMs = mean(rows.map(({ medianMs }) => medianMs as number));
    return { queryMs, prepareMs: preparationOf(algorithm).prepareMs };
  };
  return {
    routes: rowsOf(id).length - pathless.size,
    ours: sideOf(id),
    theirs: sideOf('entry'),
    coldMs: Number((await node('.', FIRST_PREPARATION, id, map)).stdout),
  };
}

/** Measures what preparation costs `jps-plus` and `navgraph`, and how much longer the paths of `navgraph` are. */
export async function jumps(): Promise<void> {
  const lines: string[][] = [];
  for (const name of GAME_MAPS) {
    const algorithms = ['astar', 'jps-plus', 'navgraph'];
    const { meanOf, preparationOf } = await measure({ ...gameRoutes(name), algorithms });
    lines.push([
      `\`${name}\``,
      ...algorithms.slice(1).map((id) => (preparationOf(id).prepareMs / meanOf('astar')).toFixed(0)),
      times(meanOf('astar') / meanOf('navgraph')),
      percent(meanOf('navgraph', ({ cost, optimalCost }) => (cost as number) / (optimalCost as number) - 1)),
    ]);
  }
  const head = [
    'Map',
    '`jps-plus` prepares, in `astar` queries',
    '`navgraph` does',
    '`navgraph` over `astar`',
    '`navgraph` longer by',
  ];
  printTable('Jumps and waypoints', head, lines);
}
