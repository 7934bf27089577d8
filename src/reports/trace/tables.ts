import { catalogue, findByBase, onMap } from '../../entrants/catalogue.js';
import { withParams } from '../../entrants/parameters.js';
import { InputError, quote } from '../../model/errors.js';
import { type AnyMap, cellsOf } from '../../model/map.js';
import { type Cell, formatPlace, type Place } from '../../model/types.js';
import { PATHFINDERS, preparePathfinder } from '../../pathfinders/registry.js';
import type { Trace } from '../../trace/trace.js';
import { PathVerifier } from '../../verify/verifier.js';
import { type Document, heading, text } from '../document.js';
import { amount } from '../units.js';
import { traceCounts, traceTitle } from './summary.js';

const MAX_VERTEX_COLUMNS = 9;

/**
 * The table has a row for each settled vertex. On a small map, every vertex has a column, as in a textbook.
 * Otherwise a row lists the vertices that it improved.
 */
export function relaxationTable(trace: Trace): Document {
  const { map, nodes, parents, distances, answer } = trace;
  const name = (node: number): string => formatPlace(map.placeOf(node));
  const open =
    map.nodeCount > 1000 ? [] : [...Array(map.nodeCount).keys()].filter((node) => map.isOpen(node));
  const vertices =
    open.length <= MAX_VERTEX_COLUMNS
      ? open.sort((a, b) => name(a).localeCompare(name(b), 'en', { numeric: true }))
      : [];
  const labels = new Map<number, string>();
  // A bidirectional search switches to the goal's side at this step. The value is -1 for any other search.
  const firstBackwardStep = trace.steps.findIndex(
    (event, step) => step > 0 && trace.isSettling[event] && parents[event] === nodes[event],
  );

  const rows = trace.steps.map((first, step) => {
    const improved: string[] = [];
    if (step === firstBackwardStep) labels.clear();
    // The step before the switch ends with the event that sets up the goal.
    for (let event = first; event < trace.endOf(step) - Number(step + 1 === firstBackwardStep); event++) {
      labels.set(
        nodes[event],
        `${amount(distances[event])}${parents[event] === nodes[event] ? '' : ` (${name(parents[event])})`}`,
      );
      if (event > first) improved.push(`${name(nodes[event])} ${amount(distances[event])}`);
    }
    const lead = [
      String(step + 1),
      name(nodes[first]),
      amount(distances[first]),
      parents[first] === nodes[first] ? '–' : name(parents[first]),
    ];
    return {
      cells: [
        ...lead,
        ...(vertices.length > 0 ? vertices.map((node) => labels.get(node) ?? '∞') : [improved.join(', ')]),
      ],
    };
  });
  const head = [
    'step',
    answer.expanded === null ? 'improved' : 'settled',
    'distance',
    'predecessor',
    ...(vertices.length > 0 ? vertices.map(name) : ['improves']),
  ];
  const path = answer.path ? [text(`Path: ${answer.path.map(formatPlace).join(' ')}`)] : [];
  const isBackward = nodes[0] !== map.nodeAt(trace.start, '');
  const backward = `${isBackward ? 'It' : `From step ${firstBackwardStep + 1}, it`} searches backward: distances are to the goal, and a predecessor is the next place on the way.`;
  return [
    heading(traceTitle(trace)),
    ...(isBackward || firstBackwardStep > 0 ? [text(backward)] : []),
    { kind: 'table', head, textColumns: head.length, rows, isUncut: true },
    ...path,
    text(traceCounts(trace)),
  ];
}

const MAX_WINDOW_CELLS = 1024 * 1024;
const MAX_SEARCHES = 256 * 256;

/** Prints the cost of the algorithm's own path to each cell of a window, or -1 where there is no path. */
export function distanceWindow(
  map: AnyMap,
  algorithm: string,
  start: Place,
  [left, top, width, height]: readonly number[],
): string {
  const grid = cellsOf(map);
  if (grid === undefined) throw new InputError('--distances needs a grid');
  if (left + width > grid.width || top + height > grid.height) {
    throw new InputError(
      `--distances: the window reaches off map ${quote(map.name)}, which is ${grid.width} wide and ${grid.height} high`,
    );
  }
  const { unsupported } = findByBase(algorithm, PATHFINDERS);
  const entrant = withParams(findByBase(algorithm, catalogue()), algorithm);
  // An algorithm that cannot take the map says why when it is prepared.
  const isOptimal = onMap(entrant, map).guarantee === 'optimal' && unsupported(map) === undefined;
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

function costsOneByOne(map: AnyMap, algorithm: string, start: Place, cells: readonly Cell[]): number[] {
  const finder = preparePathfinder(algorithm, map);
  const isOpen = (cell: Cell): boolean => map.find(cell) >= 0 && map.isOpen(map.find(cell));
  return cells.map((cell) => (isOpen(cell) ? finder.find(start, cell).cost : null) ?? Infinity);
}
