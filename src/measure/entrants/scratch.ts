// A scratch folder holds the files that entrants need on one map. It outlives a timing process, and is made only if it
// is used.
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** This environment variable tells a timing process where its scratch folder is. */
export const SCRATCH_VARIABLE = 'PETWARS_SCRATCH';

export function newScratch(): string {
  return join(tmpdir(), `petwars-scratch-${randomUUID()}`);
}

export function removeScratch(scratch: string): void {
  try {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A leftover in the temporary folder is no reason to lose a run.
  }
}

/** Makes a new, empty folder inside the scratch folder. Only a timing process may call this function. */
export function makeScratchFolder(): string {
  const scratch = process.env[SCRATCH_VARIABLE] as string;
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  return mkdtempSync(join(scratch, 'entry-'));
}
