// These formats are for services that track benchmarks over time. Only verified rows have a time to track.

import { type Run, rowsOf } from '../results/run.js';
import { isAnswered, type Row } from '../results/schema.js';
import { withDisqualifications } from '../results/summary.js';
import { streamLines } from '../util/json.js';
import { tidy } from '../util/statistics.js';

const nanoseconds = (ms: number | null): number => tidy((ms ?? 0) * 1e6, 7);

/** Both services know a benchmark by its name alone, so a repeated name is numbered. */
async function* namedRows(run: Run): AsyncGenerator<[string, Row]> {
  const { measuredBy } = run.header;
  // The origin is part of the name, so that another benchmark's times never join a series of ours.
  const origin = measuredBy === null ? '' : ` (measured by ${measuredBy})`;
  const seen = new Map<string, number>();
  for await (const row of rowsOf(withDisqualifications(run))) {
    const name = [
      row.map,
      row.route,
      row.algorithm +
        origin +
        (row.timedBy === 'itself' ? ' (timed itself)' : '') +
        (row.barred ? ` (barred: ${row.barred})` : ''),
    ]
      .join(' / ')
      .slice(0, 1000);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    if (isAnswered(row)) yield [count === 1 ? name : `${name} (${count})`, row];
  }
}

/** Writes github-action-benchmark's `customSmallerIsBetter`. The unit never varies, since that action compares bare values. */
export async function* githubBenchmark(run: Run): AsyncGenerator<string> {
  const toLine = ([name, row]: [string, Row]): string =>
    JSON.stringify({
      name,
      unit: 'ns',
      value: nanoseconds(row.medianMs),
      range: `± ${tidy(nanoseconds(row.stddevMs), 3)}`,
      extra: `median${row.runs === null ? '' : ` of ${row.runs}`}${row.cost === null && row.status === 'ok' ? '' : `; cost ${row.cost ?? row.status}`}${row.expanded === null ? '' : `; expanded ${row.expanded}`}`,
    });
  yield* streamLines(namedRows(run), toLine, '[]');
  yield '\n';
}

/** Writes Bencher Metric Format, whose `latency` is in nanoseconds. A Bencher project reads one version, and refuses the other. */
export async function* bencherMetrics(run: Run, version: 0 | 1): AsyncGenerator<string> {
  const toLine = ([name, row]: [string, Row]): string => {
    const latency = {
      value: nanoseconds(row.medianMs),
      lower_value: nanoseconds(row.minMs),
      upper_value: row.maxMs === null ? undefined : nanoseconds(row.maxMs),
    };
    const expanded = row.expanded === null ? undefined : { value: row.expanded };
    const measures = { latency, expanded };
    return `${JSON.stringify(name)}: ${JSON.stringify(version === 0 ? measures : [{ measures }])}`;
  };
  yield* streamLines(namedRows(run), toLine, '{}');
  yield '\n';
}
