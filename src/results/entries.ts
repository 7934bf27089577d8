import { z } from 'zod';
import { DataError } from '../util/errors.js';
import { parse } from '../util/schema.js';
import { isRecord } from '../util/values.js';
import { upgradeResults, upgradeRow, withoutSecretIds } from './format-1.js';
import { pathKey } from './routes.js';
import type { Run } from './run.js';
import {
  type Machine,
  machinesOf,
  type Row,
  type RunHeader,
  resultsSchema,
  type StoredMap,
  type StoredPath,
  type StoredQuery,
} from './schema.js';

/** A job's entry holds its rows so far. A later entry for the same job replaces it. */
export interface JobEntry {
  readonly job: number;
  readonly isDone: boolean;
  readonly rows: Row[];
}

/** The sources say how to find a run's input again. */
export interface Sources {
  /** The run was started in this folder, which is given relative to the journal's folder. */
  readonly project: string;
  /** The files in these options are relative to `project`. */
  readonly options: Record<string, unknown>;
  /** The result files go to this folder, which is given relative to the journal's folder. */
  readonly target?: string;
}

/** A run stores entries as it goes. The first entry is its header, as yet without maps or paths. */
export type JournalEntry =
  | JobEntry
  | { readonly header: RunHeader }
  | { readonly sources: Sources }
  | { readonly machine: Machine }
  | { readonly map: StoredMap }
  | { readonly paths: StoredPath[]; readonly queries?: StoredQuery[] };

/** A resumed run skips the work that is recorded here. */
export interface JobsDone {
  /** Every job before this index is done. */
  readonly finished: number;
  /** These later jobs have rows already. */
  readonly open: ReadonlyMap<number, JobEntry>;
  readonly paths: readonly StoredPath[];
  readonly queries?: readonly StoredQuery[];
  readonly maps: readonly StoredMap[];
}

export const NO_JOBS_DONE: JobsDone = { finished: 0, open: new Map(), paths: [], maps: [] };

export interface Replay {
  readonly run: Run;
  readonly jobsDone: JobsDone;
  readonly sources: Sources | undefined;
}

const { shape } = resultsSchema;
const jobSchema = z.object({
  job: z.number().int().nonnegative(),
  isDone: z.boolean(),
  rows: z.array(z.unknown()).min(1),
});
const SCHEMAS = {
  sources: z.object({
    sources: z.object({
      project: z.string(),
      options: z.record(z.string(), z.unknown()),
      target: z.string().optional(),
    }),
  }),
  machine: z.object({ machine: shape.machine }),
  map: z.object({ map: shape.maps.element }),
  paths: z.object({ paths: shape.paths, queries: shape.queries }),
};

/** Checks and upgrades a line of a journal. `secretIds` come from `secretIdsIn`. */
export function parseEntry(value: unknown, secretIds: readonly string[]): JournalEntry {
  const entry = isRecord(value) ? value : {};
  if (isRecord(entry.header))
    return { header: upgradeResults({ ...entry.header, rows: [] }, secretIds).header };
  if ('job' in entry) {
    const { job, isDone, rows } = parse(jobSchema, entry);
    return { job, isDone, rows: rows.map((row, index) => upgradeRow(row, ['rows', index], secretIds)) };
  }
  const [, schema] = Object.entries(SCHEMAS).find(([key]) => key in entry) ?? [];
  if (schema === undefined) throw new DataError([], 'not an entry of a journal');
  return withoutSecretIds(parse(schema, entry), secretIds);
}

/** Rebuilds a run from its entries. `entries` is called again each time that the run's rows are iterated. */
export async function replay(
  entries: () => AsyncIterable<JournalEntry> | Iterable<JournalEntry>,
): Promise<Replay> {
  const queue = new JobQueue();
  let header: RunHeader | undefined;
  let sources: Sources | undefined;
  for await (const entry of entries()) {
    if ('header' in entry) header = structuredClone(entry.header);
    else if (header === undefined) break;
    else if ('job' in entry) queue.add(entry);
    else if ('sources' in entry) sources = entry.sources;
    else addTo(header, entry);
  }
  if (header === undefined) throw new DataError([], 'it does not begin with the header of a run');

  async function* routes(): AsyncGenerator<Row[]> {
    const again = new JobQueue();
    for await (const entry of entries())
      if ('job' in entry) for (const { rows } of again.add(entry)) yield rows;
    for (const { rows } of [...again.open.values()].sort((a, b) => a.job - b.job)) yield rows;
  }
  const { finished, open } = queue;
  return {
    run: { header: { ...header, partial: finished < (header.plan?.routeCount ?? Infinity) }, routes },
    jobsDone: { finished, open, paths: header.paths, queries: header.queries, maps: header.maps },
    sources,
  };
}

/** A resumed run stores its machine and its map again, so repeats are merged. */
function addTo(
  header: RunHeader,
  entry: Exclude<JournalEntry, JobEntry | { header: unknown } | { sources: unknown }>,
): void {
  if ('paths' in entry) {
    for (const path of entry.paths) addPath(header, path);
    if (entry.queries?.length) header.queries = [...(header.queries ?? []), ...entry.queries];
  } else if ('machine' in entry) {
    const { id, toolVersion } = entry.machine;
    if (!machinesOf(header).some((own) => own.id === id && own.toolVersion === toolVersion))
      header.otherMachines.push(entry.machine);
  } else {
    const known = header.maps.find(({ hash, name }) => hash === entry.map.hash && name === entry.map.name);
    if (known === undefined) header.maps.push(entry.map);
    // The earlier attempt was interrupted while its algorithms prepared.
    else if (known.preparations.length < entry.map.preparations.length)
      known.preparations = entry.map.preparations;
  }
}

/** An empty path removes the path that was stored for its row. */
function addPath(header: RunHeader, added: StoredPath): void {
  if (added.path.length > 0) header.paths.push(added);
  else header.paths = header.paths.filter((own) => pathKey(own) !== pathKey(added));
}

/** Holds a job back until it and all earlier jobs are done, so that only the jobs under way are in memory. */
class JobQueue {
  finished = 0;
  readonly open = new Map<number, JobEntry>();

  /** Returns the jobs that this entry releases, in order. */
  add(entry: JobEntry): JobEntry[] {
    if (entry.job >= this.finished) this.open.set(entry.job, entry);
    const released: JobEntry[] = [];
    for (let next = this.open.get(this.finished); next?.isDone; next = this.open.get(this.finished)) {
      released.push(next);
      this.open.delete(this.finished++);
    }
    return released;
  }
}
