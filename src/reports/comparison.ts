import { streamJson } from '../formats/json-stream.js';
import type { Text } from '../formats/write.js';
import type { Comparison } from '../results/compare/compare.js';
import { anyRow, type Finding, timesFaster } from '../results/compare/compared-run.js';
import type { Matches } from '../results/compare/matches.js';
import type { ComparedRow } from '../results/compare/packed-rows.js';
import { type CsvValue, snakeCase, toCsv } from '../results/csv.js';
import { comparisonDocument } from './comparison-document.js';
import { renderLatex } from './latex.js';
import { machineFacts } from './machines-table.js';
import { renderMarkdown } from './markdown.js';
import { renderTerminal } from './terminal.js';

const IDENTITY = ['map', 'mapHash', 'route', 'routeHash', 'algorithm'] as const;
const METRICS = [
  'machineId',
  'status',
  'cost',
  'expanded',
  'meanMs',
  'medianMs',
  'speedup',
  'speedupMedian',
] as const;

const SPREAD = ['minMs', 'maxMs', 'stddevMs'] as const;

const pick = (row: ComparedRow, fields: readonly (keyof ComparedRow)[]): object =>
  Object.fromEntries(fields.map((field) => [field, row[field]]));

function comparisonJson({ runs, matches, regressions: _, ...rest }: Comparison): Text {
  return streamJson({
    runs: runs.map(({ source, label, measuredBy, credit, partial, protocol, machines, bars }) => ({
      source,
      label,
      measuredBy,
      credit,
      partial,
      protocol,
      machines,
      barred: Object.fromEntries(bars),
    })),
    machineDifferences: machineFacts(runs).flatMap(({ fact, values, differs }) =>
      differs ? [{ fact, values }] : [],
    ),
    rows: jsonRows(matches),
    ...rest,
    passed: rest.verdict === 'passed',
  });
}

function* jsonRows(matches: Matches): Generator<object> {
  const fields = [...METRICS, ...SPREAD, 'speedupPaired'] as const;
  for (const match of matches) {
    const runs = match.map(
      (row, run) => row && Object.assign(pick(row, fields), { timesFaster: timesFaster(match, run) }),
    );
    yield Object.assign(pick(anyRow(match), IDENTITY), { runs });
  }
}

/** A line for each row and run, then one for each geometric mean. */
function* comparisonCsv({ runs, matches, means, findings }: Comparison): Generator<string> {
  const line = (
    run: number,
    row: Partial<Record<keyof ComparedRow, unknown>>,
    found: Finding[],
    faster: number | null,
  ): CsvValue[] => {
    const cells = (fields: readonly (keyof ComparedRow)[]): CsvValue[] =>
      fields.map((field) => (row[field] ?? null) as CsvValue);
    const { source, label, protocol, measuredBy, bars } = runs[run];
    const said = found.map(({ kind, detail }) => `${kind}: ${detail}`).join('; ');
    return [
      ...cells(IDENTITY),
      source,
      label,
      protocol.name ?? null,
      ...cells(METRICS),
      said,
      ...cells(SPREAD),
      faster,
      measuredBy,
      ...cells(['speedupPaired']),
      bars.get(row.algorithm as string) ?? null,
    ];
  };
  yield toCsv([
    [
      ...IDENTITY,
      'run',
      'label',
      'protocol',
      ...METRICS,
      'findings',
      ...SPREAD,
      'timesFaster',
      'measuredBy',
      'speedupPaired',
      'barred',
    ].map(snakeCase),
  ]);
  for (const [index, match] of matches.entries()) {
    yield toCsv(
      match.map((own, run) => {
        const row = own ?? { ...pick(anyRow(match), IDENTITY), status: 'missing' };
        return line(run, row, findings.onMatch(index, match, run), timesFaster(match, run));
      }),
    );
  }
  for (const { algorithm, medianMs, speedupMedian, speedupPaired, timesFaster: faster } of means) {
    yield toCsv(
      runs.map((_, run) => {
        const row = {
          route: '(geometric mean)',
          algorithm,
          medianMs: medianMs[run],
          speedupMedian: speedupMedian[run],
          speedupPaired: speedupPaired[run],
        };
        return line(run, row, findings.onAlgorithm(algorithm, run), faster[run]);
      }),
    );
  }
}

/** The values of `--format` for `compare`. CSV and JSON always hold the detail. */
export const COMPARISON_FORMATS: Readonly<
  Record<string, (comparison: Comparison, detail: boolean, colour: boolean) => Text>
> = {
  table: (comparison, detail, colour) => renderTerminal(comparisonDocument(comparison, detail), colour),
  markdown: (comparison, detail) => renderMarkdown(comparisonDocument(comparison, detail)),
  csv: comparisonCsv,
  json: comparisonJson,
  latex: (comparison, detail) => renderLatex(comparisonDocument(comparison, detail)),
};
