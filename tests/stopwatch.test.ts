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

/** Each route's time in ms, and the estimates in seconds that are shown after each. */
function estimatesFor(routeMs: number[]) {
  const clock = fakeClock();
  const forecast = new Forecast(routeMs.length);
  return routeMs.map((ms) => {
    clock.now += ms;
    forecast.advance(1);
    return forecast.progress().secondsLeft;
  });
}

test('the time left is shown once a fifth is done, and is right at an even pace', () => {
  const estimates = estimatesFor(Array(100).fill(280));
  expect([estimates[18], estimates[19], estimates[49]]).toEqual([null, 22.4, 14]);
});

test('a slow start of a run of 28 s does not pass for its pace', () => {
  const estimates = estimatesFor([...Array(3).fill(6000), ...Array(100).fill(100)]);
  expect(Math.max(...estimates)).toBeCloseTo(8.2);
});

test('a run of hours gets an estimate long before a fifth is done', () => {
  expect(estimatesFor(Array(10_000).fill(1000))[199]).toBe(9800);
});
