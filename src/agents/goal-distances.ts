import type { Links } from './floorplan.js';

/** Beyond any real distance or time. Two of them still add up to a 31-bit integer. */
export const NEVER = 2 ** 29 - 1;

const MOST_IN_16_BITS = 0xffff;
/** Questions come in clusters, and each resumption copies the frontier. */
const LEVELS_AHEAD = 3;

/** Each vertex's distance to one goal, by a backward breadth-first search that goes only as far as it is asked to. */
export class GoalDistances {
  /** The distance plus one, so that the untouched pages of a new table mean "not reached". */
  private levels: Uint16Array | Uint32Array;
  private frontier: Int32Array;
  private frontierLevel = 1;

  /** `queue` has room for every vertex, and may be shared between tables. */
  constructor(
    private readonly entries: Links,
    goal: number,
    private readonly queue: Int32Array,
  ) {
    this.levels = new Uint16Array(queue.length);
    this.levels[goal] = 1;
    this.frontier = Int32Array.of(goal);
  }

  /** `NEVER` if there is no way. */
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

  /** Queues the level after the one from `head` up to `tail`, and returns where it ends. */
  private addLevel(head: number, tail: number): number {
    if (this.frontierLevel === MOST_IN_16_BITS) this.levels = Uint32Array.from(this.levels);
    const level = ++this.frontierLevel;
    const { levels, queue } = this;
    const { first, ends } = this.entries;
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
