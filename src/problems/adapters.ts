// These are the kinds that a user's own code can answer. They are listed apart from `registry.ts` because a timing
// process loads them, and the kinds' schemas would slow its start.
import { agentsAdapter } from './agents/adapter.js';
import type { Adapter } from './solver.js';
import { tripAdapter } from './trip/adapter.js';

/** The first adapter is for code that does not say what it solves. */
export const ADAPTERS = [tripAdapter, agentsAdapter] as readonly Adapter[];

export function adapterFor(kind: string): Adapter {
  return ADAPTERS.find((adapter) => adapter.kind === kind) as Adapter;
}
