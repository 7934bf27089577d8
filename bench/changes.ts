// These benchmarks time updates to a map: of one cell at a time, and those of the competition's scenario.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mean, median, sum } from 'simple-statistics';
import { type Cell, createPathfinder, type GridMap, loadMap } from '../dist/index.js';
import { duration } from '../dist/reports/units.js';
import { Random } from '../dist/util/random.js';
import { measure, movingAiMap, PUBLIC_DATA, printTable, times } from './harness.js';

const MAPS = ['moonglade', 'brc202d', 'AcrosstheCape', '16room_000', 'random512-10-0', 'maze512-32-0'];
const ROUNDS = 7;
const CELLS_PER_ROUND = 300;

function timeOf(work: () => void): number {
  const begun = performance.now();
  work();
  return performance.now() - begun;
}

/** `npm run bench -- flips [MAP...]` blocks and reopens random open cells through the library, in turns with rebuilds. */
export async function flips(files: readonly string[]): Promise<void> {
  const rows: string[][] = [];
  for (const file of files.length > 0 ? files : MAPS.map(movingAiMap)) {
    const map = (await loadMap(file)) as GridMap;
    rows.push([
      `\`${map.name}\``,
      `${map.width}×${map.height}`,
      ...['jps-plus', 'jps'].flatMap((id) => timeFlips(id, map)),
    ]);
  }
  const head = ['jps-plus', 'jps'].flatMap((id) => [`\`${id}\`: rebuild`, 'mean flip', 'ratio']);
  printTable('One flipped cell, against rebuilding', ['Map', 'Size', ...head], rows);
}

function timeFlips(id: string, map: GridMap): string[] {
  const random = new Random(1);
  const finder = createPathfinder(id, map);
  const openCell = (): Cell => {
    const cell: Cell = [random.below(map.width), random.below(map.height)];
    return map.cost(...cell) < Infinity ? cell : openCell();
  };
  const rounds = Array.from({ length: ROUNDS }, () => {
    const flipsMs = Array.from({ length: CELLS_PER_ROUND }, openCell).flatMap((cell) => [
      timeOf(() => finder.update({ block: [cell] })),
      timeOf(() => finder.update({ open: [cell] })),
    ]);
    return { flipMs: mean(flipsMs), rebuildMs: timeOf(() => createPathfinder(id, map)) };
  });
  const [flipMs, rebuildMs] = [
    median(rounds.map((own) => own.flipMs)),
    median(rounds.map((own) => own.rebuildMs)),
  ];
  return [duration(rebuildMs), duration(flipMs), times(rebuildMs / flipMs)];
}

/** `npm run bench -- scenario [FILE.scen]` runs a scenario whole. The plug-in is `jps-plus` without its `update`. */
export async function scenario([
  file = join(PUBLIC_DATA, 'dynamic/dao_arena2.scen'),
]: readonly string[]): Promise<void> {
  const algorithms = ['astar', 'astar-fast', 'jps', 'jps-plus'];
  const plugin = [fileURLToPath(new URL('./rebuilding-plugin.js', import.meta.url))];
  const run = await measure({ routes: file, algorithms, plugin, runs: 5 });
  const totalOf = (id: string, field: 'medianMs' | 'updateMs'): number =>
    sum(run.rowsOf(id).map((row) => row[field] ?? 0));
  const rows = [...algorithms, 'rebuilding'].map((id) => {
    const [repairsMs, togetherMs] = [totalOf(id, 'updateMs'), totalOf(id, 'medianMs')];
    const right = run
      .rowsOf(id)
      .filter(({ status, disputedCost }) => ['ok', 'no-path'].includes(status) && disputedCost === null);
    return [
      id === 'rebuilding' ? '`jps-plus`, prepared again' : `\`${id}\``,
      `${right.length}`,
      ...[repairsMs, togetherMs - repairsMs, togetherMs].map((ms) => duration(ms)),
      ...['astar', 'rebuilding'].map((other) => times(totalOf(other, 'medianMs') / togetherMs)),
    ];
  });
  const head = [
    'Algorithm',
    'Published costs matched',
    'Repairs',
    'Queries',
    'Together',
    'Against `astar`',
    'Against preparing again',
  ];
  printTable(run.maps[0].name, head, rows);
}
