import { createWriteStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { bytes } from '../dist/reports/units.js';
import { inScratchFolder, petwars } from './command.js';
import { printTable } from './harness.js';

/** A lattice with this side takes 236 MB as JSON. */
const SIDE = 1352;

function* routes(): Generator<string> {
  yield 'start_x,start_y,goal_x,goal_y\n';
  for (let thousand = 0; thousand < 1000; thousand++) yield '1,8,3,3\n0,2,5,3\n'.repeat(500);
}

const nodeName = (x: number, y: number): string => `"n${y * SIDE + x}"`;

/** Yields one text for each row of the lattice. */
function* latticeRows(describe: (x: number, y: number) => string): Generator<string> {
  for (let y = 0; y < SIDE; y++)
    yield (y === 0 ? '' : ',') + Array.from({ length: SIDE }, (_, x) => describe(x, y)).join(',');
}

function edgesFrom(x: number, y: number): string {
  const neighbours = [
    [x - 1, y],
    [x + 1, y],
    [x, y - 1],
    [x, y + 1],
  ];
  return neighbours
    .filter((place) => place.every((coordinate) => coordinate >= 0 && coordinate < SIDE))
    .map(([toX, toY]) => `[${nodeName(x, y)},${nodeName(toX, toY)},${1.5 + ((7 * x + 3 * toY) % 14)}]`)
    .join(',');
}

function* graph(): Generator<string> {
  yield '{"type":"graph","edges":[';
  yield* latticeRows(edgesFrom);
  yield '],"nodes":{';
  yield* latticeRows((x, y) => `${nodeName(x, y)}:[${x},${y}]`);
  yield '}}';
}

const CASES = [
  {
    title: 'A million routes',
    file: 'routes.csv',
    content: routes,
    command: 'run --map petwars --routes routes.csv --limit 10',
  },
  {
    title: 'A graph of 1.8 million nodes and 7.3 million edges',
    file: 'graph.json',
    content: graph,
    command: 'run --map graph.json --random-routes 1 --algorithms astar --runs 1',
  },
];

/** Times commands whose cost is mostly in reading one large file. */
export function loading(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const rows: string[][] = [];
    for (const { title, file, content, command } of CASES) {
      const path = join(folder, file);
      await pipeline(content(), createWriteStream(path));
      const { seconds, peakBytes } = await petwars(folder, ...command.split(' '));
      rows.push([
        title,
        bytes(statSync(path).size),
        `\`${command}\``,
        `${seconds.toFixed(1)} s`,
        bytes(peakBytes),
      ]);
    }
    printTable(
      'Time and peak memory, all processes together',
      ['Input', 'File', 'Command', 'Time', 'Memory'],
      rows,
    );
  });
}
