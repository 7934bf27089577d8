// This file reports on one pathfinder: in lines of plain text and, for a failure, as files and a command that
// replays them.

import { join } from 'node:path';
import { preparePathfinder } from '../../algorithms/pathfinders/registry.js';
import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { formatPlace } from '../../maps/types.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { plural } from '../../reports/units.js';
import { formatJson } from '../../util/json.js';
import { asOneWord, shellQuote } from '../../util/messages.js';
import { splitId } from '../../util/parameters.js';
import { joinLabel } from '../../util/paths.js';
import { writeAtomically } from '../../util/write.js';
import type { CheckResult } from './check.js';
import type { Failure } from './checker.js';
import type { Grade } from './grades.js';
import { caseTypeOf } from './lookup.js';

const MAX_EARLIER_ROUTES = 12;

export const IGNORES_MAP =
  'It seems not to read the map that prepare is given: its paths stay the same when every way is closed';

const formatEnds = ({ start, goal }: Trip): string => `${formatPlace(start)} to ${formatPlace(goal)}`;

export function lastRouteOf({ routes, note }: Failure): string {
  return `${formatEnds(routes[routes.length - 1])}: ${note}`;
}

export function describePass(
  id: string,
  { maps, routes, family }: CheckResult,
  level: AnyMap | undefined,
): string {
  const where = family
    ? plural(maps, family.type) + (family.caveat ? `; ${family.caveat}` : '')
    : level?.name;
  return `${id}: passed ${plural(routes, 'route')} on ${where}`;
}

export function describeFailure(
  { algorithm, maps, routes, passesWith, saved, replay }: Grade,
  first: Failure,
  { shrunk, repeats, ignoresMap }: NonNullable<CheckResult['diagnosis']>,
  level: AnyMap | undefined,
): string[] {
  const { map, definition, status } = shrunk;
  const cells = traitsOf(map).size;
  const size = cells ? `a ${cells.width}×${cells.height} grid` : `a ${map.type}`;
  const earlier = shrunk.routes.slice(0, -1);
  const asked =
    earlier.length > MAX_EARLIER_ROUTES
      ? plural(earlier.length, 'other route')
      : earlier.map(formatEnds).join(', ');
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
    ...drawFailure(shrunk),
    `Saved in ${saved}. To replay it:`,
    `  ${replay}`,
    '',
  ];
}

function drawFailure({ map, definition, routes, answer }: Failure): string[] {
  if (definition === null) return [];
  const { start, goal } = routes[routes.length - 1];
  const algorithm = map.features.negative ? 'bellman-ford' : 'dijkstra';
  const shortest = preparePathfinder(algorithm, map).find(start, goal).path;
  const paths = [
    ...(answer?.path ? [{ title: 'its path', path: answer.path }] : []),
    ...(shortest ? [{ title: 'a shortest path', path: shortest }] : []),
  ];
  const { draw, tidy } = caseTypeOf(definition);
  const lines = draw(tidy(definition), { start, goal }, paths) ?? [
    'It is too large to draw here; "trace" can draw it.',
  ];
  return [...lines.map((line) => `  ${line}`.trimEnd()), ''];
}

export const FAILURE_FILES = { map: 'map.json', routes: 'routes.json' };

export async function saveFailure({ definition, routes }: Failure, folder: string): Promise<void> {
  const named = routes.map(({ start, goal }, index) => ({
    name: index === routes.length - 1 ? 'fails' : `before-${index + 1}`,
    start,
    goal,
  }));
  const map = definition ? FAILURE_FILES.map : undefined;
  await writeAtomically({
    ...(definition && {
      [join(folder, FAILURE_FILES.map)]: formatJson(caseTypeOf(definition).tidy(definition), 2),
    }),
    [join(folder, FAILURE_FILES.routes)]: formatJson({ ...(map && { map }), routes: named }, 2),
  });
}

/** If the map was too large to save, `mapFlags` load it. */
export function replayCommand(
  { id, foreign }: Entrant,
  folder: string,
  mapFlags: readonly string[],
  timeoutSeconds: number,
): string {
  const label = asOneWord(id);
  const entry = foreign?.given
    ? [foreign.given[0], joinLabel({ label: splitId(label)[0], target: foreign.given[1] })]
    : [];
  const once = ['--no-prime', '--warmup', '0', '--runs', '1', '--timeout', String(timeoutSeconds)];
  const words = [
    '--routes',
    join(folder, FAILURE_FILES.routes),
    ...mapFlags,
    ...entry,
    '--algorithms',
    label,
    ...once,
  ];
  return `npx petwars-bench run ${words.map(shellQuote).join(' ')}`;
}
