import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import { median } from 'simple-statistics';
import { createMap, createPathfinder, type Pathfinder } from '../dist/core.js';
import type { GridDefinition } from '../dist/maps/definition.js';
import type { Trip } from '../dist/maps/route.js';
import { bytes, duration } from '../dist/reports/units.js';
import { Random } from '../dist/util/random.js';
import { inScratchFolder, petwars } from './command.js';
import { measure, printTable } from './harness.js';

const ALGORITHMS = ['dijkstra', 'astar', 'dijkstra-fast', 'astar-fast'];
const SIDES = [64, 4096];
const SHORT: Trip = { start: [20, 20], goal: [40, 30] };

/** One cell in ten is blocked. Grids of every size share their top left corner. */
function noise(side: number): GridDefinition {
  const row = (y: number): string => {
    const random = new Random(y);
    return Array.from({ length: side }, (_, x) =>
      random.below(10) === 0 && (x + y) % 10 !== 0 ? '#' : '.',
    ).join('');
  };
  return { type: 'grid', rows: Array.from({ length: side }, (_, y) => row(y)) };
}

/** Returns the median growth of the heap over a query. The median ignores the queries that met a collection. */
function allocatedBytes(finder: Pathfinder, { start, goal }: Trip): number {
  // The heap is counted a block at a time, so a sample must fill many blocks.
  const queries = 200;
  const growth = Array.from({ length: 41 }, () => {
    const before = getHeapStatistics().used_heap_size;
    for (let query = 0; query < queries; query++) finder.find(start, goal);
    return (getHeapStatistics().used_heap_size - before) / queries;
  });
  return median(growth);
}

export function largeGrid(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const save = (name: string, content: object): string => {
      writeFileSync(join(folder, name), JSON.stringify(content));
      return join(folder, name);
    };
    const definitions = SIDES.map(noise);
    const routes = SIDES.map((side, index) =>
      save(`short-${side}.json`, { map: save(`${side}.json`, definitions[index]), routes: [SHORT] }),
    );
    const { rowsOf } = await measure({ routes, algorithms: ALGORITHMS, protocol: 'steady', runs: 10 });
    const large = createMap(definitions[1]);
    printTable(
      'One short route',
      ['Algorithm', ...SIDES.map((side) => `On ${side}²`), 'Expanded', 'Path cells', 'Allocated'],
      ALGORITHMS.map((id) => [
        `\`${id}\``,
        ...rowsOf(id).map(({ medianMs }) => duration(medianMs)),
        String(rowsOf(id)[1].expanded),
        String((rowsOf(id)[1].steps as number) + 1),
        `${Math.round(allocatedBytes(createPathfinder(id, large), SHORT))} B`,
      ]),
    );

    const across = [SHORT, { start: [0, 0], goal: [4095, 4095] }, { start: [4090, 0], goal: [2000, 4090] }];
    save('across.json', { map: '4096.json', routes: across });
    const command = 'run --routes across.json --algorithms astar,astar-fast --runs 1';
    const { peakBytes } = await petwars(folder, ...command.split(' '));
    console.log(
      `\nA run of astar and astar-fast across 4096² peaks at ${bytes(peakBytes)}, both processes together`,
    );
  });
}
