import { NONE } from './floorplan.js';
import { NEVER } from './goal-distances.js';
import type { Path } from './instance.js';

/** A stay is three numbers in a row: its first time step, its last, and whose it is. */
export const STAY = 3;
export const LAST = 1;
export const AGENT = 2;

/** Who is at each vertex, and when. */
export class Timetable {
  /** By agent. */
  readonly paths: (Path | undefined)[];
  private readonly stays: number[][];
  private readonly unvisited: number[] = [];

  constructor(vertexCount: number, agentCount: number) {
    this.paths = new Array(agentCount).fill(undefined);
    this.stays = new Array(vertexCount).fill(this.unvisited);
  }

  /** In order of their first time step. The stay at a goal lasts until `NEVER`. */
  staysAt(vertex: number): readonly number[] {
    return this.stays[vertex];
  }

  /** Replaces an agent's path, or with `undefined` takes it out. */
  set(agent: number, path: Path | undefined): void {
    const old = this.paths[agent];
    if (old === path) return;
    this.paths[agent] = path;
    if (old !== undefined) this.remove(agent, old);
    if (path !== undefined) this.add(agent, path);
  }

  /** The agent there, or `NONE`. Only for paths that do not collide. */
  occupant(vertex: number, time: number): number {
    const stays = this.stays[vertex];
    const stay = firstStayAfter(stays, time) - STAY;
    return stay >= 0 && stays[stay + LAST] >= time ? stays[stay + AGENT] : NONE;
  }

  private add(agent: number, path: Path): void {
    for (let time = 0; time < path.length; time++) {
      const vertex = path[time];
      const first = time;
      while (time + 1 < path.length && path[time + 1] === vertex) time++;
      if (this.stays[vertex] === this.unvisited) this.stays[vertex] = [];
      const stays = this.stays[vertex];
      let stay = stays.length;
      stays.push(0, 0, 0);
      for (; stay > 0 && stays[stay - STAY] > first; stay -= STAY) copyStay(stays, stay - STAY, stay);
      stays[stay] = first;
      stays[stay + LAST] = time === path.length - 1 ? NEVER : time;
      stays[stay + AGENT] = agent;
    }
  }

  private remove(agent: number, path: Path): void {
    for (let time = 0; time < path.length; time++) {
      if (time > 0 && path[time] === path[time - 1]) continue;
      const stays = this.stays[path[time]];
      let stay = firstStayAfter(stays, time) - STAY;
      while (stays[stay + AGENT] !== agent) stay -= STAY;
      for (; stay + STAY < stays.length; stay += STAY) copyStay(stays, stay + STAY, stay);
      // Setting the length would be a call into the runtime.
      for (let field = 0; field < STAY; field++) stays.pop();
    }
  }
}

/** The offset of the first stay that begins after that time, or the length if none does. */
export function firstStayAfter(stays: readonly number[], time: number): number {
  let low = 0;
  let high = (stays.length / STAY) | 0;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stays[middle * STAY] <= time) low = middle + 1;
    else high = middle;
  }
  return low * STAY;
}

function copyStay(stays: number[], from: number, to: number): void {
  stays[to] = stays[from];
  stays[to + LAST] = stays[from + LAST];
  stays[to + AGENT] = stays[from + AGENT];
}
