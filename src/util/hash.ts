import { createHash, type Hash } from 'node:crypto';

// Stored runs are matched by these hashes, so they must never change.

/** The leading letter keeps a spreadsheet from reading a hash such as 12e345 as a number. */
export function digest(letter: string, hash: Hash): string {
  return letter + hash.digest('hex').slice(0, 15);
}

export function hashOf(letter: string, value: unknown): string {
  return digest(letter, createHash('sha256').update(JSON.stringify(value)));
}
