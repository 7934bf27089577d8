import { MOST_PLAN_PLACES } from '../problems/agents/judge.js';
import type { StoredPath } from '../results/schema.js';

const MAX_ROUTES_WITH_PATHS = 50;
const MAX_STORED_PLACES = 200_000;

/** Chooses the paths to store: those of a bounded number of routes, spread evenly through the run. */
export class PathKeeper {
  private readonly stride: number;
  private places: number;

  constructor(routeCount: number, stored: readonly StoredPath[]) {
    this.stride = Math.ceil(routeCount / MAX_ROUTES_WITH_PATHS);
    this.places = stored.reduce((sum, { path }) => sum + path.length, 0);
  }

  takes(job: number, { path, lengths }: Pick<StoredPath, 'path' | 'lengths'>): boolean {
    const room = lengths ? MOST_PLAN_PLACES : MAX_STORED_PLACES;
    if (job % this.stride !== 0 || this.places + path.length > room) return false;
    this.places += path.length;
    return true;
  }
}
