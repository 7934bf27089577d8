// A multi-valued decision diagram (MDD; Sharon et al., 2013) holds all of an agent's cheapest paths under
// some constraints. MDDs serve as the low-level search of CBS.

import { type Instance, NEVER, type Path } from '../instance.js';
import { type EdgeLists, NONE } from '../move-graph.js';
import { type ConstraintSet, ConstraintTable } from './constraints.js';

/**
 * A state of an MDD is a vertex at a time. States are numbered backward: the goal is 0, and the start is
 * last.
 */
export interface Mdd {
  readonly cost: number;
  readonly vertices: Int32Array;
  /** A state's successors are one time step later. */
  readonly moves: EdgeLists;
}

export const startOf = ({ vertices }: Mdd): number => vertices.length - 1;

/**
 * Returns the MDD's path with the fewest conflicts. `countConflicts` counts them for one move that ends at a
 * time.
 */
export function leastConflictingPath(
  mdd: Mdd,
  countConflicts: (from: number, to: number, time: number) => number,
): Path {
  const { cost, vertices } = mdd;
  const { first, ends } = mdd.moves;
  const times = [cost];
  const fewest = [0];
  const bestNext = [0];
  for (let state = 1; state < vertices.length; state++) {
    times.push(times[ends[first[state]]] - 1);
    fewest.push(NEVER);
    bestNext.push(0);
    for (let move = first[state]; move < first[state + 1]; move++) {
      const next = ends[move];
      if (fewest[next] >= fewest[state]) continue;
      const collisions = fewest[next] + countConflicts(vertices[state], vertices[next], times[next]);
      if (collisions >= fewest[state]) continue;
      fewest[state] = collisions;
      bestNext[state] = next;
    }
  }
  const path = new Int32Array(cost + 1);
  for (let time = 0, state = startOf(mdd); time <= cost; time++, state = bestNext[state]) {
    path[time] = vertices[state];
  }
  return path;
}

const STEPS_PER_MDD = 600;
const STEPS_PER_CONSTRAINT = 5;
const STEPS_PER_MOVE = 2;

/**
 * Builds an agent's MDD by a breadth-first pass forward through time, and a second pass back from the goal.
 */
export class MddBuilder {
  private readonly table: ConstraintTable;
  /** Maps a vertex to its state in the layer being looked up. Between layers, every entry is `NONE`. */
  private readonly states: Int32Array;

  constructor(private readonly instance: Instance) {
    this.table = new ConstraintTable(instance.graph.size);
    this.states = new Int32Array(instance.graph.size).fill(NONE);
  }

  /** `atLeast` is a lower bound on the cost. The result is `undefined` if there is no path. */
  find(agent: number, constraintSets: readonly ConstraintSet[], atLeast: number): Mdd | undefined {
    const { table } = this;
    const { starts, goals, work } = this.instance;
    table.load(constraintSets, goals[agent]);
    work.spend(STEPS_PER_MDD + STEPS_PER_CONSTRAINT * (constraintSets.length + table.constraintCount));
    const minCost = Math.max(atLeast, table.minCost);
    if (minCost > table.maxCost) return undefined;
    if (minCost === 0) return this.backwardPass([[starts[agent]]]);
    for (let slack = 0; ; slack = 2 * slack + 2) {
      const bound = Math.min(minCost + slack, table.maxCost);
      const layers = this.forwardPass(agent, bound);
      if (typeof layers !== 'string') return this.backwardPass(layers);
      if (layers === 'impossible' || bound === table.maxCost) return undefined;
    }
  }

