// This file asks the operating system to find, end and pin processes.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A timing process leads its own group, so that whatever it spawns ends with it. Windows has no groups. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Each timing process sets this variable to a tag of its own. Its descendants inherit the tag, even if they leave the group. */
export const TAG_VARIABLE = 'PETWARS_PROCESS';

/** Ends a timing process and all that it started. The caller may be that process, which then goes last. */
export function killProcessTree(leader: number, tag: string): void {
  const killed = new Set([process.pid]);
  // A process may start another before the signal reaches it. Where only the leader is found, one look is enough.
  for (let size = 0; size < killed.size; ) {
    size = killed.size;
    for (const pid of descendantsOf(tag).filter((own) => !killed.has(own))) {
      kill(pid);
      if (pid !== leader) killed.add(pid);
    }
  }
  kill(HAS_PROCESS_GROUPS ? -leader : leader);
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // The process has ended already.
  }
}

/** Lists the processes with that tag, and their children that have cleared their environment. Only Linux can list them. */
function descendantsOf(tag: string): number[] {
  const pids = process.platform === 'linux' ? orEmpty(() => readdirSync('/proc').join(' ')).split(' ') : [];
  const read = (file: string): string => orEmpty(() => readFileSync(`/proc/${file}`, 'latin1'));
  const found = new Set(
    pids.filter((pid) => /^\d+$/.test(pid) && read(`${pid}/environ`).includes(`${TAG_VARIABLE}=${tag}`)),
  );
  for (const pid of found)
    for (const child of read(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []) found.add(child);
  return [...found].map(Number);
}

/** A process may end at any moment, or be another user's. */
function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

/** This field of `/proc/PID/stat`, counted from the one after the command's name, is the core that a process is on. */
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
