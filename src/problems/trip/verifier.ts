// This file verifies the answer to a trip, with or without a query.

import type { DiscreteMap } from '../../maps/map.js';
import { plainQuery } from '../../maps/query.js';
import type { QueriedTrip, Trip } from '../../maps/route.js';
import {
  type Distance,
  formatPlace,
  type Guarantee,
  isAtMost,
  type Place,
  type Position,
  type Query,
  samePlace,
} from '../../maps/types.js';
import type { AnswerCheck, Problem, Verifier } from '../kind.js';
import type { PathAnswer } from '../solver.js';
import {
  checkBound,
  type Optimum,
  type PathCheck,
  PathVerifier,
  roundForMessage,
  wrong,
} from '../verify/path.js';

type TripProblem = Problem & QueriedTrip;

const LENGTHS: Record<Distance, (dx: number, dy: number) => number> = {
  chebyshev: (dx, dy) => Math.max(Math.abs(dx), Math.abs(dy)),
  manhattan: (dx, dy) => Math.abs(dx) + Math.abs(dy),
  euclidean: Math.hypot,
};

/** The best end of a query is the cheapest place that arrives, or else the cheapest of the nearest. */
interface BestEnd {
  readonly place: Place;
  /** This is the cost of the place, or `Infinity` if the right answer is that there is no path. */
  readonly optimum: Optimum;
  readonly hasArrived: boolean;
}

/** `shortBy` is `Infinity` where it does not apply. */
export function tripFields(
  { path, expanded, relaxations }: PathAnswer,
  shortBy: number,
): AnswerCheck['fields'] {
  return {
    steps: path && Math.max(0, path.length - 1),
    expanded,
    relaxations,
    shortBy: shortBy < Infinity ? roundForMessage(shortBy) : null,
  };
}

export class TripVerifier implements Verifier<TripProblem, PathAnswer> {
  private readonly paths: PathVerifier;
  /** All the entrants answer one query before the next is asked, so its search is made once. */
  private known: { readonly problem: TripProblem; readonly end: BestEnd } | undefined;

  constructor(
    private readonly map: DiscreteMap,
    private readonly findsOptimum: boolean,
  ) {
    this.paths = new PathVerifier(map);
  }

  /** Where a query falls short, this is the cost of the cheapest of the nearest places. An answer may choose another. */
  optimum(problem: TripProblem): Optimum {
    const { query } = problem;
    if (query === undefined) return this.paths.optimum(problem);
    return this.paths.whileAvoiding(query.avoid, () => this.bestEndOf(problem, query)).optimum;
  }

  verify(problem: TripProblem, answer: PathAnswer, guarantee: Guarantee, optimum?: Optimum): AnswerCheck {
    const { query } = problem;
    const { path } = answer;
    const check = query
      ? this.paths.whileAvoiding(query.avoid, () =>
          this.checkQuery(problem, query, answer, guarantee, optimum),
        )
      : this.checkPath(problem, answer, guarantee, optimum, () => this.paths.fewestSteps(problem));
    const isMeasured = check.status === 'gave-up' || (query && check.status === 'ok');
    const end = isMeasured ? path?.at(-1) : undefined;
    const shortBy =
      end === undefined ? Infinity : this.shortBy(query ?? plainQuery(this.map, problem.goal), end);
    return { ...check, path, fields: tripFields(answer, shortBy) };
  }

  whyNotOptimal(problem: TripProblem, cost: number, rivalCost: number, bound?: number): string | undefined {
    const { query } = problem;
    const reason = this.paths.whyRivalIsBetter(problem, cost, rivalCost, bound);
    if (reason === undefined || !query?.closest) return reason;
    // Two paths that fall short may end at different places.
    return this.paths.whileAvoiding(query.avoid, () => this.bestEndOf(problem, query)).hasArrived
      ? reason
      : undefined;
  }

  private checkPath(
    trip: Trip,
    answer: PathAnswer,
    { guarantee, bound }: Guarantee,
    optimum: Optimum | undefined,
    findFewestSteps: () => number,
  ): PathCheck {
    const fewestSteps = this.findsOptimum && guarantee === 'fewest-steps' ? findFewestSteps() : undefined;
    return checkBound(bound, optimum, this.paths.verify(trip, answer, guarantee, optimum, fewestSteps));
  }

