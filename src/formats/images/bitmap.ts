// This file decodes PNG, BMP and PGM images. Each library is loaded only when a file needs it.

import { inflateSync } from 'node:zlib';
import { FLOOR, Grid, WALL } from '../../maps/grid.js';
import { checkGridSize } from '../../maps/limits.js';
import { InputError, messageOf, quote } from '../../util/errors.js';
import type { Source } from '../../util/source.js';
import { defaultGridData } from '../grid-rows.js';
import { isBmp, isPng } from '../signatures.js';

/** Pixels are counted row by row, from the top left. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** Returns the mean of the pixel's colours, from 0 for black to 255 for white. */
  greyAt(pixel: number): number;
  /** Returns the pixel's grey with the colours weighted as the eye sees them (Rec. 601). */
  luminanceAt(pixel: number): number;
  /** Alpha runs from 0 for transparent to 255 for opaque. */
  alphaAt(pixel: number): number;
}

/** `samples` holds the red, green, blue and alpha of each pixel, from 0 to `white`. */
function bitmapOfRgba(width: number, height: number, samples: ArrayLike<number>, white = 255): Bitmap {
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

export function gridOfBitmap(
  name: string,
  { width, height }: Bitmap,
  isFloor: (pixel: number) => boolean,
): Grid {
  const cells = new Uint16Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) cells[x * height + y] = Number(isFloor(y * width + x));
  }
  return new Grid(defaultGridData(name, { width, height, terrains: [WALL, FLOOR], cells }));
}

export function countPixels({ width, height }: Bitmap, counts: (pixel: number) => boolean): number {
  let count = 0;
  for (let pixel = 0; pixel < width * height; pixel++) count += Number(counts(pixel));
  return count;
}

export async function readBitmap(source: Source): Promise<Bitmap> {
  if (isPng(source.head)) return readPng(source);
  if (isBmp(source.head)) return readBmp(source);
  return readPgm(source);
}

const PNG_SIGNATURE_BYTES = 8;
const PNG_DEPTH_OFFSET = 24;
/** Each chunk has a length, a type and a checksum besides its data. */
const PNG_CHUNK_OVERHEAD = 12;
/** The largest pixel has four channels of 16 bits. */
const MAX_BYTES_PER_PIXEL = 8;

async function readPng(source: Source): Promise<Bitmap> {
  const { PNG } = await import('pngjs');
  const bytes = await source.bytes();
  try {
    // Scaling to 8 bits could merge two low 16-bit values.
    const isDeep = bytes[PNG_DEPTH_OFFSET] === 16;
    const { width, height, data } = PNG.sync.read(checkedPng(bytes), { skipRescale: isDeep });
    return bitmapOfRgba(width, height, data, isDeep ? 0xffff : 0xff);
  } catch (error) {
    throw error instanceof InputError ? error : source.fault(`the PNG is damaged: ${messageOf(error)}`);
  }
}

/**
 * pngjs allocates what a header claims, inflates without limit and reads missing pixels as black, so this checks
 * first.
 */
function checkedPng(bytes: Buffer): Buffer {
  const chunks: { type: string; data: Buffer }[] = [];
  let end = PNG_SIGNATURE_BYTES;
  while (chunks.at(-1)?.type !== 'IEND') {
    if (end + PNG_CHUNK_OVERHEAD > bytes.length) throw new Error('it is cut short');
    const length = bytes.readUInt32BE(end);
    chunks.push({
      type: bytes.toString('latin1', end + 4, end + 8),
      data: bytes.subarray(end + 8, end + 8 + length),
    });
    if (chunks.length === 1) checkGridSize(bytes.readUInt32BE(end + 8), bytes.readUInt32BE(end + 12));
    end += PNG_CHUNK_OVERHEAD + length;
  }
  if (chunks.findLastIndex(({ type }) => type === 'IHDR') !== 0)
    throw new Error('it must have one header, first');
  const header = chunks[0].data;
  const width = header.readUInt32BE(0);
  const height = header.readUInt32BE(4);
  if (width === 0 || height === 0) throw new Error('it has no pixels');
  const packed = Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
  // Each row begins with a filter byte, and interlacing up to doubles the number of rows.
  const { length } = inflateSync(packed, {
    maxOutputLength: (MAX_BYTES_PER_PIXEL * width + 4) * height + 16,
  });
  const channels = [1, 0, 3, 1, 2, 0, 4][header[9]] ?? 0;
  if (length < (Math.ceil((width * channels * bytes[PNG_DEPTH_OFFSET]) / 8) + 1) * height)
    throw new Error('it has too few pixels');
  return bytes.subarray(0, end);
}

const BMP_OFFSETS = {
  pixels: 10,
  headerSize: 14,
  width: 18,
  height: 22,
  bits: 28,
  compression: 30,
  size: 34,
  masks: 54,
};
const BMP_INFO_HEADER_BYTES = 40;
const BYTE_MASKS = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
const [BI_RGB, BI_RLE8, BI_RLE4, BI_BITFIELDS] = [0, 1, 2, 3];
/** The keys are bits per pixel. bmp-ts decodes white as grey at 16 bits, so that depth is left out. */
const BMP_COMPRESSIONS: Readonly<Record<number, readonly number[]>> = {
  1: [BI_RGB],
  4: [BI_RGB, BI_RLE4],
  8: [BI_RGB, BI_RLE8],
  24: [BI_RGB],
  32: [BI_RGB, BI_BITFIELDS],
};

