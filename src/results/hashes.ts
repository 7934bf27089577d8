import type { Problem } from '../problems/kind.js';
import { kindOf } from '../problems/kinds.js';
import { hashOf } from '../util/hash.js';

/** Stored runs are matched by this hash and by `suiteHash`, so what goes into them must never change. */
export function routeHash(problem: Problem): string {
  return hashOf('r', Object.values(kindOf(problem).key(problem)));
}

/** Each part of a suite is a map's hash, with the hashes of its routes. */
export function suiteHash(parts: readonly (readonly [string, readonly string[]])[]): string {
  return hashOf('s', parts);
}
