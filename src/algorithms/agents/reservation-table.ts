import { NEVER, type Path } from './instance.js';
import { NONE } from './move-graph.js';

/** A reservation is three consecutive numbers: its first time step, its last time step and its agent. */
export const RESERVATION_SIZE = 3;
export const LAST_TIME = 1;
export const AGENT = 2;

/** The table records which agent is at each vertex, and when. */
export class ReservationTable {
  /** The paths are indexed by agent. */
  readonly paths: (Path | undefined)[];
  private readonly reserved: number[][];
  private readonly unvisited: number[] = [];

  constructor(vertexCount: number, agentCount: number) {
    this.paths = new Array(agentCount).fill(undefined);
    this.reserved = new Array(vertexCount).fill(this.unvisited);
  }

  /** Reservations are sorted by their first time step. The reservation of a goal lasts until `NEVER`. */
  reservationsAt(vertex: number): readonly number[] {
    return this.reserved[vertex];
  }

  /** Replaces an agent's path, or removes it if `path` is `undefined`. */
  set(agent: number, path: Path | undefined): void {
    const old = this.paths[agent];
    if (old === path) return;
    this.paths[agent] = path;
    if (old !== undefined) this.remove(agent, old);
    if (path !== undefined) this.add(agent, path);
  }

  /** Returns the agent at a vertex at a time, or `NONE`. The table's paths must not collide. */
  occupant(vertex: number, time: number): number {
    const reserved = this.reserved[vertex];
    const offset = firstReservationAfter(reserved, time) - RESERVATION_SIZE;
    return offset >= 0 && reserved[offset + LAST_TIME] >= time ? reserved[offset + AGENT] : NONE;
  }

  private add(agent: number, path: Path): void {
    for (let time = 0; time < path.length; time++) {
      const vertex = path[time];
      const first = time;
      while (time + 1 < path.length && path[time + 1] === vertex) time++;
      if (this.reserved[vertex] === this.unvisited) this.reserved[vertex] = [];
      const reserved = this.reserved[vertex];
      let offset = reserved.length;
      reserved.push(0, 0, 0);
      for (; offset > 0 && reserved[offset - RESERVATION_SIZE] > first; offset -= RESERVATION_SIZE)
        copyReservation(reserved, offset - RESERVATION_SIZE, offset);
      reserved[offset] = first;
      reserved[offset + LAST_TIME] = time === path.length - 1 ? NEVER : time;
      reserved[offset + AGENT] = agent;
    }
  }

  private remove(agent: number, path: Path): void {
    for (let time = 0; time < path.length; time++) {
      if (time > 0 && path[time] === path[time - 1]) continue;
      const reserved = this.reserved[path[time]];
      let offset = firstReservationAfter(reserved, time) - RESERVATION_SIZE;
      while (reserved[offset + AGENT] !== agent) offset -= RESERVATION_SIZE;
      for (; offset + RESERVATION_SIZE < reserved.length; offset += RESERVATION_SIZE)
        copyReservation(reserved, offset + RESERVATION_SIZE, offset);
      // Popping is quicker than setting the array's length, which calls into V8's runtime.
      for (let field = 0; field < RESERVATION_SIZE; field++) reserved.pop();
    }
  }
}

/**
 * Returns the offset of the first reservation that begins after `time`, or the list's length if none does.
 */
export function firstReservationAfter(reserved: readonly number[], time: number): number {
  let low = 0;
  let high = (reserved.length / RESERVATION_SIZE) | 0;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reserved[middle * RESERVATION_SIZE] <= time) low = middle + 1;
    else high = middle;
  }
  return low * RESERVATION_SIZE;
}

function copyReservation(reserved: number[], from: number, to: number): void {
  reserved[to] = reserved[from];
  reserved[to + LAST_TIME] = reserved[from + LAST_TIME];
  reserved[to + AGENT] = reserved[from + AGENT];
}
