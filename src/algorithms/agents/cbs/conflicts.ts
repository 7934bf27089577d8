// These functions find the conflicts between paths, and choose the conflict on which CBS splits.

import { costOf, NEVER, type Path, positionAt } from '../instance.js';
import { NONE } from '../move-graph.js';
import { AGENT, LAST_TIME, RESERVATION_SIZE, type ReservationTable } from '../reservation-table.js';
import { type Constraint, type ConstraintSet, constraintSetOf, forbid } from './constraints.js';
import type { ConstrainedAgent } from './mdd.js';
import type { MutexBarriers } from './mutex.js';

/**
 * In a vertex conflict, both agents are at `vertex` at `time`, and `from` is `NONE`. In an edge conflict,
 * `agent` moves from `from` to `vertex` as `other` moves the opposite way.
 */
export interface Conflict {
  readonly agent: number;
  readonly other: number;
  readonly vertex: number;
  readonly from: number;
  readonly time: number;
}

/** Counts the agents that `agent` runs into by a move or wait that ends at `time`. */
export function countConflicts(
  reservations: ReservationTable,
  agent: number,
  from: number,
  to: number,
  time: number,
): number {
  const reserved = reservations.reservationsAt(to);
  let count = 0;
  for (let offset = 0; offset < reserved.length && reserved[offset] <= time; offset += RESERVATION_SIZE) {
    const other = reserved[offset + AGENT];
    if (other !== agent && collides(reservations, other, reserved[offset + LAST_TIME], from, time)) count++;
  }
  return count;
}

/** Returns the conflicts between an agent's path and the other agents' reservations. */
export function conflictsOf(reservations: ReservationTable, agent: number, path: Path): Conflict[] {
  const conflicts: Conflict[] = [];
  for (let time = 1; time < path.length; time++) {
    const vertex = path[time];
    const reserved = reservations.reservationsAt(vertex);
    for (let offset = 0; offset < reserved.length && reserved[offset] <= time; offset += RESERVATION_SIZE) {
      const other = reserved[offset + AGENT];
      const last = reserved[offset + LAST_TIME];
      if (other === agent || !collides(reservations, other, last, path[time - 1], time)) continue;
      conflicts.push({ agent, other, vertex, from: last < time ? path[time - 1] : NONE, time });
    }
  }
  const goal = path[costOf(path)];
  const reserved = reservations.reservationsAt(goal);
  for (let offset = 0; offset < reserved.length; offset += RESERVATION_SIZE) {
    const other = reserved[offset + AGENT];
    if (other === agent) continue;
    for (let time = Math.max(reserved[offset], path.length); time <= reserved[offset + LAST_TIME]; time++) {
      conflicts.push({ agent, other, vertex: goal, from: NONE, time });
    }
  }
  return conflicts;
}

/**
 * Returns whether `other`, whose reservation has begun and ends at `last`, is still there at `time` or has
 * just left for `from`.
 */
function collides(
  reservations: ReservationTable,
  other: number,
  last: number,
  from: number,
  time: number,
): boolean {
  return last >= time || (last === time - 1 && positionAt(reservations.paths[other] as Path, time) === from);
}

/** A branch is one way to resolve a conflict. */
export interface Branch {
  /** This agent gives way, and so needs a new path. */
  readonly agent: number;
  /** This field is `undefined` if the agent cannot give way. */
  readonly constrained: ConstrainedAgent | undefined;
  /** The agent's new path costs this much more than its old path. */
  readonly increase: number;
  /** The other agent's current path already meets this constraint, which the opposite branch rules out. */
  readonly otherConstraint?: { readonly agent: number; readonly constraintSet: ConstraintSet };
}

/** Every plan without the conflict lies in one of the two branches. */
export type Split = readonly [Branch, Branch];

/**
 * Chooses the split that raises costs most surely. A split that raises both branches (a cardinal conflict)
 * comes before a split that raises one, and a larger increase comes before a smaller.
 */
export function bestSplit(
  conflicts: readonly Conflict[],
  agents: readonly ConstrainedAgent[],
  barriers: MutexBarriers,
): Split {
  return conflicts
    .map((conflict) => barrierSplit(conflict, agents, barriers) ?? standardSplit(conflict, agents))
    .reduce((best, split) => (isStronger(split, best) ? split : best));
}

const minIncrease = ([one, other]: Split): number => Math.min(one.increase, other.increase);
const maxIncrease = ([one, other]: Split): number => Math.max(one.increase, other.increase);
const isStronger = (split: Split, than: Split): boolean =>
  (minIncrease(split) - minIncrease(than) || maxIncrease(split) - maxIncrease(than)) > 0;

function standardSplit(
  { agent, other, vertex, from, time }: Conflict,
  agents: readonly ConstrainedAgent[],
): Split {
  const forbidding = (yielding: number, only: Constraint): Branch =>
    branchOf(yielding, constraintSetOf({ constraints: [only] }), agents);
  if (from !== NONE)
    return [
      forbidding(agent, forbid(vertex, time, time, from)),
      forbidding(other, forbid(from, time, time, vertex)),
    ];

  const [owner, visitor] = agents[agent].cost <= agents[other].cost ? [agent, other] : [other, agent];
  if (time < agents[owner].cost)
    return [forbidding(agent, forbid(vertex, time, time)), forbidding(other, forbid(vertex, time, time))];

  // Target reasoning (Li et al., 2021): either the goal's owner arrives later, or its goal is closed to the
  // visitor from then on.
  const otherConstraint = { agent: owner, constraintSet: constraintSetOf({ maxCost: time }) };
  return [
    branchOf(owner, constraintSetOf({ minCost: time + 1 }), agents),
    { ...forbidding(visitor, forbid(vertex, time, NEVER)), otherConstraint },
  ];
}

function barrierSplit(
  { agent, other }: Conflict,
  agents: readonly ConstrainedAgent[],
  barriers: MutexBarriers,
): Split | undefined {
  const found = barriers.between(agents[agent].mdd, agents[other].mdd);
  return found && [branchOf(agent, found[0], agents), branchOf(other, found[1], agents)];
}

function branchOf(agent: number, constraintSet: ConstraintSet, agents: readonly ConstrainedAgent[]): Branch {
  const constrained = agents[agent].withConstraints(constraintSet);
  return { agent, constrained, increase: constrained ? constrained.cost - agents[agent].cost : NEVER };
}
