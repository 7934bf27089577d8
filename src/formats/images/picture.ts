import { FLOOR, Grid, WALL } from '../../model/grid.js';
import { usualGrid } from '../grid-rows.js';

/** Pixels are counted row by row, from the top left. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** The mean of its colours, from 0 for black to 255 for white. */
  greyAt(pixel: number): number;
  /** The same, with the colours weighted as the eye sees them (Rec. 601). */
  luminanceAt(pixel: number): number;
  /** From 0 for clear to 255 for opaque. */
  alphaAt(pixel: number): number;
}

/** `samples` holds the red, green, blue and alpha of each pixel, from 0 to `white`. */
export function pictureOfRgba(
  width: number,
  height: number,
  samples: ArrayLike<number>,
  white = 255,
): Picture {
  const scale = white / 255;
  return {
    width,
    height,
    greyAt: (pixel) => (samples[4 * pixel] + samples[4 * pixel + 1] + samples[4 * pixel + 2]) / (3 * scale),
    luminanceAt: (pixel) =>
      (299 * samples[4 * pixel] + 587 * samples[4 * pixel + 1] + 114 * samples[4 * pixel + 2]) /
      (1000 * scale),
    alphaAt: (pixel) => samples[4 * pixel + 3] / scale,
  };
}

export function gridOfPicture(
  name: string,
  { width, height }: Picture,
  isFloor: (pixel: number) => boolean,
): Grid {
  const cells = new Uint16Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) cells[x * height + y] = Number(isFloor(y * width + x));
  }
  return new Grid(usualGrid(name, { width, height, terrains: [WALL, FLOOR], cells }));
}

export function countPixels({ width, height }: Picture, counts: (pixel: number) => boolean): number {
  let count = 0;
  for (let pixel = 0; pixel < width * height; pixel++) count += Number(counts(pixel));
  return count;
}
