import type { Answer, Cell, Pathfinder, Place } from '../model/contracts.js';
import { InputError, quote } from '../model/errors.js';
import { type AnyMap, cellsOf } from '../model/map.js';
import { requireCapacity } from '../search/path.js';
import type { Search } from './algorithm.js';

/** Lets a search, which speaks of node numbers, be asked in places. */
export class PlacePathfinder implements Pathfinder {
  constructor(
    private readonly map: AnyMap,
    private readonly search: Search,
  ) {}

  find(start: Place, goal: Place): Answer {
    const { map, search } = this;
    return search.find(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'));
  }

  cost(start: Place, goal: Place): number | null {
    const { map, search } = this;
    if (search.findPath === undefined) return this.find(start, goal).cost;
    const way = search.findPath(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'));
    return way === null ? null : way.cost();
  }

  findInto(start: Cell, goal: Cell, buffer: Int32Array): number {
    const { map, search } = this;
    if (cellsOf(map) === undefined)
      throw new InputError(`findInto needs a grid, and ${quote(map.name)} is a graph; use find`);
    if (!(buffer instanceof Int32Array)) throw new InputError('findInto needs an Int32Array to write into');
    if (search.findPath !== undefined)
      return search.findPath(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'))?.writeInto(buffer) ?? 0;
    const path = (this.find(start, goal).path ?? []) as Cell[];
    requireCapacity(buffer, path.length);
    for (const [index, cell] of path.entries()) buffer.set(cell, 2 * index);
    return path.length;
  }
}
