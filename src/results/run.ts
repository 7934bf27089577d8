import { toArray } from '../util/collections.js';
import { belongsTo, rowsByRoute } from './routes.js';
import type { Results, Row, RunHeader } from './schema.js';

/**
 * Every command reads a run in this form. The rows stay where they are stored, and may be iterated any number of
 * times.
 */
export interface Run {
  readonly header: RunHeader;
  /** Yields the rows, one route at a time. */
  routes(): AsyncIterable<Row[]>;
}

export interface StoredRun extends Run {
  /** The source is the folder or file as the user named it. */
  readonly source: string;
}

export function runOf({ rows, ...header }: Results): Run {
  return {
    header,
    async *routes(): AsyncGenerator<Row[]> {
      yield* rowsByRoute(rows);
    },
  };
}

export async function* rowsOf(run: Run): AsyncGenerator<Row> {
  for await (const route of run.routes()) yield* route;
}

/** Splits rows into routes, as `rowsByRoute` does. */
export async function* inRoutes(rows: AsyncIterable<Row>): AsyncGenerator<Row[]> {
  let route: Row[] = [];
  for await (const row of rows) {
    if (!belongsTo(route, row)) {
      yield route;
      route = [];
    }
    route.push(row);
  }
  if (route.length > 0) yield route;
}

/** Puts the header and the rows in the key order of `results.json`. */
export function withRows<Rows>({ paths, ...header }: RunHeader, rows: Rows): RunHeader & { rows: Rows } {
  return { ...header, rows, paths };
}

export async function toResults(run: Run): Promise<Results> {
  return withRows(run.header, await toArray(rowsOf(run)));
}
