import { agentSolvers } from './agent-solvers.js';
import { pathfinders, planners } from './built-ins.js';
import type { EntrantSource } from './entrant.js';
import { gppcEntries } from './gppc/source.js';
import { meshPathfinders } from './mesh-pathfinders.js';
import { peers } from './peers.js';
import { plugins } from './plugins/source.js';
import { programs } from './programs/source.js';

export const ENTRANT_SOURCES: readonly EntrantSource[] = [
  pathfinders,
  meshPathfinders,
  planners,
  agentSolvers,
  peers,
  plugins,
  programs,
  gppcEntries,
];
