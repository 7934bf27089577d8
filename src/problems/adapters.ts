// These are the kinds that a user's own code can answer. They are listed apart from `registry.ts` because a timing
// process loads them, and the kinds' schemas would slow its start.
import { agentsAdapter } from './agents/adapter.js';
import { fieldAdapter } from './field/adapter.js';
import { reachAdapter } from './reach/adapter.js';
import type { Adapter, Dialect } from './solver.js';
import { tripAdapter } from './trip/adapter.js';

const ALL = [tripAdapter, agentsAdapter, reachAdapter, fieldAdapter] as readonly Adapter[];

/** Code declares one of these with its `solves`. The first is for code that does not say what it solves. */
export const ADAPTERS = ALL.filter(({ ability }) => ability === undefined);

export function adapterFor(kind: string): Adapter {
  return ALL.find((adapter) => adapter.kind === kind) as Adapter;
}

/** Lists the adapters of the further kinds that code with these abilities answers. */
export function furtherAdapters({ supports = [] }: Dialect): Adapter[] {
  return ALL.filter(({ ability }) => ability !== undefined && supports.includes(ability));
}

/** Returns the problems that such an entrant is asked in place of this one, or `undefined` if it is asked this one. */
export function partsOf(problem: { readonly kind: string }, dialect: Dialect): object[] | undefined {
  const adapter = ALL.find(({ kind }) => kind === problem.kind);
  return adapter?.split && !furtherAdapters(dialect).includes(adapter) ? adapter.split(problem) : undefined;
}
