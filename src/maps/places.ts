import { converted } from '../util/schema.js';
import { toPair } from '../util/values.js';
import type { Place } from './types.js';

/** Parses a place that fills one cell: `[x,y]`, or else a node's name. */
export function toPlace(text: string): Place {
  return toPair(/^\[([^,]*),([^,]*)\]$/.exec(text)?.slice(1)) ?? text;
}

export const place = converted<Place>("[x, y] or a node's name", (value) =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : toPair(value),
);
