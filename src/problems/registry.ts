import { agents } from './agents/kind.js';
import { field } from './field/kind.js';
import { reach } from './reach/kind.js';
import { tour } from './tour/kind.js';
import { trip } from './trip/kind.js';

/** The first kind is that of a plain route, which has only a start and a goal. */
export const REGISTERED_KINDS = [trip, tour, agents, reach, field] as const;
