// A walk is the answer to a route with quests or changes. Its trace holds each plan, with the map as it then stood.

import type { RecordedSearch } from '../../algorithms/trace.js';
import type { AnyMap } from '../../maps/map.js';
import type { ChangingTour, Tour } from '../../maps/route.js';
import { type ChangeTarget, formatPlace, type Place } from '../../maps/types.js';
import type { PathAnswer } from '../../problems/solver.js';
import { QuestTracker } from '../../problems/verify/tour.js';
import type { WalkCheck } from '../../problems/verify/walk.js';

/** The lists hold cells of a grid, or edges of a graph. */
export interface Closures {
  /** All of these are closed now, and open on the trace's map. */
  readonly closed: readonly ChangeTarget[];
  /** The last change closed or opened these. */
  readonly justClosed: readonly ChangeTarget[];
  readonly justOpened: readonly ChangeTarget[];
}

export interface TracedPlan extends Closures {
  /** The unit had made this many moves, and had this left to do. */
  readonly moves: number;
  readonly rest: Tour;
  readonly answer: PathAnswer;
  readonly search: RecordedSearch;
}

export interface WalkTrace {
  /** On this map, every cell is open that is open at any time. */
  readonly map: AnyMap;
  readonly algorithm: string;
  readonly route: ChangingTour;
  /** If a plan is wrong, it is the last. */
  readonly plans: readonly TracedPlan[];
  readonly check: WalkCheck;
}

export function isEdge(target: ChangeTarget): target is readonly [Place, Place] {
  return typeof target[0] !== 'number';
}

export function formatTarget(target: ChangeTarget): string {
  return isEdge(target) ? target.map(formatPlace).join('→') : formatPlace(target);
}

/** Where only places can be marked, an edge is marked at its end. */
export function placesOfTargets(targets: readonly ChangeTarget[]): Place[] {
  return targets.map((target) => (isEdge(target) ? target[1] : target));
}

export function blockedNodes(map: AnyMap, { closed }: Closures): Set<number> {
  return new Set(closed.flatMap((target) => (isEdge(target) ? [] : map.find(target))));
}

/** Lists the closed edges but those of the last change. */
export function closedEarlier({ closed, justClosed }: Closures): ChangeTarget[] {
  const latest = new Set(justClosed);
  return closed.filter((target) => isEdge(target) && !latest.has(target));
}

export interface Stop {
  /** The name is as in a row's `order`. */
  readonly name: string;
  readonly isPickup: boolean;
  readonly place: Place;
  /** The stop is served after this many moves, which is `Infinity` if the plan does not serve it. */
  readonly servedAt: number;
  /** A delivery's quest is carried from this move on. */
  readonly dueAt: number;
}

/** Lists the stops that the walk has served before a plan, and then those that are left, in the plan's order. */
export function stopsOf({ check }: WalkTrace, { moves, rest, answer }: TracedPlan): Stop[] {
  const served = check.order
    .map((name, index): Stop => {
      const servedAt = check.stops[index];
      return {
        name,
        isPickup: name.startsWith('pickup '),
        place: check.walked[servedAt],
        servedAt,
        dueAt: 0,
      };
    })
    .filter(({ servedAt }) => servedAt <= moves);
  const tracker = new QuestTracker();
  const times = new Map<string, number>();
  tracker.add(rest.quests);
  for (const [step, place] of (answer.path ?? [rest.start]).entries()) {
    tracker.visit(place);
    for (const name of tracker.log.slice(times.size)) times.set(name, moves + step);
  }
  const ranks = new Map(tracker.log.map((name, rank) => [name, rank]));
  const rankOf = ({ name }: Stop): number => ranks.get(name) ?? ranks.size;
  const timeOf = (name: string): number => times.get(name) ?? Infinity;
  const left = rest.quests.flatMap(({ name, pickup, deliver }): Stop[] => {
    const [first, second] = [`pickup ${name}`, `deliver ${name}`];
    return [
      { name: first, isPickup: true, place: pickup, servedAt: timeOf(first), dueAt: 0 },
      { name: second, isPickup: false, place: deliver, servedAt: timeOf(second), dueAt: timeOf(first) },
    ];
  });
  // A carried quest has its pickup where the unit stands, and is among the served stops already.
  return [
    ...served,
    ...left.filter(({ servedAt }) => servedAt > moves).sort((a, b) => rankOf(a) - rankOf(b)),
  ];
}
