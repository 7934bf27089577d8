import { sourceCalled } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import type { Preparation, Protocol } from '../results/schema.js';
import { Runner, type RunnerSettings } from './runner.js';

/** Each timing process holds a copy of the map. */
const MAX_LIVE_PROCESSES = 4;

/**
 * The entrants of each timing process. Two plug-ins in one process would share globals, prototypes and modules, and one
 * could run the other's code. `paper` and `steady` interleave single calls, which needs one process for all.
 */
export function byProcess(entrants: readonly Entrant[], protocol: Protocol['name']): Entrant[][] {
  const plugins = entrants.filter(({ source }) => sourceCalled(source).mayChangeGlobals);
  if (protocol !== 'once' || plugins.length < 2) return [[...entrants]];
  const others = entrants.filter((entrant) => !plugins.includes(entrant));
  return [...(others.length > 0 ? [others] : []), ...plugins.map((plugin) => [plugin])];
}

/** The runners that time a run's entrants on one map. */
export class RunnerGroup {
  readonly runners: readonly Runner[];
  /** The runners of one wave have their processes at the same time. */
  readonly waves: Runner[][] = [];

  constructor(private readonly settings: RunnerSettings) {
    this.runners = byProcess(settings.entrants, settings.protocol).map(
      (entrants) => new Runner({ ...settings, entrants }),
    );
    for (let first = 0; first < this.runners.length; first += MAX_LIVE_PROCESSES)
      this.waves.push(this.runners.slice(first, first + MAX_LIVE_PROCESSES));
  }

  get preparation(): Runner['preparation'] {
    return this.runners.find(({ preparation }) => preparation)?.preparation;
  }

  /** Prepares every entrant, and gives what that cost. The first wave is left ready. */
  async prepare(): Promise<Preparation[]> {
    for (const runner of this.waves.slice(1).flat()) await runner.ready().then(() => runner.stop());
    for (const runner of this.waves[0]) await runner.ready();
    return this.settings.entrants.flatMap(({ id }) => this.runnerOf(id).preparations.get(id) ?? []);
  }

  runnerOf(id: string): Runner {
    return this.runners.find((runner) => runner.has(id)) as Runner;
  }

  async close(): Promise<void> {
    for (const runner of this.runners) await runner.close();
  }
}
