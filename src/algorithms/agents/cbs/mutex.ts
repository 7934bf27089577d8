// This file implements mutex propagation (Zhang et al., 2020). Two agents that must cross open ground, or
// pass in a corridor, can collide in countless ways, and forbidding those one by one would never end. A
// barrier constraint forbids them all at once.

import { getOrCreate } from '../../../util/collections.js';
import type { WorkBudget } from '../solver.js';
import { type Constraint, type ConstraintSet, constraintSetOf, forbid } from './constraints.js';
import { type Mdd, startOf } from './mdd.js';

const MAX_PAIRS = 1_000_000;
const STEPS_PER_SEARCH = 100;
const STEPS_PER_PAIR = 8;
const STEPS_PER_CONSTRAINT = 60;

/** Maps each state that an agent can reach without having met the other agent to the state's time. */
type LiveStates = Map<number, number>;

export class MutexBarriers {
  private readonly cache = new Map<Mdd, Map<Mdd, ConstraintSet[] | undefined>>();

  constructor(private readonly work: WorkBudget) {}

  /**
   * If every pair of paths through the two MDDs collides, returns a barrier across each. No valid plan
   * crosses both barriers.
   */
  between(one: Mdd, other: Mdd): ConstraintSet[] | undefined {
    const withOne = getOrCreate(this.cache, one, () => new Map());
    return getOrCreate(withOne, other, () => {
      const live = this.searchPairs(one, other);
      return live && [this.barrierOf(one, live[0]), this.barrierOf(other, live[1])];
    });
  }

  /**
   * Searches pairs of states depth first. Returns `undefined` if an agent gets to its last step, or there are
   * too many pairs.
   */
  private searchPairs(one: Mdd, other: Mdd): LiveStates[] | undefined {
    const lastStep = Math.min(one.cost, other.cost) - 1;
    const live: LiveStates[] = [new Map(), new Map()];
    const seen = new Set<number>();
    const open = [{ own: startOf(one), others: startOf(other), time: 0 }];
    this.work.spend(STEPS_PER_SEARCH);
    for (let pair = open.pop(); pair !== undefined; pair = open.pop()) {
      const { own, others, time } = pair;
      // An MDD lacks the paths that wait at the goal in its last step, so it proves nothing about that step.
      if (time >= lastStep || seen.size > MAX_PAIRS) return undefined;
      live[0].set(own, time);
      live[1].set(others, time);
      for (let move = one.moves.first[own]; move < one.moves.first[own + 1]; move++) {
        const next = one.moves.ends[move];
        const isEntering = one.vertices[next] === other.vertices[others];
        for (
          let othersMove = other.moves.first[others];
          othersMove < other.moves.first[others + 1];
          othersMove++
        ) {
          const othersNext = other.moves.ends[othersMove];
          const vertex = other.vertices[othersNext];
          const key = next * other.vertices.length + othersNext;
          this.work.spend(STEPS_PER_PAIR);
          if (vertex === one.vertices[next] || (isEntering && vertex === one.vertices[own]) || seen.has(key))
            continue;
          seen.add(key);
          open.push({ own: next, others: othersNext, time: time + 1 });
        }
      }
    }
    return live;
  }

  /**
   * A barrier forbids the states just beyond the live states, since all later states are reached through
   * those.
   */
  private barrierOf({ vertices, moves: { first, ends } }: Mdd, live: LiveStates): ConstraintSet {
    const constraints = new Map<number, Constraint>();
    for (const [state, time] of live) {
      for (let move = first[state]; move < first[state + 1]; move++) {
        if (!live.has(ends[move]))
          constraints.set(ends[move], forbid(vertices[ends[move]], time + 1, time + 1));
      }
    }
    this.work.spend(STEPS_PER_CONSTRAINT * constraints.size);
    return constraintSetOf({ constraints: [...constraints.values()] });
  }
}
