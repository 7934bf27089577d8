import { afterEach, expect, test, vi } from 'vitest';
import { ProgressBar } from '../src/commands/cli/output.js';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test('on a terminal the bar waits, overwrites one line, fits the width and is cleared', () => {
  const written = [];
  const stderr = { isTTY: true, columns: 50, write: (text) => written.push(text) };
  vi.useFakeTimers();
  vi.stubGlobal('process', { ...process, stderr });
  const bar = new ProgressBar();
  bar.show(0, 3, 'too early');
  vi.advanceTimersByTime(2000);
  bar.show(1, 3, 'routes');
  bar.show(1, 3, 'routes');
  bar.show(3, 3, 'routes, and a long tail');
  bar.stop();
  expect(written).toEqual([
    '\r[==========--------------------] 1/3 routes\x1b[K',
    '\r[==============================] 3/3 routes, and \x1b[K',
    '\r\x1b[K',
  ]);
});
