import { quote } from '../../model/errors.js';
import { checkGridSize } from '../../model/limits.js';
import type { Source } from '../source.js';
import type { Picture } from './picture.js';

const GAP = String.raw`(?:\s|#[^\r\n]*[\r\n])+`;
const HEADER = new RegExp(String.raw`^\s*P([25])${GAP}(\d+)${GAP}(\d+)${GAP}(\d+)(?:#[^\r\n]*)?\s`);
const LONGEST_HEADER = 8192;
const LARGEST_WHITE = 65_535;

/** Netpbm's grey map, as text (P2) or as bytes (P5). */
export async function readPgm(source: Source): Promise<Picture> {
  const header = HEADER.exec(source.head);
  const [kind, width, height, white] = header?.slice(1).map(Number) ?? [];
  if (!(width > 0 && height > 0 && white > 0 && white <= LARGEST_WHITE))
    throw source.fault(
      `expected a PNG, a BMP, or a PGM that begins with P2 or P5, a width, a height and a white of 1 to ${LARGEST_WHITE}`,
    );
  checkGridSize(width, height);
  const samples = await (kind === 2
    ? fromText(source, width * height, white)
    : fromBytes(source, width * height, white));
  const greyAt = (pixel: number): number => (255 * samples[pixel]) / white;
  return { width, height, greyAt, luminanceAt: greyAt, alphaAt: () => 255 };
}

async function fromText(source: Source, count: number, white: number): Promise<Uint16Array> {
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

async function fromBytes(source: Source, count: number, white: number): Promise<ArrayLike<number>> {
  const bytes = await source.bytes();
  const header = HEADER.exec(bytes.toString('latin1', 0, LONGEST_HEADER))?.[0];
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
