// A pathfinder of the library shares the caller's map until its first update, and from then on has a copy of its own.

import { ChangeResolver } from '../../maps/change-targets.js';
import { footprintOf } from '../../maps/footprint.js';
import { Grid } from '../../maps/grid.js';
import { copyForChanges, LiveMap, opensWall } from '../../maps/live-map.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Cell, Update } from '../../maps/types.js';
import type { QuerySearch } from './query-search.js';

/** Prepares the same algorithm for another map. `isSame` says that the first map's index fits this one too. */
export type PrepareAgain = (map: DiscreteMap, isSame: boolean) => QuerySearch;

export class OwnMap {
  private readonly original: DiscreteMap;
  private readonly resolver: ChangeResolver;
  private live: LiveMap | undefined;

  constructor(
    private queries: QuerySearch,
    private readonly prepareAgain: PrepareAgain,
  ) {
    this.original = queries.map;
    this.resolver = new ChangeResolver(queries.map);
  }

  /** Returns the search for the changed map. If the algorithm is unsupported there, it throws and changes nothing. */
  update(change: Update): QuerySearch {
    const update = this.resolver.resolve(change);
    if (this.queries.canUpdate) this.repair(update);
    else this.prepareOrUndo(update);
    return this.queries;
  }

  private prepareOrUndo(update: Update): void {
    this.live ??= new LiveMap(copyForChanges(this.original));
    const { map } = this.live;
    const { made, touched } = this.live.applyInDetail(update);
    if (touched.length === 0) return;
    try {
      // A new grid lists only the terrains that now occur on it.
      const now = map.type === 'grid' ? new Grid({ ...map.data, openedWall: undefined }, map.moves) : map;
      this.queries = this.prepareAgain(now, false);
    } catch (error) {
      this.live.apply({ block: made.open, open: made.block });
      throw error;
    }
  }

  private repair(update: Update): void {
    const needsFloor = this.original.type === 'grid' && opensWall(this.original, update);
    if (this.live === undefined || (needsFloor && (this.live.map as Grid).data.openedWall === undefined))
      this.moveToCopy(needsFloor);
    const touched = (this.live as LiveMap).apply(update);
    if (touched.length > 0) this.queries.update(touched);
  }

  /** The search is opened on the map as it was at first, so that it knows of every move there. */
  private moveToCopy(needsFloor: boolean): void {
    const { original, live: earlier } = this;
    const withFloor = copyForChanges(original);
    // Floor on a grid that has none weakens the heuristic and ends uniform costs, so it is left out while it can be.
    const addsTerrain =
      withFloor.type === 'grid' && withFloor.walkable.length > (original as Grid).walkable.length;
    const map = addsTerrain && !needsFloor ? copyForChanges(original, false) : withFloor;
    this.queries = this.prepareAgain(map, !(addsTerrain && needsFloor));
    this.live = new LiveMap(map);
    if (earlier) this.repair({ block: this.blockedOn(earlier.map as Grid), open: [] });
  }

  private blockedOn(copy: Grid): Cell[] {
    const before = footprintOf((this.original as Grid).data).levelCells;
    const now = footprintOf(copy.data).levelCells;
    return [...now.keys()].filter((cell) => now[cell] !== before[cell]).map((cell) => copy.placeOf(cell));
  }
}
