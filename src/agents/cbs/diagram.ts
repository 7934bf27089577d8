import type { Links } from '../floorplan.js';
import { NEVER } from '../goal-distances.js';
import type { Path } from '../instance.js';

/**
 * All of an agent's cheapest paths under some constraints: a multi-valued decision diagram (Sharon et al., 2013).
 * A state is a vertex at a time. States are numbered back from the goal, which is 0, to the start, which is last.
 */
export interface Diagram {
  readonly cost: number;
  readonly vertices: Int32Array;
  /** Each state's successors, one time step later. */
  readonly moves: Links;
}

export const startOf = ({ vertices }: Diagram): number => vertices.length - 1;

/** The path in a diagram with the fewest collisions, by the count of them for each move that ends at a time. */
export function calmestPath(
  diagram: Diagram,
  countCollisions: (from: number, to: number, time: number) => number,
): Path {
  const { cost, vertices } = diagram;
  const { first, ends } = diagram.moves;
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
      const collisions = fewest[next] + countCollisions(vertices[state], vertices[next], times[next]);
      if (collisions >= fewest[state]) continue;
      fewest[state] = collisions;
      bestNext[state] = next;
    }
  }
  const path = new Int32Array(cost + 1);
  for (let time = 0, state = startOf(diagram); time <= cost; time++, state = bestNext[state]) {
    path[time] = vertices[state];
  }
  return path;
}
