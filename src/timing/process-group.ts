import { readdirSync, readFileSync } from 'node:fs';

/** A timing process leads its own group, so that whatever it spawns ends with it. Windows has no groups. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Each timing process has a value of its own here. What it starts inherits that, even on leaving the group. */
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
    // It has ended already.
  }
}

/** The processes with that tag, and those below them that have cleared their environment. Only Linux lists these. */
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
