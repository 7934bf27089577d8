import type { Command } from 'commander';
import { describeGaps, describeNote } from '../reports/comparison-findings.js';
import { COMPARISON_FORMATS } from '../reports/comparison-formats.js';
import { comparisonAnswer } from '../reports/comparison-verdict.js';
import { compareRuns } from '../results/compare/compare.js';
import { loadComparedRun } from '../results/compare/load.js';
import { BUILT_IN_RUNS } from '../results/read.js';
import { InputError } from '../util/errors.js';
import { expandGlobs } from '../util/globs.js';
import { type OptionTable, parseOptions, percentage, toggle } from '../util/options.js';
import { withFlags } from './cli/flags.js';
import { examples, outputOptions, print, tell, warn } from './cli/output.js';
import { chooseFormat } from './cli/output-files.js';
import { EXIT_CODES } from './cli/print-run.js';

const FORMATS = Object.keys(COMPARISON_FORMATS);

const OPTIONS = {
  detail: toggle('--detail', "each run's min, mean, max, std-dev and speed-up of means"),
  strict: toggle('--strict', 'also exit with 3 for rows that only a later run has'),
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
  lenient: toggle('--lenient', 'read a doubtful file all the same, and say what was assumed'),
  ...outputOptions(FORMATS),
} satisfies OptionTable;

export function addCompare(program: Command): void {
  withFlags(program.command('compare'), OPTIONS)
    .summary('which machine or commit is faster? The exit code gates CI')
    .description(
      'Say which run is faster and whether the ranking of the algorithms holds, then hold each run to the first. Exits with 1 on a wrong answer, a changed status, a higher cost or more expanded vertices, and with 3 if it could not check everything.',
    )
    .argument(
      '<runs...>',
      `two or more result folders, their results.json or results.csv, the game's own CSV, or ${BUILT_IN_RUNS.join(' and ')}`,
    )
    .addHelpText(
      'after',
      examples(
        'compare results/laptop results/desktop',
        `compare ${BUILT_IN_RUNS.join(' ')} results/my-run --detail`,
        'compare before after --max-slowdown 10% --format markdown',
      ),
    )
    .action(compare);
}

async function compare(patterns: string[], flags: unknown): Promise<void> {
  const sources = await expandGlobs(patterns);
  if (sources.length < 2) throw new InputError('compare needs at least two runs');
  const settings = parseOptions(OPTIONS, flags);
  const { detail, out } = settings;
  const format = chooseFormat(FORMATS, settings);
  const runs = [];
  for (const source of sources) runs.push(await loadComparedRun(source, warn, settings.lenient));
  const comparison = compareRuns(runs, settings);
  await print((colour) => COMPARISON_FORMATS[format](comparison, detail, colour), out);
  // CSV has no place for sentences, and the user may not open a file to see them.
  if (format === 'csv' || out !== undefined) {
    for (const sentence of comparisonAnswer(comparison)) tell(sentence);
    for (const note of comparison.notes) warn(`${sources[note.run]}: ${describeNote(note, sources)}`);
    for (const { run, text, remedy } of describeGaps(comparison))
      warn(`${sources[run]}: ${text}; to decide, ${remedy}`);
  }
  process.exitCode = EXIT_CODES[comparison.verdict];
}
