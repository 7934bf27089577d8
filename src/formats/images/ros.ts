import { dirname, join, win32 } from 'node:path';
import { LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { DataError, messageOf, quote } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import { isFile, linkedFile } from '../../util/paths.js';
import { booleanish, name, numeric, parse } from '../../util/schema.js';
import { inFile, type Source } from '../../util/source.js';
import { asNumber } from '../../util/values.js';
import type { Level } from '../level.js';
import { countPixels, gridOfBitmap, readBitmap } from './bitmap.js';

const MAX_DESCRIPTION_LENGTH = 100_000;

/** The values of an occupancy grid are percentages. */
const FREE = 0;
const OCCUPIED = 100;
const UNKNOWN = -1;
/** ROS's map savers write this grey for an unknown cell. */
const UNKNOWN_GREY = 205;

/** The map server takes any whole number, and the truth values of YAML 1.1. */
function asNegate(value: unknown): unknown {
  if (Number.isInteger(asNumber(value))) return asNumber(value) !== 0;
  if (/^(y|yes|on)$/i.test(String(value))) return true;
  return /^(n|no|off)$/i.test(String(value)) ? false : value;
}

const share = numeric(z.number().min(0).max(1));
const descriptionSchema = z.object({
  image: name,
  mode: z.preprocess((mode) => String(mode ?? 'trinary').toLowerCase(), z.enum(['trinary', 'scale', 'raw'])),
  negate: z.preprocess(asNegate, booleanish).default(false),
  free_thresh: share,
  occupied_thresh: share,
});
type Description = z.output<typeof descriptionSchema>;

/** Reads an occupancy grid as Nav2's map server does (map_io.cpp). Only free cells are walkable. */
export async function readRosMap(source: Source): Promise<Level> {
  const { imageFile, ...description } = await readDescription(source);
  const { image, mode, negate, free_thresh } = description;
  const imageSource = await source.openLinked(imageFile);
  const bitmap = await inFile(imageSource, readBitmap(imageSource));
  // The map server first converts the image to 8 bits.
  const greyAt = (pixel: number): number => Math.round(bitmap.luminanceAt(pixel));
  const occupancyAt = (pixel: number): number =>
    occupancyOf(greyAt(pixel), Math.round(bitmap.alphaAt(pixel)), description);
  const isFree = (pixel: number): boolean => occupancyAt(pixel) === FREE;
  const occupied = countPixels(bitmap, (pixel) => occupancyAt(pixel) === OCCUPIED);
  const neither = countPixels(bitmap, (pixel) => !isFree(pixel)) - occupied;
  const freeUnknown =
    mode === 'trinary' && !negate
      ? countPixels(bitmap, (pixel) => greyAt(pixel) === UNKNOWN_GREY && isFree(pixel))
      : 0;

  const ignored = ["resolution and origin: a place is a pixel, from the image's top left"];
  if (imageFile !== linkedFile(dirname(source.file), image))
    ignored.push(`the folder in ${quote(image)}: the image is not there, but beside the description`);
  if (freeUnknown > 0)
    ignored.push(
      `that grey ${UNKNOWN_GREY} stands for unknown in ${formatCount(freeUnknown, 'cell')}: free_thresh ${free_thresh} makes it free, as in ROS, and 0.196 would block it`,
    );
  return {
    map: gridOfBitmap(source.stem, bitmap, isFree),
    rules: [
      formatCount(occupied, 'occupied cell'),
      ...(neither > 0 ? [`${formatCount(neither, 'cell')} neither free nor occupied`] : []),
    ],
    ignored: ignored.map((what) => ({ what })),
  };
}

function occupancyOf(grey: number, alpha: number, description: Description): number {
  const { mode, negate, free_thresh, occupied_thresh } = description;
  if (mode === 'raw') return grey <= OCCUPIED ? grey : UNKNOWN;
  if (alpha < 255) return UNKNOWN;
  const share = (negate ? grey : 255 - grey) / 255;
  if (share <= free_thresh) return FREE;
  if (share >= occupied_thresh) return OCCUPIED;
  if (mode === 'trinary') return UNKNOWN;
  return Math.round((OCCUPIED * (share - free_thresh)) / (occupied_thresh - free_thresh));
}

/** A saver writes the image beside the description, but gives its path as it was typed, perhaps on another machine. */
function findImage(folder: string, image: string): string {
  const file = [linkedFile(folder, image), join(folder, win32.basename(image))].find(isFile);
  if (file !== undefined) return file;
  throw new DataError(['image'], `${quote(image)} is not there; put the image beside this file`);
}

async function readDescription(source: Source): Promise<Description & { imageFile: string }> {
  const text = await source.text();
  if (text.length > MAX_DESCRIPTION_LENGTH)
    throw source.fault(
      `is over the limit of ${MAX_DESCRIPTION_LENGTH} characters for a ROS map's description`,
    );
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [fault] = document.errors;
  if (fault) throw source.fault(`not valid YAML: ${fault.message}`, lineAt(fault.pos[0]));
  try {
    const description = parse(descriptionSchema, document.toJS());
    return { ...description, imageFile: findImage(dirname(source.file), description.image) };
  } catch (error) {
    if (!(error instanceof DataError)) throw source.fault(`not valid YAML: ${messageOf(error)}`);
    const node = document.getIn(error.path, true) as { range?: number[] } | undefined;
    throw source.fault(`as a ROS map's description: ${error.message}`, node?.range && lineAt(node.range[0]));
  }
}
