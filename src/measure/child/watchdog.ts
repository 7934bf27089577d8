// This thread ends the timing process even if the main thread is stuck in a loop. It does so once the run has gone,
// or before buffers, which V8's heap limit does not cover, use up the machine's memory.
import { writeSync } from 'node:fs';
import { totalmem } from 'node:os';
import { workerData as runPid } from 'node:worker_threads';
import { removeScratch, SCRATCH_VARIABLE } from '../entrants/scratch.js';
import { killProcessTree, TAG_VARIABLE } from '../os-processes.js';

const maxBytes = 0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity);
const scratch = process.env[SCRATCH_VARIABLE];
const tag = process.env[TAG_VARIABLE] as string;

function isRunAlive(): boolean {
  try {
    return process.ppid === runPid && process.kill(runPid, 0);
  } catch {
    return false;
  }
}

setInterval(() => {
  const isOutOfMemory = process.memoryUsage.rss() > maxBytes;
  if (isOutOfMemory) writeSync(2, 'FATAL ERROR: process out of memory\n');
  const isOrphan = !isRunAlive();
  if (isOrphan && scratch !== undefined) removeScratch(scratch);
  if (isOutOfMemory || isOrphan) killProcessTree(process.pid, tag);
}, 500);
