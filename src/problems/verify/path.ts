import type { DiscreteMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import {
  costsAgree,
  formatPlace,
  type GuaranteeKind,
  isAtMost,
  type Place,
  samePlace,
} from '../../maps/types.js';
import { rulesOf } from './lookup.js';
import { type PathCost, ReferenceSearch, roundingError } from './reference-search.js';
import { JUMPS, type Rules } from './rules.js';

/** A claim is a pathfinder's answer before it has been checked. */
export interface Claim {
  readonly status: 'ok' | 'no-path' | 'negative-cycle' | 'gave-up';
  readonly path: readonly Place[] | null;
  /** The cost is `null` if the pathfinder reports none. */
  readonly cost: number | null;
}

export interface PathCheck {
  readonly status: Claim['status'] | 'wrong';
  readonly note: string | null;
  /** If the path is legal, the check holds its true cost. */
  readonly cost: number | null;
}

/**
 * An optimum is a route's least cost: `Infinity` if there is no path, and `-Infinity` for a negative cycle.
 */
export type Optimum = number;

export const GAVE_UP = 'it stopped before it had an answer';
export const NO_PLACES = 'the path is empty';

/**
 * The verifier checks answers. It shares no search code with the pathfinders, so one bug cannot hide in both.
 */
export class PathVerifier {
  private readonly rules: Rules;
  private readonly hasNegativeEdges: boolean;
  private reference: ReferenceSearch | undefined;
  private backward: ReferenceSearch | undefined;

  constructor(private readonly map: DiscreteMap) {
    this.rules = rulesOf(map);
    this.hasNegativeEdges = map.hasNegativeEdges;
  }

  /** The places count as blocked until `work` returns. */
  whileAvoiding<Result>(places: readonly Place[], work: () => Result): Result {
    this.rules.avoid(places);
    try {
      return work();
    } finally {
      this.rules.avoid([]);
    }
  }

  /**
   * Visits the nodes that the start can reach, from the cheapest on, until `visit` returns true. Where the start
   * reaches a negative cycle, they are all visited at a cost of `-Infinity`.
   */
  flood(start: Place, inSteps: boolean, visit: (node: number, cost: number) => boolean): void {
    const from = this.rules.locate(start) as number;
    this.reference ??= new ReferenceSearch(this.rules);
    if (inSteps || !this.hasNegativeEdges) {
      this.reference.flood(from, inSteps, visit);
      return;
    }
    const costOf = this.reference.leastCostsWithNegatives(from);
    if (costOf(from).cost === -Infinity) {
      this.reference.flood(from, true, (node) => visit(node, -Infinity));
      return;
    }
    Array.from({ length: this.rules.nodeCount }, (_, node) => ({ node, cost: costOf(node).cost }))
      .filter(({ cost }) => cost < Infinity)
      .sort((a, b) => a.cost - b.cost)
      .some(({ node, cost }) => visit(node, cost));
  }

  /** Returns each start's optimum, from one search backward where the map allows that. */
  optimaTo(goal: Place, starts: readonly Place[], inSteps = false): Optimum[] {
    if (this.hasNegativeEdges && !inSteps) return starts.map((start) => this.optimum({ start, goal }));
    const [to, ...nodes] = [goal, ...starts].map((place) => this.rules.locate(place) as number);
    this.backward ??= new ReferenceSearch(this.rules.reversed());
    return this.backward.leastCosts(to, nodes, inSteps);
  }

  optimum(trip: Trip): Optimum {
    return this.hasNegativeEdges
      ? this.withNegatives(trip).cost
      : this.leastCosts(trip.start, [trip.goal])[0];
  }

  fewestSteps({ start, goal }: Trip): number {
    return this.leastCosts(start, [goal], true)[0];
  }

  /** The cost is `Infinity` to or from a place that a change has blocked. */
  leastCosts(start: Place, goals: readonly Place[], inSteps = false): number[] {
    const [from, ...nodes] = [start, ...goals].map((place) => this.rules.locate(place));
    const open = nodes.filter((node) => typeof node === 'number');
    this.reference ??= new ReferenceSearch(this.rules);
    const costs = typeof from === 'string' ? [] : this.reference.leastCosts(from, open, inSteps);
    let taken = 0;
    return nodes.map((node) => (typeof node === 'number' ? costs[taken++] : undefined) ?? Infinity);
  }

  /**
   * The guarantee is checked only against the bounds given. A claim that there is no path is always checked
   * in full.
   */
  verify(
    route: Trip,
    claim: Claim,
    guarantee: GuaranteeKind,
    optimum?: Optimum,
    fewestSteps?: number,
  ): PathCheck {
    if (claim.status === 'gave-up') return this.verifyPart(route.start, claim.path, guarantee);
    if (claim.path === null) {
      const truth = optimum ?? this.optimum(route);
      // Only an optimal algorithm need notice a negative cycle.
      const isExcused =
        truth === -Infinity && guarantee !== 'optimal' && this.fewestSteps(route) === Infinity;
      return checkNoPath(claim.status, isExcused && claim.status === 'no-path' ? Infinity : truth);
    }
    const pathCost = this.walk(route, claim.path, guarantee);
    if (typeof pathCost === 'string') return wrong(pathCost);
    const { cost } = pathCost;
    const falseCost = whyCostIsFalse(claim.cost, pathCost);
    if (falseCost) return wrong(falseCost, cost);
    const shortfall =
      guarantee === 'optimal' && optimum !== undefined && this.whyNotOptimal(route, pathCost, optimum);
    if (shortfall) return wrong(shortfall, cost);
    if (guarantee === 'fewest-steps' && claim.path.length - 1 > (fewestSteps ?? Infinity)) {
      return wrong(
        `not the fewest steps: its path has ${claim.path.length - 1}, and there is one of ${fewestSteps}`,
        cost,
      );
    }
    return { status: 'ok', note: null, cost };
  }

  private verifyPart(start: Place, path: Claim['path'], guarantee: GuaranteeKind): PathCheck {
    return checkPart(path && this.walk({ start, goal: path[path.length - 1] }, path, guarantee));
  }

  /** Only the rounding along this path and along the best path is excused. */
  whyNotOptimal(trip: Trip, { cost, error }: PathCost, optimum: Optimum): string | undefined {
    if (optimum === -Infinity) return 'misses a negative cycle that the start can reach';
    const reason = whyLonger({ cost, error }, optimum);
    return reason && this.hasNegativeEdges
      ? whyLonger({ cost, error: error + this.withNegatives(trip).error }, optimum)
      : reason;
  }

  /** Without the optimum, a rival's legal answer can still show that an answer breaks its guarantee or its bound. */
  whyRivalIsBetter(
    trip: Trip,
    cost: number,
    rivalCost: number,
    bound: number | undefined,
  ): string | undefined {
    return bound === undefined
      ? this.whyNotOptimal(trip, { cost, error: 0 }, rivalCost)
      : whyOverBound(bound, cost, rivalCost);
  }

  private withNegatives({ start, goal }: Trip): PathCost {
    this.reference ??= new ReferenceSearch(this.rules);
    // Only a graph has negative edges, and its nodes are blocked only when they are avoided.
    const costOf = this.reference.leastCostsWithNegatives(this.rules.locate(start) as number);
    return costOf(this.map.find(goal));
  }

  /** Returns the cost of a path, or its first fault. */
  private walk({ start, goal }: Trip, path: readonly Place[], guarantee: GuaranteeKind): PathCost | string {
    const costMethod = guarantee === 'any-angle' ? 'lineCost' : 'moveCost';
    if (path.length === 0) return NO_PLACES;
    if (!samePlace(path[0], start)) return wrongEnd('begins', path[0], start);
    let node = this.rules.locate(start) as number;
    const total = new CompensatedSum();
    let error = 0;
    for (let step = 1; step < path.length; step++) {
      const next = this.rules.locate(path[step]);
      const cost =
        typeof next === 'string' ? `ends at a place that ${next}` : this.rules[costMethod](node, next);
      if (typeof cost === 'string') {
        const advice = cost === JUMPS ? "; if the path lists only its turns, declare paths: 'waypoints'" : '';
        return `${describeStep(path, step)}, ${cost}${advice}`;
      }
      if (this.hasNegativeEdges) error += roundingError(total.value, cost);
      total.add(cost);
      node = next as number;
    }
    const last = path[path.length - 1];
    return samePlace(last, goal) ? { cost: total.value, error } : wrongEnd('ends', last, goal);
  }
}

/** With Neumaier's compensated sum, paths with the same moves in another order get the same cost. */
class CompensatedSum {
  private sum = 0;
  private lost = 0;

  add(term: number): void {
    const next = this.sum + term;
    this.lost += Math.abs(this.sum) >= Math.abs(term) ? this.sum - next + term : term - next + this.sum;
    this.sum = next;
  }

  get value(): number {
    return this.sum + this.lost;
  }
}

/** Returns the check unchanged, unless its path costs over `bound` times the optimum. */
export function checkBound(
  bound: number | undefined,
  optimum: Optimum | undefined,
  check: PathCheck,
): PathCheck {
  const { status, cost } = check;
  if (status !== 'ok' || cost === null || bound === undefined || optimum === undefined) return check;
  const reason = whyOverBound(bound, cost, optimum);
  return reason === undefined ? check : wrong(reason, cost);
}

export function whyOverBound(bound: number, cost: number, optimum: Optimum): string | undefined {
  return isAtMost(cost, bound * optimum)
    ? undefined
    : `over its bound of ${bound} × the optimum: ${compareCosts(cost, optimum)}`;
}

export function whyLonger({ cost, error }: PathCost, optimum: Optimum): string | undefined {
  return cost <= optimum || costsAgree(cost, optimum, error)
    ? undefined
    : `not optimal: ${compareCosts(cost, optimum)}`;
}

function compareCosts(cost: number, optimum: Optimum): string {
  return `its path costs ${roundForMessage(cost)}, and there is one of ${roundForMessage(optimum)}`;
}

export function whyCostIsFalse(claimed: Claim['cost'], { cost, error }: PathCost): string | undefined {
  return claimed === null || costsAgree(claimed, cost, error)
    ? undefined
    : `reports a cost of ${roundForMessage(claimed)}, but its path costs ${roundForMessage(cost)}`;
}

export function wrongEnd(verb: 'begins' | 'ends', given: Place, end: Place): string {
  return `the path ${verb} at ${formatPlace(given)}, not at ${formatPlace(end)}`;
}

export function describeStep(path: readonly Place[], step: number): string {
  return `step ${step}, from ${formatPlace(path[step - 1])} to ${formatPlace(path[step])}`;
}

/**
 * A search that gives up promises nothing, except that the part of a path which it returns is legal. `walked` is a
 * string if that part has a fault.
 */
export function checkPart(walked: object | string | null): PathCheck {
  return typeof walked === 'string'
    ? wrong(`it gave up, and ${walked}`)
    : { status: 'gave-up', note: GAVE_UP, cost: null };
}

export function checkNoPath(status: Claim['status'], optimum: Optimum): PathCheck {
  if (optimum === (status === 'no-path' ? Infinity : -Infinity)) return { status, note: null, cost: null };
  if (status !== 'no-path') return wrong('reports a negative cycle, but the start reaches none');
  if (optimum === -Infinity) return wrong('says "no path", but the start reaches a negative cycle');
  return wrong(`says "no path", but there is one of cost ${roundForMessage(optimum)}`);
}

export function wrong(note: string, cost: number | null = null): PathCheck {
  return { status: 'wrong', note, cost };
}

export function roundForMessage(cost: number): number {
  return Number(cost.toPrecision(10));
}
