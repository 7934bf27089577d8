// A run stores no events and no whole field, so a report asks the built-in pathfinders again, on the stored map.

import { MESH_PATHFINDERS } from '../../algorithms/mesh/registry.js';
import { PATHFINDERS, prepareSearch } from '../../algorithms/pathfinders/registry.js';
import { Trace } from '../../algorithms/trace.js';
import { discrete } from '../../maps/map.js';
import { goalsOf, startsOf } from '../../maps/route.js';
import type { FlowField } from '../../maps/types.js';
import { isAnswered, type Row } from '../../results/schema.js';
import { InputError } from '../../util/errors.js';
import { splitId } from '../../util/parameters.js';
import type { DrawnRoute } from './stored-routes.js';

const MAX_REPLAYED_MS = 200;
/** An algorithm is prepared again, so one that takes longer is left out. */
const MAX_PREPARED_MS = 1000;

/** A search that does not repeat its row's count is not the search that was timed, and is left out. */
export function retrace(route: DrawnRoute, budget: number): Trace[] {
  const { backdrop, problem, answers } = route;
  const rows = answers.flatMap(({ row, stored }) => (stored ? [row] : []));
  const traces: Trace[] = [];
  let left = budget;
  for (const row of rows.toSorted((a, b) => (a.relaxations ?? 0) - (b.relaxations ?? 0))) {
    if (problem === undefined || (row.expanded ?? 0) > left) continue;
    const trace = searchAgain(route, row, () => new Trace(backdrop.scene.map, row.algorithm, problem));
    if (trace === undefined || trace.nodes.length > left || trace.answer.expanded !== row.expanded) continue;
    left -= trace.nodes.length;
    traces.push(trace);
  }
  return rows.flatMap(({ algorithm }) => traces.filter((trace) => trace.algorithm === algorithm));
}

/** Returns the whole field of a row that made one. */
export function wholeField(route: DrawnRoute, row: Row): FlowField | undefined {
  const { map } = route.backdrop.scene;
  const { algorithm, searches, goal, expanded } = row;
  if (searches !== 1 || goal === null) return undefined;
  const field = searchAgain(route, row, () =>
    prepareSearch(algorithm, discrete(map)).search.field?.(map.nodeAt(goal, 'goal')),
  );
  return field?.expanded === expanded ? field : undefined;
}

/** Returns `undefined` if the row's search cannot be made again, or would take long. */
function searchAgain<Result>(
  { map: { preparations }, backdrop, problem }: DrawnRoute,
  row: Row,
  search: () => Result,
): Result | undefined {
  const { map } = backdrop.scene;
  const isRepeatable =
    (isAnswered(row) || row.status === 'gave-up') &&
    [...PATHFINDERS, ...MESH_PATHFINDERS].some(({ id }) => id === splitId(row.algorithm)[0]) &&
    (row.medianMs ?? 0) <= MAX_REPLAYED_MS &&
    !preparations.some((own) => own.algorithm === row.algorithm && own.prepareMs > MAX_PREPARED_MS) &&
    problem !== undefined &&
    // A stored graph lacks the nodes that have no edges.
    [...startsOf(problem), ...goalsOf(problem)].every((place) => map.find(place) >= 0 || map.position(place));
  try {
    return isRepeatable ? search() : undefined;
  } catch (error) {
    // The search may have too many steps to trace, or its id may be from another release.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
