// `npm run bench -- queries [PART...] [FOLDER] [quick]` times the queries that games ask, on the public Moving AI maps.
// FOLDER is the `dist` of an earlier build, for the part `plain`. With `quick`, the figures only show that it works.
// Each figure is a ratio of total times within one run, under `once`.

import { cpSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { geometricMean, sum } from 'simple-statistics';
import { gridToDefinition } from '../dist/formats/json-grid.js';
import { readMap, readRoutes } from '../dist/formats/registry.js';
import { astarFast, type Cell, type Row, type RunOptions } from '../dist/index.js';
import { ALL_MOVES } from '../dist/maps/directions.js';
import type { Grid } from '../dist/maps/grid.js';
import { Regions } from '../dist/maps/regions.js';
import type { Trip } from '../dist/maps/route.js';
import { samePlace } from '../dist/maps/types.js';
import { evenlySpaced } from '../dist/util/collections.js';
import { Random } from '../dist/util/random.js';
import { inScratchFolder } from './command.js';
import { type Measurement, measure, movingAiMap, printTable } from './harness.js';

const MAPS = ['brc202d', 'Berlin_0_256', 'moonglade', 'random512-10-0', 'maze512-32-0'];
const QUICK_MAPS = MAPS.slice(0, 2);
const AVOIDED_CELLS = 20;
const UNITS = 100;

/** The quicker algorithms get more routes, so that every ratio rests on enough time. */
const PLAIN_RUNS = [
  { algorithms: ['dijkstra', 'astar', 'dijkstra-fast', 'bfs'], routes: 20 },
  { algorithms: ['astar-fast'], routes: 200 },
  { algorithms: ['jps-plus'], routes: 800 },
];

const ownPath = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));

interface Setting {
  readonly grid: Grid;
  /** The plug-ins and the copies of the builds go into this folder. */
  readonly folder: string;
  /** Returns this many of the map's published routes in its largest region, or fewer in a quick run. */
  trips(count: number): Trip[];
  run(options: RunOptions): Promise<Measurement>;
}

interface Part {
  readonly title: string;
  readonly columns: readonly (readonly [heading: string, target: number])[];
  /** Returns a ratio for each column, or none if the map has no such query. */
  ratios(setting: Setting): Promise<number[]>;
}

const PARTS: Record<string, Part> = {
  plain: {
    title: 'Plain routes, against the earlier build',
    columns: PLAIN_RUNS.flatMap(({ algorithms }) => algorithms.map((id) => [`\`${id}\``, 0.97] as const)),
    ratios: plain,
  },
  avoid: {
    title: `\`astar-fast\` with ${AVOIDED_CELLS} avoided cells`,
    columns: [['Against those cells blocked', 0.8]],
    ratios: avoid,
  },
  closest: {
    title: '`astar-fast` with `closest` and a goal in another region',
    columns: [['Against `astar`', 10]],
    ratios: closest,
  },
  sweep: { title: '`flow-field`', columns: [['Against a `dijkstra` sweep', 2.5]], ratios: sweep },
  rot: {
    title: `\`flow-field\` against \`rot/dijkstra\`, for ${UNITS} units`,
    columns: [
      ['Four directions', 50],
      ['Eight, cutting corners', 50],
    ],
    ratios: rot,
  },
};

export async function queries(words: readonly string[]): Promise<void> {
  const isQuick = words.includes('quick');
  const named = words.filter((word) => Object.hasOwn(PARTS, word));
  const parts = named.length > 0 ? named : Object.keys(PARTS);
  const [earlier, ...rest] = words.filter((word) => word !== 'quick' && !named.includes(word));
  const isUsable = earlier === undefined ? !parts.includes('plain') : existsSync(join(earlier, 'core.js'));
  if (!isUsable || rest.length > 0) {
    const names = Object.keys(PARTS).join(', ');
    console.error(
      `error: expected any of ${names} and quick; plain needs the dist folder of an earlier build`,
    );
    process.exitCode = 2;
    return;
  }
  await inScratchFolder(async (folder) => {
    // Both builds are copies, since the timing process's own modules have already been run on other work.
    cpSync(ownPath('dist'), join(folder, 'now'), { recursive: true });
    if (earlier !== undefined)
      cpSync(earlier, join(folder, 'before'), { recursive: true, dereference: true });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    symlinkSync(ownPath('node_modules'), join(folder, 'node_modules'), 'junction');
    for (const name of parts) await printPart(PARTS[name], folder, isQuick);
  });
}

