import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { readRun } from '../results/read.js';
import type { StoredRun } from '../results/run.js';
import { InputError } from '../util/errors.js';
import { expandGlobs } from '../util/globs.js';
import { isFile } from '../util/paths.js';
import { examples, tell, warn } from './cli/output.js';
import { writeOutputFiles } from './cli/output-files.js';

const DEFAULT_PAGE = 'report.html';

export function addReport(program: Command): void {
  program
    .command('report')
    .summary('write one self-contained page: charts, tables, maps and search replay')
    .description('Write one self-contained HTML page on stored runs: charts, tables, maps and search replay.')
    .argument('<runs...>', 'result folders, their results.json, or built-in runs')
    .option('--out <file>', `the page (default: ${DEFAULT_PAGE})`)
    .option('--charts <dir>', 'also write each chart as an SVG file')
    .addHelpText(
      'after',
      examples(
        'report results/my-run --out report.html',
        'report results/laptop results/desktop --charts figures',
      ),
    )
    .action(report);
}

async function report(sources: string[], { out, charts }: { out?: string; charts?: string }): Promise<void> {
  const pageFile = out ?? DEFAULT_PAGE;
  if (!/\.html?$/i.test(pageFile)) throw new InputError('--out: the name must end in .html');
  const runs: StoredRun[] = [];
  for (const source of await expandGlobs(sources)) runs.push(await readRun(source, warn));
  // The plotting library is slow to load, so only this command loads it.
  const { buildReport } = await import('../reports/html/report.js');
  const { page, charts: drawn } = await buildReport(runs);
  const chartFiles =
    charts === undefined ? [] : drawn.map(({ name, file }) => [join(charts, `${name}.svg`), file]);
  if (out === undefined) requireEarlierReport(pageFile, page, '</title>', '--out');
  for (const [file, chart] of chartFiles) requireEarlierReport(file, chart, '<title>', '--charts');
  await writeOutputFiles({ [pageFile]: page, ...Object.fromEntries(chartFiles) });
  tell(`Wrote ${pageFile}${charts === undefined ? '' : `, and ${chartFiles.length} charts in ${charts}`}`);
}

/** A name that the user did not give may replace only a file that `report` wrote. Up to `mark`, such files differ only in their numbers and in a title's subject. */
function requireEarlierReport(file: string, content: string, mark: string, flag: string): void {
  const opening = (text: string): string => text.split(mark, 1)[0].replace(/\d+|\r|(?<=<title>).* – /g, '');
  if (isFile(file) && opening(readFileSync(file, 'utf8')) !== opening(content))
    throw new InputError(
      `${file}: already exists, and report did not write it; move it, or choose another ${flag}`,
    );
}
