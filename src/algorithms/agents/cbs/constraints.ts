// A constraint keeps one agent off a vertex or an edge for some time. CBS adds constraints to resolve
// conflicts.

import { NEVER } from '../instance.js';
import { NONE } from '../move-graph.js';

/**
 * The agent may not be at `vertex` from time `first` to `last`. If `from` is not `NONE`, only the move from
 * there is forbidden.
 */
export interface Constraint {
  readonly vertex: number;
  readonly from: number;
  readonly first: number;
  readonly last: number;
}

/** A constraint set is all that one branch of the search asks of one agent. */
export interface ConstraintSet {
  readonly constraints: readonly Constraint[];
  readonly minCost: number;
  readonly maxCost: number;
  /** Equal constraint sets have equal keys. */
  readonly key: string;
}

export function forbid(vertex: number, first: number, last: number, from: number = NONE): Constraint {
  return { vertex, from, first, last };
}

export function constraintSetOf({
  constraints = [],
  minCost = 0,
  maxCost = NEVER,
}: Partial<ConstraintSet>): ConstraintSet {
  let key = `${minCost} ${maxCost}`;
  for (const { vertex, from, first, last } of constraints) key += ` ${vertex} ${from} ${first} ${last}`;
  return { constraints, minCost, maxCost, key };
}

/** The table indexes one agent's constraints by vertex, for the length of one search. */
export class ConstraintTable {
  minCost = 0;
  maxCost = NEVER;
  /** After this time, every step is under the same constraints. */
  lastChange = 0;
  private readonly constraintsAt: (Constraint[] | undefined)[];
  private readonly constrainedVertices: number[] = [];

  constructor(vertexCount: number) {
    this.constraintsAt = new Array(vertexCount).fill(undefined);
  }

  get constraintCount(): number {
    return this.constrainedVertices.length;
  }

  load(constraintSets: readonly ConstraintSet[], goal: number): void {
    for (const vertex of this.constrainedVertices.splice(0)) this.constraintsAt[vertex] = undefined;
    this.minCost = 0;
    this.maxCost = NEVER;
    this.lastChange = 0;
    for (const { constraints, minCost, maxCost } of constraintSets) {
      for (const constraint of constraints) this.addConstraint(constraint, goal);
      this.minCost = Math.max(this.minCost, minCost);
      this.maxCost = Math.min(this.maxCost, maxCost);
    }
    this.lastChange = Math.max(this.lastChange, this.minCost);
  }

  /** Returns whether the move or wait may end at `time`. */
  allows(from: number, to: number, time: number): boolean {
    const constraints = this.constraintsAt[to];
    if (constraints === undefined) return true;
    for (const constraint of constraints) {
      if (
        constraint.first <= time &&
        time <= constraint.last &&
        (constraint.from === NONE || constraint.from === from)
      )
        return false;
    }
    return true;
  }

  private addConstraint(constraint: Constraint, goal: number): void {
    const constraints = this.constraintsAt[constraint.vertex] ?? [];
    constraints.push(constraint);
    this.constraintsAt[constraint.vertex] = constraints;
    this.constrainedVertices.push(constraint.vertex);
    this.lastChange = Math.max(
      this.lastChange,
      constraint.last === NEVER ? constraint.first : constraint.last,
    );
    if (constraint.vertex === goal && constraint.from === NONE)
      this.minCost = Math.max(this.minCost, constraint.last + 1);
  }
}