async function printPart({ title, columns, ratios }: Part, folder: string, isQuick: boolean): Promise<void> {
  const names = isQuick ? QUICK_MAPS : MAPS;
  const figures: number[][] = [];
  for (const name of names) figures.push(await ratios(await settingOf(name, folder, isQuick)));
  const measured = figures.filter(({ length }) => length > 0);
  const line = (label: string, figureOf: (column: number) => number | undefined): string[] => [
    label,
    ...columns.map((_, column) => figureOf(column)?.toPrecision(3).concat('×') ?? 'no such route'),
  ];
  printTable(
    title,
    ['Map', ...columns.map(([heading]) => heading)],
    [
      ...names.map((name, index) => line(`\`${name}\``, (column) => figures[index][column])),
      line('Geometric mean', (column) => geometricMean(measured.map((own) => own[column]))),
      ['Target', ...columns.map(([, target]) => `${target}×`)],
    ],
  );
}

async function settingOf(name: string, folder: string, isQuick: boolean): Promise<Setting> {
  const map = movingAiMap(name);
  const grid = (await readMap(map)) as Grid;
  const { regionOf, largest } = new Regions(grid);
  const published = (await readRoutes(`${map}.scen`)).entries
    .map(({ definition }) => definition as Trip)
    .filter(({ start }) => regionOf[grid.find(start)] === largest);
  return {
    grid,
    folder,
    trips: (count) => evenlySpaced(published, isQuick ? Math.ceil(count / 4) : count),
    run: (options) => measure({ map, protocol: 'once', runs: isQuick ? 1 : 7, ...options }),
  };
}

/** A time counts only if its answer was right, and its code was primed. */
function totalMs(rows: readonly Row[]): number {
  const failed = rows.find(({ status }) => status !== 'ok' && status !== 'no-path');
  if (failed) throw new Error(`${failed.algorithm} is ${failed.status} on ${failed.route}: ${failed.note}`);
  const unprimed = rows.find(({ doubt }) => doubt === 'unprimed');
  if (unprimed) throw new Error(`${unprimed.algorithm} failed on a primer: ${unprimed.note}`);
  return sum(rows.map(({ medianMs }) => medianMs as number));
}

function speedup({ rowsOf }: Measurement, id: string, rival: string): number {
  return totalMs(rowsOf(rival)) / totalMs(rowsOf(id));
}

/** Writes a plug-in, in whose `members` the name `core` stands for the core of that build. */
function writePlugin(folder: string, build: string, name: string, members: string): string {
  const file = join(folder, `${name}.js`);
  writeFileSync(
    file,
    `import * as core from './${build}/core.js';\nexport default { name: '${name}', ${members} };`,
  );
  return file;
}

async function plain({ folder, trips, run }: Setting): Promise<number[]> {
  const ratios: number[] = [];
  for (const { algorithms, routes } of PLAIN_RUNS) {
    const plugin = algorithms.flatMap((id) => {
      const members = `guarantee: '${id === 'bfs' ? 'fewest-steps' : 'optimal'}', prepare(map) {
        const finder = core.createPathfinder('${id}', map);
        return { find: (start, goal) => finder.find(start, goal) };
      }`;
      return ['before', 'now'].map((build) => writePlugin(folder, build, `${build}-${id}`, members));
    });
    const ids = algorithms.flatMap((id) => [`before-${id}`, `now-${id}`]);
    const result = await run({ routes: trips(routes), plugin, algorithms: ids, verify: 'legal' });
    ratios.push(...algorithms.map((id) => speedup(result, `now-${id}`, `before-${id}`)));
  }
  return ratios;
}

