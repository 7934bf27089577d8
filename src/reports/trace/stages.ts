// This file cuts a walk into the stages that are shown one after another: searches, stretches of walking, and the end.

import { NO_EVENTS, RecordedSearch, sliceEvents } from '../../algorithms/trace.js';
import { type ChangeTarget, formatPlace, type Place, samePlace } from '../../maps/types.js';
import { evenlySpaced } from '../../util/collections.js';
import { capitalised, formatList } from '../../util/messages.js';
import { type Document, heading, text } from '../document.js';
import { amount, plural, whole } from '../units.js';
import { type Closures, formatTarget, type Stop, stopsOf, type TracedPlan, type WalkTrace } from './walk.js';

const MAX_NAMED = 3;
const MAX_LISTED_STOPS = 40;
/** A still output has a picture for at most this many searches. */
const MAX_SHOWN = 24;

/** A view has all that is drawn of a stage but its search. */
export interface View extends Closures {
  readonly start: Place;
  readonly goal: Place | null;
  /** Only a route with changes is walked, and this list then ends where the unit stands. */
  readonly walked: readonly Place[];
  readonly planned: readonly Place[];
  readonly hasGivenUp: boolean;
  readonly isTour: boolean;
  /** These stops lie on the way walked or planned, and are in order. */
  readonly served: readonly Stop[];
  readonly waitingPickups: readonly Place[];
  readonly dueDeliveries: readonly Place[];
  readonly waitingDeliveries: readonly Place[];
}

export interface Stage {
  readonly title: string;
  readonly outcome: string;
  /** A stretch of walking, or the end, has no events. */
  readonly search: RecordedSearch;
  readonly isPlanning: boolean;
  /** A view is made on demand, since those of a long tour would not all fit in memory. */
  view(isOver: boolean): View;
}

/** Returns the unit's place, unless the start's or the goal's mark shows it. */
export function unitPlaces({ walked, goal }: View): Place[] {
  return walked
    .slice(1)
    .slice(-1)
    .filter((place) => goal === null || !samePlace(place, goal));
}

export function walkTitle({ algorithm, map, route }: WalkTrace): string {
  const { start, goal, quests, changes } = route;
  const parts = [
    goal === null ? `from ${formatPlace(start)}` : `${formatPlace(start)} → ${formatPlace(goal)}`,
    ...(quests.length > 0 ? [plural(quests.length, 'quest')] : []),
    ...(changes.length > 0 ? [plural(changes.length, 'change')] : []),
  ];
  return `${algorithm} on ${map.name}, ${parts.join(', ')}`;
}

function countsOf(plans: readonly TracedPlan[], count: 'expanded' | 'relaxations'): string {
  const known = plans.flatMap(({ answer }) => answer[count] ?? []);
  return whole(known.length > 0 ? known.reduce((sum, own) => sum + own, 0) : null);
}

function walkCounts({ plans, check, route }: WalkTrace): string {
  const outcome = check.status === 'ok' ? `cost ${amount(check.cost)}` : check.status;
  const counts = `${outcome}, expanded ${countsOf(plans, 'expanded')}, relaxations ${countsOf(plans, 'relaxations')}`;
  if (route.changes.length === 0) return counts;
  const replans = plans.slice(1);
  return `${counts}; ${plural(replans.length, 'replan')}${replans.length > 0 ? `, expanded in them ${countsOf(replans, 'expanded')}` : ''}`;
}

/** Gives the order of the stops, and the verifier's note on a walk that is not wrong. */
export function walkNotes({ check: { order, status, note } }: WalkTrace): string[] {
  const stops = order.slice(0, MAX_LISTED_STOPS).map((name, index) => `${index + 1} ${name}`);
  const rest = order.length > stops.length ? `, and ${whole(order.length - stops.length)} more` : '';
  return [
    ...(order.length > 0 ? [`Stops: ${stops.join(', ')}${rest}`] : []),
    ...(note && status !== 'wrong' ? [`Note: ${note}`] : []),
  ];
}

