import type { Dialect } from '../results/csv.js';
import { resultsJson } from '../results/folder.js';
import { resultsCsv } from '../results/results-csv.js';
import type { Run } from '../results/run.js';
import { summaryOf } from '../results/summary.js';
import { summaryCsv } from '../results/summary-csv.js';
import type { Text } from '../util/write.js';
import { renderLatex } from './latex.js';
import { runDocument, runMarkdown } from './run-document.js';
import { bencherMetrics, githubBenchmark } from './trackers.js';

export interface Exporter {
  readonly summary: string;
  /** A data format holds figures alone, so their caveats must be printed elsewhere. */
  readonly isData?: boolean;
  render(run: Run, colour: boolean): Text | Promise<Text>;
  /** Only a CSV format has dialects. */
  renderIn?(run: Run, dialect: Dialect): Text;
}

function csvExporter(summary: string, write: (run: Run, dialect?: Dialect) => Text): Exporter {
  return { summary, isData: true, render: (run) => write(run), renderIn: write };
}

/** The keys are the values of `--format` for `run` and `export`. */
export const EXPORTERS: Readonly<Record<string, Exporter>> = {
  table: {
    summary: 'For the terminal',
    // The terminal renderer is loaded late, since its libraries take a fifth of the time that a command needs to start.
    render: async (run, colour) =>
      (await import('./terminal.js')).renderTerminal(runDocument(await summaryOf(run)), colour),
  },
  csv: csvExporter('As results.csv', resultsCsv),
  summary: csvExporter('As summary.csv', summaryCsv),
  json: { summary: 'As results.json', isData: true, render: resultsJson },
  latex: {
    summary: 'A tabular to \\input',
    render: async (run) => renderLatex(runDocument(await summaryOf(run))),
  },
  'github-benchmark': {
    summary: "github-action-benchmark's customSmallerIsBetter",
    isData: true,
    render: githubBenchmark,
  },
  bencher: {
    summary: 'Bencher Metric Format, version 1',
    isData: true,
    render: (run) => bencherMetrics(run, 1),
  },
  'bencher-v0': {
    summary: 'Its version 0, for a project that reads that',
    isData: true,
    render: (run) => bencherMetrics(run, 0),
  },
  markdown: { summary: 'Tables and the verdict', render: runMarkdown },
};
