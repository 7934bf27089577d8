import { converted } from '../util/schema.js';
import { toPair } from '../util/values.js';
import type { Place, Point } from './types.js';

/** Parses a place that fills one cell: `[x,y]`, or else a node's name. */
export function toPlace(text: string): Place {
  const cell = /^\[\s*(\d+)\s*,\s*(\d+)\s*\]$/.exec(text);
  return cell ? [Number(cell[1]), Number(cell[2])] : text;
}

/** Parses `[x,y]` with any two numbers. Such a text may be a node's name too, so `toPlace` leaves it alone. */
export function toPoint(text: string): Point | undefined {
  return toPair(/^\[([^,]*),([^,]*)\]$/.exec(text)?.slice(1));
}

export const place = converted<Place>("[x, y] or a node's name", (value) =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : toPair(value),
);
