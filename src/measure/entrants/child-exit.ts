import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { describeFileError } from '../../util/source.js';

/** Something that it started could hold its pipes open for ever. */
const DRAIN_MS = 200;

/** Waits for a child to end, and says how it did. */
export async function exitOf(child: ChildProcess): Promise<{ isClean: boolean; how: string }> {
  try {
    const drained = once(child, 'exit').then((ending) => setTimeout(DRAIN_MS, ending, { ref: false }));
    const [code, killer] = await Promise.race([once(child, 'close'), drained]);
    return { isClean: code === 0, how: killer ? `was ended by ${killer}` : `exited with code ${code}` };
  } catch (error) {
    return { isClean: false, how: `could not be started: ${child.spawnfile}: ${describeFileError(error)}` };
  }
}

/** The end of a note on a crash: the last line of stderr, where most languages put the cause. */
export function lastWords(errorOutput: string): string {
  const lines = errorOutput.split(/\r?\n/).map((line) => line.trim());
  // Under the message, Java and Node list frames, and Rust and Node add a footer.
  const telling = lines.filter((line) => !/^(at |\.\.\. \d+ more|note: |Node\.js v|[}^~]*$)/.test(line));
  return telling.length === 0 ? '' : `: ${telling.at(-1)?.slice(0, 300)}`;
}
