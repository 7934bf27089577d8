import { NONE } from '../floorplan.js';
import { NEVER } from '../goal-distances.js';
import type { Instance } from '../instance.js';
import { Preferences } from './preferences.js';
import { SwapRule } from './swap-rule.js';

const STEPS_PER_AGENT = 2;

/**
 * Priority inheritance with backtracking (Okumura et al., 2019): one time step for all the agents. Each claims
 * the vertex that it likes best, and whoever stands there moves next; if that one cannot, the claim is withdrawn.
 */
export class Pibt {
  /** Each agent's vertex after the step; `NONE` while it is undecided. */
  readonly next: Int32Array;
  private readonly now: Int32Array;
  /** By vertex: who is there now, and who will be. */
  private readonly occupants: Int32Array;
  private readonly claimants: Int32Array;
  /** The agents being pushed, each by the one before. A chain can hold them all, which the call stack cannot. */
  private readonly chain: Int32Array;
  /** By agent: whom it draws after it under the swap rule. */
  private readonly partners: Int32Array;
  private readonly preferences: Preferences;
  private readonly swapRule: SwapRule;

  constructor(private readonly instance: Instance) {
    const { count, floorplan } = instance;
    this.now = instance.starts.slice();
    this.next = new Int32Array(count).fill(NONE);
    this.chain = new Int32Array(count);
    this.partners = new Int32Array(count);
    this.occupants = new Int32Array(floorplan.size).fill(NONE);
    this.claimants = new Int32Array(floorplan.size).fill(NONE);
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

  /** Dictates an agent's move. False if it collides with an earlier one, or leaves no way to the goal. */
  force(agent: number, vertex: number): boolean {
    if (!this.isFree(agent, vertex) || this.instance.distances[agent].from(vertex) === NEVER) return false;
    this.claim(agent, vertex);
    return true;
  }

  /** Moves all the others, in that order. False if the forced moves leave one nowhere to be. */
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
    this.consider(leader);
    while (length > 0) {
      const agent = chain[length - 1];
      const vertex = this.preferences.take(now[agent]);
      if (vertex === NONE) {
        // It stays, which overrides the claim of the one that pushed it.
        this.claim(agent, now[agent]);
        if (--length > 0) this.partners[chain[length - 1]] = NONE;
      } else if (!this.isFree(agent, vertex)) {
        this.partners[agent] = NONE;
      } else {
        this.claim(agent, vertex);
        const pushed = occupants[vertex];
        if (pushed === NONE || next[pushed] !== NONE) break;
        chain[length++] = pushed;
        this.consider(pushed);
      }
    }
    for (let link = length - 1; link >= 0; link--) this.drawPartner(chain[link]);
    return length > 0;
  }

  private consider(agent: number): void {
    const here = this.now[agent];
    const wanted = this.preferences.rank(here);
    const ahead = this.occupants[wanted];
    this.partners[agent] = this.swapRule.partner(here, wanted, ahead !== NONE && this.next[ahead] === NONE);
    if (this.partners[agent] !== NONE) this.preferences.reverse(here);
  }

  private drawPartner(agent: number): void {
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
