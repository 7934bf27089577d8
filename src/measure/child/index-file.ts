// A message is copied twice on each side of the channel, so a large index goes to later processes by way of a file.
import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Index } from '../../algorithms/pathfinders/algorithm.js';
import { makeScratchFolder } from '../entrants/scratch.js';

const MAX_BYTES_SENT = 8e6;

/** If a packed index has `onDisk`, its arrays are empty and their bytes lie in that file, one array after another. */
export interface PackedIndex {
  readonly index: Index;
  readonly onDisk?: { readonly file: string; readonly byteLengths: readonly number[] };
}

type ArrayClass = new (buffer: ArrayBuffer) => ArrayBufferView;

export function packIndex(index: Index): PackedIndex {
  const arrays: ArrayBufferView[] = [];
  const emptied = mapArrays(index, (array) => {
    arrays.push(array);
    return new (array.constructor as ArrayClass)(new ArrayBuffer(0));
  });
  const byteLengths = arrays.map(({ byteLength }) => byteLength);
  if (byteLengths.reduce((sum, length) => sum + length, 0) <= MAX_BYTES_SENT) return { index };
  try {
    const file = join(makeScratchFolder(), 'index');
    for (const { buffer, byteOffset, byteLength } of arrays)
      writeFileSync(file, new Uint8Array(buffer, byteOffset, byteLength), { flag: 'a' });
    return { index: emptied, onDisk: { file, byteLengths } };
  } catch {
    // If the disk is full, the index goes through the channel after all.
    return { index };
  }
}

export function unpackIndex({ index, onDisk }: PackedIndex): Index {
  if (onDisk === undefined) return index;
  const descriptor = openSync(onDisk.file, 'r');
  let count = 0;
  try {
    return mapArrays(index, (empty) => {
      const bytes = new Uint8Array(onDisk.byteLengths[count++]);
      if (readSync(descriptor, bytes) < bytes.length) throw new Error(`${onDisk.file} has been cut short`);
      return new (empty.constructor as ArrayClass)(bytes.buffer);
    });
  } finally {
    closeSync(descriptor);
  }
}

/** An array that stands in two places is converted once, and stays shared. */
function mapArrays(
  index: Index,
  convert: (array: ArrayBufferView) => ArrayBufferView,
  converted = new Map<unknown, Index[string]>(),
): Index {
  const parts = Object.entries(index).map(([name, part]) => {
    if (typeof part === 'object' && !converted.has(part))
      converted.set(part, ArrayBuffer.isView(part) ? convert(part) : mapArrays(part, convert, converted));
    return [name, converted.get(part) ?? part];
  });
  return Object.fromEntries(parts);
}
