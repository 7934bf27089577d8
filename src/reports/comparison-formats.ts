// `compare` prints a comparison in one of these formats.

import type { Comparison } from '../results/compare/compare.js';
import type { Finding } from '../results/compare/findings.js';
import { type CsvValue, roundedFor, snakeCase, toCsv } from '../results/csv.js';
import { streamJson } from '../util/json.js';
import type { Text } from '../util/write.js';
import { comparisonAnswer, rankingOrders } from './comparison-answer.js';
import { comparisonDocument, machineFacts } from './comparison-document.js';
import { describeDifference, describeGaps, describeNote } from './comparison-findings.js';
import { runNames } from './comparison-names.js';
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

const GROUPING = ['group', 'sweep'] as const;
const SPREAD = ['minMs', 'maxMs', 'stddevMs'] as const;

const pick = <Whole>(whole: Whole, fields: readonly (keyof Whole)[]): object =>
  Object.fromEntries(fields.map((field) => [field, whole[field]]));

function comparisonJson(comparison: Comparison): Text {
  const { runs, findings, notes, verdict } = comparison;
  const names = runNames(runs);
  return streamJson({
    answer: {
      text: comparisonAnswer(comparison),
      ...pick(comparison, ['leads', 'rankingsAgree', 'implementations', 'agreement']),
    },
    verdict,
    passed: verdict === 'passed',
    findings: jsonFindings(findings),
    unchecked: describeGaps(comparison),
    notes: notes.map((note) => ({ run: note.run, text: describeNote(note, names) })),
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
    ...pick(comparison, ['means', 'timesFaster', 'timedAgainst', 'rankings', 'ties', 'rankingsAgree']),
    ...pick(comparison, ['maxSlowdown', 'maxExpanded', 'timeChanges']),
    groups: comparison.groups.flatMap(({ means, ...labels }) => means.map((own) => ({ ...labels, ...own }))),
    rows: jsonRows(comparison),
  });
}

function* jsonRows({ matches, timesFasterOn }: Comparison): Generator<object> {
  const fields = [...METRICS, ...SPREAD, 'speedupPaired'] as const;
  for (const match of matches) {
    const runs = match.rows.map(
      (row, run) => row && { ...pick(row, fields), timesFaster: timesFasterOn(match, run) },
    );
    yield { ...pick(match.first, IDENTITY), ...pick(match.section, GROUPING), runs };
  }
}

function* jsonFindings(findings: Iterable<Finding>): Generator<object> {
  for (const finding of findings) {
    const { run, kind, algorithm, map, route, group = null, sweep = null } = finding;
    yield { run, kind, algorithm, map, route, group, sweep, detail: describeDifference(finding) };
  }
}

/** The answer comes first, then the figures in the order of `results.csv`, and last what only programs read. */
const CSV_FIELDS = [
  ...['map', 'route', 'algorithm', 'run', 'timesFaster', 'fasterThan', 'ranking', 'rankingsAgree'],
  ...['status', 'minMs', 'meanMs', 'maxMs', 'stddevMs', 'expanded', 'speedup', 'cost', 'medianMs'],
  ...['speedupMedian', 'speedupPaired', 'findings', 'barred', ...GROUPING],
  ...['label', 'protocol', 'measuredBy', 'mapHash', 'routeHash', 'machineId'],
];
const CSV_COLUMNS = CSV_FIELDS.map(snakeCase);

const MEAN_ROUTE = '(geometric mean)';

/** The CSV opens with the answer, as a line for each run. Then it has a line for each row and run, and for each geometric mean. */
function* comparisonCsv(comparison: Comparison): Generator<string> {
  const { runs, matches, means, timedAgainst, timesFasterOn, findingsOnRow, findingsOnAlgorithm } =
    comparison;
  const line = (
    run: number,
    row: Record<string, unknown>,
    found: Finding[],
    timesFaster: number | null,
  ): CsvValue[] => {
    const { source, label, protocol, measuredBy, rows } = runs[run];
    const against = timedAgainst[run];
    const cells: Record<string, unknown> = {
      ...row,
      run: source,
      timesFaster,
      fasterThan: timesFaster === null || against === null ? null : runs[against].source,
      findings: found.map((finding) => `${finding.kind}: ${describeDifference(finding)}`).join('; '),
      barred: rows.disqualified.get(row.algorithm as string),
      label,
      protocol: protocol.name,
      measuredBy,
    };
    return CSV_FIELDS.map((field, column) =>
      roundedFor(CSV_COLUMNS[column], (cells[field] ?? null) as CsvValue),
    );
  };
  yield toCsv([
    CSV_COLUMNS,
    ...rankingOrders(comparison).map((ranking, run) => {
      const row = { route: MEAN_ROUTE, algorithm: '(all)', ranking, rankingsAgree: comparison.rankingsAgree };
      return line(run, row, [], comparison.timesFaster[run]);
    }),
  ]);
  for (const match of matches) {
    yield toCsv(
      match.rows.map((own, run) => {
        const row = own ?? { ...pick(match.first, IDENTITY), status: 'missing' };
        const grouping = pick(match.section, GROUPING);
        return line(run, { ...row, ...grouping }, findingsOnRow(match, run), timesFasterOn(match, run));
      }),
    );
  }
  for (const { algorithm, medianMs, speedupMedian, speedupPaired, timesFaster: faster } of means) {
    yield toCsv(
      runs.map((_, run) => {
        const row = {
          route: MEAN_ROUTE,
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
