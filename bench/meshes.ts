import { join } from 'node:path';
import { geometricMean, max, mean, median } from 'simple-statistics';
import { MESH_PEERS } from '../dist/algorithms/peers/registry.js';
import { gridFromDefinition } from '../dist/formats/json-grid.js';
import { readRoutes } from '../dist/formats/registry.js';
import { GRID_GENERATORS } from '../dist/maps/generate/grids.js';
import type { Grid } from '../dist/maps/grid.js';
import { meshFromGrid } from '../dist/maps/mesh/from-grid.js';
import { duration, percent, whole } from '../dist/reports/units.js';
import { Random } from '../dist/util/random.js';
import { GAME_MAPS, gameRoutes, measure, PUBLIC_DATA, printTable, times } from './harness.js';

const IRON_HARVEST = join(PUBLIC_DATA, 'mesh', 'iron-harvest', 'scene_mp_2p_01.mesh.scen');

/** Races every pathfinder for meshes on Iron Harvest. Each word is a `--program` that joins them. */
export async function meshes(programs: readonly string[]): Promise<void> {
  const { maps, rowsOf, meanOf, preparationOf } = await measure({
    routes: IRON_HARVEST,
    protocol: 'once',
    algorithms: ['polyanya', 'funnel', ...MESH_PEERS.map(({ id }) => id)],
    program: [...programs],
  });
  const { entries } = await readRoutes(IRON_HARVEST);
  const published = entries.map(({ definition }) => (definition as { cost: number }).cost);
  const excessOf = (algorithm: string): number[] =>
    rowsOf(algorithm).flatMap(({ status, cost }, route) =>
      status === 'ok' ? [(cost as number) / published[route] - 1] : [],
    );
  printTable(
    'Iron Harvest',
    ['Algorithm', 'Correct', 'Query', 'Over `polyanya`', 'Longer', 'At worst', 'Preparation'],
    maps[0].preparations.map(({ algorithm }) => {
      const excess = excessOf(algorithm);
      return [
        `\`${algorithm}\``,
        whole(excess.length),
        duration(meanOf(algorithm)),
        `${(meanOf(algorithm) / meanOf('polyanya')).toFixed(2)}×`,
        percent(mean(excess)),
        percent(max(excess)),
        duration(preparationOf(algorithm).prepareMs),
      ];
    }),
  );
  const gap = max(excessOf('polyanya').map(Math.abs));
  console.log(`\n\`polyanya\` is within ${gap.toExponential(0)} of each published cost, as a share of it.`);
}

const FROM_GAMES = ['arena', 'brc202d', 'moonglade', 'AcrosstheCape'];
const OTHER_MAPS = GAME_MAPS.filter((name) => !FROM_GAMES.includes(name));

/** In one run for each map, `theta` has the grid and `polyanya` its mesh. */
export async function anyAngle(): Promise<void> {
  const rows: string[][] = [];
  const ratios: number[] = [];
  for (const name of [...FROM_GAMES, ...OTHER_MAPS]) {
    const { routes, limit, ...protocol } = gameRoutes(name);
    const { maps, rowsOf } = await measure({
      ...protocol,
      suites: [false, true].map((asMesh) => ({ routes, limit, asMesh })),
      algorithms: ['theta', 'polyanya'],
    });
    const [theta, polyanya] = ['theta', 'polyanya'].map((id) => {
      const taken = rowsOf(id).filter(({ status }) => status !== 'unsupported');
      const failed = taken.find(({ status }) => status !== 'ok' && status !== 'no-path');
      if (failed) throw new Error(`${name}: ${id} is ${failed.status}: ${failed.note}`);
      return mean(taken.map(({ medianMs }) => medianMs as number));
    });
    const polygons = maps.find(({ type }) => type === 'mesh')?.nodes as number;
    rows.push([`\`${name}\``, whole(polygons), duration(theta), duration(polyanya), times(theta / polyanya)]);
    if (FROM_GAMES.includes(name)) ratios.push(theta / polyanya);
    if (name === FROM_GAMES.at(-1))
      rows.push(['Geometric mean of those', '', '', '', times(geometricMean(ratios))]);
  }
  printTable('Any-angle paths on grids', ['Map', 'Polygons', '`theta`', '`polyanya`', 'Faster by'], rows);
}

/** The larger side gives ten times the cells. */
const SIDES = [1024, 3238];
const ROUNDS = 5;

/** Times the conversion of generated grids. The sizes take turns, so that drift affects both alike. */
export async function meshing(): Promise<void> {
  const rows = (['rooms', 'city', 'maze', 'random'] as const).map((kind) => {
    const grids = SIDES.map((side) => {
      const made = GRID_GENERATORS[kind].generate({
        width: side,
        height: side,
        density: 0.2,
        random: new Random(1),
      });
      return gridFromDefinition({ type: 'grid', ...made }, kind) as Grid;
    });
    const samples = SIDES.map((): number[] => []);
    const polygons = SIDES.map(() => 0);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, grid] of grids.entries()) {
        const start = performance.now();
        polygons[index] = meshFromGrid(grid).nodeCount;
        samples[index].push(performance.now() - start);
      }
    }
    const [small, large] = samples.map(median);
    return [
      kind,
      whole(polygons[0]),
      duration(small),
      whole(polygons[1]),
      duration(large),
      times(large / small),
    ];
  });
  printTable(
    'A grid into a mesh',
    ['Grid', ...SIDES.flatMap((side) => [`Polygons at ${side}²`, 'Time']), 'Ratio'],
    rows,
  );
}
