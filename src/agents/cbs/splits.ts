import { NONE } from '../floorplan.js';
import { NEVER } from '../goal-distances.js';
import type { Barriers } from './barriers.js';
import type { Conflict } from './conflicts.js';
import { type Ban, ban, type Constraint, constraintOf } from './constraints.js';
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
export function bestSplit(
  conflicts: readonly Conflict[],
  leeways: readonly Leeway[],
  barriers: Barriers,
): Split {
  return conflicts
    .map((conflict) => barrierSplit(conflict, leeways, barriers) ?? plainSplit(conflict, leeways))
    .reduce((best, split) => (isStronger(split, best) ? split : best));
}

const lesserRise = ([one, other]: Split): number => Math.min(one.rise, other.rise);
const greaterRise = ([one, other]: Split): number => Math.max(one.rise, other.rise);
const isStronger = (split: Split, than: Split): boolean =>
  (lesserRise(split) - lesserRise(than) || greaterRise(split) - greaterRise(than)) > 0;

function plainSplit({ agent, other, vertex, from, time }: Conflict, leeways: readonly Leeway[]): Split {
  const banning = (yielding: number, only: Ban): Branch =>
    branchOf(yielding, constraintOf({ bans: [only] }), leeways);
  if (from !== NONE)
    return [banning(agent, ban(vertex, time, time, from)), banning(other, ban(from, time, time, vertex))];

  const [owner, visitor] = leeways[agent].cost <= leeways[other].cost ? [agent, other] : [other, agent];
  if (time < leeways[owner].cost)
    return [banning(agent, ban(vertex, time, time)), banning(other, ban(vertex, time, time))];

  // Target reasoning (Li et al., 2021): either the owner comes home later, or its goal is shut from then on.
  const pledge = { agent: owner, constraint: constraintOf({ mostCost: time }) };
  return [
    branchOf(owner, constraintOf({ leastCost: time + 1 }), leeways),
    { ...banning(visitor, ban(vertex, time, NEVER)), pledge },
  ];
}

function barrierSplit(
  { agent, other }: Conflict,
  leeways: readonly Leeway[],
  barriers: Barriers,
): Split | undefined {
  const found = barriers.between(leeways[agent].diagram, leeways[other].diagram);
  return found && [branchOf(agent, found[0], leeways), branchOf(other, found[1], leeways)];
}

function branchOf(agent: number, constraint: Constraint, leeways: readonly Leeway[]): Branch {
  const leeway = leeways[agent].under(constraint);
  return { agent, leeway, rise: leeway ? leeway.cost - leeways[agent].cost : NEVER };
}
