import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** In `/proc/PID/stat`, counted from the field after the command's name. */
const CORE_FIELD = 36;

/**
 * Keeps the processes' main threads on the core that the first one is on, since two cores can differ in speed by a
 * tenth for seconds at a time. It needs Linux and `taskset`; elsewhere that difference is noise between samples.
 */
export function keepOnOneCore(pids: readonly (number | undefined)[]): void {
  if (process.platform !== 'linux') return;
  try {
    const stat = readFileSync(`/proc/${pids[0]}/stat`, 'latin1');
    const core = stat.slice(stat.lastIndexOf(') ') + 2).split(' ')[CORE_FIELD];
    for (const pid of pids) spawnSync('taskset', ['-pc', core, String(pid)], { stdio: 'ignore' });
  } catch {
    // The process has ended, and its next reply says so.
  }
}
