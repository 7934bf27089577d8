import type { Command } from 'commander';
import { expandGlobs } from '../formats/globs.js';
import { type OptionTable, parseOptions, percentage, toggle } from '../formats/options.js';
import { InputError } from '../model/errors.js';
import { COMPARISON_FORMATS } from '../reports/comparison.js';
import { compareRuns } from '../results/compare/compare.js';
import { loadComparedRun } from '../results/compare/load.js';
import { BUILT_IN_RUNS } from '../results/read.js';
import { withFlags } from './flags.js';
import { examples, formatOption, print, UNDECIDED, warn } from './output.js';

const OPTIONS = {
  detail: toggle('--detail', "each run's min, mean, max, std-dev and speed-up of means"),
  strict: toggle('--strict', 'exit with 3 unless everything was checked'),
  maxSlowdown: {
    flag: '--max-slowdown <percent>',
    help: 'also fail on a significant slowdown past this, between steady or once runs on one machine',
    schema: percentage.optional(),
  },
  maxExpanded: {
    flag: '--max-expanded <percent>',
    help: "the rise in a row's expanded vertices that passes (default: 0%)",
    schema: percentage.optional(),
  },
} satisfies OptionTable;

export function addCompare(program: Command): void {
  withFlags(program.command('compare'), OPTIONS)
    .summary('machines or commits side by side; the exit code gates CI')
    .description(
      'Compare runs with the first. Exits with 1 on a wrong answer, a changed status, a higher cost or more expanded vertices.',
    )
    .argument(
      '<runs...>',
      `two or more result folders, their results.json or results.csv, the game's own CSV, or ${BUILT_IN_RUNS.join(' and ')}`,
    )
    .addOption(formatOption(Object.keys(COMPARISON_FORMATS)))
    .option('--out <file>', 'write to a file in place of stdout')
    .addHelpText(
      'after',
      examples(
        `compare ${BUILT_IN_RUNS.join(' ')} results/my-run --detail --strict`,
        'compare results/laptop results/desktop --strict',
        'compare before after --strict --max-slowdown 10% --format markdown',
      ),
    )
    .action(compare);
}

async function compare(
  patterns: string[],
  { format, out, ...flags }: { format: string; out?: string },
): Promise<void> {
  const sources = await expandGlobs(patterns);
  if (sources.length < 2) throw new InputError('compare needs at least two runs');
  const { detail, strict, ...limits } = parseOptions(OPTIONS, flags);
  const runs = [];
  for (const source of sources) runs.push(await loadComparedRun(source, warn));
  const comparison = compareRuns(runs, limits);
  const { passed, notes, unchecked } = comparison;
  await print((colour) => COMPARISON_FORMATS[format](comparison, detail, colour), out);
  // CSV has no place for them, and a file is not what the user is looking at.
  if (format === 'csv' || out !== undefined) {
    for (const line of new Set([...notes, ...unchecked].map(({ run, text }) => `${sources[run]}: ${text}`)))
      warn(line);
  }
  if (!passed) process.exitCode = 1;
  else if (strict && unchecked.length > 0) process.exitCode = UNDECIDED;
}
