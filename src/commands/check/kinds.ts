import type { Entrant } from '../../measure/entrants/entrant.js';
import { agentSolvers } from './agents/agent-solvers.js';
import type { CheckedKind } from './checked-kind.js';
import { pathfinders } from './pathfinders.js';

/** Each key is the kind of problem that an entrant declares. */
const CHECKED_KINDS: Readonly<Record<string, CheckedKind>> = { trip: pathfinders, agents: agentSolvers };

export function canBeChecked({ kind }: Entrant): boolean {
  return kind in CHECKED_KINDS;
}

export function checkedKindOf({ kind }: Entrant): CheckedKind {
  return CHECKED_KINDS[kind];
}
