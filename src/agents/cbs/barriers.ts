import { valueFor } from '../../model/collections.js';
import type { Work } from '../work.js';
import { type Ban, ban, type Constraint, constraintOf } from './constraints.js';
import { type Diagram, startOf } from './diagram.js';

const MOST_PAIRS = 1_000_000;
const STEPS_PER_SEARCH = 100;
const STEPS_PER_PAIR = 8;
const STEPS_PER_BAN = 60;

/** The time of each state that an agent can reach without having met the other. */
type LiveStates = Map<number, number>;

/**
 * Mutex propagation (Zhang et al., 2020). Two agents that must cross open ground, or pass in a corridor, can collide
 * in countless ways, and banning those one by one would never end. Barriers ban them all at once.
 */
export class Barriers {
  private readonly known = new Map<Diagram, Map<Diagram, Constraint[] | undefined>>();

  constructor(private readonly work: Work) {}

  /** If every two paths in the diagrams collide on the way: a barrier across each. No plan passes both. */
  between(one: Diagram, other: Diagram): Constraint[] | undefined {
    const withOne = valueFor(this.known, one, () => new Map());
    return valueFor(withOne, other, () => {
      const live = this.walkTogether(one, other);
      return live && [this.barrierOf(one, live[0]), this.barrierOf(other, live[1])];
    });
  }

  /** Depth first through pairs of states. `undefined` if one agent gets to its last step, or there are too many pairs. */
  private walkTogether(one: Diagram, other: Diagram): LiveStates[] | undefined {
    const lastStep = Math.min(one.cost, other.cost) - 1;
    const live: LiveStates[] = [new Map(), new Map()];
    const seen = new Set<number>();
    const open = [{ own: startOf(one), others: startOf(other), time: 0 }];
    this.work.spend(STEPS_PER_SEARCH);
    for (let pair = open.pop(); pair !== undefined; pair = open.pop()) {
      const { own, others, time } = pair;
      // A diagram lacks the paths that wait at the goal in its last step, so it proves nothing about that step.
      if (time >= lastStep || seen.size > MOST_PAIRS) return undefined;
      live[0].set(own, time);
      live[1].set(others, time);
      for (let move = one.moves.first[own]; move < one.moves.first[own + 1]; move++) {
        const next = one.moves.ends[move];
        const isEntering = one.vertices[next] === other.vertices[others];
        for (let reply = other.moves.first[others]; reply < other.moves.first[others + 1]; reply++) {
          const othersNext = other.moves.ends[reply];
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

  /** Bans the states just beyond the live ones: the rest can be reached only through those. */
  private barrierOf({ vertices, moves: { first, ends } }: Diagram, live: LiveStates): Constraint {
    const bans = new Map<number, Ban>();
    for (const [state, time] of live) {
      for (let move = first[state]; move < first[state + 1]; move++) {
        if (!live.has(ends[move])) bans.set(ends[move], ban(vertices[ends[move]], time + 1, time + 1));
      }
    }
    this.work.spend(STEPS_PER_BAN * bans.size);
    return constraintOf({ bans: [...bans.values()] });
  }
}
