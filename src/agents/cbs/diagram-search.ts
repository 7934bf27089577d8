import { NONE } from '../floorplan.js';
import { NEVER } from '../goal-distances.js';
import type { Instance } from '../instance.js';
import { type Constraint, ConstraintTable } from './constraints.js';
import type { Diagram } from './diagram.js';

const STEPS_PER_DIAGRAM = 600;
const STEPS_PER_CONSTRAINT = 5;
const STEPS_PER_MOVE = 2;

/** Finds an agent's cheapest paths by a breadth-first sweep through time, and a second one back from the goal. */
export class DiagramSearch {
  private readonly table: ConstraintTable;
  /** By vertex: its state in the one layer that is being looked up; `NONE` between layers. */
  private readonly states: Int32Array;

  constructor(private readonly instance: Instance) {
    this.table = new ConstraintTable(instance.floorplan.size);
    this.states = new Int32Array(instance.floorplan.size).fill(NONE);
  }

  /** `atLeast` is a cost that no path can beat. `undefined` if there is no path. */
  find(agent: number, constraints: readonly Constraint[], atLeast: number): Diagram | undefined {
    const { table } = this;
    const { starts, goals, work } = this.instance;
    table.load(constraints, goals[agent]);
    work.spend(STEPS_PER_DIAGRAM + STEPS_PER_CONSTRAINT * (constraints.length + table.banCount));
    const leastCost = Math.max(atLeast, table.leastCost);
    if (leastCost > table.mostCost) return undefined;
    if (leastCost === 0) return this.sweepBack([[starts[agent]]]);
    for (let slack = 0; ; slack = 2 * slack + 2) {
      const bound = Math.min(leastCost + slack, table.mostCost);
      const layers = this.sweep(agent, bound);
      if (typeof layers !== 'string') return this.sweepBack(layers);
      if (layers === 'impossible' || bound === table.mostCost) return undefined;
    }
  }

  /** Where the agent can be at each time and still arrive within the bound, up to its arrival. */
  private sweep(agent: number, bound: number): number[][] | 'over-bound' | 'impossible' {
    const { table, states } = this;
    const { floorplan, starts, goals, distances, work } = this.instance;
    const goal = goals[agent];
    const layers = [[starts[agent]]];
    let isCutShort = false;
    for (let time = 1; ; time++) {
      const previous = layers[time - 1];
      const layer: number[] = [];
      let hasArrived = false;
      for (const from of previous) {
        const exitCount = floorplan.exitCount(from);
        work.spend(STEPS_PER_MOVE * (exitCount + 1));
        for (let choice = 0; choice <= exitCount; choice++) {
          const to = floorplan.destination(from, choice);
          const distance = distances[agent].from(to);
          if (time + distance > bound) isCutShort ||= distance !== NEVER;
          else if (table.allows(from, to, time)) {
            hasArrived ||= to === goal && from !== goal;
            if (states[to] === NONE) states[to] = layer.push(to);
          }
        }
      }
      for (const vertex of layer) states[vertex] = NONE;
      if (hasArrived && time >= table.leastCost) return [...layers, [goal]];
      // With nothing cut off and no more bans to come, layers only grow; one that does not will repeat for ever.
      const isStuck = !isCutShort && time > table.lastChange && layer.length === previous.length;
      if (isStuck || layer.length === 0) return isCutShort ? 'over-bound' : 'impossible';
      layers.push(layer);
    }
  }

  /** Keeps the states that lead to the last layer. */
  private sweepBack(layers: readonly number[][]): Diagram {
    const { table, states } = this;
    const { floorplan, work } = this.instance;
    const cost = layers.length - 1;
    const vertices = [...layers[cost]];
    const first = [0, 0];
    const ends: number[] = [];
    for (let time = cost, laterStart = 0; time > 0; time--) {
      const laterEnd = vertices.length;
      for (let state = laterStart; state < laterEnd; state++) states[vertices[state]] = state;
      for (const from of layers[time - 1]) {
        // The last step is an arrival, never a wait.
        const choices = floorplan.exitCount(from) + (time === cost ? 0 : 1);
        for (let choice = 0; choice < choices; choice++) {
          const to = floorplan.destination(from, choice);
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
