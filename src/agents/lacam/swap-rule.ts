import { NONE } from '../floorplan.js';
import type { Instance } from '../instance.js';

/** For `wayOn`: there is more than one. */
const FORK = -2;

/**
 * Two agents that must pass each other in a corridor would push to and fro for ever. The swap rule (Okumura, 2023)
 * sees this coming, and has one back away to a fork, drawing the other after it.
 */
export class SwapRule {
  /** `occupants` gives the agent now at each vertex. */
  constructor(
    private readonly instance: Instance,
    private readonly occupants: Int32Array,
  ) {}

  /** If the agent at `here` should back away instead of going to `wanted`: the one to draw back, which has an edge to `here`. */
  partner(here: number, wanted: number, isAheadUndecided: boolean): number {
    const { occupants } = this;
    // Nobody can be drawn back along a one-way edge, or to where it already is.
    if (!this.instance.floorplan.hasEdge(wanted, here)) return NONE;
    const agent = occupants[here];
    const ahead = occupants[wanted];
    if (isAheadUndecided && this.mustPass(agent, ahead, here, wanted))
      return this.leadsToFork(wanted, here) ? ahead : NONE;

    // A neighbour that followed this agent in might be the one that has to get past.
    const { first, ends } = this.instance.floorplan.entries;
    for (let edge = first[here]; edge < first[here + 1]; edge++) {
      const follower = occupants[ends[edge]];
      if (follower === NONE || follower === ahead || !this.mustPass(follower, agent, here, wanted)) continue;
      return this.leadsToFork(wanted, here) ? follower : NONE;
    }
    return NONE;
  }

  /** Whether pushing on from `from` to `to` ends with no room to step aside, and the pushed agent wanting to come back. */
  private mustPass(pusher: number, pushed: number, from: number, to: number): boolean {
    const ofPusher = this.instance.distances[pusher];
    const ofPushed = this.instance.distances[pushed];
    let back = from;
    let front = to;
    while (ofPusher.from(front) < ofPusher.from(back)) {
      const next = this.wayOn(back, front);
      if (next === FORK) return false;
      if (next === NONE) break;
      back = front;
      front = next;
    }
    const isPusherSet = ofPusher.from(back) === 0 || ofPusher.from(front) < ofPusher.from(back);
    return isPusherSet && ofPushed.from(back) < ofPushed.from(front);
  }

  private leadsToFork(from: number, to: number): boolean {
    let back = from;
    let front = to;
    // One-way edges can lead into a ring that does not come back to `from`.
    for (let steps = 0; front !== from && steps < this.instance.floorplan.size; steps++) {
      const next = this.wayOn(back, front);
      if (next === FORK || next === NONE) return next === FORK;
      back = front;
      front = next;
    }
    return false;
  }

  /** The one way on from `front`; or `FORK`, or `NONE`. A dead end with its owner in it is no way. */
  private wayOn(back: number, front: number): number {
    const { floorplan, goals, work } = this.instance;
    const { first, ends } = floorplan.exits;
    let way = NONE;
    work.spend(1);
    for (let edge = first[front]; edge < first[front + 1]; edge++) {
      const next = ends[edge];
      if (next === back) continue;
      if (floorplan.exitCount(next) === 1) {
        const occupant = this.occupants[next];
        if (occupant !== NONE && goals[occupant] === next) continue;
      }
      if (way !== NONE) return FORK;
      way = next;
    }
    return way;
  }
}
