import type { Command } from 'commander';
import { EXPORTERS } from '../reports/run-formats.js';
import { readRun } from '../results/read.js';
import { InputError } from '../util/errors.js';
import { expandGlobs } from '../util/globs.js';
import { parseOptions } from '../util/options.js';
import { withFlags } from './cli/flags.js';
import { examples, outputOptions, print, warn } from './cli/output.js';
import { chooseFormat } from './cli/output-files.js';

const FORMATS = Object.keys(EXPORTERS);
const OPTIONS = outputOptions(FORMATS);

export function addExport(program: Command): void {
  withFlags(program.command('export'), OPTIONS)
    .summary('print a stored run in another format')
    .description('Print a stored run, exactly as "run --format" would have.')
    .argument('<run>', 'a result folder, its results.json, or a built-in run')
    .addHelpText(
      'after',
      examples('export results/my-run --format markdown', 'export results/my-run --out table.tex'),
    )
    .action(async (run: string, flags: unknown): Promise<void> => {
      const settings = parseOptions(OPTIONS, flags);
      const { render, isData } = EXPORTERS[chooseFormat(FORMATS, settings)];
      const [source, ...others] = await expandGlobs([run]);
      if (others.length > 0)
        throw new InputError(`${run}: matches ${others.length + 1} runs, and export takes one`);
      const stored = await readRun(source, warn);
      await print((colour) => render(stored, colour), settings.out);
      if (isData && stored.header.partial) warn(`${source}: this run is partial; run --resume finishes it`);
    });
}
