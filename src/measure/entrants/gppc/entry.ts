import {
  closeSync,
  copyFileSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { spawn } from 'cross-spawn';
import type { Index } from '../../../algorithms/pathfinders/algorithm.js';
import type { Grid } from '../../../maps/grid.js';
import type { Trip } from '../../../maps/route.js';
import { samePlace } from '../../../maps/types.js';
import {
  type Claims,
  EntrantError,
  type PathAnswer,
  type SelfTimedSolver,
} from '../../../problems/solver.js';
import { exitOf, lastErrorLine } from '../child-exit.js';
import type { SolverFactory } from '../entrant.js';
import { makeScratchFolder } from '../scratch.js';
import { mapText, readAnswers, readTimesMs, scenarioText } from './files.js';

const FILES = {
  map: 'petwars.map',
  scenario: 'petwars.map.scen',
  index: 'index_data',
  times: 'result.csv',
  paths: 'run.stdout',
  errors: 'run.stderr',
  memory: 'run.info',
};
const MAX_COPIED_BYTES = 1e6;
const POLL_MS = 100;

/** The entry keeps its index in files, so our index is only the name of their folder. */
export function entrySolverFactory(executable: string, grid: Grid): SolverFactory {
  return {
    async build(): Promise<Index> {
      const folder = makeScratchFolder();
      copyEntryFiles(executable, folder);
      mkdirSync(join(folder, FILES.index));
      writeFileSync(join(folder, FILES.map), mapText(grid));
      await launch(executable, ['-pre', FILES.map, 'none'], folder);
      return { folder: new TextEncoder().encode(folder) };
    },
    open(index): SelfTimedSolver<Trip, PathAnswer> {
      const folder = new TextDecoder().decode(index?.folder as Uint8Array);
      return new EntrySolver((trips, onProgress) => runQueries(executable, folder, grid, trips, onProgress));
    },
  };
}

/** An entry in another language needs its scripts in the folder where it runs. Small files are copied, since the entry may write to them. */
function copyEntryFiles(executable: string, folder: string): void {
  const home = dirname(executable);
  const ours: string[] = Object.values(FILES);
  for (const name of readdirSync(home).filter((other) => !ours.includes(other))) {
    const stats = statSync(join(home, name), { throwIfNoEntry: false });
    if (stats?.isFile() && stats.size < MAX_COPIED_BYTES) copyFileSync(join(home, name), join(folder, name));
    // Windows lets few users make links.
    else if (process.platform !== 'win32') symlinkSync(join(home, name), join(folder, name));
  }
}

async function runQueries(
  executable: string,
  folder: string,
  grid: Grid,
  trips: readonly Trip[],
  onProgress: () => void,
): Promise<Claims<PathAnswer>> {
  const times = join(folder, FILES.times);
  rmSync(times, { force: true });
  writeFileSync(join(folder, FILES.scenario), scenarioText(FILES.map, grid, trips));
  // The kit flushes a line of times after each query.
  let written = 0;
  const watch = setInterval(() => {
    const size = statSync(times, { throwIfNoEntry: false })?.size ?? 0;
    if (size > written) onProgress();
    written = size;
  }, POLL_MS);
  await launch(executable, ['-check', FILES.map, FILES.scenario], folder).finally(() => clearInterval(watch));

  const timesMs = readTimesMs(times, trips.length);
  const answers = await readAnswers(join(folder, FILES.paths), trips);
  return { calls: answers.map((answer, call) => ({ callMs: timesMs[call], answer })) };
}

/** Older kits send their output to these two files themselves, so every entry's output is sent there. */
async function launch(executable: string, args: string[], folder: string): Promise<void> {
  const outputs = [FILES.paths, FILES.errors].map((file) => openSync(join(folder, file), 'w'));
  const child = spawn(executable, args, { cwd: folder, stdio: ['ignore', ...outputs] });
  for (const output of outputs) closeSync(output);
  const { isClean, how } = await exitOf(child);
  if (!isClean)
    throw new EntrantError(
      `run ${args[0]} ${how}${lastErrorLine(readFileSync(join(folder, FILES.errors), 'utf8'))}`,
    );
}

type Launch = SelfTimedSolver<Trip, PathAnswer>['ask'];

/** Starting an entry takes as long as thousands of its searches, so one start serves all the calls that are expected. */
export class EntrySolver implements SelfTimedSolver<Trip, PathAnswer> {
  readonly startsAnew = true;
  private expected: readonly Trip[] = [];
  /** These calls have been made already, for the first trips of `expected`. */
  private ahead: Claims<PathAnswer>['calls'] = [];

  constructor(private readonly launch: Launch) {}

  expect(trips: readonly Trip[]): void {
    this.expected = trips;
    this.ahead = [];
  }

  async ask(trips: readonly Trip[], onProgress: () => void): Promise<Claims<PathAnswer>> {
    const { expected } = this;
    const isExpected = trips.every(
      ({ start, goal }, at) =>
        at < expected.length && samePlace(start, expected[at].start) && samePlace(goal, expected[at].goal),
    );
    const isAhead = this.ahead.length > 0;
    if (isExpected && !isAhead) this.ahead = await this.launchAll(onProgress);
    if (!isExpected || this.ahead.length === 0) {
      this.expect([]);
      return this.launch(trips, onProgress);
    }
    const calls = this.ahead.slice(0, trips.length);
    this.ahead = this.ahead.slice(trips.length);
    this.expected = expected.slice(trips.length);
    return { calls, isAhead };
  }

  /** Returns no calls after a crash, because only a separate start for each row can tell which row crashed. */
  private async launchAll(onProgress: () => void): Promise<Claims<PathAnswer>['calls']> {
    try {
      return (await this.launch(this.expected, onProgress)).calls;
    } catch (error) {
      if (error instanceof EntrantError) return [];
      throw error;
    }
  }
}
