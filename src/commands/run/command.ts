import { closeSync } from 'node:fs';
import type { Command } from 'commander';
import { EXPORTERS } from '../../reports/run-formats.js';
import { InputError } from '../../util/errors.js';
import { givenFlags, withFlags } from '../cli/flags.js';
import { interruptionSignal } from '../cli/interruption.js';
import { examples, formatOption, tell, warn } from '../cli/output.js';
import { printRun } from '../cli/print-run.js';
import { openBenchmark } from './benchmark.js';
import { withConfig } from './config.js';
import { RUN_OPTIONS } from './options.js';
import { ProgressDisplay } from './progress.js';

const HEADINGS = {
  map: 'The map:',
  routes: 'Routes:',
  algorithms: 'Algorithms:',
  warmup: 'Measuring:',
  shard: 'Results:',
};

export function addRun(program: Command): void {
  withFlags(program.command('run'), RUN_OPTIONS, HEADINGS)
    .summary("benchmark algorithms on a map's routes")
    .description(
      "Benchmark algorithms on a map's routes, print a table and write a result folder. With no flags it runs the PetWars study.",
    )
    .addOption(formatOption(Object.keys(EXPORTERS)))
    .addHelpText(
      'after',
      examples(
        'run',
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
  process.once('SIGHUP', () => process.once('exit', leaveTerminal));
  const { run, folder, fault } = await benchmark(interruption).finally(() => display.stop());

  const whereabouts = run.header.partial
    ? `Interrupted. The finished rows, marked partial, are in ${folder}; run --resume ${folder} goes on from there`
    : `Every row and sample is in ${folder}`;
  const exitCode = await printRun(run, format).finally(() => {
    if (fault !== undefined) throw new InputError(fault);
    tell(whereabouts);
  });
  process.exitCode = run.header.partial ? (interruption.reason ?? 2) : exitCode;
}

/** As it exits, Node restores the terminal's settings through these, and aborts if the terminal has gone. */
function leaveTerminal(): void {
  for (const descriptor of [0, 1, 2]) closeSync(descriptor);
}
