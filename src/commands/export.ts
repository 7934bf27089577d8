import type { Command } from 'commander';
import { EXPORTERS, type Exporter } from '../reports/run-formats.js';
import { DECIMAL_COMMA } from '../results/csv.js';
import { readRun } from '../results/read.js';
import { InputError } from '../util/errors.js';
import { expandGlobs } from '../util/globs.js';
import { parseOptions, type SettingsOf, toggle } from '../util/options.js';
import { withFlags } from './cli/flags.js';
import { examples, outputOptions, print, warn } from './cli/output.js';
import { chooseFormat } from './cli/output-files.js';

const FORMATS = Object.keys(EXPORTERS);
const CSV_FORMATS = FORMATS.filter((format) => EXPORTERS[format].renderIn);
const OPTIONS = {
  ...outputOptions(FORMATS),
  decimalComma: toggle('--decimal-comma', 'write CSV for a spreadsheet that has a decimal comma, as in 1,5'),
};

export function addExport(program: Command): void {
  withFlags(program.command('export'), OPTIONS)
    .summary('print a stored run in another format')
    .description('Print a stored run, exactly as "run --format" would have.')
    .argument('<run>', 'a result folder, its results.json, or a built-in run')
    .addHelpText(
      'after',
      examples(
        'export results/my-run --format markdown',
        'export results/my-run --out table.tex',
        'export results/my-run --decimal-comma --out times.csv',
      ),
    )
    .action(async (run: string, flags: unknown): Promise<void> => {
      const settings = parseOptions(OPTIONS, flags);
      const { render, isData } = chooseExporter(settings);
      const [source, ...others] = await expandGlobs([run]);
      if (others.length > 0)
        throw new InputError(`${run}: matches ${others.length + 1} runs, and export takes one`);
      const stored = await readRun(source, warn);
      await print((colour) => render(stored, colour), settings.out);
      if (isData && stored.header.partial) warn(`${source}: this run is partial; run --resume finishes it`);
    });
}

function chooseExporter(settings: SettingsOf<typeof OPTIONS>): Exporter {
  if (!settings.decimalComma) return EXPORTERS[chooseFormat(FORMATS, settings)];
  // The first format is the default.
  const format = chooseFormat([...new Set([...CSV_FORMATS, ...FORMATS])], settings);
  const { renderIn } = EXPORTERS[format];
  if (renderIn) return { ...EXPORTERS[format], render: (run) => renderIn(run, DECIMAL_COMMA) };
  throw new InputError(`--decimal-comma is for the formats ${CSV_FORMATS.join(' and ')}, not for ${format}`);
}
