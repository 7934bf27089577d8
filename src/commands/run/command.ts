import { closeSync } from 'node:fs';
import type { Command } from 'commander';
import type { Progress } from '../../measure/forecast.js';
import { visible } from '../../reports/document.js';
import { EXPORTERS } from '../../reports/run-formats.js';
import { wait } from '../../reports/units.js';
import { InputError } from '../../util/errors.js';
import { COMMON, givenFlags, withFlags } from '../cli/flags.js';
import { examples, formatOption, interruptionSignal, ProgressBar, tell, warn } from '../cli/output.js';
import { printRun } from '../cli/print-run.js';
import { MAP_HEADINGS, ROUTE_HEADINGS } from '../suite/options.js';
import { openBenchmark } from './benchmark.js';
import { withConfig } from './config.js';
import { RUN_OPTIONS } from './options.js';
import type { RunSetup } from './setup.js';

const HEADINGS = {
  [COMMON]: ['map', 'routes', 'randomRoutes', 'algorithms', 'plugin', 'label', 'out'],
  'To time code in another language:': ['program', 'gppc'],
  ...ROUTE_HEADINGS,
  ...MAP_HEADINGS,
  'To change how it measures:': [
    'protocol',
    'runs',
    'warmup',
    'baseline',
    'prime',
    'verify',
    'timeout',
    'prepareTimeout',
  ],
  'To repeat, resume or split a run:': ['config', 'force', 'resume', 'shard'],
};

export function addRun(program: Command): void {
  withFlags(program.command('run'), RUN_OPTIONS, HEADINGS)
    .summary("benchmark algorithms on a map's routes")
    .description(
      "Benchmark algorithms on a map's routes, print a table, and write a result folder with results.csv in it. With no flags it runs the PetWars study: Dijkstra, A* and Bellman-Ford on five routes.",
    )
    .addOption(formatOption(Object.keys(EXPORTERS)).helpGroup(COMMON))
    .addHelpText(
      'after',
      examples(
        'run',
        'run --label laptop --out results/laptop',
        'run --map level.json --random-routes 500 --protocol once --algorithms astar,jps',
        'run --plugin src/nav/bench.ts --map rooms --algorithms astar --protocol steady',
        'run --program "python3 my_astar.py" --algorithms astar',
        'run --routes scenarios/dao --limit 50 --algorithms astar,astar:weight=1.5',
        'run --config heuristics',
        'run --routes petwars-quests',
        'run --routes den520d-random-1.scen --agents 100,1000',
        'run --resume results/my-run',
      ),
    )
    .action(run);
}

async function run(defaults: { format: string }, command: Command): Promise<void> {
  const options = await withConfig(givenFlags(command), warn, Object.keys(EXPORTERS));
  const { format = defaults.format } = options as { format?: string };
  const display = new ProgressDisplay();
  const benchmark = await openBenchmark(options, { warn, progress: display.show.bind(display) }, 'folder');

  const interruption = interruptionSignal();
  process.once('SIGHUP', () => process.once('exit', closeStandardStreams));
  const { run, folder, fault } = await benchmark(interruption).finally(() => display.stop());

  const folderMessage = run.header.partial
    ? `Interrupted. The finished rows, marked partial, are in ${folder}; run --resume ${folder} goes on from there`
    : `Every row and sample is in ${folder}`;
  const exitCode = await printRun(run, format).finally(() => {
    if (fault !== undefined) throw new InputError(fault);
    tell(folderMessage);
  });
  process.exitCode = run.header.partial ? (interruption.reason ?? 2) : exitCode;
}

/** On exit, Node restores the terminal's settings through these descriptors, and aborts if the terminal has gone. */
function closeStandardStreams(): void {
  for (const descriptor of [0, 1, 2]) closeSync(descriptor);
}

const LONG_RUN_SECONDS = 60;

/** The display shows a progress bar during a long run, and warns once if the run will take over a minute. */
class ProgressDisplay {
  private readonly startMs = performance.now();
  private hasWarned = false;
  private readonly bar = new ProgressBar();

  show({ done, total, secondsLeft, preparation }: Progress, setup: RunSetup): void {
    const elapsed = (performance.now() - this.startMs) / 1000;
    if (!this.hasWarned && elapsed + (secondsLeft ?? 0) > LONG_RUN_SECONDS) {
      this.hasWarned = true;
      const ways = waysToShorten(setup).join(', ');
      const estimate = secondsLeft === null ? '' : ` (about ${wait(elapsed + secondsLeft)})`;
      warn(
        `this run looks set to take over a minute${estimate}. To shorten it: ${ways}. Ctrl-C keeps the finished rows.`,
      );
    }
    const left = secondsLeft === null ? '' : `, ${wait(secondsLeft)} left`;
    const built = preparation?.share ? `: ${Math.floor(100 * preparation.share)}%` : '';
    const doing = preparation ? `, preparing ${visible(preparation.id)}${built}` : left;
    this.bar.show(Math.floor(done), total, `routes${doing}`);
  }

  stop(): void {
    this.bar.stop();
  }
}

function waysToShorten({ settings: { runs, verify }, routeCount, entrants }: RunSetup): string[] {
  return [
    routeCount > 1 && 'fewer routes (--limit N)',
    runs > 1 && 'fewer calls (--runs N)',
    entrants.some(({ id }) => id === 'bellman-ford')
      ? 'no bellman-ford (--algorithms dijkstra,astar)'
      : 'fewer or faster --algorithms',
    verify === 'full' && 'no search for the optimum (--verify legal)',
  ].filter((way) => way !== false);
}
