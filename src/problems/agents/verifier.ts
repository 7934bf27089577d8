import type { DiscreteMap } from '../../maps/map.js';
import { withMovement } from '../../maps/movement-rules.js';
import type { AgentGroup, Trip } from '../../maps/route.js';
import { formatPlace } from '../../maps/types.js';
import { getOrCreate } from '../../util/collections.js';
import { type AnswerCheck, MAX_PLAN_PLACES, type Problem, type Verifier } from '../kind.js';
import type { PlanAnswer } from '../solver.js';
import { rulesOf } from '../verify/lookup.js';
import type { Rules } from '../verify/rules.js';

/** Each agent has a node for each time step from 0, and stays at its last node. */
export type AgentPaths = readonly (readonly number[])[];

/** A plan goes wrong at this time step, at these nodes. */
export interface PlanFault {
  readonly note: string;
  readonly time: number;
  readonly nodes: readonly number[];
}

const NOBODY = -1;
const NOWHERE = -1;

/**
 * Checks plans for many agents, and shares no code with the solvers. Its messages count agents from 1, and
 * time from 0.
 */
export class PlanVerifier {
  private readonly rules: Rules;
  /** Each node's move targets are listed here when first needed, and end in `NOWHERE`. */
  private readonly moves = [NOWHERE];
  /** Maps a node to the offset of its moves, or to 0 until they are listed. */
  private readonly firstMove: Int32Array;

  constructor(private readonly map: DiscreteMap) {
    this.rules = rulesOf(withMovement(map, { diagonal: false }));
    this.firstMove = new Int32Array(this.rules.nodeCount);
  }

  /**
   * Returns the moves that each agent would need alone, or `Infinity` for an agent that cannot reach its
   * goal.
   */
  fewestMoves(agents: readonly Trip[]): number[] {
    const { rules, moves, firstMove } = this;
    const visitedBy = new Int32Array(rules.nodeCount).fill(NOBODY);
    const distance = new Int32Array(rules.nodeCount);
    const queue = new Int32Array(rules.nodeCount);
    return agents.map((trip, agent) => {
      const start = rules.locate(trip.start) as number;
      const goal = rules.locate(trip.goal) as number;
      visitedBy[start] = agent;
      distance[start] = 0;
      queue[0] = start;
      for (let head = 0, size = 1; head < size && visitedBy[goal] !== agent; head++) {
        const node = queue[head];
        for (let move = firstMove[node] || this.listMoves(node); moves[move] !== NOWHERE; move++) {
          const next = moves[move];
          if (visitedBy[next] === agent) continue;
          visitedBy[next] = agent;
          distance[next] = distance[node] + 1;
          queue[size++] = next;
        }
      }
      return visitedBy[goal] === agent ? distance[goal] : Infinity;
    });
  }

  /** Returns the time of each agent's last arrival at its goal, or the plan's first fault. */
  arrivals(agents: readonly Trip[], paths: AgentPaths): number[] | PlanFault {
    if (paths.length !== agents.length)
      return {
        note: `it must have a path for each agent: ${agents.length}, not ${paths.length}`,
        time: 0,
        nodes: [],
      };
    for (const [agent, trip] of agents.entries()) {
      const fault = this.faultOfPath(trip, paths[agent]);
      if (fault !== undefined) return { ...fault, note: `agent ${agent + 1} ${fault.note}` };
    }
    const arrivals = paths.map((path) => path.findLastIndex((node) => node !== path[path.length - 1]) + 1);
    return this.firstCollision(paths, arrivals) ?? arrivals;
  }

  private listMoves(node: number): number {
    const { rules, moves, firstMove } = this;
    firstMove[node] = moves.length;
    for (const next of rules.targets.subarray(0, rules.listMoves(node))) moves.push(next);
    moves.push(NOWHERE);
    return firstMove[node];
  }

  private faultOfPath({ start, goal }: Trip, path: readonly number[]): PlanFault | undefined {
    const { rules } = this;
    if (path.length === 0) return { note: 'has an empty path', time: 0, nodes: [] };
    if (path[0] !== rules.locate(start))
      return {
        note: `is at ${this.nameOf(path[0])} at time 0, not at its start ${formatPlace(start)}`,
        time: 0,
        nodes: [path[0]],
      };
    for (let time = 1; time < path.length; time++) {
      const from = path[time - 1];
      const to = path[time];
      const costOrFault = from === to ? undefined : rules.moveCost(from, to);
      if (typeof costOrFault === 'string')
        return {
          note: `goes from ${this.nameOf(from)} to ${this.nameOf(to)} at time ${time}, which ${costOrFault}`,
          time,
          nodes: [from, to],
        };
    }
    const last = path.length - 1;
    return path[last] === rules.locate(goal)
      ? undefined
      : {
          note: `ends at ${this.nameOf(path[last])} at time ${last}, not at its goal ${formatPlace(goal)}`,
          time: last,
          nodes: [path[last]],
        };
  }

