// This search finds the least sum of costs by moving all the agents at once. It counts in delay, which is how much a
// plan costs beyond the agents' own shortest paths.

/** The moves from a node lead to the `targets` from `first[node]` up to `first[node + 1]`. */
export interface MoveLists {
  readonly first: Int32Array;
  readonly targets: Int32Array;
}

export const UNREACHED = -1;

export interface Agent {
  readonly start: number;
  /** Each node has the fewest moves from there to the agent's goal. */
  readonly toGoal: Int32Array;
}

/** Each agent has a node for each time step from 0, and stays at its last node. */
export type Plan = readonly (readonly number[])[];

/** The work of an optimal solver grows exponentially with the delay. Up to here, a plain one keeps to the time limit. */
const MAX_DELAY = 5;
/** The search gives up after this many states, beyond those that the length of the paths calls for. */
const MAX_STATES = 3000;
const STATES_PER_MOVE = 20;

/**
 * Plans the agents in groups, and joins two groups whenever their plans collide (Standley, 2010). Returns `undefined`
 * if no plan has a delay of at most `MAX_DELAY`, or if the search gives up. Each agent must be able to arrive alone.
 */
export function bestPlan(moves: MoveLists, agents: readonly Agent[]): Plan | undefined {
  const plan: (readonly number[])[] = [];
  const groupOf = agents.map((_, agent) => [agent]);
  const delays = new Map<number[], number>();
  const planGroup = (group: number[], leastDelay: number): boolean => {
    const members = group.map((agent) => agents[agent]);
    const search = new GroupSearch(moves, members);
    const others = [...delays.values()].reduce((sum, delay) => sum + delay, 0);
    for (let delay = leastDelay; delay + others <= MAX_DELAY && !search.hasGivenUp; delay++) {
      const paths = search.planWithin(delay);
      if (paths === undefined) continue;
      for (const [member, agent] of group.entries()) [plan[agent], groupOf[agent]] = [paths[member], group];
      delays.set(group, delay);
      return true;
    }
    return false;
  };

  if (!groupOf.every((group) => planGroup(group, 0))) return undefined;
  for (let pair = collidingPair(plan); pair !== undefined; pair = collidingPair(plan)) {
    const groups = pair.map((agent) => groupOf[agent]);
    const leastDelay = groups.reduce((sum, group) => sum + (delays.get(group) as number), 0);
    for (const group of groups) delays.delete(group);
    if (!planGroup(groups.flat(), leastDelay)) return undefined;
  }
  return plan;
}

/** Two moves in one time step collide if they end in one place, or if they swap places. */
function collide(from: number, to: number, otherFrom: number, otherTo: number): boolean {
  return to === otherTo || (to === otherFrom && from === otherTo);
}

export function nodeAt(path: readonly number[], time: number): number {
  return path[Math.min(time, path.length - 1)];
}

function collidingPair(plan: Plan): [number, number] | undefined {
  for (const [agent, path] of plan.entries())
    for (const [other, its] of plan.slice(0, agent).entries())
      for (let time = 1; time < Math.max(path.length, its.length); time++)
        if (collide(nodeAt(path, time - 1), nodeAt(path, time), nodeAt(its, time - 1), nodeAt(its, time)))
          return [other, agent];
  return undefined;
}

interface State {
  readonly nodes: readonly number[];
  /** A parked agent stays at its goal for good, and so pays no more. Each agent has a bit. */
  readonly parked: number;
  /** The agents may still be delayed by this much. */
  readonly spare: number;
  readonly previous: State | undefined;
}

/** Each agent has a bit of a 32-bit number. */
const MAX_GROUP = 30;

class GroupSearch {
  private statesLeft: number;

  constructor(
    private readonly moves: MoveLists,
    private readonly agents: readonly Agent[],
  ) {
    const length = agents.reduce((sum, { start, toGoal }) => sum + toGoal[start], 0);
    this.statesLeft = agents.length > MAX_GROUP ? 0 : MAX_STATES + STATES_PER_MOVE * length;
  }

  get hasGivenUp(): boolean {
    return this.statesLeft <= 0;
  }

  /** Searches depth first through every state that can be reached with at most this delay. */
  planWithin(delay: number): Plan | undefined {
    const { agents } = this;
    const nodes = agents.map(({ start }) => start);
    const stack: State[] = [{ nodes, parked: 0, spare: delay, previous: undefined }];
    const mostSpare = new Map<string, number>();
    for (let state = stack.pop(); state !== undefined && !this.hasGivenUp; state = stack.pop()) {
      if (state.nodes.every((node, agent) => agents[agent].toGoal[node] === 0)) return pathsTo(state);
      const key = `${state.parked} ${state.nodes}`;
      if ((mostSpare.get(key) ?? -1) >= state.spare) continue;
      mostSpare.set(key, state.spare);
      this.pushSuccessors(stack, state, [], state.parked, state.spare);
    }
    return undefined;
  }

  /** The first agents have chosen the nodes in `chosen`, and the next one now tries each of its moves. */
  private pushSuccessors(
    stack: State[],
    state: State,
    chosen: number[],
    parked: number,
    spare: number,
  ): void {
    const agent = chosen.length;
    if (agent === this.agents.length) {
      stack.push({ nodes: chosen, parked, spare, previous: state });
      this.statesLeft--;
      return;
    }
    const from = state.nodes[agent];
    const { toGoal } = this.agents[agent];
    const choose = (to: number, nowParked: number, delay: number): void => {
      if (delay > spare || this.hasGivenUp) return;
      if (chosen.some((otherTo, other) => collide(from, to, state.nodes[other], otherTo))) return;
      this.pushSuccessors(stack, state, [...chosen, to], nowParked, spare - delay);
    };
    const bit = 1 << agent;
    if ((parked & bit) === 0) {
      const { first, targets } = this.moves;
      for (const to of [from, ...targets.subarray(first[from], first[from + 1])])
        if (toGoal[to] !== UNREACHED) choose(to, parked, 1 + toGoal[to] - toGoal[from]);
    }
    if (toGoal[from] === 0) choose(from, parked | bit, 0);
  }
}

function pathsTo(last: State): Plan {
  const states: State[] = [];
  for (let state: State | undefined = last; state !== undefined; state = state.previous) states.push(state);
  states.reverse();
  return last.nodes.map((_, agent) => states.map(({ nodes }) => nodes[agent]));
}
