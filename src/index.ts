// All of this is a promise to users: export little.

import type { MapOptions } from './formats/map-definition.js';
import { parseOptions } from './formats/options.js';
import { clearInputFiles } from './formats/source.js';
import { InputError } from './model/errors.js';
import type { PathMap } from './model/types.js';
import { visible } from './reports/document.js';
import { toResults } from './results/run.js';
import type { Results } from './results/schema.js';
import { withDisqualifications } from './results/summary.js';
import { openBenchmark } from './run/benchmark.js';
import { withConfig } from './run/config.js';
import type { RunOptions } from './run/options.js';
import { readNamedLevel } from './suite/maps.js';
import { READ_OPTIONS } from './suite/options.js';

export * from './core.js';
export type { AgentsPlugin, Plugin } from './model/plugin.js';
export type { Results, Row } from './results/schema.js';
export type { RunOptions } from './run/options.js';

const warn = (message: string): void => console.warn(`petwars-bench: ${visible(message)}`);

/** Reads a map from a file in any known format, or by its built-in name. */
export async function loadMap(fileOrName: string, options: MapOptions = {}): Promise<PathMap> {
  const level = await readNamedLevel(fileOrName, parseOptions(READ_OPTIONS, options), warn);
  return level.map as PathMap;
}

/** Does what `petwars-bench run` does, and returns what `results.json` holds. Warnings go to stderr. */
export async function runBenchmark(options: RunOptions = {}): Promise<Results> {
  clearInputFiles();
  const benchmark = await openBenchmark(await withConfig(options, warn), { warn }, 'memory');
  const { run, folder, fault } = await benchmark(options.signal);
  if (fault !== undefined) throw new InputError(fault);
  if (run.header.partial && folder !== undefined) warn(`the finished rows are in ${folder}`);
  return toResults(withDisqualifications(run));
}