async function readBmp(source: Source): Promise<Bitmap> {
  const { decode } = await import('bmp-ts');
  const bytes = await source.bytes();
  try {
    checkBmp(bytes);
    const { width, height, bitPP, data } = decode(bytes, { toRGBA: true });
    const bitmap = bitmapOfRgba(width, height, data);
    // bmp-ts gives an alpha of 0 to pixels that have no alpha channel.
    return bitPP === 32 ? bitmap : { ...bitmap, alphaAt: () => 255 };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw source.fault(
      `the BMP is damaged: ${error instanceof RangeError ? 'it is cut short' : messageOf(error)}`,
    );
  }
}

/** bmp-ts treats an unknown compression as none, and pads a truncated compressed image, so this checks first. */
function checkBmp(bytes: Buffer): void {
  const field = (at: number): number => bytes.readUInt32LE(at);
  const headerSize = field(BMP_OFFSETS.headerSize);
  const bits = bytes.readUInt16LE(BMP_OFFSETS.bits);
  const compression = field(BMP_OFFSETS.compression);
  const hasMasks = bits === 32 && (compression === BI_BITFIELDS || headerSize > BMP_INFO_HEADER_BYTES);
  if (
    headerSize < BMP_INFO_HEADER_BYTES ||
    !BMP_COMPRESSIONS[bits]?.includes(compression) ||
    (hasMasks && ![0, 4, 8].every((step) => BYTE_MASKS.includes(field(BMP_OFFSETS.masks + step))))
  )
    throw new InputError('this kind of BMP is not read; save it as a PNG');
  checkGridSize(field(BMP_OFFSETS.width), Math.abs(bytes.readInt32LE(BMP_OFFSETS.height)));
  if (
    (compression === BI_RLE4 || compression === BI_RLE8) &&
    field(BMP_OFFSETS.pixels) + field(BMP_OFFSETS.size) > bytes.length
  )
    throw new Error('it is cut short');
}

const PGM_GAP = String.raw`(?:\s|#[^\r\n]*[\r\n])+`;
const PGM_HEADER = new RegExp(
  String.raw`^\s*P([25])${PGM_GAP}(\d+)${PGM_GAP}(\d+)${PGM_GAP}(\d+)(?:#[^\r\n]*)?\s`,
);
const MAX_PGM_HEADER_BYTES = 8192;
const MAX_PGM_WHITE = 65_535;

/** Reads Netpbm's grey map, as text (P2) or as bytes (P5). */
async function readPgm(source: Source): Promise<Bitmap> {
  const header = PGM_HEADER.exec(source.head);
  const [kind, width, height, white] = header?.slice(1).map(Number) ?? [];
  if (!(width > 0 && height > 0 && white > 0 && white <= MAX_PGM_WHITE))
    throw source.fault(
      `expected a PNG, a BMP, or a PGM that begins with P2 or P5, a width, a height and a white of 1 to ${MAX_PGM_WHITE}`,
    );
  checkGridSize(width, height);
  const samples = await (kind === 2
    ? readPgmText(source, width * height, white)
    : readPgmBytes(source, width * height, white));
  const greyAt = (pixel: number): number => (255 * samples[pixel]) / white;
  return { width, height, greyAt, luminanceAt: greyAt, alphaAt: () => 255 };
}

async function readPgmText(source: Source, count: number, white: number): Promise<Uint16Array> {
  const HEADER_WORDS = 4;
  const samples = new Uint16Array(count);
  let taken = -HEADER_WORDS;
  for (const [index, line] of (await source.lines()).entries()) {
    for (const [word] of line.split('#', 1)[0].matchAll(/\S+/g)) {
      if (taken === count)
        throw source.fault(`the header promises ${count} pixels, but here is one more`, index + 1);
      if (taken >= 0 && !(/^\d+$/.test(word) && Number(word) <= white))
        throw source.fault(`expected a grey from 0 to ${white}, found ${quote(word)}`, index + 1);
      samples[taken++] = Number(word);
    }
  }
  if (taken < count) throw source.fault(`the header promises ${count} pixels, but only ${taken} follow`);
  return samples;
}

async function readPgmBytes(source: Source, count: number, white: number): Promise<ArrayLike<number>> {
  const bytes = await source.bytes();
  const header = PGM_HEADER.exec(bytes.toString('latin1', 0, MAX_PGM_HEADER_BYTES))?.[0];
  if (header === undefined) throw source.fault('a P5 image is bytes, but this one has been saved as text');
  const size = white > 255 ? 2 : 1;
  // A header written on Windows ends in two bytes, where the format allows one.
  const endsInCrLf =
    header.endsWith('\r') && bytes[header.length] === 0x0a && bytes.length > header.length + size * count;
  const pixels = bytes.subarray(header.length + Number(endsInCrLf));
  if (pixels.length < size * count)
    throw source.fault(
      `the header promises ${count} pixels, but only ${Math.floor(pixels.length / size)} follow`,
    );
  return size === 1 ? pixels : new Uint16Array(count).map((_, pixel) => pixels.readUInt16BE(2 * pixel));
}
