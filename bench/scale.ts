import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EXPORTERS } from '../dist/reports/run-formats.js';
import { bytes, whole } from '../dist/reports/units.js';
import { inScratchFolder, petwars } from './command.js';
import { movingAiMap, printTable, times } from './harness.js';

const ROW_COUNTS = [100_000, 1_000_000];
const ALGORITHMS = 3;

/** Lists each command's title and arguments. A command comes after the commands that write its input. */
function commands(routes: number): [string, string][] {
  const run = `run --random-routes ${routes}`;
  return [
    ['`run`', `${run} --out whole`],
    ['', `${run} --shard 1/2 --out first`],
    ['', `${run} --shard 2/2 --out second`],
    ['`merge` of two shards', 'merge first second --out merged'],
    ...Object.keys(EXPORTERS).map((format): [string, string] => [
      `\`export\` as ${format}`,
      `export whole --format ${format} --out out`,
    ]),
    ['`compare` of two', 'compare whole merged'],
    ['`compare` as json', 'compare whole merged --format json --out out'],
    ['`compare` with a `results.csv`', 'compare whole merged/results.csv'],
    ['`report`', 'report whole'],
    ['`report` of two', 'report whole merged'],
  ];
}

/** Times every command on the default protocol's rows, at two sizes. The benchmark needs about 15 GB of disk. */
export function scale(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const figures = new Map<string, { seconds: number; peakBytes: number }[]>();
    for (const rows of ROW_COUNTS) {
      for (const [title, command] of commands(Math.ceil(rows / ALGORITHMS))) {
        const finished = await petwars(folder, ...command.split(' '));
        if (title !== '') figures.set(title, [...(figures.get(title) ?? []), finished]);
      }
      for (const run of ['whole', 'first', 'second', 'merged'])
        rmSync(join(folder, run), { recursive: true });
    }
    printTable(
      'Time and peak memory, all processes together',
      ['Command', ...ROW_COUNTS.map((rows) => `${whole(rows)} rows`), 'Time grows'],
      [...figures].map(([title, sizes]) => [
        title,
        ...sizes.map(({ seconds, peakBytes }) => `${seconds.toFixed(1)} s, ${bytes(peakBytes)}`),
        times(sizes[1].seconds / sizes[0].seconds),
      ]),
    );
  });
}

export function manyRoutes(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const flags =
      '--random-routes 20000 --algorithms jps-plus,navgraph --protocol once --runs 1 --verify legal --format table';
    const { stdout, seconds, peakBytes } = await petwars(
      folder,
      'run',
      '--map',
      movingAiMap('moonglade'),
      ...flags.split(' '),
    );
    console.log(
      `${stdout}\n${seconds.toFixed(0)} s in all; peak memory of both processes ${bytes(peakBytes)}`,
    );
  });
}
