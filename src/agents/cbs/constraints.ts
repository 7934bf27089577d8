import { NONE } from '../floorplan.js';
import { NEVER } from '../goal-distances.js';

/** An agent may not be at `vertex` from time `first` to `last`; or, with a `from`, may not come to it from there. */
export interface Ban {
  readonly vertex: number;
  readonly from: number;
  readonly first: number;
  readonly last: number;
}

/** What one branch of the search asks of one agent. */
export interface Constraint {
  readonly bans: readonly Ban[];
  readonly leastCost: number;
  readonly mostCost: number;
  /** The same for constraints that ask the same. */
  readonly key: string;
}

export function ban(vertex: number, first: number, last: number, from: number = NONE): Ban {
  return { vertex, from, first, last };
}

export function constraintOf({
  bans = [],
  leastCost = 0,
  mostCost = NEVER,
}: Partial<Constraint>): Constraint {
  let key = `${leastCost} ${mostCost}`;
  for (const { vertex, from, first, last } of bans) key += ` ${vertex} ${from} ${first} ${last}`;
  return { bans, leastCost, mostCost, key };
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

  get banCount(): number {
    return this.banned.length;
  }

  load(constraints: readonly Constraint[], goal: number): void {
    for (const vertex of this.banned.splice(0)) this.bansAt[vertex] = undefined;
    this.leastCost = 0;
    this.mostCost = NEVER;
    this.lastChange = 0;
    for (const { bans, leastCost, mostCost } of constraints) {
      for (const ban of bans) this.addBan(ban, goal);
      this.leastCost = Math.max(this.leastCost, leastCost);
      this.mostCost = Math.min(this.mostCost, mostCost);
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
