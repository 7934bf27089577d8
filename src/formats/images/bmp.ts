import { BmpCompression, decode } from 'bmp-ts';
import { InputError, messageOf } from '../../model/errors.js';
import { checkGridSize } from '../../model/limits.js';
import type { Source } from '../source.js';
import { type Picture, pictureOfRgba } from './picture.js';

/** Where the header's fields lie in the file. */
const AT = { pixels: 10, headerSize: 14, width: 18, height: 22, bits: 28, packing: 30, size: 34, masks: 54 };
const PLAIN_HEADER_BYTES = 40;
const BYTE_MASKS = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
const { NONE, BI_RLE4, BI_RLE8, BI_BIT_FIELDS } = BmpCompression;
/** By the bits of a pixel. The library makes white a grey in 16 bits, so that depth is left out. */
const PACKINGS: Readonly<Record<number, readonly number[]>> = {
  1: [NONE],
  4: [NONE, BI_RLE4],
  8: [NONE, BI_RLE8],
  24: [NONE],
  32: [NONE, BI_BIT_FIELDS],
};

export async function readBmp(source: Source): Promise<Picture> {
  const bytes = await source.bytes();
  try {
    check(bytes);
    const { width, height, bitPP, data } = decode(bytes, { toRGBA: true });
    const picture = pictureOfRgba(width, height, data);
    // The library gives an alpha of 0 to pixels that have none.
    return bitPP === 32 ? picture : { ...picture, alphaAt: () => 255 };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw source.fault(
      `the BMP is damaged: ${error instanceof RangeError ? 'it is cut short' : messageOf(error)}`,
    );
  }
}

/** The library takes an unknown compression for none, and fills in the rest of a compressed image that is cut short. */
function check(bytes: Buffer): void {
  const field = (at: number): number => bytes.readUInt32LE(at);
  const headerSize = field(AT.headerSize);
  const bits = bytes.readUInt16LE(AT.bits);
  const packing = field(AT.packing);
  const hasMasks = bits === 32 && (packing === BI_BIT_FIELDS || headerSize > PLAIN_HEADER_BYTES);
  if (
    headerSize < PLAIN_HEADER_BYTES ||
    !PACKINGS[bits]?.includes(packing) ||
    (hasMasks && ![0, 4, 8].every((step) => BYTE_MASKS.includes(field(AT.masks + step))))
  )
    throw new InputError('this kind of BMP is not read; save it as a PNG');
  checkGridSize(field(AT.width), Math.abs(bytes.readInt32LE(AT.height)));
  if ((packing === BI_RLE4 || packing === BI_RLE8) && field(AT.pixels) + field(AT.size) > bytes.length)
    throw new Error('it is cut short');
}
