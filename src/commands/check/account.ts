// What `check` says of one pathfinder, in lines of plain text.

import { preparePathfinder } from '../../algorithms/pathfinders/registry.js';
import { type AnyMap, cellsOf } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { formatPlace } from '../../maps/types.js';
import { drawTestCase } from '../../reports/text-map.js';
import { plural } from '../../reports/units.js';
import type { CheckResult } from './check.js';
import type { Failure } from './checker.js';
import { withoutUnusedSymbols } from './evidence.js';
import type { Grade } from './grades.js';

const MOST_EARLIER_ROUTES = 12;

export const IGNORES_MAP =
  'It seems not to read the map that prepare is given: its paths stay the same when every way is closed';

const ends = ({ start, goal }: Trip): string => `${formatPlace(start)} to ${formatPlace(goal)}`;

export function lastRouteOf({ routes, note }: Failure): string {
  return `${ends(routes[routes.length - 1])}: ${note}`;
}

export function describePass(
  id: string,
  { maps, routes, type }: CheckResult,
  level: AnyMap | undefined,
): string {
  const where = level?.name ?? `${plural(maps, type)}${type === 'grid' ? '; graphs were not tried' : ''}`;
  return `${id}: passed ${plural(routes, 'route')} on ${where}`;
}

export function describeFailure(
  { algorithm, maps, routes, passesWith, saved, replay }: Grade,
  first: Failure,
  { shrunk, repeats, ignoresMap }: NonNullable<CheckResult['diagnosis']>,
  level: AnyMap | undefined,
): string[] {
  const { map, definition, status } = shrunk;
  const grid = cellsOf(map);
  const size = grid ? `a ${grid.width}×${grid.height} grid` : 'a graph';
  const earlier = shrunk.routes.slice(0, -1);
  const asked =
    earlier.length > MOST_EARLIER_ROUTES
      ? plural(earlier.length, 'other route')
      : earlier.map(ends).join(', ');
  const found = level ? `route ${routes} of ${level.name}` : `map ${maps}`;
  const shrinking = definition ? `shrunk to ${size}` : 'which is too large to shrink';
  return [
    `${algorithm}: ${status} on ${found}, ${ignoresMap ? size : shrinking}`,
    ...(ignoresMap ? [`${IGNORES_MAP}.`] : []),
    ...(level && definition && !ignoresMap ? [`On ${level.name}, from ${lastRouteOf(first)}`] : []),
    `From ${lastRouteOf(shrunk)}`,
    ...(earlier.length > 0 ? [`The same instance was first asked ${asked}.`] : []),
    ...(repeats
      ? []
      : ['It did not fail again in a fresh process: suspect chance, or state kept from earlier maps.']),
    ...(passesWith
      ? [`With ${passesWith} it passed a shorter check; add that if those are your game's rules.`]
      : []),
    '',
    ...drawing(shrunk),
    `Saved in ${saved}. To replay it:`,
    `  ${replay}`,
    '',
  ];
}

function drawing({ map, definition, routes, answer }: Failure): string[] {
  if (definition === null) return [];
  const { start, goal } = routes[routes.length - 1];
  const algorithm = map.features.negative ? 'bellman-ford' : 'dijkstra';
  const shortest = preparePathfinder(algorithm, map).find(start, goal).path;
  const sketches = [
    ...(answer?.path ? [{ title: 'its path', path: answer.path }] : []),
    ...(shortest ? [{ title: 'a shortest path', path: shortest }] : []),
  ];
  const lines = drawTestCase(withoutUnusedSymbols(definition), [start, goal], sketches);
  return [...lines.map((line) => `  ${line}`.trimEnd()), ''];
}
