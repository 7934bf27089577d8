import { Random } from '../model/random.js';
import type { Floorplan } from './floorplan.js';
import { GoalDistances } from './goal-distances.js';
import type { CrowdNodes } from './solver.js';
import type { Work } from './work.js';

/** A vertex for each time step, up to the agent's last arrival at its goal. */
export type Path = Int32Array;

/** A path for each agent, or why there are none. */
export type Outcome = Path[] | 'no-path' | 'gave-up';

export const costOf = (path: Path): number => path.length - 1;

/** An agent stays at its goal. */
export const positionAt = (path: Path, time: number): number => path[Math.min(time, path.length - 1)];

/** One call's problem, in vertices, with what every solver needs for it. */
export class Instance {
  readonly count: number;
  readonly starts: Int32Array;
  readonly goals: Int32Array;
  readonly distances: readonly GoalDistances[];
  /** Each agent's cost if it were alone, or `NEVER`. */
  readonly shortest: Int32Array;
  readonly random: Random;

  constructor(
    readonly floorplan: Floorplan,
    crowd: CrowdNodes,
    seed: number,
    readonly work: Work,
  ) {
    this.count = crowd.starts.length;
    this.starts = floorplan.toVertices(crowd.starts);
    this.goals = floorplan.toVertices(crowd.goals);
    this.random = new Random(seed);
    // Paid in full and in advance, so that tables too large for the budget are never allocated.
    work.spend(this.count * floorplan.size);
    const queue = new Int32Array(floorplan.size);
    this.distances = Array.from(this.goals, (goal) => new GoalDistances(floorplan.entries, goal, queue));
    this.shortest = this.starts.map((start, agent) => this.distances[agent].from(start));
  }

  /** How much more that path costs than the agent's shortest. */
  delayOf(agent: number, path: Path): number {
    return costOf(path) - this.shortest[agent];
  }

  /** All the agents, those with the least far to go first. */
  nearestFirst(): Int32Array {
    const { shortest } = this;
    return shortest.map((_, agent) => agent).sort((a, b) => shortest[a] - shortest[b] || a - b);
  }
}
