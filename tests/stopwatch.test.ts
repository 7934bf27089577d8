import { expect, test, vi } from 'vitest';
import { QueryTrial } from '../src/problems/query-trial.js';
import { Overdue, WatchfulStopwatch } from '../src/timing/child/stopwatch.js';
import { Forecast } from '../src/timing/forecast.js';

function fakeClock() {
  const clock = { now: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  return clock;
}

const trialOf = (solver, timeoutMs) =>
  new QueryTrial({ ...solver, read: () => ({}) }, null, {
    stopwatch: new WatchfulStopwatch(timeoutMs, () => {}),
  });

test.each([
  [1, 30],
  [0, 1],
  [5, 3],
])('%i warm-up and %i timed calls are all that is made, and samples keep call order', (warmup, runs) => {
  const clock = fakeClock();
  let calls = 0;
  const call = () => {
    clock.now += 100 - calls++;
  };
  const reset = () => {
    clock.now += 5000;
  };
  const samples = trialOf({ solve: call, reset }, 1000).timeCalls(warmup, runs).slice(warmup);
  expect(calls).toBe(warmup + runs);
  expect(samples).toEqual(Array.from({ length: runs }, (_, run) => 100 - warmup - run));
});

test('a call over the limit ends the timing', () => {
  const clock = fakeClock();
  const call = vi.fn(() => {
    clock.now += 11;
  });
  expect(() => trialOf({ solve: call }, 10).timeCalls(1, 30)).toThrow(Overdue);
  expect(call).toHaveBeenCalledTimes(1);
});

test('easy first routes do not hide a long run', () => {
  const clock = fakeClock();
  const forecast = new Forecast(1000);
  expect(forecast.progress(0).secondsLeft).toBeNull();
  forecast.foretell(500);
  clock.now += 10;
  forecast.advance(10);
  expect(forecast.progress(0).secondsLeft).toBeGreaterThan(450);
});
