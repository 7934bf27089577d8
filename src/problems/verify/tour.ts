import type { Quest, Tour } from '../../maps/route.js';
import { costsAgree, formatPlace, type GuaranteeKind, type Place, samePlace } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { type Claim, type PathCheck, type PathVerifier, wrong } from './path.js';

const MAX_SOLVED_QUESTS = 10;

/** A quest is picked up, and then delivered, the first time that the agent stands on the place. */
export class QuestTracker {
  /** The log lists the pickups and deliveries in the order made. */
  readonly log: string[] = [];
  private readonly open = new Map<string, { quest: Quest; isCarried: boolean }>();

  add(quests: readonly Quest[]): void {
    for (const quest of quests) this.open.set(quest.name, { quest, isCarried: false });
  }

  cancel(names: readonly string[]): void {
    for (const name of names) this.open.delete(name);
  }

  visit(place: Place): void {
    for (const [name, entry] of this.open) {
      if (!entry.isCarried && samePlace(place, entry.quest.pickup)) {
        entry.isCarried = true;
        this.log.push(`pickup ${name}`);
      }
      if (entry.isCarried && samePlace(place, entry.quest.deliver)) {
        this.open.delete(name);
        this.log.push(`deliver ${name}`);
      }
    }
  }

  /** Returns the unfinished quests. A carried quest gets `here` as its pickup. */
  remaining(here: Place): Quest[] {
    return [...this.open.values()].map(({ quest, isCarried }) =>
      isCarried ? { ...quest, pickup: here } : quest,
    );
  }
}

/**
 * Returns the least cost of a tour: `Infinity` if there is no tour, and `undefined` if there are too many
 * quests to tell.
 */
export function leastTourCost(verifier: PathVerifier, { start, goal, quests }: Tour): number | undefined {
  if (quests.length > MAX_SOLVED_QUESTS) return undefined;
  const places = [start, ...quests.map(({ pickup }) => pickup), ...quests.map(({ deliver }) => deliver)];
  const table = places.map((from) => verifier.leastCosts(from, goal === null ? places : [...places, goal]));
  const all = (1 << quests.length) - 1;
  const memo = new Map<number, number>();
  /**
   * Returns the least cost of finishing from a place, given the bit sets of quests picked up and delivered.
   */
  const remainingCost = (here: number, picked: number, delivered: number): number => {
    if (delivered === all) return goal === null ? 0 : table[here][places.length];
    const key = (((picked << quests.length) | delivered) << 5) | here;
    let least = memo.get(key);
    if (least !== undefined) return least;
    least = Infinity;
    for (let quest = 0, bit = 1; quest < quests.length; quest++, bit <<= 1) {
      if (delivered & bit) continue;
      const next = 1 + quest + (picked & bit ? quests.length : 0);
      least = Math.min(
        least,
        table[here][next] + remainingCost(next, picked | bit, delivered | (picked & bit)),
      );
    }
    memo.set(key, least);
    return least;
  };
  return remainingCost(0, 0, 0);
}

/**
 * Returns why there is no tour, or `undefined` if there is one. A tour exists if, of any two of its places,
 * one can reach the other in a legal order.
 */
function whyNoTour(verifier: PathVerifier, { start, goal, quests }: Tour): string | undefined {
  const stops = quests.flatMap(({ name, pickup, deliver }) => [
    { place: pickup, title: `the pickup of quest ${quote(name)} at ${formatPlace(pickup)}` },
    { place: deliver, title: `the delivery of quest ${quote(name)} at ${formatPlace(deliver)}` },
  ]);
  const targets = [...stops.map(({ place }) => place), goal ?? start];
  const reachedFrom = (place: Place): boolean[] => verifier.leastCosts(place, targets).map(Number.isFinite);
  const cutOff = reachedFrom(start).indexOf(false);
  if (cutOff >= 0) return `${stops[cutOff]?.title ?? 'the goal'} cannot be reached`;
  const reaches = stops.map(({ place }) => reachedFrom(place));
  for (const [index, { title }] of stops.entries()) {
    if (index % 2 === 0 && !reaches[index][index + 1])
      return `${stops[index + 1].title} cannot be reached from its pickup`;
    if (goal !== null && !reaches[index][stops.length]) return `the goal cannot be reached from ${title}`;
    const incompatible = stops.find((_, other) => !reaches[index][other] && !reaches[other][index]);
    if (incompatible) return `no tour can take in both ${title} and ${incompatible.title}`;
  }
  return undefined;
}

export function verifyTour(
  verifier: PathVerifier,
  route: Tour,
  claim: Claim,
  guarantee: GuaranteeKind,
  optimum?: number,
): PathCheck {
  const { path } = claim;
  if (path === null) {
    const reason = whyNoTour(verifier, route);
    return reason
      ? { status: 'no-path', note: reason, cost: null }
      : wrong('says "no path", but there is a tour');
  }
  const trip = { ...route, goal: route.goal ?? path.at(-1) ?? route.start };
  const check = verifier.verify(trip, claim, 'valid');
  if (check.cost === null || check.status === 'wrong') return check;
  const tracker = new QuestTracker();
  tracker.add(route.quests);
  for (const place of path) tracker.visit(place);
  const [undone] = tracker.remaining(trip.goal);
  if (undone) return wrong(`quest ${quote(undone.name)} is not picked up and then delivered`, check.cost);
  if (
    guarantee !== 'optimal' ||
    optimum === undefined ||
    check.cost < optimum ||
    costsAgree(check.cost, optimum)
  )
    return check;
  return wrong(`not optimal: its tour costs ${check.cost}, and there is one of ${optimum}`, check.cost);
}