  /** A path that falls short claims that nothing nearer can be reached, so it is checked in full, as "no path" is. */
  private checkQuery(
    problem: TripProblem,
    query: Query,
    answer: PathAnswer,
    guarantee: Guarantee,
    optimum: Optimum | undefined,
  ): PathCheck {
    const { paths } = this;
    const { start } = problem;
    if (answer.status === 'gave-up') return paths.verify(problem, answer, guarantee.guarantee);
    if (answer.path === null) {
      const { place, optimum: truth, hasArrived } = this.bestEndOf(problem, query);
      if (query.closest && !hasArrived && answer.status === 'no-path')
        return wrong(
          `says "no path", but with closest it must go to a nearest place, such as ${formatPlace(place)}`,
        );
      return paths.verify(
        { start, goal: hasArrived ? place : problem.goal },
        answer,
        guarantee.guarantee,
        truth,
      );
    }
    const trip = { start, goal: answer.path[answer.path.length - 1] };
    const legal = paths.verify(trip, answer, guarantee.guarantee === 'any-angle' ? 'any-angle' : 'valid');
    if (legal.status === 'wrong') return legal;
    if (this.arrives(query, trip.goal))
      return this.checkPath(trip, answer, guarantee, optimum, () => this.search(start, query, true).optimum);

    const distance = this.distanceOf(query, trip.goal);
    const ends = `the path ends at ${formatPlace(trip.goal)}`;
    if (!query.closest)
      return wrong(
        query.range > 0
          ? `${ends}, which is ${roundForMessage(distance)} from a goal, and the range is ${query.range}`
          : `${ends}, which is no goal`,
      );
    const best = this.bestEndOf(problem, query);
    const least = this.distanceOf(query, best.place);
    if (best.hasArrived || !isAtMost(distance, least))
      return wrong(
        `not the closest: ${ends}, ${roundForMessage(distance)} from a goal, but ${formatPlace(best.place)} can be reached, and is ${roundForMessage(least)} from one`,
      );
    const ownOptimum = optimum === undefined ? undefined : paths.optimum(trip);
    return this.checkPath(trip, answer, guarantee, ownOptimum, () => paths.fewestSteps(trip));
  }

  private bestEndOf(problem: TripProblem, query: Query): BestEnd {
    if (this.known?.problem !== problem)
      this.known = { problem, end: this.search(problem.start, query, false) };
    return this.known.end;
  }

  private search(start: Place, query: Query, inSteps: boolean): BestEnd {
    const { map } = this;
    const goals = new Set(query.range > 0 ? [] : query.goals.map((goal) => map.find(goal)));
    const points = query.range > 0 || query.closest ? this.pointsOf(query) : undefined;
    let best: BestEnd | undefined;
    let least = Infinity;
    this.paths.flood(start, inSteps, (node, cost) => {
      const distance = points ? this.distanceOf(query, map.placeOf(node), points) : Infinity;
      const hasArrived = query.range > 0 ? isAtMost(distance, query.range) : goals.has(node);
      if (best === undefined || hasArrived || !isAtMost(least, distance)) {
        // A negative cycle is the answer wherever the goal is.
        const isAnswer = hasArrived || query.closest || cost === -Infinity;
        best = { place: map.placeOf(node), optimum: isAnswer ? cost : Infinity, hasArrived };
        least = distance;
      }
      return hasArrived;
    });
    return best as BestEnd;
  }

  private arrives(query: Query, place: Place): boolean {
    return query.range > 0
      ? isAtMost(this.distanceOf(query, place), query.range)
      : query.goals.some((goal) => samePlace(goal, place));
  }

  private shortBy(query: Query, end: Place): number {
    return this.arrives(query, end) ? 0 : this.distanceOf(query, end) - query.range;
  }

  private pointsOf({ goals }: Query): Position[] {
    return goals.flatMap((goal) => [this.map.position(goal)].filter((point) => point !== undefined));
  }

  /** Returns the distance to the nearest goal, which is `Infinity` on a map without positions. */
  private distanceOf(query: Query, place: Place, points = this.pointsOf(query)): number {
    const [x, y] = this.map.position(place) ?? [0, 0];
    const lengthOf = LENGTHS[query.distance];
    return points.reduce((least, point) => Math.min(least, lengthOf(point[0] - x, point[1] - y)), Infinity);
  }
}
