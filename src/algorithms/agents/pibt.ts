// Priority inheritance with backtracking (PIBT; Okumura et al., 2019) plans one time step for all the agents.

import { type Instance, NEVER } from './instance.js';
import { NONE } from './move-graph.js';

const STEPS_PER_AGENT = 2;

/**
 * Each agent claims the vertex that it prefers, and the agent standing there moves next. If that agent cannot
 * move, the claim is withdrawn.
 */
export class Pibt {
  /** Holds each agent's vertex after the step, or `NONE` while the agent is undecided. */
  readonly next: Int32Array;
  private readonly now: Int32Array;
  /** These arrays give the agent that is at each vertex now, and the agent that will be there next. */
  private readonly occupants: Int32Array;
  private readonly claimants: Int32Array;
  /**
   * Each agent in the chain is pushed by the agent before it. A chain can hold every agent, which would
   * overflow the call stack.
   */
  private readonly chain: Int32Array;
  /** An agent's partner is the agent that it pulls after it under the swap rule. */
  private readonly partners: Int32Array;
  private readonly preferences: Preferences;
  private readonly swapRule: SwapRule;

  constructor(private readonly instance: Instance) {
    const { count, graph } = instance;
    this.now = instance.starts.slice();
    this.next = new Int32Array(count).fill(NONE);
    this.chain = new Int32Array(count);
    this.partners = new Int32Array(count);
    this.occupants = new Int32Array(graph.size).fill(NONE);
    this.claimants = new Int32Array(graph.size).fill(NONE);
    this.preferences = new Preferences(instance, this.occupants);
    this.swapRule = new SwapRule(instance, this.occupants);
  }

  /** Starts a step from these positions. */
  begin(positions: Int32Array): void {
    const { now, next, occupants, claimants } = this;
    this.instance.work.spend(STEPS_PER_AGENT * now.length);
    for (let agent = 0; agent < now.length; agent++) {
      occupants[now[agent]] = NONE;
      if (next[agent] !== NONE) claimants[next[agent]] = NONE;
    }
    now.set(positions);
    next.fill(NONE);
    for (let agent = 0; agent < now.length; agent++) occupants[now[agent]] = agent;
  }

  /**
   * Forces an agent's move. Returns false if the move collides with an earlier move, or leaves no path to the
   * goal.
   */
  force(agent: number, vertex: number): boolean {
    if (!this.isFree(agent, vertex) || this.instance.distances[agent].from(vertex) === NEVER) return false;
    this.claim(agent, vertex);
    return true;
  }

  /**
   * Moves all undecided agents in the given order. Returns false if the forced moves leave an agent nowhere
   * to be.
   */
  finish(order: Int32Array): boolean {
    for (let turn = 0; turn < order.length; turn++) {
      if (this.next[order[turn]] === NONE && !this.move(order[turn])) return false;
    }
    return true;
  }

  private move(leader: number): boolean {
    const { now, next, chain, occupants } = this;
    let length = 0;
    chain[length++] = leader;
    this.rankChoices(leader);
    while (length > 0) {
      const agent = chain[length - 1];
      const vertex = this.preferences.take(now[agent]);
      if (vertex === NONE) {
        // The agent stays, which overrides the claim of the agent that pushed it.
        this.claim(agent, now[agent]);
        if (--length > 0) this.partners[chain[length - 1]] = NONE;
      } else if (!this.isFree(agent, vertex)) {
        this.partners[agent] = NONE;
      } else {
        this.claim(agent, vertex);
        const pushed = occupants[vertex];
        if (pushed === NONE || next[pushed] !== NONE) break;
        chain[length++] = pushed;
        this.rankChoices(pushed);
      }
    }
    for (let link = length - 1; link >= 0; link--) this.pullPartner(chain[link]);
    return length > 0;
  }

  private rankChoices(agent: number): void {
    const here = this.now[agent];
    const wanted = this.preferences.rank(here);
    const ahead = this.occupants[wanted];
    this.partners[agent] = this.swapRule.partner(here, wanted, ahead !== NONE && this.next[ahead] === NONE);
    if (this.partners[agent] !== NONE) this.preferences.reverse(here);
  }

  private pullPartner(agent: number): void {
    const partner = this.partners[agent];
    if (partner !== NONE && this.next[partner] === NONE) this.force(partner, this.now[agent]);
  }

  private isFree(agent: number, vertex: number): boolean {
    if (this.claimants[vertex] !== NONE) return false;
    const occupant = this.occupants[vertex];
    return occupant === NONE || this.next[occupant] !== this.now[agent];
  }

  private claim(agent: number, vertex: number): void {
    this.next[agent] = vertex;
    this.claimants[vertex] = agent;
  }
}

const STEPS_PER_CHOICE = 2;
/**
 * Without a limit on the neighbours considered, the work at a vertex would grow with the square of its
 * degree.
 */
const MAX_NEIGHBORS = 8;
/**
 * One step of distance outweighs all the tie-breakers: the neighbours, the occupant and a random fraction.
 */
const DISTANCE_WEIGHT = MAX_NEIGHBORS + 2;

/**
 * Ranks the vertices that each agent might go to next. The vertex nearest to its goal comes first, and ties
 * go to the vertex that hinders others least. This class identifies an agent by its current vertex.
 */
class Preferences {
  /** A vertex owns a slot for each outgoing edge, and a slot for waiting. */
  private readonly choices: Int32Array;
  private readonly penalties: Float64Array;
  /** Counts each vertex's choices that have not been taken yet. Those choices fill its first slots. */
  private readonly untaken: Int32Array;

