// LaCAM (Okumura, 2023) is a depth-first search over configurations that generates one successor at a time.
// PIBT generates each successor with the moves of ever more agents forced, so every successor is generated in
// the end and the search is complete.

import type { Instance, Path, SolveResult } from './instance.js';
import { Pibt } from './pibt.js';

const STEPS_PER_ATTEMPT = 20;
const STEPS_PER_CONFIGURATION = 400;
const STEPS_PER_STORED_AGENT = 4;
/**
 * On meeting a known configuration, the search restarts from the root with this chance, to escape a bad
 * region.
 */
const RESTART_CHANCE = 0.001;

/** A configuration gives the positions of all the agents at one time. */
interface Configuration {
  readonly positions: Int32Array;
  /** The agents are listed by priority. */
  readonly order: Int32Array;
  readonly parent: Configuration | undefined;
  /** Configurations with the same hash form a linked list. */
  readonly nextWithHash: Configuration | undefined;
  /** The shift varies the order in which forced moves are tried. */
  readonly shift: number;
  /**
   * The next attempt at a successor forces the moves of `forcedCount` agents, and `combination` selects those
   * moves.
   */
  forcedCount: number;
  combination: number;
}

export class Lacam {
  private readonly pibt: Pibt;
  private readonly byHash = new Map<number, Configuration>();
  private readonly firstOrder: Int32Array;

  constructor(private readonly instance: Instance) {
    this.pibt = new Pibt(instance);
    this.firstOrder = instance.nearestFirst().reverse();
  }

  solve(): SolveResult {
    const { starts, goals, random } = this.instance;
    const root = this.addExplored(starts, undefined);
    const open = [root];
    while (open.length > 0) {
      const current = open[open.length - 1];
      if (areEqual(current.positions, goals)) return this.pathsTo(current);
      if (current.forcedCount > starts.length) {
        open.pop();
      } else if (this.attemptSuccessor(current)) {
        const known = this.findExplored(this.pibt.next);
        if (known === undefined) open.push(this.addExplored(this.pibt.next, current));
        else if (random.next() < RESTART_CHANCE) open.push(root);
        else if (known !== current) open.push(known);
      }
    }
    return 'no-path';
  }

  /**
   * Leaves the successor in `pibt.next`. A combination is read as one digit for each forced agent, so no
   * constraint tree is stored.
   */
  private attemptSuccessor(current: Configuration): boolean {
    const { graph, work } = this.instance;
    const { positions, order, shift } = current;
    work.spend(STEPS_PER_ATTEMPT);
    this.pibt.begin(positions);
    let digits = current.combination;
    let combinations = 1;
    let isPossible = true;
    for (let turn = current.forcedCount - 1; turn >= 0; turn--) {
      const here = positions[order[turn]];
      const choices = graph.outDegree(here) + 1;
      isPossible &&= this.pibt.force(order[turn], graph.destination(here, (digits + shift) % choices));
      digits = Math.floor(digits / choices);
      combinations *= choices;
    }
    if (++current.combination === combinations) {
      current.forcedCount++;
      current.combination = 0;
    }
    return isPossible && this.pibt.finish(order);
  }

  private findExplored(positions: Int32Array): Configuration | undefined {
    let known = this.byHash.get(hashOf(positions));
    while (known !== undefined && !areEqual(known.positions, positions)) known = known.nextWithHash;
    return known;
  }

  private addExplored(positions: Int32Array, parent: Configuration | undefined): Configuration {
    const { random, work } = this.instance;
    work.expanded++;
    work.spend(STEPS_PER_CONFIGURATION + STEPS_PER_STORED_AGENT * positions.length);
    const hash = hashOf(positions);
    const configuration = {
      positions: positions.slice(),
      order: this.reordered(parent?.order ?? this.firstOrder, positions),
      parent,
      nextWithHash: this.byHash.get(hash),
      shift: random.below(2 ** 16),
      forcedCount: 0,
      combination: 0,
    };
    this.byHash.set(hash, configuration);
    return configuration;
  }

  /** Agents at their goals go last, so the longer an agent has been away, the higher its priority. */
  private reordered(order: Int32Array, positions: Int32Array): Int32Array {
    const { goals } = this.instance;
    const result = new Int32Array(order.length);
    let turn = 0;
    for (const agent of order) if (positions[agent] !== goals[agent]) result[turn++] = agent;
    for (const agent of this.firstOrder) if (positions[agent] === goals[agent]) result[turn++] = agent;
    return result;
  }

  private pathsTo(last: Configuration): Path[] {
    const steps: Int32Array[] = [];
    for (let step: Configuration | undefined = last; step; step = step.parent) steps.push(step.positions);
    steps.reverse();
    return Array.from(this.instance.goals, (goal, agent) => {
      let cost = steps.length - 1;
      while (cost > 0 && steps[cost - 1][agent] === goal) cost--;
      const path = new Int32Array(cost + 1);
      for (let time = 0; time <= cost; time++) path[time] = steps[time][agent];
      return path;
    });
  }
}

function areEqual(positions: Int32Array, others: Int32Array): boolean {
  for (let agent = 0; agent < positions.length; agent++) if (positions[agent] !== others[agent]) return false;
  return true;
}

function hashOf(positions: Int32Array): number {
  let hash = 0;
  for (let agent = 0; agent < positions.length; agent++) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ positions[agent], 0x9e3779b1);
  }
  return hash >> 1;
}
