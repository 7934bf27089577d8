import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = process.env.PETWARS_SHARED ?? fileURLToPath(new URL('../../../shared', import.meta.url));

/** Whether something that a fresh clone lacks is there. CI insists; elsewhere its tests skip. */
export function available(isPresent: boolean, what: string) {
  if (isPresent) return true;
  if (process.env.PETWARS_REQUIRE_ALL) throw new Error(`${what} is required, but missing`);
  console.warn(`Skipping the tests that need ${what}.`);
  return false;
}

export const hasPublicFiles = available(existsSync(join(folder, 'data')), `the public files in ${folder}`);
export const hasCases = available(existsSync(join(folder, 'cases')), `the cases in ${folder}`);
export const publicFile = (...parts: string[]) => join(folder, ...parts);

/** It gives a command a terminal. */
export const hasScript = available(
  `${spawnSync('script', ['--version']).stdout}`.includes('util-linux'),
  "util-linux's script",
);

const python = ['python3', 'python'].find((name) =>
  `${spawnSync(name, ['-V']).stdout}`.startsWith('Python 3'),
);
/** Its command, or `false`. */
export const PYTHON = available(python !== undefined, 'Python 3') && python;
