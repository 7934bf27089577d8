import { expect, test, vi } from 'vitest';
import { ChangingMap } from '../src/measure/child/changing-map.js';
import { Loop, OpenTask } from '../src/measure/child/loop.js';
import { EntrantSlot } from '../src/measure/child/slot.js';
import { Stopwatch, TimeLimitError } from '../src/measure/child/stopwatch.js';
import { QueryTrial } from '../src/measure/child/trials.js';
import { Forecast } from '../src/measure/forecast.js';
import { repeat, samplesByTask } from '../src/measure/schedule.js';
import { failed } from '../src/problems/solver.js';

function fakeClock() {
  const clock = { now: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  return clock;
}

/** Each solver is an entrant with one task. The host uses nothing of Node's. */
function loopOver(solvers, timeoutMs = Infinity, lateErrors = []) {
  const stopwatch = new Stopwatch(timeoutMs, () => {});
  const announced = [];
  const host = {
    stopwatch,
    open(index, task) {
      const slot = new EntrantSlot(
        new ChangingMap(null),
        stopwatch,
        { open: () => ({ read: () => index, ...solvers[index] }) },
        false,
      );
      return new OpenTask(index, task, slot, () => new QueryTrial(null, slot));
    },
    isolate: (work) => work(),
    enter() {},
    async flushErrors() {},
    takeLateError: () => lateErrors.pop(),
    failureOf: (_, error) => failed(error instanceof TimeLimitError ? 'timeout' : 'crashed', ''),
    announce: (task) => announced.push(task),
  };
  return Object.assign(new Loop(host, solvers), { announcements: announced });
}

const costing = (clock, ms) => ({
  solve() {
    clock.now += ms;
  },
});

test.each([
  [1, 30],
  [0, 1],
  [5, 3],
])(
  '%i warm-up and %i timed calls are all that is made, and samples keep call order',
  async (warmup, runs) => {
    const clock = fakeClock();
    let calls = 0;
    const solve = () => {
      clock.now += 100 - calls++;
    };
    const schedule = { blocks: [[repeat('warm-up', 0, warmup), repeat('sample', 0, runs)]] };
    const timing = await loopOver([{ solve, reset: costing(clock, 5000).solve }], 1000).run(schedule);
    expect([calls, timing.results.get(0).firstCallMs]).toEqual([warmup + runs, 100]);
    expect(samplesByTask(schedule, timing)).toEqual([
      Array.from({ length: runs }, (_, run) => 100 - warmup - run),
    ]);
  },
);

test.each(['sample', 'batch'])('a %s over the limit ends its own task and no other', async (mode) => {
  const clock = fakeClock();
  const loop = loopOver([costing(clock, 1), costing(clock, 11), costing(clock, 2)], 10);
  const { timesMs, results } = await loop.run({ blocks: [[{ mode, tasks: [0, 1, 2, 0, 1, 2] }]] });
  expect([timesMs, clock.now]).toEqual([[[1, NaN, 2, 1, NaN, 2]], 17]);
  expect([...results.values()]).toMatchObject([{ answer: 0 }, { status: 'timeout' }, { answer: 2 }]);
});

test.each([
  [Infinity, undefined, 4],
  [15, undefined, 2],
  [0, undefined, 1],
  [0, 3, 3],
])(
  'with a budget of %d ms and at least %s blocks, %i blocks of 10 ms are run',
  async (budgetMs, minBlocks, count) => {
    const loop = loopOver(Array(4).fill(costing(fakeClock(), 10)));
    const blocks = [0, 1, 2, 3].map((task) => [repeat('sample', task, 1)]);
    const { timesMs, results } = await loop.run({ blocks, budgetMs, minBlocks });
    expect([timesMs.length, results.size]).toEqual([count, count]);
  },
);

test('a task that is kept open gives its result only when it is closed', async () => {
  const loop = loopOver([costing(fakeClock(), 1)]);
  expect((await loop.run({ blocks: [[repeat('batch', 0, 2)]], keepsTasksOpen: true })).results.size).toBe(0);
  expect((await loop.run({ blocks: [] })).results.get(0)).toMatchObject({ answer: 0, firstCallMs: 1 });
});

test('a schedule can discard its answers', async () => {
  const loop = loopOver([costing(fakeClock(), 1)]);
  await loop.run({ blocks: [[repeat('warm-up', 0, 2)]], keepsTasksOpen: true, discardsAnswers: true });
  expect((await loop.run({ blocks: [] })).results.get(0).answer).toBeUndefined();
});

test('a late error costs a task with samples, and not one that only warms up', async () => {
  const loop = loopOver(Array(2).fill(costing(fakeClock(), 1)), Infinity, [{ error: 'late' }]);
  const { results } = await loop.run({ blocks: [[repeat('warm-up', 0, 1), repeat('sample', 1, 1)]] });
  expect([...results.values()]).toMatchObject([{ answer: 0 }, { status: 'crashed' }]);
});

test('an announcement holds until another task is called', async () => {
  const loop = loopOver(Array(2).fill(costing(fakeClock(), 1)));
  await loop.run({ blocks: [[repeat('warm-up', 1, 2, true), { mode: 'sample', tasks: [1, 0, 1] }]] });
  expect(loop.announcements).toEqual([1, null]);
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