  private firstCollision(paths: AgentPaths, arrivals: readonly number[]): PlanFault | undefined {
    const occupant = new Int32Array(this.rules.nodeCount).fill(NOBODY);
    for (const [agent, path] of paths.entries()) occupant[path[0]] = agent;
    const both = (one: number, other: number): string =>
      `agents ${Math.min(one, other) + 1} and ${Math.max(one, other) + 1}`;

    let moving = [...paths.keys()].filter((agent) => arrivals[agent] > 0);
    for (let time = 1; moving.length > 0; time++) {
      for (const agent of moving) {
        const from = paths[agent][time - 1];
        const to = paths[agent][time];
        const other = occupant[to];
        if (other !== NOBODY && other !== agent && paths[other][time] === from)
          return {
            note: `${both(agent, other)} swap ${this.nameOf(from)} and ${this.nameOf(to)} at time ${time}`,
            time,
            nodes: [from, to],
          };
      }
      // All agents leave before any arrives, since an agent may follow another.
      for (const agent of moving) occupant[paths[agent][time - 1]] = NOBODY;
      for (const agent of moving) {
        const node = paths[agent][time];
        const other = occupant[node];
        occupant[node] = agent;
        if (other === NOBODY) continue;
        const where = `${this.nameOf(node)} at time ${time}`;
        const note =
          arrivals[other] < time
            ? `agent ${agent + 1} walks into agent ${other + 1}, which is parked at its goal ${where}`
            : `${both(agent, other)} are both at ${where}`;
        return { note, time, nodes: [node] };
      }
      moving = moving.filter((agent) => arrivals[agent] > time);
    }
    return undefined;
  }

  private nameOf(node: number): string {
    return formatPlace(this.map.placeOf(node));
  }
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function agentsVerifier(map: DiscreteMap): Verifier<Problem & AgentGroup, PlanAnswer> {
  const verifier = new PlanVerifier(map);
  const lowerBounds = new Map<Problem & AgentGroup, number>();
  return {
    // Finding the optimum is the problem itself, and is far harder than any solver's work.
    optimum: () => undefined,
    verify(problem, { status, paths, expanded }): AnswerCheck {
      const least = getOrCreate(lowerBounds, problem, () => sum(verifier.fewestMoves(problem.agents)));
      const fields = { expanded, makespan: null, lowerBound: least < Infinity ? least : null };
      if (paths === null)
        return { status, note: noteOnNoPlan(status, least), cost: null, path: null, fields };

      const lengths = paths.map(({ length }) => length);
      const path = sum(lengths) > MAX_PLAN_PLACES ? null : paths.flat().map((node) => map.placeOf(node));
      const arrivals = verifier.arrivals(problem.agents, paths);
      if (!Array.isArray(arrivals))
        return { status: 'wrong', note: arrivals.note, cost: null, path, lengths, fields };
      const makespan = arrivals.reduce((last, time) => Math.max(last, time));
      return {
        status: 'ok',
        note: null,
        cost: sum(arrivals),
        path,
        lengths,
        fields: { ...fields, makespan },
      };
    },
    whyNotOptimal(_, cost, rivalCost, bound = 1) {
      if (cost <= bound * rivalCost) return undefined;
      if (cost === Infinity) return `says "no plan", but there is one with a sum of costs of ${rivalCost}`;
      const breach = bound > 1 ? `over its bound of ${bound} × the optimum` : 'not optimal';
      return `${breach}: its sum of costs is ${cost}, and there is a plan of ${rivalCost}`;
    },
  };
}

function noteOnNoPlan(status: PlanAnswer['status'], lowerBound: number): string {
  if (status === 'gave-up') return 'it stopped with no plan, and no proof that there is none';
  return lowerBound === Infinity
    ? 'an agent could not reach its goal even alone'
    : "by the solver's own proof, which the verifier does not repeat";
}
