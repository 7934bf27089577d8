import { MAX_PLAN_PLACES } from '../../problems/kind.js';
import { walkKey } from '../../results/routes.js';
import type { Row, StoredPath } from '../../results/schema.js';
import { EMPTY_PATH, type RowPath } from './rows.js';

const MAX_ROUTES_WITH_PATHS = 50;
const MAX_STORED_PLACES = 200_000;

/** Chooses the paths to store: those of a bounded number of routes, spread evenly through the run. */
export class PathKeeper {
  private readonly stride: number;
  /** A resumed run may time a row again whose path it has stored. */
  private readonly storedKeys: ReadonlySet<string>;
  private places: number;

  constructor(routeCount: number, stored: readonly StoredPath[]) {
    this.stride = Math.ceil(routeCount / MAX_ROUTES_WITH_PATHS);
    this.storedKeys = new Set(stored.map(walkKey));
    this.places = stored.reduce((sum, { path }) => sum + path.length, 0);
  }

  /**
   * Returns the entries to store for a row's path. A row's earlier path is removed first, so that no replay shows an
   * answer other than the row's.
   */
  keep(job: number, row: Row, rowPath: RowPath, isFirst: boolean): RowPath[] {
    if (job % this.stride !== 0) return [];
    const { path, lengths } = rowPath;
    const removal = isFirst && !this.storedKeys.has(walkKey(row)) ? [] : [EMPTY_PATH];
    const maxPlaces = lengths ? MAX_PLAN_PLACES : MAX_STORED_PLACES;
    if (path.length === 0 || this.places + path.length > maxPlaces) return removal;
    this.places += path.length;
    return [...removal, rowPath];
  }
}
