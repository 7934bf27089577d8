// This file checks the plans that an algorithm made along a route with quests or changes.

import type { DiscreteMap } from '../../maps/map.js';
import type { ChangingTour, Tour, Trip } from '../../maps/route.js';
import type { Guarantee, Place } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { trackChanges } from './lookup.js';
import { type Claim, checkBound, type PathCheck, PathVerifier, wrong } from './path.js';
import { leastTourCost, QuestTracker, verifyTour } from './tour.js';

export interface WalkCheck extends PathCheck {
  readonly walked: Place[];
  /** Lists the pickups and deliveries in the order made. */
  readonly order: string[];
  /** Each item of `order` was made at this index of `walked`. */
  readonly stops: number[];
}

/**
 * Replays the route from the plans alone. Each plan is checked against the map as it stood, and walked as far
 * as the next change; the check has the cost of the whole walk. With `findsOptimum`, each plan is also
 * held to its guarantee. `firstOptimum` saves the search for the first plan.
 */
export function verifyWalk(
  map: DiscreteMap,
  route: ChangingTour,
  plans: readonly Claim[],
  { guarantee, bound }: Guarantee,
  findsOptimum: boolean,
  firstOptimum?: number,
): WalkCheck {
  const { changes } = route;
  const isTour = [route, ...changes].some(({ quests }) => quests.length > 0);
  const changedMap = trackChanges(map);
  const tracker = new QuestTracker();
  const walked = [route.start];
  const stops: number[] = [];
  const visitLastPlace = (): void => {
    tracker.visit(walked[walked.length - 1]);
    while (stops.length < tracker.log.length) stops.push(walked.length - 1);
  };
  const conclude = (check: PathCheck): WalkCheck => ({ ...check, walked, order: tracker.log, stops });
  let cost = 0;
  tracker.add(route.quests);

  for (let index = 0; index < plans.length; index++) {
    const plan = plans[index];
    const change = changes[index];
    const here = walked[walked.length - 1];
    const verifier = new PathVerifier(changedMap.build());
    visitLastPlace();
    const leg: Tour = { start: here, goal: route.goal, quests: tracker.remaining(here) };
    const optimum = (): number | undefined =>
      (index === 0 ? firstOptimum : undefined) ??
      (isTour ? leastTourCost(verifier, leg) : verifier.optimum(leg as Trip));
    const least = findsOptimum && (guarantee === 'optimal' || bound !== undefined) ? optimum() : undefined;
    const steps =
      findsOptimum && guarantee === 'fewest-steps' ? verifier.fewestSteps(leg as Trip) : undefined;
    const check = isTour
      ? verifyTour(verifier, leg, plan, guarantee, least)
      : checkBound(bound, least, verifier.verify(leg as Trip, plan, guarantee, least, steps));
    if (check.status === 'wrong')
      return conclude(wrong(`${changes.length > 0 ? `plan ${index + 1}: ` : ''}${check.note}`));

    if (check.status === 'gave-up') return conclude(check);

    if (plan.path === null) {
      if (change === undefined || check.status === 'negative-cycle') return conclude(check);
    } else {
      const part = plan.path.slice(
        0,
        change === undefined ? undefined : Math.max(1, change.after - walked.length + 2),
      );
      const trip = { start: here, goal: part[part.length - 1] };
      cost += verifier.verify(
        trip,
        { status: 'ok', path: part, cost: null },
        guarantee === 'any-angle' ? guarantee : 'valid',
      ).cost as number;
      for (const place of part.slice(1)) {
        walked.push(place);
        visitLastPlace();
      }
      if (part.length === plan.path.length) {
        const missed = changes.slice(index).flatMap(({ quests }) => quests);
        const note =
          missed.length === 0 ? null : `it had finished before quest ${quote(missed[0].name)} was added`;
        return conclude({ status: 'ok', note, cost });
      }
    }
    changedMap.apply(change, walked[walked.length - 1]);
    tracker.cancel(change.cancel);
    tracker.add(change.quests);
  }
  return conclude(wrong('it stopped planning before the route was over'));
}
