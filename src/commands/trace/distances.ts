import { PATHFINDERS, preparePathfinder } from '../../algorithms/pathfinders/registry.js';
import { type DiscreteMap, isOpenPlace } from '../../maps/map.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import type { Cell, Place } from '../../maps/types.js';
import { catalogue, findByBase, onMap } from '../../measure/entrants/catalogue.js';
import { withParams } from '../../measure/entrants/parameters.js';
import { PathVerifier } from '../../problems/verify/path.js';
import { amount } from '../../reports/units.js';
import { InputError, quote } from '../../util/errors.js';

const MAX_WINDOW_CELLS = 1024 * 1024;

const MAX_SEARCHES = 256 * 256;

/** Returns a table of the cost of the algorithm's own path to each cell of a window, or -1 where there is no path. */
export function distanceWindow(
  map: DiscreteMap,
  algorithm: string,
  start: Place,
  [left, top, width, height]: readonly number[],
): string {
  const { size } = traitsOf(map);
  if (size === undefined) throw new InputError('--distances needs a grid');
  if (left + width > size.width || top + height > size.height) {
    throw new InputError(
      `--distances: the window reaches off map ${quote(map.name)}, which is ${size.width} wide and ${size.height} high`,
    );
  }
  const { unsupported } = findByBase(algorithm, PATHFINDERS);
  const entrant = withParams(findByBase(algorithm, catalogue()), algorithm);
  // An algorithm that cannot take the map says why when it is prepared.
  const isOptimal =
    onMap(entrant, map).guarantee === 'optimal' &&
    unsupported(map) === undefined &&
    entrant.params?.limit === undefined;
  const limit = isOptimal ? MAX_WINDOW_CELLS : MAX_SEARCHES;
  if (width * height > limit)
    throw new InputError(
      `--distances: the window is over the limit of ${limit} cells${isOptimal ? '' : ', a search each'}`,
    );
  const cells = Array.from(
    { length: width * height },
    (_, index): Cell => [left + (index % width), top + Math.floor(index / width)],
  );
  // Every optimal path to a cell costs the same, so one search that goes on until it has them all will do.
  const costs = isOptimal
    ? new PathVerifier(map).leastCosts(start, cells)
    : costsOneByOne(map, algorithm, start, cells);
  const rows = Array.from({ length: height }, (_, y) =>
    costs.slice(y * width, (y + 1) * width).map((cost) => amount(cost === Infinity ? -1 : cost)),
  );
  const widest = rows.flat().reduce((most, { length }) => Math.max(most, length), 0);
  return rows.map((row) => `${row.map((cell) => cell.padStart(widest)).join(' ')}\n`).join('');
}

function costsOneByOne(map: DiscreteMap, algorithm: string, start: Place, cells: readonly Cell[]): number[] {
  const finder = preparePathfinder(algorithm, map);
  return cells.map((cell) => (isOpenPlace(map, cell) ? finder.find(start, cell).cost : null) ?? Infinity);
}
