import { GUARANTEES } from '../model/contracts.js';
import { quote } from '../model/errors.js';
import type { Introduction } from './entrant.js';
import { EntrantFault } from './solver.js';

/** Checks what foreign code says of itself. `speaker` is where it says so. */
export function readIntroduction(
  { name, guarantee }: { name?: unknown; guarantee?: unknown },
  speaker: string,
): Pick<Introduction, 'name' | 'guarantee'> {
  if (typeof name !== 'string' || name === '') throw new EntrantFault(`${speaker} needs a name`);
  const promise = GUARANTEES.find((known) => known === guarantee);
  if (promise !== undefined) return { name, guarantee: promise };
  throw new EntrantFault(`its guarantee must be one of ${GUARANTEES.join(', ')}; found ${quote(guarantee)}`);
}
