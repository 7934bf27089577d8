import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { InputError, messageOf } from '../../model/errors.js';
import { checkGridSize } from '../../model/limits.js';
import type { Source } from '../source.js';
import { type Picture, pictureOfRgba } from './picture.js';

const SIGNATURE_BYTES = 8;
/** Where the bits of a sample are given in the file. */
const DEPTH_AT = 24;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** Four channels of 16 bits. */
const MOST_BYTES_A_PIXEL = 8;

export async function readPng(source: Source): Promise<Picture> {
  const bytes = await source.bytes();
  try {
    // Scaled to 8 bits, two low values of 16 would become one.
    const isDeep = bytes[DEPTH_AT] === 16;
    const { width, height, data } = PNG.sync.read(checked(bytes), { skipRescale: isDeep });
    return pictureOfRgba(width, height, data, isDeep ? 0xffff : 0xff);
  } catch (error) {
    throw error instanceof InputError ? error : source.fault(`the PNG is damaged: ${messageOf(error)}`);
  }
}

/** The library takes the memory that a header claims, expands without limit, and reads missing pixels as black. */
function checked(bytes: Buffer): Buffer {
  const chunks: { type: string; data: Buffer }[] = [];
  let end = SIGNATURE_BYTES;
  while (chunks.at(-1)?.type !== 'IEND') {
    if (end + FRAME_BYTES > bytes.length) throw new Error('it is cut short');
    const length = bytes.readUInt32BE(end);
    chunks.push({
      type: bytes.toString('latin1', end + 4, end + 8),
      data: bytes.subarray(end + 8, end + 8 + length),
    });
    if (chunks.length === 1) checkGridSize(bytes.readUInt32BE(end + 8), bytes.readUInt32BE(end + 12));
    end += FRAME_BYTES + length;
  }
  if (chunks.findLastIndex(({ type }) => type === 'IHDR') !== 0)
    throw new Error('it must have one header, first');
  const header = chunks[0].data;
  const width = header.readUInt32BE(0);
  const height = header.readUInt32BE(4);
  if (width === 0 || height === 0) throw new Error('it has no pixels');
  const packed = Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
  // Each row begins with a byte of its own, and interlacing makes up to twice the rows.
  const { length } = inflateSync(packed, { maxOutputLength: (MOST_BYTES_A_PIXEL * width + 4) * height + 16 });
  const channels = [1, 0, 3, 1, 2, 0, 4][header[9]] ?? 0;
  if (length < (Math.ceil((width * channels * bytes[DEPTH_AT]) / 8) + 1) * height)
    throw new Error('it has too few pixels');
  return bytes.subarray(0, end);
}
