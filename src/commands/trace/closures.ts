import { copyForChanges, LiveMap, readyForChanges } from '../../maps/live-map.js';
import { type AnyMap, mapFromData } from '../../maps/map.js';
import { moveCost } from '../../maps/path-costs.js';
import type { Cell, ChangeTarget, Place, Update } from '../../maps/types.js';
import { type Closures, isEdge } from '../../reports/trace/walk.js';

/**
 * This class changes a copy of the map, and reads off it what is closed. A change's own lists would not do: the unit's
 * cell does not close, and one cell closes several places to a large unit.
 */
export class ClosureTracker {
  /** On this map, every cell is open that any change opens. So one picture of it serves all plans. */
  readonly widest: AnyMap;
  readonly live: LiveMap;
  closures: Closures;

  constructor(map: AnyMap, changes: readonly Update[]) {
    this.live = new LiveMap(copyFor(map, changes));
    this.widest = copyFor(map, changes);
    const touched = new LiveMap(this.widest).apply({ block: [], open: changes.flatMap(({ open }) => open) });
    this.closures = { closed: this.closedCells(touched), justClosed: [], justOpened: [] };
  }

  apply(change: Update, unit: Place): void {
    const { made, touched } = this.live.applyInDetail(change, unit);
    const { closed } = this.closures;
    const isClosed = (target: ChangeTarget): boolean =>
      isEdge(target) ? moveCost(this.live.map, ...target) === Infinity : !this.live.isOpen(target);
    const before = new Set(closed.map((target) => JSON.stringify(target)));
    const justClosed = [...this.closedCells(touched), ...made.block.filter(isEdge).filter(isClosed)].filter(
      (target) => !before.has(JSON.stringify(target)),
    );
    const justOpened = closed.filter((target) => !isClosed(target));
    this.closures = { closed: [...closed.filter(isClosed), ...justClosed], justClosed, justOpened };
  }

  private closedCells(nodes: readonly number[]): Cell[] {
    const { widest, live } = this;
    return [...new Set(nodes)]
      .filter((node) => widest.isOpen(node) && !live.map.isOpen(node))
      .map((node) => widest.placeOf(node) as Cell);
  }
}

/** Returns a copy that these changes may be made to, which has the terrains that it would have in a run. */
export function copyFor(map: AnyMap, changes: readonly Update[]): AnyMap {
  return changes.length === 0 ? map : copyForChanges(mapFromData(readyForChanges(map, changes)), false);
}
