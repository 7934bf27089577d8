// This file prepares an algorithm for a map, and gives it the library's interface, which takes places and checks them.

import { cellsOf, type DiscreteMap } from '../../maps/map.js';
import { abilitiesFor, resolvePlace, resolveQuery } from '../../maps/query.js';
import {
  type Ability,
  type Answer,
  type Cell,
  type ChangeTarget,
  DISTANCES,
  type FindOptions,
  type FlowField,
  type MovementRange,
  type Pathfinder,
  type Place,
  samePlace,
  type Update,
} from '../../maps/types.js';
import { DataError, InputError, quote } from '../../util/errors.js';
import {
  anyList,
  type Field,
  listOf,
  numberWithin,
  objectOf,
  oneOf,
  truth,
  withDefault,
} from '../../util/fields.js';
import { paramsOf, readNumber } from '../../util/parameters.js';
import { type PathView, requireCapacity } from '../search/path.js';
import {
  type Algorithm,
  abilitiesOf,
  type Index,
  LIMIT_PARAMETER,
  type OnProgress,
  TooLargeError,
} from './algorithm.js';
import { OwnMap, type PrepareAgain } from './own-map.js';
import { QuerySearch } from './query-search.js';

export type PreparedSearch = QuerySearch & { readonly prepareAgain: PrepareAgain };

/** `id` is the algorithm's own, with any parameters after it. A given `index` saves building one. */
export function prepare(
  algorithm: Algorithm,
  id: string,
  map: DiscreteMap,
  onProgress: OnProgress = () => {},
  index?: Index,
): PreparedSearch {
  const params = paramsOf(id, algorithm.parameters ?? {}, readNumber);
  const unsupported = (reason: string): InputError =>
    new InputError(`${id} is unsupported on map ${quote(map.name)}: ${reason}`);
  const reason = algorithm.unsupported(map);
  if (reason !== undefined) throw unsupported(reason);
  try {
    const built = index ?? algorithm.build?.(map, onProgress, params);
    const queries = new QuerySearch(map, algorithm, algorithm.open(map, built, params), params.limit);
    return Object.assign(queries, {
      prepareAgain: preparer(algorithm, id, queries.canUpdate ? built : undefined),
    });
  } catch (error) {
    throw error instanceof TooLargeError ? unsupported(error.message) : error;
  }
}

/** This is a function of its own so that the result keeps nothing else of a preparation in memory. */
function preparer(algorithm: Algorithm, id: string, index: Index | undefined): PrepareAgain {
  return (map, isSame) => prepare(algorithm, id, map, undefined, isSame ? index : undefined);
}

const notNegative = numberWithin(0, Infinity);
const places = withDefault(anyList as Field<Place[]>, undefined);

const optionFields = objectOf({
  goals: places,
  range: withDefault(notNegative, undefined),
  closest: withDefault(truth, undefined),
  distance: withDefault(oneOf(DISTANCES), undefined),
  avoid: places,
  limit: withDefault((value) => readNumber(String(value), LIMIT_PARAMETER, 'options.limit'), undefined),
});

/** Whether an item is a cell or an edge depends on the map, which settles it later. */
const targets = withDefault(
  listOf((value, at): ChangeTarget => {
    const isPart = (part: unknown): boolean =>
      typeof part === 'number' || Array.isArray(part) || (typeof part === 'string' && part !== '');
    if (Array.isArray(value) && value.length === 2 && value.every(isPart)) return value as never;
    throw new DataError(at, `expected [x, y] or [from, to], found ${quote(value)}`);
  }),
  [],
);
const updateFields = objectOf<Update>({ block: targets, open: targets });

export class PlacePathfinder implements Pathfinder {
  private readonly abilities: readonly Ability[];
  private readonly prepareAgain: PrepareAgain;
  private queries: QuerySearch;
  private ownMap: OwnMap | undefined;

  constructor(prepared: PreparedSearch) {
    this.abilities = abilitiesOf(prepared.algorithm);
    this.prepareAgain = prepared.prepareAgain;
    this.queries = prepared;
  }

  update(change: Partial<Update>): void {
    this.ownMap ??= new OwnMap(this.queries, this.prepareAgain);
    this.queries = this.ownMap.update(updateFields(change, ['update']));
  }

  find(start: Place, goal: Place, options?: FindOptions): Answer {
    const { queries } = this;
    if (options === undefined) return queries.find(start, goal, undefined);
    const { map, search, algorithm } = queries;
    const { goals = [], limit, ...rest } = optionFields(options, ['options']);
    const from = map.placeOf(map.nodeAt(start, 'start'));
    const first = resolvePlace(map, goal, 'goal', Boolean(rest.range || rest.closest));
    const given = resolveQuery(map, from, { ...rest, goals: goals.length > 0 ? goals : [first] }, [
      'options',
    ]);
    const query = { ...given, goals: [first, ...given.goals.filter((other) => !samePlace(other, first))] };
    for (const ability of abilitiesFor(query)) this.require(ability);
    if (limit !== undefined && search.findTarget === undefined)
      throw new InputError(`${algorithm.id} does not support limit`);
    return queries.find(from, first, query, limit);
  }

  cost(start: Place, goal: Place, options?: FindOptions): number | null {
    const view = this.viewOf(start, goal, options);
    if (view === undefined) return this.find(start, goal, options).cost;
    return view === null ? null : view.cost();
  }

  findInto(start: Cell, goal: Cell, buffer: Int32Array, options?: FindOptions): number {
    const { map } = this.queries;
    if (cellsOf(map) === undefined)
      throw new InputError(`findInto needs a grid, and ${quote(map.name)} is a graph; use find`);
    if (!(buffer instanceof Int32Array)) throw new InputError('findInto needs an Int32Array to write into');
    const view = this.viewOf(start, goal, options);
    if (view !== undefined) return view?.writeInto(buffer) ?? 0;
    const path = (this.find(start, goal, options).path ?? []) as Cell[];
    requireCapacity(buffer, path.length);
    for (const [index, cell] of path.entries()) buffer.set(cell, 2 * index);
    return path.length;
  }

  reach(start: Place, cost: number): MovementRange {
    this.require('reach');
    return this.queries.reach(start, notNegative(cost, ['cost']));
  }

  field(goal: Place): FlowField {
    this.require('field');
    const { map, search } = this.queries;
    return search.field?.(map.nodeAt(goal, 'goal')) as FlowField;
  }

  /** Returns `undefined` where the path cannot be found without allocation. */
  private viewOf(start: Place, goal: Place, options: FindOptions | undefined): PathView | null | undefined {
    const { map, search, limit } = this.queries;
    if (options !== undefined || limit !== undefined) return undefined;
    return search.findPath?.(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'));
  }

  private require(ability: Ability): void {
    if (!this.abilities.includes(ability))
      throw new InputError(`${this.queries.algorithm.id} does not support ${ability}`);
  }
}
