// The reference finds plans for a few agents. It reads the verifier's rules, and shares no code with the solvers.
import type { DiscreteMap } from '../../../maps/map.js';
import { withMovement } from '../../../maps/movement-rules.js';
import type { Trip } from '../../../maps/route.js';
import { rulesOf } from '../../../problems/verify/lookup.js';
import type { Moves, Rules } from '../../../problems/verify/rules.js';
import { getOrCreate } from '../../../util/collections.js';
import { type Agent, bestPlan, type MoveLists, type Plan, UNREACHED } from './joint-search.js';

/** All the tables of distances that are kept have at most this many entries. */
const MAX_KEPT_DISTANCES = 2 ** 25;

const references = new WeakMap<DiscreteMap, Reference>();

export function referenceFor(map: DiscreteMap): Reference {
  if (!references.has(map)) references.set(map, new Reference(map));
  return references.get(map) as Reference;
}

class Reference {
  private readonly rules: Rules;
  private readonly forward: MoveLists;
  private readonly backward: MoveLists;
  private readonly distancesByGoal = new Map<number, Int32Array>();
  private readonly bestPlans = new Map<string, Plan | undefined>();

  constructor(map: DiscreteMap) {
    this.rules = rulesOf(withMovement(map, { diagonal: false }));
    this.forward = listMoves(this.rules, map);
    this.backward = listMoves(this.rules.reversed(), map);
  }

  /** Tells whether each agent could reach its goal if it had the map to itself. */
  canArriveAlone(trips: readonly Trip[]): boolean {
    return trips.map((trip) => this.agentOf(trip)).every(({ start, toGoal }) => toGoal[start] !== UNREACHED);
  }

  /** Returns a plan with the least sum of costs, or `undefined` if there is none within the limits of the search. */
  bestPlan(trips: readonly Trip[]): Plan | undefined {
    return getOrCreate(this.bestPlans, JSON.stringify(trips), () =>
      this.canArriveAlone(trips)
        ? bestPlan(
            this.forward,
            trips.map((trip) => this.agentOf(trip)),
          )
        : undefined,
    );
  }

  /** Returns a plan in which one agent moves at a time, in the order of the list, if there is such a plan. */
  planInTurns(trips: readonly Trip[]): Plan | undefined {
    const occupied = new Set(trips.map(({ start }) => this.rules.locate(start) as number));
    const plan: number[][] = [];
    for (const trip of trips) {
      const [start, goal] = this.endsOf(trip);
      occupied.delete(start);
      const toGoal = distancesTo(goal, this.backward, occupied, start);
      if (occupied.has(goal) || toGoal[start] === UNREACHED) return undefined;
      const { first, targets } = this.forward;
      const path = new Array<number>(plan.at(-1)?.length ?? 1).fill(start);
      for (let node = start; node !== goal; path.push(node)) {
        const left = toGoal[node] - 1;
        node = targets.subarray(first[node], first[node + 1]).find((next) => toGoal[next] === left) as number;
      }
      plan.push(path);
      occupied.add(goal);
    }
    return plan;
  }

  private endsOf({ start, goal }: Trip): number[] {
    return [start, goal].map((place) => this.rules.locate(place) as number);
  }

  private agentOf(trip: Trip): Agent {
    const { distancesByGoal, backward, rules } = this;
    const [start, goal] = this.endsOf(trip);
    if (distancesByGoal.size * rules.nodeCount > MAX_KEPT_DISTANCES) distancesByGoal.clear();
    return { start, toGoal: getOrCreate(distancesByGoal, goal, () => distancesTo(goal, backward)) };
  }
}

/** An agent's cost is the time of its last arrival at its goal. */
export function arrivalsOf(plan: Plan): number[] {
  return plan.map((path) => path.findLastIndex((node) => node !== path.at(-1)) + 1);
}

export function sumOfCosts(plan: Plan): number {
  return arrivalsOf(plan).reduce((sum, time) => sum + time, 0);
}

function listMoves(moves: Moves, map: DiscreteMap): MoveLists {
  const first = new Int32Array(moves.nodeCount + 1);
  const targets: number[] = [];
  for (let node = 0; node < moves.nodeCount; node++) {
    const count = map.isOpen(node) ? moves.listMoves(node) : 0;
    for (let move = 0; move < count; move++) targets.push(moves.targets[move]);
    first[node + 1] = targets.length;
  }
  return { first, targets: Int32Array.from(targets) };
}

/** The search enters no `occupied` node, and stops once it has reached `last`. */
function distancesTo(
  goal: number,
  { first, targets }: MoveLists,
  occupied?: ReadonlySet<number>,
  last?: number,
): Int32Array {
  const distances = new Int32Array(first.length - 1).fill(UNREACHED);
  const queue = new Int32Array(distances.length);
  queue[0] = goal;
  distances[goal] = 0;
  for (let head = 0, size = 1; head < size && queue[head] !== last; head++) {
    const node = queue[head];
    for (let move = first[node]; move < first[node + 1]; move++) {
      const next = targets[move];
      if (distances[next] !== UNREACHED || occupied?.has(next)) continue;
      distances[next] = distances[node] + 1;
      queue[size++] = next;
    }
  }
  return distances;
}
