import { withoutTargets } from '../../maps/change-targets.js';
import { copyForChanges, LiveMap, readyForChanges } from '../../maps/live-map.js';
import { type DiscreteMap, discreteFromData } from '../../maps/map.js';
import { moveCost } from '../../maps/path-costs.js';
import type { Cell, ChangeTarget, Place, Update } from '../../maps/types.js';
import { type Closures, isEdge } from '../../reports/trace/walk.js';

/**
 * This class changes a copy of the map, and reads off it what is closed. A change's own lists would not do: the unit's
 * cell does not close, and one cell closes several places to a large unit.
 */
export class ClosureTracker {
  /** On this map, every cell is open that any change opens. So one picture of it serves all plans. */
  readonly widest: DiscreteMap;
  readonly live: LiveMap;
  closures: Closures;
  /** This list has each closed edge of a hexagon, where `closures` may have the hexagon. */
  private closed: ChangeTarget[];

  constructor(map: DiscreteMap, changes: readonly Update[]) {
    this.live = new LiveMap(copyFor(map, changes));
    this.widest = copyFor(map, changes);
    const touched = new LiveMap(this.widest).apply({ block: [], open: changes.flatMap(({ open }) => open) });
    this.closed = this.closedCells(touched);
    this.closures = { closed: this.closed, justClosed: [], justOpened: [] };
  }

  apply(change: Update, unit: Place): void {
    const { made, touched } = this.live.applyInDetail(change, unit);
    const edges = made.block.filter((target) => isEdge(target));
    this.closed = distinct([...this.closed, ...this.closedCells(touched), ...edges]).filter((target) =>
      this.isClosed(target),
    );
    const before = this.closures.closed;
    const closed = distinct(this.closed.map((target) => this.asShown(target)));
    this.closures = {
      closed,
      justClosed: withoutTargets(closed, before),
      justOpened: withoutTargets(before, closed).filter(
        (target) => !isEdge(target) || !this.isClosed(target),
      ),
    };
  }

  private isClosed(target: ChangeTarget): boolean {
    return isEdge(target) ? moveCost(this.live.map, ...target) === Infinity : !this.live.isOpen(target);
  }

  /** A hexagon is closed by way of its edges, and is shown as a closed cell once it has lost them all. */
  private asShown(target: ChangeTarget): ChangeTarget {
    if (!isEdge(target) || typeof target[1] === 'string') return target;
    const cell = target[1];
    return this.widest.neighbors(cell).every(([next]) => this.isClosed([next, cell])) ? cell : target;
  }

  private closedCells(nodes: readonly number[]): Cell[] {
    const { widest, live } = this;
    return [...new Set(nodes)]
      .filter((node) => widest.isOpen(node) && !live.map.isOpen(node))
      .map((node) => widest.placeOf(node) as Cell);
  }
}

function distinct(targets: readonly ChangeTarget[]): ChangeTarget[] {
  return [...new Map(targets.map((target) => [JSON.stringify(target), target])).values()];
}

/** Returns a copy that these changes may be made to, which has the terrains that it would have in a run. */
export function copyFor(map: DiscreteMap, changes: readonly Update[]): DiscreteMap {
  return changes.length === 0 ? map : copyForChanges(discreteFromData(readyForChanges(map, changes)), false);
}
