import { basename, dirname, join } from 'node:path';
import type { Ignored } from '../../maps/definition.js';
import { InputError } from '../../util/errors.js';
import { formatCount, repeatFlag } from '../../util/messages.js';
import { isFile } from '../../util/paths.js';
import type { Source } from '../../util/source.js';
import type { Level } from '../level.js';
import type { ReadOptions } from '../reader.js';
import { isRosMap } from '../signatures.js';
import { type Bitmap, countPixels, gridOfBitmap, readBitmap } from './bitmap.js';

const MIDDLE = 128;
/** A grey nearer than this to the middle was hardly meant as either black or white. */
const NEAR_MIDDLE = 64;

/** Reads an image as a grid with one cell for each pixel, which is either light or dark. */
export async function readMask(source: Source, { walkable }: ReadOptions): Promise<Level> {
  const bitmap = await readBitmap(source);
  const description = await descriptionBeside(source);
  if (walkable !== 'light' && walkable !== 'dark') {
    throw new InputError(
      description === undefined
        ? 'an image does not say whether light or dark is the floor; give --walkable light or --walkable dark'
        : `this looks like the image of a ROS map, whose description says which cells are free; give ${repeatFlag('--map', [description])}`,
    );
  }
  const { greyAt, alphaAt } = bitmap;
  const pixels = bitmap.width * bitmap.height;
  const isTransparent = (pixel: number): boolean => alphaAt(pixel) < MIDDLE;
  const clear = countPixels(bitmap, isTransparent);
  const dark = countPixels(bitmap, (pixel) => !isTransparent(pixel) && greyAt(pixel) < MIDDLE);
  // Transparent pixels are the background, which is white unless everything drawn on it is light.
  const isTransparentLight = dark > 0;
  if (clear === pixels)
    source.doubt({
      cause: 'every pixel is clear',
      remedy: 'save the image without transparency',
      assumed: 'all are taken for dark',
    });
  const lighter = clear === 0 && (dark === 0 || dark === pixels) ? lighterShade(bitmap, source) : undefined;
  const isLight = (pixel: number): boolean => {
    if (lighter !== undefined) return bitmap.luminanceAt(pixel) === lighter;
    return isTransparent(pixel) ? isTransparentLight : greyAt(pixel) >= MIDDLE;
  };
  const isLightFloor = walkable === 'light';

  const ignored: Ignored[] = [];
  const greys = countPixels(
    bitmap,
    (pixel) => !isTransparent(pixel) && Math.abs(greyAt(pixel) - MIDDLE) < NEAR_MIDDLE,
  );
  if (greys > 0 && lighter === undefined) {
    const what = `the shades of ${formatCount(greys, 'pixel')} between light and dark, which are parted at grey ${MIDDLE}`;
    ignored.push({ what });
  }
  if (description !== undefined) {
    const what = `${basename(description)}, which may be a ROS description of this image`;
    ignored.push({ what, advice: repeatFlag('--map', [description]) });
  }
  const blocked = isLightFloor ? 'dark' : 'light';
  return {
    map: gridOfBitmap(source.stem, bitmap, (pixel) => isLight(pixel) === isLightFloor),
    rules: [
      lighter === undefined ? `${blocked} pixels` : `the ${blocked}er of two shades`,
      ...(clear > 0 && isTransparentLight !== isLightFloor ? ['clear pixels'] : []),
    ],
    ignored,
    usedOptions: ['walkable'],
  };
}

/**
 * Returns the luminance of the lighter shade, if the image has exactly two. This serves an image that is all dark or
 * all light, as an array of 0 and 1 is when it is saved without scaling.
 */
function lighterShade({ width, height, greyAt, luminanceAt }: Bitmap, source: Source): number | undefined {
  const shades = new Set<number>();
  for (let pixel = 0; pixel < width * height && shades.size <= 2; pixel++) shades.add(luminanceAt(pixel));
  if (shades.size > 2) {
    const side = greyAt(0) < MIDDLE ? 'dark' : 'light';
    source.doubt({
      cause: `every pixel is ${side}, in more than two shades, so nothing says which are walls (light is a grey of ${MIDDLE} or more)`,
      remedy: 'save the image in black and white',
      assumed: `all are taken for ${side}`,
    });
  }
  return shades.size === 2 ? Math.max(...shades) : undefined;
}

async function descriptionBeside(source: Source): Promise<string | undefined> {
  for (const ending of ['.yaml', '.yml']) {
    const file = join(dirname(source.file), source.stem + ending);
    if (isFile(file) && isRosMap((await source.openLinked(file)).head)) return file;
  }
  return undefined;
}
