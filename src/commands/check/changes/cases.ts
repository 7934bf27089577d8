// This file generates scenarios: a few routes that are asked again after each change to the map. Most changes are
// aimed at one of those routes, so that an answer which was kept from before is wrong.
import type { DiscreteMap } from '../../../maps/map.js';
import type { Trip } from '../../../maps/route.js';
import type { ChangeTarget, Pathfinder, Place, Update } from '../../../maps/types.js';
import type { Random } from '../../../util/random.js';
import { type CaseRoute, unlessRefused } from '../case-routes.js';
import { exactPathfinder } from '../drawing.js';
import { changeTargetsOf } from '../lookup.js';
import { type QueryScope, withQueries } from '../query-cases.js';
import { routesThatFit } from '../route-lists.js';
import type { ChangeTargets } from './targets.js';

const CHANGES_IN_A_ROUND = 7;
/** A round has two trips, and has queries until it has this many routes. */
const MAX_ROUTES_IN_A_ROUND = 4;
/** A batch has up to one of these numbers of items. Code may treat a large batch otherwise than a small one. */
const BATCH_SIZES = [3, 3, 10, 60];

/** Each round has its own routes, between the ends of the next two trips, or through a portal. */
export function scenarioOn(
  map: DiscreteMap,
  trips: readonly Trip[],
  rounds: number,
  queries: QueryScope,
  random: Random,
): CaseRoute[] {
  const targets = changeTargetsOf(map);
  const portalTrips = targets.portalTrips();
  const changes = new ChangeGenerator(map, targets, random);
  const routes: CaseRoute[] = [];
  for (let round = 0; round < rounds; round++) {
    const given = trips[(2 * round) % trips.length];
    const other = trips[(2 * round + 1) % trips.length];
    const trip = portalTrips.length > 0 && round % 2 === 0 ? random.pick(portalTrips) : given;
    // Code that searches backward keeps its work for one goal.
    const own = [trip, { start: other.start, goal: random.pick([trip, other]).goal }];
    const queried = withQueries(own, map, queries, random).filter((route) => !own.includes(route as Trip));
    const asked = [...own, ...queried].slice(0, MAX_ROUTES_IN_A_ROUND);
    routes.push(...asked.toReversed());
    for (let change = 0; change < CHANGES_IN_A_ROUND; change++) {
      const { update, opened } = changes.next(trip, change === CHANGES_IN_A_ROUND - 1);
      // Code that keeps only its last answer is asked the same route on both sides of every other change.
      const [first, ...rest] = change % 2 === 0 ? asked : asked.toReversed();
      routes.push({ update, ...first }, ...opened.map((goal) => ({ start: trip.start, goal })), ...rest);
    }
  }
  return routesThatFit(routes, map);
}

/** `opened` lists a place that was a wall until now, if there is one. */
interface NextChange {
  readonly update: Partial<Update>;
  readonly opened: readonly Place[];
}

class ChangeGenerator {
  private readonly finder: Pathfinder;
  /** Each of these earlier changes blocked some targets, which have not been reopened. */
  private readonly blocked: ChangeTarget[][] = [];

  constructor(
    private readonly map: DiscreteMap,
    private readonly targets: ChangeTargets,
    private readonly random: Random,
  ) {
    this.finder = exactPathfinder(map);
  }

  /** The last change of a round reopens all that is blocked, so that a level does not fill up. */
  next(trip: Trip, isLast: boolean): NextChange {
    const {
      block = [],
      open = [],
      opened = [],
    } = isLast ? { open: this.blocked.splice(0).flat() } : this.aimedAt(trip);
    // The ends stay open, or the trip could not be asked.
    const ends = [trip.start, trip.goal].map(String);
    const update = { block: block.filter((target) => !ends.includes(String(target))), open };
    if (update.block.length > 0) this.blocked.push(update.block);
    this.finder.update(update);
    return { update, opened };
  }

  private aimedAt({ start, goal }: Trip): Partial<Update> & { opened?: Place[] } {
    const { map, targets, blocked, random } = this;
    // A large unit may have lost its room at an end.
    const path = unlessRefused(() => this.finder.find(start, goal).path) ?? [];
    const some = <Item>(items: readonly Item[], count: number): Item[] =>
      random.shuffle([...items]).slice(0, count);
    const reopened = (): ChangeTarget[] => blocked.splice(random.below(blocked.length), 1).flat();
    const onPath = targets.along(path);
    const walls = [start, goal, ...path].flatMap((place) => targets.wallsAround(place));

    const cutPath = () => ({ block: some(onPath, 1) });
    const reopen = () => ({ open: reopened() });
    const reopenOne = () => ({ open: some(blocked.at(-1) ?? [], 1) });
    const openWall = () => {
      const open = some(walls, 1);
      return { open, opened: open };
    };
    const shutIn = () => ({ block: targets.around(random.pick([start, goal])) });
    // A batch may name a target twice, in both lists, or in the state that it already has.
    const batch = () => {
      const anywhere = (): ChangeTarget[] =>
        Array.from({ length: 1 + random.below(random.pick(BATCH_SIZES)) }).flatMap(() =>
          some(targets.around(map.placeOf(random.below(map.nodeCount))), 1),
        );
      return { block: [...anywhere(), ...some(onPath, 1)], open: [...anywhere(), ...reopened()] };
    };
    return random.pick([
      batch,
      ...(onPath.length > 0 ? [cutPath, cutPath, cutPath, shutIn] : []),
      ...(blocked.length > 0 ? [reopen, reopen, reopenOne] : []),
      ...(walls.length > 0 ? [openWall, openWall] : []),
    ])();
  }
}
