// This file describes the runs of a comparison, and matches their rows.
import { getOrCreate } from '../../util/collections.js';
import type { Machine, StoredProtocol } from '../schema.js';
import { AlgorithmRows, type PackedRow, type RowTable, type Section } from '../table.js';

/** `compare` needs this much of a run. A CSV file says less of the machine and the protocol than a folder does. */
export interface ComparedRun {
  /** The user named the run by this text. */
  readonly source: string;
  readonly label: string;
  readonly measuredBy: string | null;
  readonly credit: string | null;
  readonly partial: boolean;
  /** A newer run, which was to replace this one, is unfinished. */
  readonly isOutdated?: boolean;
  /** A spreadsheet may have cut the run's numbers short. */
  readonly mayBeRounded: boolean;
  readonly protocol: Partial<Omit<StoredProtocol, 'name'>> & { name?: string };
  readonly machines: readonly (Partial<Machine> & { id: string })[];
  /** A folder has a hash of the code of each plug-in and peer, by its id. */
  readonly codeHashes?: ReadonlyMap<string, string>;
  readonly rows: RowTable;
}

const OUR_RUNTIME = /^(Node|Bun|Deno)\b/;
const OUR_MACHINE_ID = /^h[\da-f]{15}$/;

/** Says whether this tool timed the run. A CSV file may have lost any column but the machine's id. */
export function isOurs({ measuredBy, machines }: ComparedRun): boolean {
  return (
    measuredBy === null &&
    machines.every(({ id, runtime }) => (runtime ? OUR_RUNTIME.test(runtime) : OUR_MACHINE_ID.test(id)))
  );
}

/** Both limits are fractions, so 10% is 0.1. */
export interface Limits {
  readonly maxSlowdown?: number;
  readonly maxExpanded?: number;
  /** Rows that only a later run has count as unchecked. */
  readonly strict?: boolean;
}

/** A match is one algorithm on one route, in every run. */
export interface Match {
  readonly algorithm: string;
  readonly route: number;
  /** A run that lacks the row has `null` here. */
  readonly rows: readonly (PackedRow | null)[];
  /** The names to show come from the first run that has the row. */
  readonly first: PackedRow;
  readonly section: Section;
}

/** This table adds the run as a dimension. Routes match by content, never by name, and a repeated route matches in order. */
export class Matches implements Iterable<Match> {
  /** Each algorithm has an entry for each run, and all entries number the routes alike. */
  readonly algorithms = new Map<string, AlgorithmRows[]>();
  readonly routes: number[] = [];
  /** Each route has the section that it is in, in the first run that has the route. */
  readonly sections: Section[] = [];

  constructor(private readonly tables: readonly RowTable[]) {
    const firstByHashes = new Map<string, Map<string, number>>();
    const nextRepeat: number[] = [];
    const newRoute = (): number => this.routes.push(this.routes.length) - 1;
    for (const [run, table] of tables.entries()) {
      for (const [algorithm, own] of table.algorithms) {
        const matched = getOrCreate(this.algorithms, algorithm, () => this.of(algorithm))[run];
        const lastRepeat: number[] = [];
        for (const [ownRoute, routeHash] of table.routeHashes.entries()) {
          if (!own.has(ownRoute)) continue;
          const onMap = getOrCreate(firstByHashes, table.sectionOf(ownRoute).mapHash, () => new Map());
          const first: number = getOrCreate(onMap, routeHash, newRoute);
          const last: number | undefined = lastRepeat[first];
          if (last !== undefined) nextRepeat[last] ??= newRoute();
          lastRepeat[first] = last === undefined ? first : nextRepeat[last];
          this.sections[lastRepeat[first]] ??= table.sectionOf(ownRoute);
          matched.rowOfRoute.set(lastRepeat[first], own.rowOfRoute.get(ownRoute));
        }
      }
    }
  }

  get length(): number {
    let count = 0;
    for (const runs of this.algorithms.values())
      for (const route of this.routes) count += Number(runs.some((own) => own.has(route)));
    return count;
  }

  of(algorithm: string): AlgorithmRows[] {
    return this.algorithms.get(algorithm) ?? this.tables.map((table) => new AlgorithmRows(table, algorithm));
  }

  inRun(run: number): AlgorithmRows[] {
    return [...this.algorithms.values()].map((runs) => runs[run]);
  }

  *[Symbol.iterator](): Generator<Match> {
    for (const route of this.routes) {
      for (const [algorithm, runs] of this.algorithms) {
        const rows = runs.map((own) => own.row(route));
        const first = rows.find((row) => row !== null);
        if (first) yield { algorithm, route, rows, first, section: this.sections[route] };
      }
    }
  }
}
