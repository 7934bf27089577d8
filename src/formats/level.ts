import type { Ignored, MapOptions } from '../maps/definition.js';
import type { Grid } from '../maps/grid.js';
import type { AnyMap } from '../maps/map.js';
import type { Outlines } from '../maps/mesh/from-outlines.js';

/**
 * A level is a map with an account of how its file was read. Its texts are short, since a heading joins them in one
 * line.
 */
export interface Level {
  readonly map: AnyMap;
  /** Each rule says what blocked cells or closed roads. */
  readonly rules: readonly string[];
  readonly ignored?: readonly Ignored[];
  /** Under `--lenient`, each item gives a doubt and what the reader assumed. */
  readonly assumed?: readonly string[];
  /** The file's format uses these options. */
  readonly usedOptions?: readonly (keyof MapOptions)[];
  /** A cell has 1 here if no layer has a tile on it. Cells count column by column. */
  readonly unpainted?: Uint8Array;
  /** Under `--as-mesh`, a reader may keep these shapes apart from its grid, in units of cells. */
  readonly shapes?: Omit<Outlines, 'polygons'>;
  /** A mesh that was made of such cells finds the polygons of its painted floor with this function. */
  paintedPolygons?(): Int32Array | undefined;
  /** Builds a separate map of the cells that can be crossed but not entered from land. */
  water?(): Grid;
}

export function withAdvice({ what, advice }: Ignored): string {
  return advice === undefined ? what : `${what}; for that to count, give ${advice}`;
}
