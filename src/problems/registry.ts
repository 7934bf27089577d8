import { agents } from './agents/kind.js';
import { changing } from './changing/kind.js';
import { tour } from './tour/kind.js';
import { trip } from './trip/kind.js';

/** The plainest first. */
export const PROBLEM_KINDS = [trip, tour, changing, agents] as const;
