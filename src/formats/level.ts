import type { Grid } from '../model/grid.js';
import type { AnyMap } from '../model/map.js';
import type { MapOptions } from './map-definition.js';

/** A map, with what its reader made of the file. Texts are short phrases, since a run's heading joins them in one line. */
export interface Level {
  readonly map: AnyMap;
  /** What made cells blocked, or roads closed. */
  readonly rules: readonly string[];
  readonly ignored?: readonly Ignored[];
  /** Under `--lenient`: each doubt, with what was made of it. */
  readonly assumed?: readonly string[];
  /** The options that its format has a use for. */
  readonly heeds?: readonly (keyof MapOptions)[];
  /** For each cell, column by column: 1 if no layer has a tile there. */
  readonly unpainted?: Uint8Array;
  /** Cells that can be crossed but not entered from the land, as a map of their own. */
  water?(): Grid;
}

/** Something in the file that had no effect on the map. */
export interface Ignored {
  readonly what: string;
  /** What would make it count. */
  readonly advice?: string;
}

export function withAdvice({ what, advice }: Ignored): string {
  return advice === undefined ? what : `${what}; for that to count, give ${advice}`;
}
