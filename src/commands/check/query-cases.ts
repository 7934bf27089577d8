// This file generates the routes that ask for more than a plain trip, and mixes them with the plain ones.
import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { type Ability, DISTANCES, type Distance, type Place, QUERY_ABILITIES } from '../../maps/types.js';
import type { Random } from '../../util/random.js';
import { type CaseRoute, fitsMap, withGoals } from './case-routes.js';

/** Each plain route follows one of these numbers of queries. */
const QUERIES_IN_A_ROW = [0, 1, 1, 2];
const MAX_OTHER_GOALS = 4;
const MAX_UNITS = 6;
const MAX_SCATTERED_PLACES = 40;
const MAX_REACH_MOVES = 12;

/** The queries keep to these abilities, and to one measure if it is given. */
export interface QueryScope {
  readonly abilities: readonly Ability[];
  readonly distance: Distance | undefined;
}

/**
 * Puts queries ahead of the plain routes, until there are `count` routes in all. A query has the ends of the plain
 * route that follows, so whatever it leaves behind is in that route's way.
 */
export function withQueries(
  trips: readonly Trip[],
  map: AnyMap,
  { abilities, distance }: QueryScope,
  random: Random,
  count = Infinity,
): readonly CaseRoute[] {
  const usable = abilities.filter((ability) => canBeAsked(ability, trips[0], map));
  if (usable.length === 0) return trips;
  const generator = new QueryGenerator(map, trips, usable, distance, random);
  const routes: CaseRoute[] = [];
  for (let index = 0; index < trips.length && routes.length < count; index++) {
    const trip = trips[index];
    routes.push(...Array.from({ length: random.pick(QUERIES_IN_A_ROW) }, () => generator.next(trip)), trip);
  }
  return routes.slice(0, count);
}

/** The reader of routes knows what makes no sense on a map, such as a range where there are no coordinates. */
function canBeAsked(ability: Ability, { start, goal }: Trip, map: AnyMap): boolean {
  const simplest: Record<Ability, CaseRoute> = {
    goals: { start, goals: [goal, start] },
    range: { start, goal, range: 1 },
    closest: { start, goal, closest: true },
    avoid: { start, goal, avoid: [goal] },
    reach: { start, reach: 0 },
    field: { starts: [start], goal },
  };
  return fitsMap(simplest[ability], map);
}

export function measuresDistances(ability: Ability): boolean {
  return ability === 'range' || ability === 'closest';
}

class QueryGenerator {
  constructor(
    private readonly map: AnyMap,
    private readonly trips: readonly Trip[],
    private readonly abilities: readonly Ability[],
    private readonly distance: Distance | undefined,
    private readonly random: Random,
  ) {}

  /** Half of the queries have one part alone, and the rest may have any others too. */
  next(trip: Trip): CaseRoute {
    const { abilities, random } = this;
    const first = random.pick(abilities);
    if (first === 'reach') return { start: trip.start, reach: this.reachFrom(trip.start) };
    if (first === 'field')
      return { starts: [trip.start, ...this.otherEnds(random.below(MAX_UNITS))], goal: trip.goal };
    const isCombined = this.oneIn(2);
    const parts = QUERY_ABILITIES.filter(
      (part) => part === first || (isCombined && abilities.includes(part) && this.oneIn(2)),
    );
    return this.query(trip, parts);
  }

  private query(trip: Trip, parts: readonly Ability[]): CaseRoute {
    const { random } = this;
    const isMeasured = parts.some(measuresDistances);
    const others = this.otherEnds(parts.includes('goals') ? 1 + random.below(MAX_OTHER_GOALS) : 0);
    // Only a query that measures distances may have a blocked goal.
    const goals = random
      .shuffle([trip.goal, ...others])
      .map((goal) => (isMeasured && this.oneIn(3) ? this.anyPlace() : goal));
    const query = {
      start: trip.start,
      ...(parts.includes('range') && { range: this.rangeFor(trip) }),
      ...(parts.includes('closest') && { closest: true }),
      ...(isMeasured && this.measure()),
      ...(parts.includes('avoid') && { avoid: this.placesToAvoid(trip) }),
    };
    return withGoals(query, goals);
  }

  /** Half of the queries have the map's default measure, unless one was given. */
  private measure(): Pick<CaseRoute, 'distance'> {
    if (this.distance) return { distance: this.distance };
    return this.oneIn(2) ? { distance: this.random.pick(DISTANCES) } : {};
  }

  /** The range is under the distance between the ends, and is mostly a whole number. */
  private rangeFor({ start, goal }: Trip): number {
    const [[x, y], [toX, toY]] = [start, goal].map((place) => this.map.position(place) ?? [0, 0]);
    const distance = Math.hypot(toX - x, toY - y);
    const range = distance * this.random.next() ** 2;
    if (distance > 0 && distance < 1) return Number(range.toPrecision(2));
    return Math.max(1, Math.round(range)) + (this.oneIn(6) ? 0.5 : 0);
  }

  /** A rounded cost of a few moves is often the exact cost of some place, where a range that is off by one shows. */
  private reachFrom(start: Place): number {
    const { cost } = this.walk(start, this.random.below(MAX_REACH_MOVES + 1));
    return cost < 1 ? Number(Math.max(0, cost).toPrecision(2)) : Math.round(cost);
  }

  /** Places near either end are likely to be in the way. Now and then they shut the goal in, or cover it. */
  private placesToAvoid({ start, goal }: Trip): Place[] {
    const { map, random } = this;
    const near = (end: Place): Place => this.walk(end, 1 + random.below(4)).end;
    const scattered = random.below(Math.min(MAX_SCATTERED_PLACES, 1 + (map.nodeCount >> 3)));
    return [
      ...Array.from({ length: 1 + random.below(3) }, () => near(random.pick([start, goal]))),
      ...Array.from({ length: scattered }, () => this.anyPlace()),
      ...(this.oneIn(8) ? map.neighbors(goal).map(([place]) => place) : []),
    ];
  }

  private walk(start: Place, moves: number): { end: Place; cost: number } {
    let [end, cost] = [start, 0];
    for (let move = 0; move < moves; move++) {
      const [next, step] = this.random.pick<[Place, number]>(this.map.neighbors(end)) ?? [end, 0];
      [end, cost] = [next, cost + step];
    }
    return { end, cost };
  }

  /** The ends of the plain routes are open, and lie in the region to which a level's routes keep. */
  private otherEnds(count: number): Place[] {
    const { random, trips } = this;
    return Array.from({ length: count }, () => random.pick(trips)[random.pick(['start', 'goal'] as const)]);
  }

  /** The place may be blocked. */
  private anyPlace(): Place {
    return this.map.placeOf(this.random.below(this.map.nodeCount));
  }

  private oneIn(count: number): boolean {
    return this.random.below(count) === 0;
  }
}
