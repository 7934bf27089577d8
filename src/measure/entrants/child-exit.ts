import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { describeFileError } from '../../util/source.js';

/** The wait for a child's last output is limited, since a grandchild could hold its pipes open for ever. */
const DRAIN_MS = 200;

/** Waits for a child to end, and says how it did. */
export async function exitOf(child: ChildProcess): Promise<{ isClean: boolean; how: string }> {
  try {
    const drained = once(child, 'exit').then((exit) => setTimeout(DRAIN_MS, exit, { ref: false }));
    const [code, signal] = await Promise.race([once(child, 'close'), drained]);
    return { isClean: code === 0, how: signal ? `was ended by ${signal}` : `exited with code ${code}` };
  } catch (error) {
    return { isClean: false, how: `could not be started: ${child.spawnfile}: ${describeFileError(error)}` };
  }
}

/** Returns the last line of stderr, where most languages put the cause of a crash, ready to append to a note. */
export function lastErrorLine(errorOutput: string): string {
  const lines = errorOutput.split(/\r?\n/).map((line) => line.trim());
  // Under the message, Java and Node list frames, and Rust and Node add a footer.
  const messageLines = lines.filter((line) => !/^(at |\.\.\. \d+ more|note: |Node\.js v|[}^~]*$)/.test(line));
  return messageLines.length === 0 ? '' : `: ${messageLines.at(-1)?.slice(0, 300)}`;
}
