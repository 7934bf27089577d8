import type { Warn } from '../model/errors.js';
import type { Doubt } from './source.js';
import { FileError } from './source.js';

export type { Doubt };

export function raiseDoubt(place: string, { cause, remedy, assumed }: Doubt, assume: Warn | undefined): void {
  if (assume === undefined) throw new FileError(`${place}: ${cause}; ${remedy}. With --lenient, ${assumed}`);
  assume(`${place}: ${cause}; ${assumed}`);
}