export function stagesOf(trace: WalkTrace): Stage[] {
  const { map, route, plans, check } = trace;
  const isWalked = route.changes.length > 0;
  const isTour = [route, ...route.changes].some(({ quests }) => quests.length > 0);
  const still = { search: new RecordedSearch(map, NO_EVENTS), isPlanning: false };
  return plans.flatMap((plan, index): Stage[] => {
    const { moves, answer } = plan;
    const path = answer.path ?? [];
    const stops = stopsOf(trace, plan);
    /** The unit has made `made` moves of the plan, which is known as far as its move `known`. */
    const viewOf = (made: number, known: number): View => {
      const waiting = stops.filter(({ servedAt }) => servedAt > moves + known);
      const placesOf = (test: (stop: Stop) => boolean): Place[] =>
        waiting.filter(test).map(({ place }) => place);
      return {
        start: route.start,
        goal: route.goal,
        closed: plan.closed,
        justClosed: made === 0 ? plan.justClosed : [],
        justOpened: made === 0 ? plan.justOpened : [],
        walked: isWalked ? check.walked.slice(0, moves + made + 1) : [],
        planned: known > made ? path.slice(made, known + 1) : [],
        hasGivenUp: answer.status === 'gave-up' && known >= path.length - 1,
        isTour,
        served: stops.slice(0, stops.length - waiting.length),
        waitingPickups: placesOf(({ isPickup }) => isPickup),
        dueDeliveries: placesOf(({ isPickup, dueAt }) => !isPickup && dueAt <= moves + known),
        waitingDeliveries: placesOf(({ isPickup, dueAt }) => !isPickup && dueAt > moves + known),
      };
    };
    const last = Math.max(0, path.length - 1);
    const legs = isTour ? legsOf(plan, stops) : [];
    const title = planTitle(trace, index);
    const isLast = index === plans.length - 1;
    const planning = legs.map(({ search, name, from, to }): Stage => {
      const reached = stops
        .filter(({ servedAt }) => servedAt > moves + from && servedAt <= moves + to)
        .map((stop) => stop.name);
      return {
        title: isWalked ? `${title}; ${name}` : capitalised(name),
        outcome: `expanded ${whole(search.steps.length)}${reached.length > 0 ? `; stops: ${formatList(reached, MAX_NAMED)}` : ''}`,
        search,
        isPlanning: true,
        view: (isOver) => viewOf(0, isOver ? to : from),
      };
    });
    if (isWalked && legs.length === 0)
      planning.push({
        title,
        outcome: planOutcome(plan, isLast && check.status === 'wrong'),
        search: plan.search,
        isPlanning: true,
        view: (isOver) => viewOf(0, isOver ? last : 0),
      });
    const made = isWalked ? (plans[index + 1]?.moves ?? check.walked.length - 1) - moves : 0;
    const view = (): View => viewOf(made, last);
    if (isLast)
      return [
        ...planning,
        { ...still, title: isWalked ? 'The whole walk' : 'The whole tour', outcome: walkCounts(trace), view },
      ];
    if (made === 0) return planning;
    return [
      ...planning,
      {
        ...still,
        title: `The unit makes ${plural(made, 'move')}`,
        outcome: `it stands at ${formatPlace(path[made])}`,
        view,
      },
    ];
  });
}

function planTitle({ plans, route }: WalkTrace, index: number): string {
  const { moves, justClosed, justOpened } = plans[index];
  const title = `Plan ${whole(index + 1)} of ${whole(plans.length)}`;
  if (index === 0) return title;
  const { quests, cancel } = route.changes[index - 1];
  const phrase = (names: readonly string[], verb: string): string[] =>
    names.length > 0 ? [`${formatList(names, MAX_NAMED)} ${verb}`] : [];
  const named = (targets: readonly ChangeTarget[]): string[] => targets.map(formatTarget);
  const changes = [
    ...phrase(named(justClosed), 'closed'),
    ...phrase(named(justOpened), 'opened'),
    ...phrase(
      quests.map(({ name }) => name),
      'added',
    ),
    ...phrase(cancel, 'cancelled'),
  ];
  return `${title}, after ${plural(moves, 'move')}: ${changes.join('; ') || 'nothing changed'}`;
}

