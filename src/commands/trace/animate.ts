import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Painter } from '../../reports/trace/painter.js';
import type { Screen } from '../../reports/trace/spots.js';

const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE_SCREEN = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';
const CTRL_C = '\x03';

/** A held frame stays this many times as long, up to a second. */
const [HOLD, MAX_HOLD_MS] = [10, 1000];

function pauseAfter({ isHeld }: Frame, delayMs: number): number {
  return isHeld ? Math.max(delayMs, Math.min(HOLD * delayMs, MAX_HOLD_MS)) : delayMs;
}

/**
 * Plays the frames on the alternate screen, and restores the terminal however the playback ends. Returns an
 * exit code if a signal interrupted it. With a delay of `null`, each frame waits for a key.
 */
export async function animate(
  painter: Painter,
  frames: Iterable<Frame>,
  screen: () => Screen,
  delayMs: number | null,
): Promise<number | undefined> {
  const { stdin, stdout } = process;
  const ending = new AbortController();
  let keysWaiting = 0;
  let wake = (): void => {};
  const end = (code: number): void => {
    ending.abort(code);
    wake();
  };
  const onKeys = (keys: Buffer): void => {
    if (keys.includes(CTRL_C)) end(130);
    else if (keys.includes('q')) end(0);
    keysWaiting += keys[0] === 0x1b ? 1 : keys.length;
    wake();
  };
  process.once('SIGINT', () => end(130)).once('SIGTERM', () => end(143));
  if (stdin.isTTY) stdin.setRawMode(true).on('data', onKeys);
  stdout.write(ENTER_SCREEN);
  try {
    for (const frame of frames) {
      if (ending.signal.aborted) break;
      const hint = delayMs === null ? 'any key: next step, q: skip to the end' : 'q: skip to the end';
      stdout.write(`\x1b[H${[...painter.paint([frame], screen()), hint].join('\x1b[K\n')}\x1b[J`);
      if (delayMs !== null)
        await sleep(pauseAfter(frame, delayMs), undefined, { signal: ending.signal }).catch(() => {});
      else if (keysWaiting === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      keysWaiting = Math.max(0, keysWaiting - 1);
    }
  } finally {
    stdout.write(LEAVE_SCREEN);
    if (stdin.isTTY) stdin.setRawMode(false).off('data', onKeys).pause();
  }
  return ending.signal.reason || undefined;
}
