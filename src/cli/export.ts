import type { Command } from 'commander';
import { expandGlobs } from '../formats/globs.js';
import { parseOptions } from '../formats/options.js';
import { InputError } from '../model/errors.js';
import { EXPORTERS } from '../reports/run-formats.js';
import { readRun } from '../results/read.js';
import { withFlags } from './flags.js';
import { examples, outputOptions, print, warn } from './output.js';
import { chooseFormat } from './output-files.js';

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