function planOutcome({ answer: { status, cost, path, expanded } }: TracedPlan, isWrong: boolean): string {
  // A user's code need not give a cost.
  const found = cost === null ? plural((path?.length ?? 1) - 1, 'move') : `cost ${amount(cost)}`;
  return `${isWrong ? 'wrong' : status === 'ok' ? found : status}, expanded ${whole(expanded)}`;
}

/** The searches of a leg take the tour from one of its moves to another. Those that only measure take it nowhere. */
interface Leg {
  readonly name: string;
  readonly search: RecordedSearch;
  readonly from: number;
  readonly to: number;
}

/**
 * A planner reports only its searches. Those that build the tour come last, and each starts on the tour where the one
 * before it ended, so they are matched to the tour from its end.
 */
function legsOf({ search, answer, rest }: TracedPlan, stops: readonly Stop[]): Leg[] {
  const { map, nodes, parents, isSettling } = search;
  const path = answer.path ?? [];
  const roots = [...nodes.keys()].filter((event) => parents[event] === nodes[event] && !isSettling[event]);
  const placeOf = (root: number): Place => map.placeOf(nodes[roots[root]]);
  const starts = Array<number>(roots.length + 1).fill(0);
  starts[roots.length] = Math.max(0, path.length - 1);
  for (let root = roots.length - 1; root >= 0; root--) {
    let at = starts[root + 1];
    while (at > 0 && !samePlace(path[at], placeOf(root))) at--;
    starts[root] = at;
  }
  const stopNodes = new Set(
    [rest.start, rest.goal ?? rest.start, ...stops.map(({ place }) => place)].map((place) => map.find(place)),
  );
  // A real-time planner searches between stops too, and a hierarchy back from the end of a leg. Neither begins a leg.
  const firsts = [...roots.keys()].filter(
    (root) =>
      root === 0 ||
      (stopNodes.has(nodes[roots[root]]) && (starts[root] === 0 || starts[root] < starts[root + 1])),
  );
  return firsts.map((first, leg) => {
    const end = firsts[leg + 1] ?? roots.length;
    const numbers =
      end - first > 1 ? `searches ${whole(first + 1)} to ${whole(end)}` : `search ${whole(end)}`;
    return {
      name: `${numbers} of ${whole(roots.length)}, from ${formatPlace(placeOf(first))}`,
      search: new RecordedSearch(map, sliceEvents(search, roots[first], roots[end])),
      from: starts[first],
      to: starts[end],
    };
  });
}

/** Returns the stages of planning that a still output shows, with a note if it leaves any out. */
export function shownStages(stages: readonly Stage[]): { shown: Stage[]; notes: string[] } {
  const all = stages.filter(({ isPlanning }) => isPlanning);
  const shown = evenlySpaced(all, MAX_SHOWN);
  const note = `Only ${shown.length} of the ${whole(all.length)} stages of planning are shown; --table lists them all.`;
  return { shown, notes: shown.length < all.length ? [note] : [] };
}

/** The table has a row for each stage. */
export function stageTable(trace: WalkTrace, stages: readonly Stage[]): Document {
  const rows = stages.map(({ title, outcome }) => ({ cells: [title, outcome] }));
  return [
    heading(walkTitle(trace)),
    { kind: 'table', head: ['stage', 'outcome'], textColumns: 2, rows, isUncut: true },
    ...walkNotes(trace).map((note) => text(note)),
  ];
}
