import { NEVER } from '../goal-distances.js';
import { NONE } from '../roadmap.js';
import type { Conflict } from './conflicts.js';
import { ban, type Constraint } from './constraints.js';
import type { Leeway } from './leeway.js';

/** One way out of a conflict. */
export interface Branch {
  /** The agent that gives way, and so needs a new path. */
  readonly agent: number;
  /** `undefined` if it cannot give way. */
  readonly leeway: Leeway | undefined;
  /** How much more its path then costs. */
  readonly rise: number;
  /** What the other agent's present path already meets, and the other branch rules out. */
  readonly pledge?: { readonly agent: number; readonly constraint: Constraint };
}

/** Every plan without the conflict is in one of the two. */
export type Split = readonly [Branch, Branch];

/**
 * The split that raises costs most surely: one that raises both branches (a cardinal conflict) before one that
 * raises either, and among those the one that raises them most.
 */
export function bestSplit(conflicts: readonly Conflict[], leeways: readonly Leeway[]): Split {
  let best = splitOf(conflicts[0], leeways);
  for (const conflict of conflicts.slice(1)) {
    const split = splitOf(conflict, leeways);
    if ((lesserRise(split) - lesserRise(best) || greaterRise(split) - greaterRise(best)) > 0) best = split;
  }
  return best;
}

const lesserRise = ([one, other]: Split): number => Math.min(one.rise, other.rise);
const greaterRise = ([one, other]: Split): number => Math.max(one.rise, other.rise);

function splitOf({ agent, other, vertex, from, time }: Conflict, leeways: readonly Leeway[]): Split {
  const branch = (yielding: number, constraint: Constraint): Branch => {
    const leeway = leeways[yielding].under(constraint);
    return { agent: yielding, leeway, rise: leeway ? leeway.cost - leeways[yielding].cost : NEVER };
  };
  if (from !== NONE)
    return [branch(agent, ban(vertex, time, time, from)), branch(other, ban(from, time, time, vertex))];

  const [owner, visitor] = leeways[agent].cost <= leeways[other].cost ? [agent, other] : [other, agent];
  if (time < leeways[owner].cost)
    return [branch(agent, ban(vertex, time, time)), branch(other, ban(vertex, time, time))];

  // Target reasoning (Li et al., 2021): either the owner comes home later, or its goal is shut from then on.
  const pledge = { agent: owner, constraint: { kind: 'most-cost', cost: time } } as const;
  return [
    branch(owner, { kind: 'least-cost', cost: time + 1 }),
    { ...branch(visitor, ban(vertex, time, NEVER)), pledge },
  ];
}
