import { valueFor } from '../../model/collections.js';
import { hasEnds, type KindFields, METRICS } from '../../problems/kinds.js';
import { BarTally } from '../bars.js';
import type { Row } from '../schema.js';

/** A comparison of up to this many rows is shown row by row. */
export const MOST_ROWS_SHOWN = 100;

/** The kinds' metrics in which a rise is a regression. */
export const GATED_METRICS = METRICS.filter(([, { isGated }]) => isGated).map(([field]) => field);

const NUMBERS = [
  'cost',
  'expanded',
  'runs',
  'minMs',
  'meanMs',
  'maxMs',
  'stddevMs',
  'medianMs',
  'speedup',
  'speedupMedian',
  'speedupPaired',
  'busy',
] as const;
const PACKED = [...NUMBERS, ...GATED_METRICS];
const PAGE_LENGTH = 1 << 16;

type Texts = Pick<Row, 'map' | 'mapHash' | 'algorithm' | 'machineId' | 'status' | 'note' | 'doubt'>;

/** As much of a row as `compare` needs. Only the rows that can be shown keep their ends. */
export type ComparedRow = Texts &
  Pick<Row, 'route' | 'routeHash' | (typeof NUMBERS)[number]> &
  Partial<Pick<Row, 'start' | 'goal'> & KindFields>;

/** Under the steady protocol, for each process: the reference's time, and the row's as a multiple of it. */
export interface Series {
  readonly referenceMs: number[];
  readonly relativeTimes: number[];
}

/** The rows of one run, at about a tenth of the memory that they take as objects. */
export class PackedRows implements Iterable<ComparedRow> {
  readonly selfTimed = new Set<string>();
  readonly barTally = new BarTally();
  /** Each row is the index of its texts, its numbers with `NaN` for `null`, and then its series in pairs. */
  private readonly pages: Float64Array[] = [];
  private readonly starts = [0];
  private readonly texts: Texts[] = [];
  private readonly indexOfTexts = new Map<string, number>();
  private readonly routes: string[] = [];
  private readonly routeHashes: string[] = [];
  private readonly ends: Partial<Pick<Row, 'start' | 'goal'>>[] = [];
  private used = 0;

  get length(): number {
    return this.routes.length;
  }

  push(row: Row): void {
    const {
      map,
      mapHash,
      algorithm,
      machineId,
      status,
      note,
      doubt,
      route,
      routeHash,
      start,
      goal,
      referenceMs,
      relativeTimes,
    } = row;
    // A doubt's note differs in every row, and is not shown here.
    const texts = { map, mapHash, algorithm, machineId, status, note: doubt === null ? note : null, doubt };
    this.append(valueFor(this.indexOfTexts, JSON.stringify(texts), () => this.texts.push(texts) - 1));
    for (const field of PACKED) this.append((row[field] as number | null) ?? Number.NaN);
    const processes = Math.min(referenceMs?.length ?? 0, relativeTimes?.length ?? 0, row.runs ?? 0);
    for (let process = 0; process < processes; process++) {
      this.append((referenceMs as number[])[process]);
      this.append((relativeTimes as number[])[process]);
    }
    this.starts.push(this.used);
    this.barTally.add(row);
    if (row.timedBy === 'itself') this.selfTimed.add(algorithm);
    if (this.length < MOST_ROWS_SHOWN) this.ends.push(hasEnds(row) ? { start, goal } : {});
    // A route's rows share one copy of each string.
    this.routes.push(sameAsLast(this.routes, route));
    this.routeHashes.push(sameAsLast(this.routeHashes, routeHash));
  }

  at(index: number): ComparedRow {
    const start = this.starts[index];
    const { map, mapHash, algorithm, machineId, status, note, doubt } = this.texts[this.number(start)];
    const route = this.routes[index];
    const row: Record<string, unknown> = {
      map,
      mapHash,
      route,
      routeHash: this.routeHashes[index],
      algorithm,
      machineId,
      status,
      note,
      doubt,
    };
    for (const [offset, field] of PACKED.entries()) {
      const value = this.number(start + 1 + offset);
      row[field] = Number.isNaN(value) ? null : value;
    }
    return Object.assign(row, this.ends[index]) as unknown as ComparedRow;
  }

  seriesAt(index: number): Series {
    const series: Series = { referenceMs: [], relativeTimes: [] };
    for (let at = this.starts[index] + 1 + PACKED.length; at < this.starts[index + 1]; at += 2) {
      series.referenceMs.push(this.number(at));
      series.relativeTimes.push(this.number(at + 1));
    }
    return series;
  }

  *[Symbol.iterator](): Generator<ComparedRow> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  private append(value: number): void {
    if (this.used % PAGE_LENGTH === 0) this.pages.push(new Float64Array(PAGE_LENGTH));
    this.pages[this.pages.length - 1][this.used++ % PAGE_LENGTH] = value;
  }

  private number(at: number): number {
    return this.pages[Math.floor(at / PAGE_LENGTH)][at % PAGE_LENGTH];
  }
}

function sameAsLast(texts: readonly string[], text: string): string {
  const last = texts.at(-1);
  return last === text ? last : text;
}
