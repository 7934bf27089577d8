import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../util/errors.js';
import { hashOf } from '../util/hash.js';

const HOST = hashOf('h', hostname());
const LOCK_NAME = /^\.lock\.(h\w+)\.(\d+)\.(\d+)\.\d+$/;
const TOUCH_MS = 5000;
/** A process on another host cannot be checked, so its lock holds until the file has gone untouched this long. */
const STALE_MS = 30_000;

/**
 * Keeps other runs out of a folder until the returned function is called, or this process ends in any way. Each
 * contender creates an empty file that names it and then looks for others, so of two at once, at least one sees the
 * other.
 */
export async function lockFolder(folder: string, waitMs: number): Promise<() => void> {
  const own = `.lock.${HOST}.${process.pid}.${startTimeOf(process.pid) ?? 0}.${randomInt(1e9)}`;
  const file = join(folder, own);
  for (const deadline = Date.now() + waitMs; ; ) {
    writeFileSync(file, '');
    const others = readdirSync(folder).filter((name) => LOCK_NAME.test(name) && name !== own);
    const holder = others.find((name) => isHeld(folder, name));
    if (holder === undefined) {
      for (const name of others) rmSync(join(folder, name), { force: true });
      break;
    }
    rmSync(file, { force: true });
    if (Date.now() > deadline) {
      const [, host, pid] = LOCK_NAME.exec(holder) as RegExpExecArray;
      const who =
        host === HOST
          ? `process ${pid}`
          : `a process on another machine, or one that ended in the last ${STALE_MS / 1000} s`;
      throw new InputError(
        `${folder}: another run is writing there (${who}); wait for it, or give a new run another --out`,
      );
    }
    // Both contenders may have backed off, so each waits for a random time.
    await sleep(randomInt(10, 60));
  }
  const heartbeat = setInterval(() => touch(file), TOUCH_MS).unref();
  return (): void => {
    clearInterval(heartbeat);
    try {
      rmSync(file, { force: true });
    } catch {
      // A lock file left by a process that has ended is ignored.
    }
  };
}

function isHeld(folder: string, name: string): boolean {
  const [, host, pid, start] = LOCK_NAME.exec(name) as RegExpExecArray;
  if (host !== HOST)
    return Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MS;
  if (existsSync('/proc/self/stat')) return startTimeOf(Number(pid)) === start;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** On Linux, a process's start time tells the lock's holder from a zombie, and from a later process with the same id. */
function startTimeOf(pid: number): string | undefined {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

function touch(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // The next write to the folder will report the error.
  }
}
