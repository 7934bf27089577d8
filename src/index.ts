// Users depend on every export of this file, so it exports little.

import { openBenchmark } from './commands/run/benchmark.js';
import { withConfig } from './commands/run/config.js';
import type { RunOptions } from './commands/run/options.js';
import { loadOneMap } from './commands/suite/maps.js';
import { MAP_OPTIONS, READ_OPTIONS } from './commands/suite/options.js';
import type { MapOptions } from './maps/definition.js';
import type { MeshMap, PathMap } from './maps/types.js';
import { visible } from './reports/document.js';
import { toResults } from './results/run.js';
import type { Results } from './results/schema.js';
import { withDisqualifications } from './results/summary.js';
import { InputError } from './util/errors.js';
import { parseOptions } from './util/options.js';
import { clearInputFiles } from './util/source.js';

export type { RunOptions } from './commands/run/options.js';
export * from './mesh.js';
export type { AgentsPlugin, Plugin } from './problems/plugin.js';
export type { Results, Row } from './results/schema.js';

const warn = (message: string): void => console.warn(`petwars-bench: ${visible(message)}`);

/** Reads a map from a file in any known format, or by its built-in name. For a mesh's file, write `loadMap<MeshMap>`. */
export function loadMap(fileOrName: string, options: MapOptions & { asMesh: true }): Promise<MeshMap>;
export function loadMap(fileOrName: string, options?: MapOptions): Promise<PathMap>;
export function loadMap<Map extends PathMap | MeshMap>(
  fileOrName: string,
  options?: MapOptions,
): Promise<Map>;
export async function loadMap(fileOrName: string, options: MapOptions = {}): Promise<PathMap | MeshMap> {
  const settings = parseOptions({ ...READ_OPTIONS, asMesh: MAP_OPTIONS.asMesh }, options);
  const level = await loadOneMap({ ...settings, map: fileOrName, diagonal: true }, warn);
  return level.map as PathMap | MeshMap;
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
