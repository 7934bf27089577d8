import { NONE } from '../floorplan.js';
import { NEVER } from '../goal-distances.js';
import type { Instance } from '../instance.js';

const STEPS_PER_CHOICE = 2;
/** No more are considered, or the work at a hub would grow with the square of its degree. */
const MOST_NEIGHBORS = 8;
/** Outweighs all that breaks ties: the neighbours, the occupant and a random fraction. */
const DISTANCE_WEIGHT = MOST_NEIGHBORS + 2;

/**
 * The vertices that each agent might go to next: the nearest to its goal first, and of those the least in the way
 * of others. An agent is known here by the vertex that it is at.
 */
export class Preferences {
  /** A vertex owns a slot for each exit, and one for waiting. */
  private readonly choices: Int32Array;
  private readonly penalties: Float64Array;
  /** By vertex: how many choices have not been taken yet. They are in its first slots. */
  private readonly untaken: Int32Array;

  /** `occupants` gives the agent now at each vertex. */
  constructor(
    private readonly instance: Instance,
    private readonly occupants: Int32Array,
  ) {
    const { size, exits } = instance.floorplan;
    this.choices = new Int32Array(exits.ends.length + size);
    this.penalties = new Float64Array(this.choices.length);
    this.untaken = new Int32Array(size);
  }

  /** Lists the choices anew, and returns the best. */
  rank(here: number): number {
    const { floorplan, distances, random, work } = this.instance;
    const toGoal = distances[this.occupants[here]];
    const first = this.firstSlot(here);
    const exitCount = floorplan.exitCount(here);
    work.spend(STEPS_PER_CHOICE * (exitCount + 1));
    let slot = first;
    for (let choice = 0; choice <= exitCount; choice++) {
      const vertex = floorplan.destination(here, choice);
      const distance = toGoal.from(vertex);
      if (distance === NEVER) continue;
      this.choices[slot] = vertex;
      this.penalties[slot++] = distance * DISTANCE_WEIGHT + this.countHindered(here, vertex) + random.next();
    }
    this.untaken[here] = slot - first;
    return this.choices[this.bestSlot(here)];
  }

  /** Puts the worst first. */
  reverse(here: number): void {
    const first = this.firstSlot(here);
    for (let slot = first; slot < first + this.untaken[here]; slot++) this.penalties[slot] *= -1;
  }

  /** The best choice not yet taken, or `NONE`. Most agents take only one, so nothing is sorted. */
  take(here: number): number {
    if (this.untaken[here] === 0) return NONE;
    this.instance.work.spend(1 + (this.untaken[here] >> 3));
    const best = this.bestSlot(here);
    const vertex = this.choices[best];
    const last = this.firstSlot(here) + --this.untaken[here];
    this.choices[best] = this.choices[last];
    this.penalties[best] = this.penalties[last];
    return vertex;
  }

  /** Whoever stands on `vertex`, and the neighbours who would find it on their way if they came through `here`. */
  private countHindered(here: number, vertex: number): number {
    if (vertex === here) return 0;
    const { first, ends } = this.instance.floorplan.entries;
    const end = Math.min(first[here + 1], first[here] + MOST_NEIGHBORS);
    let count = this.occupants[vertex] === NONE ? 0 : 1;
    for (let edge = first[here]; edge < end; edge++) {
      const neighbor = this.occupants[ends[edge]];
      if (neighbor === NONE || ends[edge] === vertex) continue;
      const toGoal = this.instance.distances[neighbor];
      if (toGoal.from(vertex) < toGoal.from(here)) count++;
    }
    return count;
  }

  private firstSlot(here: number): number {
    return this.instance.floorplan.exits.first[here] + here;
  }

  private bestSlot(here: number): number {
    const first = this.firstSlot(here);
    let best = first;
    for (let slot = first + 1; slot < first + this.untaken[here]; slot++) {
      if (this.penalties[slot] < this.penalties[best]) best = slot;
    }
    return best;
  }
}