/** All routes avoid the same cells, so that one blocked map serves them. Each cell is halfway along some route. */
async function avoid({ grid, folder, trips, run }: Setting): Promise<number[]> {
  const routes = trips(100);
  const finder = astarFast(grid);
  const ends = routes.flatMap(({ start, goal }) => [start, goal]);
  const middles = routes
    .map(({ start, goal }) => finder.find(start, goal).path as Cell[])
    .map((path) => path[path.length >> 1])
    .filter((cell, index, all) => ![...ends, ...all.slice(0, index)].some((other) => samePlace(other, cell)));
  const cells = evenlySpaced(middles, AVOIDED_CELLS);
  const definition = gridToDefinition(grid);
  const rows = definition.rows.map((row) => [...row]);
  for (const [x, y] of cells) rows[y][x] = '#';
  const blocked = JSON.stringify({ ...definition, rows: rows.map((row) => row.join('')) });
  // A primer may end on a cell that is blocked here, and a plug-in that throws is primed no further.
  const members = (
    map: string,
    options: string,
  ): string => `guarantee: 'optimal', supports: ['avoid'], prepare(map) {
    const own = ${map};
    const finder = core.astarFast(own);
    const isOpen = (cell) => own.cost(cell[0], cell[1]) < Infinity;
    return { find: (start, goal, { avoid }) => isOpen(start) && isOpen(goal) ? finder.find(start, goal, ${options}) : null };
  }`;
  const plugin = [
    writePlugin(folder, 'now', 'avoiding', members('map', '{ avoid }')),
    writePlugin(folder, 'now', 'blocked', members(`core.createMap(${blocked})`, 'undefined')),
  ];
  const result = await run({
    routes: routes.map((trip) => ({ ...trip, avoid: cells })),
    plugin,
    algorithms: ['avoiding', 'blocked'],
  });
  return [speedup(result, 'avoiding', 'blocked')];
}

/** Each route starts in the largest region, and its goal is a random cell of any other. */
async function closest({ grid, trips, run }: Setting): Promise<number[]> {
  const { regionOf, largest } = new Regions(grid);
  const outside = [...regionOf.keys()].filter((node) => grid.isOpen(node) && regionOf[node] !== largest);
  if (outside.length === 0) return [];
  const random = new Random(1);
  const routes = trips(24).map(({ start }) => ({
    start,
    goal: grid.placeOf(outside[random.below(outside.length)]),
    closest: true,
  }));
  return [speedup(await run({ routes, algorithms: ['astar', 'astar-fast'] }), 'astar-fast', 'astar')];
}

/** `dijkstra` sweeps from the field's goal, to a cell that it must avoid. That cell is in the open, so it cuts nothing off. */
async function sweep({ grid, trips, run }: Setting): Promise<number[]> {
  const unreachable = grid.placeOf(grid.moves.indexOf(ALL_MOVES));
  const routes = trips(12).flatMap(({ goal }) => [
    { starts: [goal], goal },
    { start: goal, goal: unreachable, avoid: [unreachable] },
  ]);
  const { rowsOf } = await run({ routes, algorithms: ['dijkstra', 'flow-field'] });
  const fields = rowsOf('flow-field').filter(({ kind }) => kind === 'field');
  const sweeps = rowsOf('dijkstra').filter(({ kind }) => kind !== 'field');
  if (sweeps.some(({ expanded }, index) => Math.abs(Number(expanded) - Number(fields[index].expanded)) > 1))
    throw new Error('the sweeps and the fields cover different cells');
  return [totalMs(sweeps) / totalMs(fields)];
}

/** With eight directions rot.js finds only the fewest steps, which is less work than the cheapest paths. */
async function rot({ trips, run }: Setting): Promise<number[]> {
  const starts = trips(UNITS).map(({ start }) => start);
  const routes = trips(2).map(({ goal }) => ({ starts, goal }));
  const ratios: number[] = [];
  for (const rule of [{ diagonal: false }, { corners: 'cut' }] as const) {
    const result = await run({ ...rule, routes, algorithms: ['flow-field', 'rot/dijkstra'] });
    ratios.push(speedup(result, 'flow-field', 'rot/dijkstra'));
  }
  return ratios;
}
