import { median } from 'simple-statistics';
import type { Measured } from '../../measure/primed-runner.js';
import type { Row } from '../../results/schema.js';
import { meanInterval } from '../../results/stats/intervals.js';
import { summarise, tidy } from '../../util/statistics.js';

/** The fields of a row that follow from its samples, once those of `outcome` have joined them. */
export function withSamples(row: Row, outcome: Measured): Partial<Row> {
  const earlier = row.samplesMs ?? [];
  const samplesMs = earlier.concat(outcome.samplesMs);
  // A kind's own times are means over the processes.
  const times = Object.entries(outcome.times ?? {}).map(([field, ms]) => {
    const sofar = (row[field as keyof Row] as number | null) ?? ms;
    return [field, tidy(sofar + ((ms - sofar) * outcome.samplesMs.length) / samplesMs.length, 6)];
  });
  const fields = { runs: samplesMs.length, ...summarise(samplesMs), samplesMs, ...Object.fromEntries(times) };
  if (outcome.referenceMs === undefined || outcome.relativeTimes === undefined) return fields;
  // Only samples from separate processes are independent enough for an interval.
  const interval = samplesMs.length > 1 ? meanInterval(samplesMs) : null;
  return {
    ...fields,
    referenceMs: [...(row.referenceMs ?? []), ...outcome.referenceMs],
    relativeTimes: [...(row.relativeTimes ?? []), ...outcome.relativeTimes],
    meanLowMs: interval && tidy(Math.max(0, interval.low)),
    meanHighMs: interval && tidy(interval.high),
  };
}

/** What is read once in each process. */
export type Readings = Pick<Measured, 'firstCallMs' | 'allocatedBytes' | 'busy' | 'readMs'>[];

/** Adds the outcome's to them, and gives the row's fields: their medians. */
export function withReadings(
  readings: Readings,
  { firstCallMs, allocatedBytes, busy, readMs }: Measured,
): Partial<Row> {
  readings.push({ firstCallMs, allocatedBytes, busy, readMs });
  const middle = (field: keyof Readings[number]): number | null => {
    const values = readings.flatMap((reading) => reading[field] ?? []);
    return values.length === 0 ? null : tidy(median(values));
  };
  return {
    firstCallMs: middle('firstCallMs'),
    allocatedBytes: middle('allocatedBytes'),
    busy: middle('busy'),
    // One slow read in two processes is chance.
    readMs: 2 * readings.filter(({ readMs }) => readMs).length > readings.length ? middle('readMs') : null,
  };
}
