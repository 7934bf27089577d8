import { createHash } from 'node:crypto';
import { digest } from '../util/hash.js';
import type { AnyMap } from './map.js';
import { traitsOf } from './traits/lookup.js';

const mapHashes = new WeakMap<AnyMap, string>();

/** The hash covers the map's content and movement rules, and not its name, file format or symbols. */
export function mapHash(map: AnyMap): string {
  const hash = mapHashes.get(map) ?? computeHash(map);
  mapHashes.set(map, hash);
  return hash;
}

function computeHash(map: AnyMap): string {
  const hash = createHash('sha256');
  traitsOf(map).addToHash(hash);
  return digest('m', hash);
}
