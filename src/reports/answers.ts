// This file works out what a picture of a problem and its answer shows, whether it is drawn in SVG or in characters.

import type { TracedAnswer } from '../algorithms/recording.js';
import { Locator, lengthOf, TOLERANCE } from '../algorithms/search/target.js';
import { type AnyMap, discrete } from '../maps/map.js';
import { queryOf, type SearchProblem } from '../maps/route.js';
import { type Place, type Position, samePlace } from '../maps/types.js';
import { splitByLengths } from '../util/collections.js';
import { amount, plural, whole } from './units.js';

/** A trace has such an answer, and so has a row with its stored path. */
export interface ShownAnswer extends Pick<TracedAnswer, 'cost' | 'path' | 'lengths' | 'shortBy' | 'next'> {
  readonly status: string;
}

/** A movement range has no path, and a field has one for each unit, which is empty if the unit has none. */
export function pathsOf(problem: SearchProblem, { path, lengths }: ShownAnswer): (readonly Place[])[] {
  if ('reach' in problem || path === null) return [];
  return splitByLengths(path, lengths ?? [path.length]);
}

/** Returns the places of a movement range. */
export function reachOf(problem: SearchProblem, { path }: ShownAnswer): readonly Place[] {
  return 'reach' in problem ? (path ?? []) : [];
}

function endsAt(path: readonly Place[], goal: Place): boolean {
  return path.length > 0 && samePlace(path[path.length - 1], goal);
}

/** Returns the starts of the units of a field whose paths do not end at the goal. */
export function strandedOf(problem: SearchProblem, answer: ShownAnswer): Place[] {
  if (!('starts' in problem)) return [];
  const paths = pathsOf(problem, answer);
  return problem.starts.filter((_, unit) => !endsAt(paths[unit] ?? [], problem.goal));
}

/** Returns the end of a trip's path, if the path does not arrive. */
export function earlyEndOf(
  problem: SearchProblem,
  { status, path, shortBy }: ShownAnswer,
): { mark: 'gaveUp' | 'fallsShort'; place: Place } | undefined {
  const place = 'reach' in problem || 'starts' in problem ? undefined : path?.at(-1);
  if (place === undefined) return undefined;
  if (status === 'gave-up') return { mark: 'gaveUp', place };
  return shortBy ? { mark: 'fallsShort', place } : undefined;
}

/** Maps each node of a field to the next one. Without a whole field, only the paths that arrive give steps. */
export function stepsOf(map: AnyMap, problem: SearchProblem, answer: ShownAnswer): Int32Array | undefined {
  if (!('starts' in problem)) return undefined;
  const steps = new Int32Array(map.nodeCount).fill(-1);
  for (let node = 0; answer.next && node < map.nodeCount; node++) {
    const next = answer.next(map.placeOf(node));
    if (next !== null) steps[node] = map.find(next);
  }
  for (const path of pathsOf(problem, answer).filter((own) => endsAt(own, problem.goal)))
    for (let step = 1; step < path.length; step++) steps[map.find(path[step - 1])] = map.find(path[step]);
  return steps;
}

/** Returns a test of whether a node is open and within the query's range of a goal, if the query has a range. */
export function rangeTest(map: AnyMap, problem: SearchProblem): ((node: number) => boolean) | undefined {
  const query = queryOf(problem);
  if (!query?.range) return undefined;
  const radius = query.range * TOLERANCE;
  const points = query.goals.map((goal) => map.position(goal)).filter((point) => point !== undefined);
  const locator = new Locator(discrete(map));
  // Cells are numbered column by column, so the goals that are near one column serve many calls.
  let column = Number.NaN;
  let near: Position[] = [];
  return (node) => {
    if (!map.isOpen(node)) return false;
    locator.locate(node);
    const { x, y } = locator;
    if (x !== column) {
      column = x;
      near = points.filter((point) => Math.abs(point[0] - x) <= radius);
    }
    return near.some(
      (point) => lengthOf(Math.abs(point[0] - x), Math.abs(point[1] - y), query.distance) <= radius,
    );
  };
}

/** Says in a few words what the answer came to. */
export function describeAnswer(problem: SearchProblem, answer: ShownAnswer): string {
  const { status, cost, shortBy } = answer;
  if (status !== 'ok') return status;
  if ('reach' in problem) return plural(reachOf(problem, answer).length, 'place');
  if (!('starts' in problem)) return `cost ${amount(cost)}${shortBy ? `, short by ${amount(shortBy)}` : ''}`;
  const { length } = problem.starts;
  return `cost ${amount(cost)} for ${whole(length - strandedOf(problem, answer).length)} of ${plural(length, 'unit')}`;
}
