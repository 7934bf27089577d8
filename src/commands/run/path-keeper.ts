import { MAX_PLAN_PLACES } from '../../problems/kind.js';
import { walkKey } from '../../results/routes.js';
import type { Row, StoredPath } from '../../results/schema.js';
import { NO_WALK, type Walked } from './rows.js';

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

  /** What to store of a row's walk. A later one first withdraws the earlier, so that no replay shows another answer. */
  keep(job: number, row: Row, walked: Walked, isFirst: boolean): Walked[] {
    if (job % this.stride !== 0) return [];
    const { path, lengths } = walked;
    const withdrawal = isFirst && !this.storedKeys.has(walkKey(row)) ? [] : [NO_WALK];
    const room = lengths ? MAX_PLAN_PLACES : MAX_STORED_PLACES;
    if (path.length === 0 || this.places + path.length > room) return withdrawal;
    this.places += path.length;
    return [...withdrawal, walked];
  }
}
