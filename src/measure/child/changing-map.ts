// All the entrants of a timing process share its map. This file changes that map, and tells a solver what has changed.
import { LiveMap } from '../../maps/live-map.js';
import { type AnyMap, discrete } from '../../maps/map.js';
import { updatesBetween } from '../../maps/route.js';
import type { ChangeTarget, Place, Update } from '../../maps/types.js';
import type { Difference } from '../../problems/solver.js';

export class ChangingMap {
  private epoch = 0;
  private liveMap: LiveMap | undefined;
  /** These two fields describe the changes since the last `takeDifference`. A flip that is undone is forgotten. */
  private readonly flips = new Map<number, boolean>();
  private touched: number[][] = [];

  /** `updates` are those of the scenario, if the routes are of one. */
  constructor(
    readonly map: AnyMap,
    private readonly updates: readonly Update[] = [],
  ) {}

  isOpen(place: Place): boolean {
    return this.live.isOpen(place);
  }

  /** Makes a change on the way of an agent. The caller must end with `restore`. */
  apply(update: Update, agent?: Place): void {
    this.touched.push(this.live.apply(update, agent));
  }

  restore(): void {
    this.touched.push(this.live.restore());
  }

  moveTo(epoch: number): void {
    for (const update of updatesBetween(this.updates, this.epoch, epoch)) this.apply(update);
    this.epoch = epoch;
  }

  /** Puts the map as a solver last saw it, which leaves nothing to tell that solver. */
  returnTo(epoch: number): void {
    this.moveTo(epoch);
    this.forgetChanges();
  }

  /** Returns `undefined` if the map is as it was at the last call. */
  takeDifference(): Difference | undefined {
    const { map, flips } = this;
    const lists: Record<keyof Update, ChangeTarget[]> = { block: [], open: [] };
    for (const [key, isOpen] of flips) {
      const [from, to] = [key % map.nodeCount, Math.floor(key / map.nodeCount) - 1];
      const target = to < 0 ? map.placeOf(from) : [map.placeOf(from), map.placeOf(to)];
      lists[isOpen ? 'open' : 'block'].push(target as ChangeTarget);
    }
    const difference =
      flips.size === 0 ? undefined : { ...lists, touched: [...new Set(this.touched.flat())] };
    this.forgetChanges();
    return difference;
  }

  private forgetChanges(): void {
    this.flips.clear();
    this.touched = [];
  }

  /** Most runs change no map, and need none of this. */
  private get live(): LiveMap {
    const { map, flips } = this;
    this.liveMap ??= new LiveMap(discrete(map), (from, to, isOpen) => {
      const key = from + (to + 1) * map.nodeCount;
      if (!flips.delete(key)) flips.set(key, isOpen);
    });
    return this.liveMap;
  }
}
