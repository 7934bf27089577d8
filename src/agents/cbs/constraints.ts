import { NEVER } from '../goal-distances.js';
import { NONE } from '../roadmap.js';

/** An agent may not be at `vertex` from time `first` to `last`; or, with a `from`, may not come to it from there. */
export interface Ban {
  readonly kind: 'ban';
  readonly vertex: number;
  readonly from: number;
  readonly first: number;
  readonly last: number;
}

export type Constraint = Ban | { readonly kind: 'least-cost' | 'most-cost'; readonly cost: number };

export function ban(vertex: number, first: number, last: number, from: number = NONE): Ban {
  return { kind: 'ban', vertex, from, first, last };
}

export function keyOf(constraint: Constraint): string {
  if (constraint.kind !== 'ban') return `${constraint.kind} ${constraint.cost}`;
  return `${constraint.vertex} ${constraint.from} ${constraint.first} ${constraint.last}`;
}

/** One agent's constraints at a time, laid out for a search. */
export class ConstraintTable {
  leastCost = 0;
  mostCost = NEVER;
  /** After this time, each step is under the same rules. */
  lastChange = 0;
  private readonly bansAt: (Ban[] | undefined)[];
  private readonly banned: number[] = [];

  constructor(vertexCount: number) {
    this.bansAt = new Array(vertexCount).fill(undefined);
  }

  load(constraints: readonly Constraint[], goal: number): void {
    for (const vertex of this.banned.splice(0)) this.bansAt[vertex] = undefined;
    this.leastCost = 0;
    this.mostCost = NEVER;
    this.lastChange = 0;
    for (const constraint of constraints) {
      if (constraint.kind === 'ban') this.addBan(constraint, goal);
      else if (constraint.kind === 'least-cost') this.leastCost = Math.max(this.leastCost, constraint.cost);
      else this.mostCost = Math.min(this.mostCost, constraint.cost);
    }
    this.lastChange = Math.max(this.lastChange, this.leastCost);
  }

  /** Whether the move or wait may end at that time. */
  allows(from: number, to: number, time: number): boolean {
    const bans = this.bansAt[to];
    if (bans === undefined) return true;
    for (const ban of bans) {
      if (ban.first <= time && time <= ban.last && (ban.from === NONE || ban.from === from)) return false;
    }
    return true;
  }

  private addBan(ban: Ban, goal: number): void {
    const bans = this.bansAt[ban.vertex] ?? [];
    bans.push(ban);
    this.bansAt[ban.vertex] = bans;
    this.banned.push(ban.vertex);
    this.lastChange = Math.max(this.lastChange, ban.last === NEVER ? ban.first : ban.last);
    if (ban.vertex === goal && ban.from === NONE) this.leastCost = Math.max(this.leastCost, ban.last + 1);
  }
}
