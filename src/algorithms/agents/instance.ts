import { Random } from '../../util/random.js';
import type { EdgeLists, MoveGraph } from './move-graph.js';
import type { AgentEnds, WorkBudget } from './solver.js';

/** A path has a vertex for each time step, up to the agent's last arrival at its goal. */
export type Path = Int32Array;

/** A solver returns a path for each agent, or the reason that it has none. */
export type SolveResult = Path[] | 'no-path' | 'gave-up';

export const costOf = (path: Path): number => path.length - 1;

/** An agent stays at its goal after its path ends. */
export const positionAt = (path: Path, time: number): number => path[Math.min(time, path.length - 1)];

/** An instance is one call's problem, in vertices, with the tables that every solver needs. */
export class Instance {
  readonly count: number;
  readonly starts: Int32Array;
  readonly goals: Int32Array;
  readonly distances: readonly GoalDistances[];
  /** Each agent would have this cost if it were alone, or `NEVER` if it has no path. */
  readonly shortest: Int32Array;
  readonly random: Random;

  constructor(
    readonly graph: MoveGraph,
    ends: AgentEnds,
    seed: number,
    readonly work: WorkBudget,
  ) {
    this.count = ends.starts.length;
    this.starts = graph.toVertices(ends.starts);
    this.goals = graph.toVertices(ends.goals);
    this.random = new Random(seed);
    // The tables are charged in full and in advance, so that they are never allocated if they exceed the
    // budget.
    work.spend(this.count * graph.size);
    const queue = new Int32Array(graph.size);
    this.distances = Array.from(this.goals, (goal) => new GoalDistances(graph.incoming, goal, queue));
    this.shortest = this.starts.map((start, agent) => this.distances[agent].from(start));
  }

  /** Returns how much more the path costs than the agent's shortest path. */
  delayOf(agent: number, path: Path): number {
    return costOf(path) - this.shortest[agent];
  }

  /** Returns all the agents, sorted by the distance to their goals. */
  nearestFirst(): Int32Array {
    const { shortest } = this;
    return shortest.map((_, agent) => agent).sort((a, b) => shortest[a] - shortest[b] || a - b);
  }
}

/** `NEVER` exceeds any real distance or time, yet twice its value still fits a 31-bit integer. */
export const NEVER = 2 ** 29 - 1;

const MAX_UINT16 = 0xffff;
/**
 * The search runs this many levels further than asked, because lookups come in clusters and each resumption
 * copies the frontier.
 */
const LEVELS_AHEAD = 3;

/** Gives each vertex's distance to one goal, by a backward breadth-first search that resumes on demand. */
export class GoalDistances {
  /** A level is the distance plus one, so that the untouched pages of a new table mean "not reached". */
  private levels: Uint16Array | Uint32Array;
  private frontier: Int32Array;
  private frontierLevel = 1;

  /** `queue` has room for every vertex, and may be shared between tables. */
  constructor(
    private readonly incoming: EdgeLists,
    goal: number,
    private readonly queue: Int32Array,
  ) {
    this.levels = new Uint16Array(queue.length);
    this.levels[goal] = 1;
    this.frontier = Int32Array.of(goal);
  }

  /** Returns the distance from the vertex to the goal, or `NEVER` if there is no path. */
  from(vertex: number): number {
    const level = this.levels[vertex];
    return level !== 0 ? level - 1 : this.searchTo(vertex);
  }

  private searchTo(vertex: number): number {
    if (this.frontier.length === 0) return NEVER;
    this.queue.set(this.frontier);
    let head = 0;
    let tail = this.frontier.length;
    for (let ahead = 0; head < tail && ahead < LEVELS_AHEAD; ) {
      const nextTail = this.addLevel(head, tail);
      head = tail;
      tail = nextTail;
      if (this.levels[vertex] !== 0) ahead++;
    }
    this.frontier = this.queue.slice(head, tail);
    return this.levels[vertex] === 0 ? NEVER : this.levels[vertex] - 1;
  }

  /** Expands the level that is queued from `head` up to `tail`, and returns the queue's new tail. */
  private addLevel(head: number, tail: number): number {
    if (this.frontierLevel === MAX_UINT16) this.levels = Uint32Array.from(this.levels);
    const level = ++this.frontierLevel;
    const { levels, queue } = this;
    const { first, ends } = this.incoming;
    let nextTail = tail;
    for (let index = head; index < tail; index++) {
      const vertex = queue[index];
      for (let edge = first[vertex], end = first[vertex + 1]; edge < end; edge++) {
        const previous = ends[edge];
        if (levels[previous] !== 0) continue;
        levels[previous] = level;
        queue[nextTail++] = previous;
      }
    }
    return nextTail;
  }
}
