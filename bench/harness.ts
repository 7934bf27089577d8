import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { mean } from 'simple-statistics';
import { type Results, type Row, type RunOptions, runBenchmark } from '../dist/index.js';
import type { Preparation } from '../dist/results/schema.js';
import { groupBy } from '../dist/util/collections.js';

export const PUBLIC_DATA = resolve(process.env.PETWARS_SHARED ?? '../shared', 'data');
export const GAME_MAPS = ['brc202d', 'Berlin_0_256', 'random512-10-0', 'AcrosstheCape'];

export function movingAiMap(name: string): string {
  return join(PUBLIC_DATA, 'movingai', `${name}.map`);
}

/** Each route is asked once, as in a game, and there are enough routes that one recompilation cannot spoil a figure. */
export function gameRoutes(name: string): RunOptions {
  return { routes: `${movingAiMap(name)}.scen`, limit: 300, protocol: 'once', runs: 5 };
}

export interface Measurement {
  readonly maps: Results['maps'];
  readonly paths: Results['paths'];
  rowsOf(algorithm: string): Row[];
  preparationOf(algorithm: string): Preparation;
  /** Averages a figure over the routes. The default figure is the median time. */
  meanOf(algorithm: string, read?: (row: Row) => number | null): number;
}

/** Makes an ordinary run, so that the figures are the ones that a user would get. */
export async function measure(options: RunOptions): Promise<Measurement> {
  return measurementOf(await runBenchmark({ runs: 5, timeout: 600, ...options }));
}

export function measurementOf({ rows, maps, paths }: Results): Measurement {
  const byAlgorithm = groupBy(rows, ({ algorithm }) => algorithm);
  const rowsOf = (algorithm: string): Row[] => byAlgorithm.get(algorithm) ?? [];
  return {
    maps,
    paths,
    rowsOf,
    preparationOf: (id) => maps[0].preparations.find(({ algorithm }) => algorithm === id) as Preparation,
    meanOf: (algorithm, read = ({ medianMs }) => medianMs) =>
      mean(rowsOf(algorithm).map((row) => read(row) ?? Number.NaN)),
  };
}

export function printTable(
  title: string,
  head: readonly string[],
  rows: readonly (readonly string[])[],
): void {
  const lines = [head, head.map((_, column) => (column === 0 ? '---' : '--:')), ...rows];
  console.log(`\n${title} (${cpus()[0].model.trim()}, Node ${process.versions.node})\n`);
  for (const cells of lines) console.log(`| ${cells.join(' | ')} |`);
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 100 ? 1 : 0)}×`;
}
