// This file checks the items of a change against a map, and turns them into the targets that a live map takes.

import { InputError, quote } from '../util/errors.js';
import { cutsCorner } from './avoid.js';
import type { Graph } from './graph.js';
import { type DiscreteMap, isOpenPlace } from './map.js';
import { cellsBeside } from './stagger.js';
import { type Cell, type ChangeTarget, type Place, samePlace, type Update } from './types.js';

type Edge = readonly [from: Place, to: Place];

/** The caller runs `resolve` for the item at this index of a list, and may add the item's place to an error. */
type Within = (list: keyof Update, index: number, resolve: () => ChangeTarget[]) => ChangeTarget[];

/** A resolver must be given a route's or a pathfinder's changes in order, and the map as it was before them all. */
export class ChangeResolver {
  /** Hexagons and diamonds are blocked by closing edges, which must stay closed while any cell calls for it. */
  private blocked = new Set<number>();

  constructor(private readonly map: DiscreteMap) {}

  /** Throws an `InputError` if the map lacks an item. */
  resolve(change: Update, within: Within = (_list, _index, resolve) => resolve()): Update {
    const blocked = new Set(this.blocked);
    const targetsOf = (list: keyof Update): ChangeTarget[] =>
      change[list].flatMap((item, index) => within(list, index, () => this.targetsOf(item, list, blocked)));
    const update = { block: targetsOf('block'), open: targetsOf('open') };
    this.blocked = blocked;
    return update;
  }

  private targetsOf(item: ChangeTarget, list: keyof Update, blocked: Set<number>): ChangeTarget[] {
    const { map } = this;
    if (map.type === 'graph' && (map.data.hexGrid === undefined || typeof item[0] === 'object'))
      return [edgeOf(map, item)];
    const cell: Cell = [Number(item[0]), Number(item[1])];
    if (map.type === 'grid') {
      if (map.contains(cell[0], cell[1])) return [cell];
      throw new InputError(
        `${JSON.stringify(item).replaceAll('"', '')} is not a cell of map ${quote(map.name)}, which is ${map.width} wide and ${map.height} high`,
      );
    }
    // A wall is blocked already, and has no edges to open.
    if (list === 'block' && map.position(cell) !== undefined && !isOpenPlace(map, cell)) return [];
    const node = map.nodeAt(cell, `the cell to ${list},`);
    if (list === 'block') blocked.add(node);
    else blocked.delete(node);
    const isClosed = ([from, to]: Edge): boolean =>
      blocked.has(map.find(to)) ||
      (!map.data.directed && blocked.has(map.find(from))) ||
      cutsCorner(map, from as Cell, to as Cell, blocked);
    return edgesAround(map, cell).filter((edge) => isClosed(edge) === (list === 'block'));
  }
}

export function withoutTargets(
  targets: readonly ChangeTarget[],
  others: readonly ChangeTarget[],
): ChangeTarget[] {
  const keys = new Set(others.map((target) => JSON.stringify(target)));
  return targets.filter((target) => !keys.has(JSON.stringify(target)));
}

function edgeOf(graph: Graph, item: ChangeTarget): Edge {
  const [from, to] = (item as readonly (Place | number)[]).map((end) =>
    typeof end === 'number' ? String(end) : end,
  );
  if (graph.neighbors(from).some(([next]) => samePlace(next, to))) return [from, to];
  throw new InputError(`graph ${quote(graph.name)} has no edge from ${quote(from)} to ${quote(to)}`);
}

/** Lists the edges that enter a cell, and those whose corner rule depends on the cell. */
function edgesAround(graph: Graph, cell: Cell): Edge[] {
  const nextTo = (place: Place): Cell[] => graph.neighbors(place).map(([next]) => next as Cell);
  const neighbors = nextTo(cell);
  const passing = neighbors.flatMap((from) =>
    nextTo(from).flatMap((to): Edge[] => (passes(graph, from, to, cell) ? [[from, to]] : [])),
  );
  return [...neighbors.map((from): Edge => [from, cell]), ...passing];
}

function passes({ data: { hexGrid } }: Graph, from: Cell, to: Cell, cell: Cell): boolean {
  return (
    hexGrid !== undefined && cellsBeside(hexGrid.stagger, from, to).some((side) => samePlace(side, cell))
  );
}
