import type { Source } from '../source.js';
import { readPgm } from './pgm.js';
import type { Picture } from './picture.js';
import { isBmp, isPng } from './signatures.js';

export async function readPicture(source: Source): Promise<Picture> {
  if (isPng(source.head)) return (await import('./png.js')).readPng(source);
  if (isBmp(source.head)) return (await import('./bmp.js')).readBmp(source);
  return readPgm(source);
}
