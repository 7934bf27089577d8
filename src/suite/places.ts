import { asNumber } from '../formats/values.js';
import type { AnyMap } from '../model/map.js';

/** npm's shim for PowerShell turns 1,8 into "1 8". */
export function withCommas(numbers: string): string {
  return numbers.trim().replace(/\s*,\s*|\s+/g, ',');
}

/** Returns the node that a flag names: by X,Y, by its name, or on a road map by LON,LAT. */
export function nodeFromFlag(map: AnyMap, text: string, flag: string): number {
  const pair = withCommas(text.replace(/^\[|\]$/g, ''))
    .split(',')
    .map(asNumber);
  const isPair =
    pair.length === 2 && pair.every(Number.isFinite) && (map.type === 'grid' || map.find(text) < 0);
  return map.nodeAt(isPair ? (pair as [number, number]) : text, `${flag}:`);
}