  /**
   * Returns a layer for each time step up to the arrival: the vertices from which the agent can still arrive
   * within the bound.
   */
  private forwardPass(agent: number, bound: number): number[][] | 'over-bound' | 'impossible' {
    const { table, states } = this;
    const { graph, starts, goals, distances, work } = this.instance;
    const goal = goals[agent];
    const layers = [[starts[agent]]];
    let isCutShort = false;
    for (let time = 1; ; time++) {
      const previous = layers[time - 1];
      const layer: number[] = [];
      let hasArrived = false;
      for (const from of previous) {
        const outDegree = graph.outDegree(from);
        work.spend(STEPS_PER_MOVE * (outDegree + 1));
        for (let choice = 0; choice <= outDegree; choice++) {
          const to = graph.destination(from, choice);
          const distance = distances[agent].from(to);
          if (time + distance > bound) isCutShort ||= distance !== NEVER;
          else if (table.allows(from, to, time)) {
            hasArrived ||= to === goal && from !== goal;
            if (states[to] === NONE) states[to] = layer.push(to);
          }
        }
      }
      for (const vertex of layer) states[vertex] = NONE;
      if (hasArrived && time >= table.minCost) return [...layers, [goal]];
      // With nothing cut off and no more constraints to come, layers only grow. A layer that does not grow
      // will repeat for ever.
      const isStuck = !isCutShort && time > table.lastChange && layer.length === previous.length;
      if (isStuck || layer.length === 0) return isCutShort ? 'over-bound' : 'impossible';
      layers.push(layer);
    }
  }

  /** Keeps the states that lead to the last layer. */
  private backwardPass(layers: readonly number[][]): Mdd {
    const { table, states } = this;
    const { graph, work } = this.instance;
    const cost = layers.length - 1;
    const vertices = [...layers[cost]];
    const first = [0, 0];
    const ends: number[] = [];
    for (let time = cost, laterStart = 0; time > 0; time--) {
      const laterEnd = vertices.length;
      for (let state = laterStart; state < laterEnd; state++) states[vertices[state]] = state;
      for (const from of layers[time - 1]) {
        // The last step is an arrival, never a wait.
        const choices = graph.outDegree(from) + (time === cost ? 0 : 1);
        for (let choice = 0; choice < choices; choice++) {
          const to = graph.destination(from, choice);
          if (states[to] !== NONE && table.allows(from, to, time)) ends.push(states[to]);
        }
        if (ends.length === first[vertices.length]) continue;
        vertices.push(from);
        first.push(ends.length);
      }
      for (let state = laterStart; state < laterEnd; state++) states[vertices[state]] = NONE;
      laterStart = laterEnd;
    }
    work.spend(STEPS_PER_MOVE * (2 * vertices.length + ends.length));
    return {
      cost,
      vertices: new Int32Array(vertices),
      moves: { first: new Int32Array(first), ends: new Int32Array(ends) },
    };
  }
}

/**
 * A constrained agent is one agent with its constraints and their MDD. All branches that put the same
 * constraints on an agent get the same object, so whatever is computed for one branch serves the rest.
 */
export class ConstrainedAgent {
  private children: Map<string, ConstrainedAgent | undefined> | undefined;

  private constructor(
    private readonly builder: MddBuilder,
    readonly agent: number,
    private readonly constraintSets: readonly ConstraintSet[],
    readonly mdd: Mdd,
  ) {}

  /** `cost` is the cost of the agent's shortest path. */
  static unconstrained(builder: MddBuilder, agent: number, cost: number): ConstrainedAgent {
    return new ConstrainedAgent(builder, agent, [], builder.find(agent, [], cost) as Mdd);
  }

  get cost(): number {
    return this.mdd.cost;
  }

  /** Returns the agent with one more constraint set, or `undefined` if that leaves it no path. */
  withConstraints(constraintSet: ConstraintSet): ConstrainedAgent | undefined {
    const { builder, agent, cost } = this;
    const { key, constraints, minCost, maxCost } = constraintSet;
    this.children ??= new Map();
    if (!this.children.has(key)) {
      const constraintSets = [...this.constraintSets, constraintSet];
      const isMet = constraints.length === 0 && minCost <= cost && cost <= maxCost;
      const mdd = isMet ? this.mdd : builder.find(agent, constraintSets, cost);
      this.children.set(key, mdd && new ConstrainedAgent(builder, agent, constraintSets, mdd));
    }
    return this.children.get(key);
  }
}
