// This file draws a failure of a solver for many agents, and names its likely cause.
import type { DiscreteMap } from '../../../maps/map.js';
import { formatPlace, type Place } from '../../../maps/types.js';
import type { PlanAnswer } from '../../../problems/solver.js';
import { MAX_DRAWN_LINES } from '../../../reports/text-map.js';
import { groupBy } from '../../../util/collections.js';
import { agentsOf } from '../case-routes.js';
import { type DiscreteFailure, failedRoute } from '../failure.js';
import { discreteCaseTypeOf } from '../lookup.js';
import type { Panel } from '../test-cases.js';
import { nodeAt, type Plan } from './joint-search.js';
import { arrivalsOf, referenceFor } from './reference.js';

const MAX_TIME_STEPS = 10;
/** An agent's mark is its number, as far as one character goes. */
const AGENT_MARKS = '123456789';

/** A plan with an empty path cannot be drawn, since that agent is nowhere. */
function planOf({ answer }: DiscreteFailure): Plan | undefined {
  const paths = (answer as PlanAnswer | null)?.paths;
  return paths?.every(({ length }) => length > 0) ? paths : undefined;
}

export function drawPlans(failure: DiscreteFailure): string[] | undefined {
  const { map, definition, note } = failure;
  const agents = agentsOf(failedRoute(failure));
  if (definition === null || agents.length > MAX_DRAWN_LINES) return undefined;
  const own = planOf(failure) ?? [];
  const best = referenceFor(map).bestPlan(agents) ?? [];
  const faultTime = Number(/ at time (\d+)/.exec(note)?.[1] ?? 0);
  const panels = [
    panelOf(
      'starts',
      agents.map(({ start }) => start),
    ),
    panelOf(
      'goals',
      agents.map(({ goal }) => goal),
    ),
    ...shownTimes(own, faultTime)
      .filter((time) => time > 0)
      .map((time) =>
        panelOf(
          `time ${time}`,
          own.map((path) => map.placeOf(nodeAt(path, time))),
        ),
      ),
  ];
  const { drawPanels, tidy } = discreteCaseTypeOf(definition);
  const key = `1, 2 and so on are the agents${own.length > 0 ? ' in its plan, ! two in one place' : ''}`;
  const picture = drawPanels(tidy(definition), panels, key);
  const lines = [
    ...(picture ?? []),
    ...timetable('its plan', own, map, faultTime),
    ...timetable('a best plan', best, map, faultTime),
  ];
  return lines.length > 0 ? lines.slice(lines[0] === '' ? 1 : 0) : undefined;
}

function panelOf(title: string, places: readonly Place[]): Panel {
  const byPlace = groupBy(places.keys(), (agent) => formatPlace(places[agent]));
  const marks = [...byPlace.values()].map(([agent, other]): [Place, string] => [
    places[agent],
    other === undefined ? (AGENT_MARKS[agent] ?? 'a') : '!',
  ]);
  return { title, marks };
}

function endOf(plan: Plan): number {
  return Math.max(...arrivalsOf(plan));
}

/** Of a long plan, the steps that lead to the fault are shown. */
function shownTimes(plan: Plan, faultTime: number): number[] {
  if (plan.length === 0) return [];
  const last = Math.min(endOf(plan), Math.max(faultTime, MAX_TIME_STEPS - 1));
  const count = Math.min(MAX_TIME_STEPS, last + 1);
  return Array.from({ length: count }, (_, index) => last - count + 1 + index);
}

function timetable(title: string, plan: Plan, map: DiscreteMap, faultTime: number): string[] {
  const times = shownTimes(plan, faultTime);
  if (times.length === 0) return [];
  const arrivals = arrivalsOf(plan);
  const rows = [
    [title, ...times.map((time) => (time === times[0] ? `time ${time}` : String(time))), 'cost'],
    ...plan.map((path, agent) => [
      `agent ${agent + 1}`,
      ...times.map((time) => formatPlace(map.placeOf(nodeAt(path, time)))),
      String(arrivals[agent]),
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return ['', ...rows.map((row) => row.map((text, column) => text.padEnd(widths[column])).join('  '))];
}

/** Each pattern matches the verifier's words for one fault. */
const CAUSES: readonly [RegExp, string][] = [
  [
    /^agent \d+ goes from /,
    'Suspect moves that are not those of map.neighbors, or a path that skips a time step.',
  ],
  [
    /^agents \d+ and \d+ swap /,
    'Suspect a test for shared places alone: two agents may not cross one edge in opposite directions either.',
  ],
  [
    /which is parked at its goal/,
    'Suspect that an agent is forgotten once its path ends: it stays at its goal, and may not stop there while another has yet to pass.',
  ],
  [
    /^agents \d+ and \d+ are both at /,
    'Suspect reservations or constraints that are missing, or off by one time step.',
  ],
  [
    /at time 0, not at its start/,
    'Suspect paths that leave out the start, or are in another order than the agents.',
  ],
  [
    /not at its goal|has an empty path|must have a path for each/,
    'Suspect a search that failed or was cut short. To give up, return null alone.',
  ],
];

export function likelyCauses(failure: DiscreteFailure): string[] {
  const { map, routes, status, note } = failure;
  const agents = agentsOf(failedRoute(failure));
  if (routes.length > 1 && status !== 'timeout')
    return ['Suspect reservations or constraints that are kept from an earlier call.'];
  const known = CAUSES.find(([pattern]) => pattern.test(note));
  if (known) return [known[1]];
  if (!referenceFor(map).canArriveAlone(agents))
    return ['An agent cannot reach its goal even alone, so the solver must stop and return null.'];
  if (status === 'timeout')
    return [
      'There is a plan. Suspect a search with no last time step, in which an agent can wait for ever. If it is only slow, raise --timeout, or have it give up with null.',
    ];
  return note.startsWith('not optimal') ? [whyNotLeast(failure)] : [];
}

function whyNotLeast(failure: DiscreteFailure): string {
  const agents = agentsOf(failedRoute(failure));
  if (agents.length === 1) return 'One agent is enough, so suspect the search for a single path.';
  const best = referenceFor(failure.map).bestPlan(agents) as Plan;
  return endOf(planOf(failure) as Plan) < endOf(best)
    ? 'Its last agent arrives sooner than in the best plan. Suspect that it minimises the makespan, and not the sum of costs.'
    : 'Suspect agents that are planned in a fixed order, or a constraint that forbids too much: one agent may follow another. If it is not meant to be optimal, declare it valid.';
}
