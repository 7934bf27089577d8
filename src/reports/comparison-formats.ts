// `compare` prints a comparison in one of these formats.

import { type Comparison, timesFasterOn } from '../results/compare/compare.js';
import type { Matches } from '../results/compare/compared-run.js';
import type { Finding } from '../results/compare/findings.js';
import { type CsvValue, snakeCase, toCsv } from '../results/csv.js';
import type { PackedRow } from '../results/table.js';
import { streamJson } from '../util/json.js';
import type { Text } from '../util/write.js';
import { comparisonDocument, machineFacts } from './comparison-document.js';
import { describeDifference, describeGaps, describeNote } from './comparison-verdict.js';
import { renderLatex } from './latex.js';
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

const pick = <Whole>(whole: Whole, fields: readonly (keyof Whole)[]): object =>
  Object.fromEntries(fields.map((field) => [field, whole[field]]));

function comparisonJson(comparison: Comparison): Text {
  const { runs, matches, findings, notes, verdict } = comparison;
  return streamJson({
    runs: runs.map(({ source, label, measuredBy, credit, partial, protocol, machines, rows }) => ({
      source,
      label,
      measuredBy,
      credit,
      partial,
      protocol,
      machines,
      barred: Object.fromEntries(rows.disqualified),
    })),
    machineDifferences: machineFacts(runs).flatMap(({ fact, values, differs }) =>
      differs ? [{ fact, values }] : [],
    ),
    rows: jsonRows(matches),
    ...pick(comparison, ['means', 'timesFaster', 'rankings', 'ties', 'rankingsAgree']),
    ...pick(comparison, ['maxSlowdown', 'maxExpanded', 'timeChanges']),
    findings: jsonFindings(findings),
    notes: notes.map((note) => ({ run: note.run, text: describeNote(note) })),
    unchecked: describeGaps(comparison),
    verdict,
    passed: verdict === 'passed',
  });
}

function* jsonRows(matches: Matches): Generator<object> {
  const fields = [...METRICS, ...SPREAD, 'speedupPaired'] as const;
  for (const match of matches) {
    const runs = match.rows.map(
      (row, run) => row && { ...pick(row, fields), timesFaster: timesFasterOn(match, run, matches) },
    );
    yield { ...pick(match.first, IDENTITY), runs };
  }
}

function* jsonFindings(findings: Iterable<Finding>): Generator<object> {
  for (const finding of findings) {
    const { run, kind, algorithm, map, route } = finding;
    yield { run, kind, algorithm, map, route, detail: describeDifference(finding) };
  }
}

/** The CSV has a line for each row and run, and then a line for each geometric mean. */
function* comparisonCsv({
  runs,
  matches,
  means,
  findingsOnRow,
  findingsOnAlgorithm,
}: Comparison): Generator<string> {
  const line = (
    run: number,
    row: Partial<Record<keyof PackedRow, unknown>>,
    found: Finding[],
    faster: number | null,
  ): CsvValue[] => {
    const cells = (fields: readonly (keyof PackedRow)[]): CsvValue[] =>
      fields.map((field) => (row[field] ?? null) as CsvValue);
    const { source, label, protocol, measuredBy, rows } = runs[run];
    const said = found.map((finding) => `${finding.kind}: ${describeDifference(finding)}`).join('; ');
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
      rows.disqualified.get(row.algorithm as string) ?? null,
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
  for (const match of matches) {
    yield toCsv(
      match.rows.map((own, run) => {
        const row = own ?? { ...pick(match.first, IDENTITY), status: 'missing' };
        return line(run, row, findingsOnRow(match, run), timesFasterOn(match, run, matches));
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
        return line(run, row, findingsOnAlgorithm(algorithm, run), faster[run]);
      }),
    );
  }
}

/** The keys are the values of `--format`. CSV and JSON always hold the detail. */
export const COMPARISON_FORMATS: Readonly<
  Record<string, (comparison: Comparison, detail: boolean, colour: boolean) => Text>
> = {
  table: (comparison, detail, colour) => renderTerminal(comparisonDocument(comparison, detail), colour),
  markdown: (comparison, detail) => renderMarkdown(comparisonDocument(comparison, detail)),
  csv: comparisonCsv,
  json: comparisonJson,
  latex: (comparison, detail) => renderLatex(comparisonDocument(comparison, detail)),
};
