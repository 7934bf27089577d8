import type { Place, Pledge } from '../model/contracts.js';
import { quote } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import type { Journey, Tour, Trip } from '../model/route.js';
import { ChangedMap } from './changed-map.js';
import { judgeTour, leastTourCost, QuestBook } from './tours.js';
import { type Claim, heldTo, type Verdict, Verifier, wrong } from './verifier.js';

export interface JourneyVerdict extends Verdict {
  readonly walked: Place[];
  /** The pickups and deliveries, in order. */
  readonly order: string[];
}

/** A heading must change by more than this to count as a turn: a road's gentle bends do not. */
const LEAST_TURN = Math.PI / 6;

/**
 * Lives the route again from the plans alone: checks each against the map as it stood, walks it as far as the next change,
 * and prices the walk. With `inFull`, each plan is held to its promise. `firstOptimum` spares a search for the first.
 */
export function judgeJourney(
  map: AnyMap,
  route: Journey,
  plans: readonly Claim[],
  { guarantee, bound }: Pledge,
  inFull: boolean,
  firstOptimum?: number,
): JourneyVerdict {
  const { changes } = route;
  const isTour = [route, ...changes].some(({ quests }) => quests.length > 0);
  const world = new ChangedMap(map);
  const book = new QuestBook();
  const walked = [route.start];
  const conclude = (verdict: Verdict): JourneyVerdict => ({ ...verdict, walked, order: book.log });
  let cost = 0;
  book.add(route.quests);

  for (let index = 0; index < plans.length; index++) {
    const plan = plans[index];
    const change = changes[index];
    const here = walked[walked.length - 1];
    const verifier = new Verifier(world.build());
    book.standAt(here);
    const leg: Tour = { start: here, goal: route.goal, quests: book.remaining(here) };
    const optimum = (): number | undefined =>
      (index === 0 ? firstOptimum : undefined) ??
      (isTour ? leastTourCost(verifier, leg) : verifier.optimum(leg as Trip));
    const least = inFull && (guarantee === 'optimal' || bound !== undefined) ? optimum() : undefined;
    const steps = inFull && guarantee === 'fewest-steps' ? verifier.fewestSteps(leg as Trip) : undefined;
    const verdict = isTour
      ? judgeTour(verifier, leg, plan, guarantee, least)
      : heldTo(bound, least, verifier.judge(leg as Trip, plan, guarantee, least, steps));
    if (verdict.status === 'wrong')
      return conclude(wrong(`${changes.length > 0 ? `plan ${index + 1}: ` : ''}${verdict.note}`));

    if (plan.path === null) {
      if (change === undefined || verdict.status === 'negative-cycle') return conclude(verdict);
    } else {
      const part = plan.path.slice(
        0,
        change === undefined ? undefined : Math.max(1, change.after - walked.length + 2),
      );
      const trip = { start: here, goal: part[part.length - 1] };
      cost += verifier.judge(
        trip,
        { status: 'ok', path: part, cost: null },
        guarantee === 'any-angle' ? guarantee : 'valid',
      ).cost as number;
      for (const place of part.slice(1)) {
        walked.push(place);
        book.standAt(place);
      }
      if (part.length === plan.path.length) {
        const missed = changes.slice(index).flatMap(({ quests }) => quests);
        const note =
          missed.length === 0 ? null : `it had finished before quest ${quote(missed[0].name)} was added`;
        return conclude({ status: 'ok', note, cost });
      }
    }
    world.apply(change, walked[walked.length - 1]);
    book.cancel(change.cancel);
    book.add(change.quests);
  }
  return conclude(wrong('it stopped planning before the route was over'));
}

/** `null` on a graph without coordinates. */
export function countTurns(map: AnyMap, path: readonly Place[]): number | null {
  const coordinates = map.type === 'graph' ? map.data.coordinates : undefined;
  if (coordinates === null) return null;
  const points = path.map((place) =>
    coordinates ? coordinates.subarray(2 * map.nodeAt(place, '')) : (place as readonly number[]),
  );
  const headings = points.slice(1).flatMap((point, index) => {
    const [dx, dy] = [point[0] - points[index][0], point[1] - points[index][1]];
    return dx === 0 && dy === 0 ? [] : [Math.atan2(dy, dx)];
  });
  return headings
    .slice(1)
    .filter((heading, index) => Math.cos(heading - headings[index]) < Math.cos(LEAST_TURN)).length;
}
