import { median } from 'simple-statistics';
import type { Results } from '../dist/results/schema.js';
import { geometricMean } from '../dist/util/statistics.js';
import { besideBusyLoops, inScratchFolder, petwars } from './command.js';
import { printTable } from './harness.js';

const RUNS = 20;
const MORE = ['--algorithms', 'dijkstra,astar,bellman-ford,bfs,best-first,dijkstra-fast,astar-fast'];

interface Sample {
  /** The list has the speed-up of A* on each route. */
  readonly speedups: number[];
  readonly seconds: number;
}

export function repeatability(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const sample = async (...flags: string[]): Promise<Sample> => {
      const { stdout, seconds } = await petwars(folder, 'run', '--format', 'json', ...flags);
      const rows = (JSON.parse(stdout) as Results).rows.filter(({ algorithm }) => algorithm === 'astar');
      return { speedups: rows.map(({ speedupPaired }) => speedupPaired as number), seconds };
    };
    const idle: Sample[] = [];
    const withMore: Sample[] = [];
    const busy: Sample[] = [];
    while (idle.length < RUNS) {
      idle.push(await sample());
      withMore.push(await sample(...MORE));
    }
    await besideBusyLoops(1, async () => {
      while (busy.length < RUNS) busy.push(await sample());
    });
    printTable(
      `A*'s speedupPaired over ${RUNS} runs`,
      ['Runs', 'Median of the geometric means', 'Runs within 5%', 'Rows within 10%', 'A run takes'],
      [
        line('The default', idle),
        line('With four more algorithms', withMore),
        line('Beside a busy loop', busy),
      ],
    );
  });
}

function line(title: string, samples: readonly Sample[]): string[] {
  const countNear = (values: number[], share: number): number =>
    values.filter((value) => Math.abs(value / median(values) - 1) <= share).length;
  const means = samples.map(({ speedups }) => geometricMean(speedups) as number);
  const routes = samples[0].speedups.map((_, route) => samples.map(({ speedups }) => speedups[route]));
  return [
    title,
    `${median(means).toFixed(3)}×`,
    `${countNear(means, 0.05)} of ${samples.length}`,
    `${routes.reduce((sum, own) => sum + countNear(own, 0.1), 0)} of ${routes.flat().length}`,
    `${median(samples.map(({ seconds }) => seconds)).toFixed(1)} s`,
  ];
}
