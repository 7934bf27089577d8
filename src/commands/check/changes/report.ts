// This file tells of a failure that came after changes to the map.
import type { DiscreteMap } from '../../../maps/map.js';
import { type ChangeTarget, formatPlace } from '../../../maps/types.js';
import type { Entrant } from '../../../measure/entrants/entrant.js';
import { Verifiers } from '../../../problems/verifiers.js';
import { EpochMaps } from '../../../problems/verify/lookup.js';
import { plural } from '../../../reports/units.js';
import {
  type CaseRoute,
  changesOf,
  describeRoute,
  fitsMap,
  isCell,
  listed,
  problemOf,
  withChanges,
} from '../case-routes.js';
import { drawAnswers } from '../drawing.js';
import { type DiscreteFailure, type Failure, failedRoute } from '../failure.js';
import { discreteCaseTypeOf } from '../lookup.js';
import { poseRoutes } from '../route-lists.js';

const MAX_STEPS = 12;

/** Returns a function that builds the map as it stood that many updates before the failure. */
function historyOf({ map, routes }: DiscreteFailure): {
  updateCount: number;
  mapBefore(updates: number): DiscreteMap;
} {
  const { updates = [] } = poseRoutes(routes, map);
  const maps = new EpochMaps(map, updates);
  return { updateCount: updates.length, mapBefore: (count) => maps.at(updates.length - count) };
}

/** Counts the updates back to the latest map on which the answer is right, among the last few. Returns 0 if there is none. */
export function staleBy(failure: DiscreteFailure, entrant: Entrant): number {
  const { answer } = failure;
  const route = withChanges(failedRoute(failure), []);
  const { updateCount, mapBefore } = historyOf(failure);
  for (let count = 1; answer !== null && count <= Math.min(updateCount, MAX_STEPS); count++) {
    const map = mapBefore(count);
    if (fitsMap(route, map) && new Verifiers(map, true).accept(problemOf(route, map), [answer], entrant))
      return count;
  }
  return 0;
}

export function describeStaleness(updates: number): string {
  return `The answer is stale: it is right for the map before the last ${updates > 1 ? plural(updates, 'update') : 'update'}`;
}

function formatTarget(target: ChangeTarget): string {
  return isCell(target) ? formatPlace(target) : target.map(formatPlace).join(' → ');
}

function stepsOf(route: CaseRoute): string[] {
  const lists = Object.entries(route.update ?? {}).flatMap(([list, targets]) =>
    targets.length > 0 ? `${list} ${listed(targets.map(formatTarget), 'and')}` : [],
  );
  return [...(lists.length > 0 ? [`update: ${lists.join('; ')}`] : []), `ask from ${describeRoute(route)}`];
}

/** Lists what the prepared pathfinder was told and asked, in order. */
export function describeSteps({ routes }: Failure): string[] {
  const steps = routes.flatMap(stepsOf).map((step, index) => `  ${index + 1}. ${step}`);
  const which = steps.length > MAX_STEPS ? `The last ${MAX_STEPS} of ${steps.length} steps` : 'The steps';
  return [`${which} after prepare:`, ...steps.slice(-MAX_STEPS)];
}

/** Shrinking has left only the routes and the changes that the fault needs. */
export function causesAfterChanges({ routes, status }: Failure, { foreign }: Entrant): string[] {
  if (status !== 'wrong') return [];
  const last = changesOf(routes.findLast(({ update }) => update) as CaseRoute);
  const isPlugin = foreign?.given !== undefined && foreign.command === undefined;
  return [
    routes.length > 1
      ? 'Suspect something that an earlier route left behind, such as a cached path.'
      : 'No earlier route is needed, so suspect a table from prepare that is not repaired, or only near the change.',
    ...(last.every(({ list }) => list === 'open')
      ? ['What opens can shorten a path that never came near it, or give one where there was none.']
      : []),
    ...(isPlugin
      ? ['If it has no update, it is prepared again, so suspect what it keeps outside prepare.']
      : []),
  ];
}

/** Draws the map before and after the last update, or those that the answer has missed, with the answers on the latter. */
export function drawChanges(failure: DiscreteFailure, entrant: Entrant): string[] | undefined {
  const { definition } = failure;
  if (definition === null) return undefined;
  const { updateCount, mapBefore } = historyOf(failure);
  const missed = Math.min(updateCount, staleBy(failure, entrant) || 1);
  const before = mapBefore(missed);
  const after = mapBefore(0);
  const { drawPanels, tidy, asChanged } = discreteCaseTypeOf(definition);
  const earlier = drawPanels(tidy(asChanged(definition, before)), [{ title: '', marks: [] }])?.filter(
    (line) => line.trim() !== '',
  );
  const answers = drawAnswers({ ...failure, map: after, definition: asChanged(definition, after) });
  const updates = missed > 1 ? `the last ${missed} updates` : 'the last update';
  return earlier && answers && [`Before ${updates}:`, ...earlier, '', 'After:', ...answers];
}
