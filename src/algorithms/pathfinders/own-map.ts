// A pathfinder of the library shares the caller's map until its first update, and from then on has a copy of its own.

import { ChangeResolver } from '../../maps/change-targets.js';
import { footprintOf } from '../../maps/footprint.js';
import type { Grid } from '../../maps/grid.js';
import { copyForChanges, LiveMap, opensWall } from '../../maps/live-map.js';
import type { AnyMap } from '../../maps/map.js';
import type { Cell, Update } from '../../maps/types.js';
import type { QuerySearch } from './query-search.js';

/** Prepares the same algorithm for another map. `isSame` says that the first map's index fits this one too. */
export type PrepareAgain = (map: AnyMap, isSame: boolean) => QuerySearch;

export class OwnMap {
  private readonly original: AnyMap;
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
    const needsFloor = this.original.type === 'grid' && opensWall(this.original, update);
    const hasRoom = this.live && !(needsFloor && (this.live.map as Grid).data.openedWall === undefined);
    const live = hasRoom ? (this.live as LiveMap) : this.takeCopy(needsFloor);
    const { made, touched } = live.applyInDetail(update);
    if (touched.length === 0) return this.queries;
    if (this.queries.canUpdate) this.queries.update(touched);
    else this.prepareOrUndo(live, made);
    return this.queries;
  }

  /** A search that can be updated is opened on the map as it was at first, so that it knows of every move there. */
  private takeCopy(needsFloor: boolean): LiveMap {
    const { original, queries, live: earlier } = this;
    let map = copyForChanges(original);
    // Floor on a grid that has none weakens the heuristic and ends uniform costs, so it is left out while it can be.
    const addsTerrain = map.type === 'grid' && map.walkable.length > (original as Grid).walkable.length;
    if (addsTerrain && !needsFloor) map = copyForChanges(original, false);
    const live = new LiveMap(map);
    const opened = queries.canUpdate ? this.prepareAgain(map, !(addsTerrain && needsFloor)) : undefined;
    const touched = live.apply({ block: earlier ? this.blockedOn(earlier.map as Grid) : [], open: [] });
    opened?.update(touched);
    this.queries = opened ?? queries;
    this.live = live;
    return live;
  }

  private prepareOrUndo(live: LiveMap, { block, open }: Update): void {
    try {
      this.queries = this.prepareAgain(live.map, false);
    } catch (error) {
      live.apply({ block: open, open: block });
      throw error;
    }
  }

  private blockedOn(copy: Grid): Cell[] {
    const [before, now] = [this.original as Grid, copy].map(({ data }) => footprintOf(data).levelCells);
    return [...now.keys()].filter((cell) => now[cell] !== before[cell]).map((cell) => copy.placeOf(cell));
  }
}
