// These benchmarks measure how far other programs, and the other algorithms of a run, move a row's stored figures.
import { sum } from 'simple-statistics';
import type { RunOptions } from '../dist/index.js';
import type { Results, Row } from '../dist/results/schema.js';
import { geometricMean } from '../dist/util/statistics.js';
import { besideBusyLoops, inScratchFolder, petwars } from './command.js';
import { measure, movingAiMap, printTable } from './harness.js';

const STALLED_RUNS = 40;
const BUSY_LOOPS = 4;
const TRIES = 6;
const QUICK = 'jps-plus';
/** The second empty list repeats the run alone, which shows the noise of the method. */
const OTHER_ALGORITHMS = [[], [], ['dijkstra'], ['jps', 'astar-fast', 'astar']];
const SIZES: RunOptions[] = [
  { protocol: 'paper', limit: 20, runs: 30 },
  { protocol: 'once', limit: 200, runs: 3 },
  { protocol: 'steady', limit: 20, runs: 3 },
];

export function stalls(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const rows: Row[] = [];
    await besideBusyLoops(BUSY_LOOPS, async () => {
      for (let run = 0; run < STALLED_RUNS; run++)
        rows.push(...(JSON.parse((await petwars(folder, 'run', '--format', 'json')).stdout) as Results).rows);
    });
    const gaps = rows.map(({ speedup, speedupPaired }) =>
      Math.abs(Math.log((speedup ?? 0) / (speedupPaired ?? 0))),
    );
    printTable(
      `${STALLED_RUNS} default runs beside ${BUSY_LOOPS} busy loops`,
      ['Rows', '`speedup` over 2× from `speedupPaired`', 'The widest gap', 'Samples retaken'],
      [
        [
          String(rows.length),
          String(gaps.filter((gap) => !(gap <= Math.LN2)).length),
          `${Math.exp(Math.max(...gaps)).toFixed(2)}×`,
          String(sum(rows.map(({ retaken }) => retaken ?? 0))),
        ],
      ],
    );
  });
}

/** The machine's speed drifts between runs, so the settings take turns, and each row counts with its best median. */
export async function interference(): Promise<void> {
  const lines: string[][] = [];
  for (const size of SIZES) {
    const bestMs: number[][] = OTHER_ALGORITHMS.map(() => []);
    for (let tries = 0; tries < TRIES; tries++) {
      for (const [index, others] of OTHER_ALGORITHMS.entries()) {
        const routes = `${movingAiMap('Berlin_0_256')}.scen`;
        const { rowsOf } = await measure({
          ...size,
          routes,
          algorithms: [...others, QUICK],
          verify: 'legal',
        });
        bestMs[index] = rowsOf(QUICK).map(({ medianMs }, row) =>
          Math.min(medianMs as number, bestMs[index][row] ?? Infinity),
        );
      }
    }
    const [alone, ...beside] = bestMs;
    const cells = beside.map((own) => {
      const ratios = own.map((ms, row) => ms / alone[row]);
      const within = ratios.filter((ratio) => Math.max(ratio, 1 / ratio) <= 1.3).length;
      return `${geometricMean(ratios)?.toFixed(2)}× (${within} of ${ratios.length})`;
    });
    lines.push([`\`${size.protocol}\``, ...cells]);
  }
  const head = OTHER_ALGORITHMS.slice(1).map((others) =>
    others.length === 0 ? 'Alone again' : `Beside ${others.map((id) => `\`${id}\``).join(', ')}`,
  );
  printTable(
    `${QUICK}'s median over its median alone, and the rows within 1.3×`,
    ['Protocol', ...head],
    lines,
  );
}