  /** `occupants` gives the agent now at each vertex. */
  constructor(
    private readonly instance: Instance,
    private readonly occupants: Int32Array,
  ) {
    const { size, outgoing } = instance.graph;
    this.choices = new Int32Array(outgoing.ends.length + size);
    this.penalties = new Float64Array(this.choices.length);
    this.untaken = new Int32Array(size);
  }

  /** Lists the choices of the agent at `here` anew, and returns the best choice. */
  rank(here: number): number {
    const { graph, distances, random, work } = this.instance;
    const toGoal = distances[this.occupants[here]];
    const first = this.firstSlot(here);
    const outDegree = graph.outDegree(here);
    work.spend(STEPS_PER_CHOICE * (outDegree + 1));
    let slot = first;
    for (let choice = 0; choice <= outDegree; choice++) {
      const vertex = graph.destination(here, choice);
      const distance = toGoal.from(vertex);
      if (distance === NEVER) continue;
      this.choices[slot] = vertex;
      this.penalties[slot++] = distance * DISTANCE_WEIGHT + this.countHindered(here, vertex) + random.next();
    }
    this.untaken[here] = slot - first;
    return this.choices[this.bestSlot(here)];
  }

  /** Reverses the ranking, so that the worst choice comes first. */
  reverse(here: number): void {
    const first = this.firstSlot(here);
    for (let slot = first; slot < first + this.untaken[here]; slot++) this.penalties[slot] *= -1;
  }

  /**
   * Takes the best remaining choice, or returns `NONE`. Most agents take only one choice, so nothing is
   * sorted.
   */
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

  /**
   * Counts the occupant of `vertex`, and each neighbour that would have `vertex` on its way if it came
   * through `here`.
   */
  private countHindered(here: number, vertex: number): number {
    if (vertex === here) return 0;
    const { first, ends } = this.instance.graph.incoming;
    const end = Math.min(first[here + 1], first[here] + MAX_NEIGHBORS);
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
    return this.instance.graph.outgoing.first[here] + here;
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

/** `nextInCorridor` returns `FORK` if there is more than one way forward. */
const FORK = -2;

/**
 * Two agents that must pass each other in a corridor would push to and fro for ever. The swap rule (Okumura,
 * 2023) detects this, and makes one agent back away to a fork, pulling the other after it.
 */
class SwapRule {
  /** `occupants` gives the agent now at each vertex. */
  constructor(
    private readonly instance: Instance,
    private readonly occupants: Int32Array,
  ) {}

  /**
   * If the agent at `here` should back away instead of going to `wanted`, returns the agent to pull, which
   * has an edge to `here`. Otherwise returns `NONE`.
   */
  partner(here: number, wanted: number, isAheadUndecided: boolean): number {
    const { occupants } = this;
    // No agent can be pulled back along a one-way edge, or to where it already is.
    if (!this.instance.graph.hasEdge(wanted, here)) return NONE;
    const agent = occupants[here];
    const ahead = occupants[wanted];
    if (isAheadUndecided && this.mustPass(agent, ahead, here, wanted))
      return this.leadsToFork(wanted, here) ? ahead : NONE;

    // A neighbour that followed this agent in might be the one that has to get past.
    const { first, ends } = this.instance.graph.incoming;
    for (let edge = first[here]; edge < first[here + 1]; edge++) {
      const follower = occupants[ends[edge]];
      if (follower === NONE || follower === ahead || !this.mustPass(follower, agent, here, wanted)) continue;
      return this.leadsToFork(wanted, here) ? follower : NONE;
    }
    return NONE;
  }

  /**
   * Returns whether pushing on from `from` to `to` ends with no room to step aside, and with the pushed agent
   * wanting to come back.
   */
  private mustPass(pusher: number, pushed: number, from: number, to: number): boolean {
    const ofPusher = this.instance.distances[pusher];
    const ofPushed = this.instance.distances[pushed];
    let back = from;
    let front = to;
    while (ofPusher.from(front) < ofPusher.from(back)) {
      const next = this.nextInCorridor(back, front);
      if (next === FORK) return false;
      if (next === NONE) break;
      back = front;
      front = next;
    }
    const pusherInsists = ofPusher.from(back) === 0 || ofPusher.from(front) < ofPusher.from(back);
    return pusherInsists && ofPushed.from(back) < ofPushed.from(front);
  }

  private leadsToFork(from: number, to: number): boolean {
    let back = from;
    let front = to;
    // One-way edges can lead into a ring that does not come back to `from`.
    for (let steps = 0; front !== from && steps < this.instance.graph.size; steps++) {
      const next = this.nextInCorridor(back, front);
      if (next === FORK || next === NONE) return next === FORK;
      back = front;
      front = next;
    }
    return false;
  }

  /**
   * Returns the only vertex that follows `front`, or `FORK`, or `NONE`. A dead end does not count if an agent
   * stands at its goal there.
   */
  private nextInCorridor(back: number, front: number): number {
    const { graph, goals, work } = this.instance;
    const { first, ends } = graph.outgoing;
    let onlyNext = NONE;
    work.spend(1);
    for (let edge = first[front]; edge < first[front + 1]; edge++) {
      const next = ends[edge];
      if (next === back) continue;
      if (graph.outDegree(next) === 1) {
        const occupant = this.occupants[next];
        if (occupant !== NONE && goals[occupant] === next) continue;
      }
      if (onlyNext !== NONE) return FORK;
      onlyNext = next;
    }
    return onlyNext;
  }
}
