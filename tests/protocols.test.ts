import { expect, test } from 'vitest';
import { protocolFor } from '../src/measure/protocols.js';
import { Random } from '../src/util/random.js';

/** Each route is asked of each entrant, whose calls take the given time. */
const tasksOf = (routeCount, callsMs, more = {}) =>
  Array.from({ length: routeCount }, (_, route) => ({ route })).flatMap((problem) =>
    Object.entries(callsMs).map(([id, callMs]) => ({
      id,
      problem,
      callMs,
      isForeign: false,
      timesItself: false,
      ...more,
    })),
  );

function scheduled(name, tasks, settings = {}, isPrimed = true) {
  const defaults = {
    warmup: 1,
    runs: 30,
    routeCount: 1,
    leadIns: [],
    isReferenceWarm: true,
    random: new Random(1),
  };
  const schedule = protocolFor(name, isPrimed).schedule(tasks, { ...defaults, ...settings });
  const blocks = schedule.blocks.map((block) =>
    block.flatMap(({ mode, tasks, isAnnounced }) => tasks.map((task) => ({ mode, task, isAnnounced }))),
  );
  return { ...schedule, blocks, calls: blocks.flat() };
}

const modesOf = (calls, task) => calls.filter((call) => call.task === task).map(({ mode }) => mode);
const samplesOf = (calls) => calls.filter(({ mode }) => mode === 'sample').map(({ task }) => task);

test.each([
  ['equal entrants', { a: 0.01, b: 0.01, c: 0.01 }, {}, true],
  ['a quick entrant beside a heavy one', { a: 0.003, b: 50 }, {}, true],
  ['programs', { a: 1, b: 2 }, { timesItself: true }, true],
  ['the cold run', { a: 0, b: 0 }, {}, false],
])('paper gives every row its warm-up and then its samples, with %s', (_, callsMs, more, isPrimed) => {
  const tasks = tasksOf(2, callsMs, more);
  const { calls } = scheduled('paper', tasks, { warmup: 2, runs: 7 }, isPrimed);
  for (const task of tasks.keys())
    expect(modesOf(calls, task)).toEqual([...Array(2).fill('warm-up'), ...Array(7).fill('sample')]);
});

test("under paper, a route's rows are called once in each round, in changing order", () => {
  const samples = samplesOf(scheduled('paper', tasksOf(1, { a: 0.01, b: 0.01, c: 0.01 })).calls);
  const rounds = Array.from({ length: 30 }, (_, round) => samples.slice(3 * round, 3 * round + 3));
  expect(rounds.map((round) => round.toSorted())).toEqual(Array(30).fill([0, 1, 2]));
  expect(new Set(rounds.map(String)).size).toBe(6);
});

test('under paper, a quick row beside a heavy one makes its calls in a row', () => {
  const samples = samplesOf(scheduled('paper', tasksOf(1, { quick: 0.2, heavy: 50 })).calls);
  expect(samples.join('').match(/0+/g)).toEqual(Array(3).fill('0'.repeat(10)));
});

test('under paper, only the warm-up of code that may hang is announced', () => {
  const tasks = [
    ...tasksOf(1, { quick: 0.9, slow: 1.1 }),
    ...tasksOf(1, { plugin: 0.1 }, { isForeign: true }),
  ];
  expect(scheduled('paper', tasks).calls.filter(({ isAnnounced }) => isAnnounced)).toMatchObject([
    { mode: 'warm-up', task: 1 },
    { mode: 'warm-up', task: 2 },
  ]);
});

test('once asks each task once, in frames that open with their own lead-ins, and then times the reference', () => {
  const tasks = tasksOf(50, { a: 1, b: 1 });
  const schedule = scheduled('once', tasks, { leadIns: tasksOf(2, { a: 1, b: 1 }) });
  for (const task of tasks.keys()) expect(modesOf(schedule.calls, task)).toEqual(['sample']);
  const letters = schedule.calls.map(({ mode, task }) => {
    const id = schedule.tasks[task].id || 'r';
    return mode === 'warm-up' ? id.toUpperCase() : id;
  });
  expect(letters.join('')).toMatch(/^(AAa{25}BBb{25}|BBb{25}AAa{25}){2}r{8}$/);
});

test.each([
  [1, 40],
  [10, 15],
  [100, 3],
])(
  'with %i routes, steady has %i rounds, each with a batch of every row and of the reference',
  (routeCount, count) => {
    const [calibration, ...rounds] = scheduled('steady', tasksOf(1, { quick: 0.01, heavy: 5 }), {
      routeCount,
    }).blocks;
    expect(calibration.map(({ mode }) => mode)).toEqual(Array(3).fill('calibrate'));
    expect(rounds.map((round) => [0, 1, 2].map((task) => modesOf(round, task)))).toEqual(
      Array(count).fill([['calibrate', 'batch'], ['batch'], ['batch']]),
    );
  },
);

test.each([
  ['paper', [3, 1, 2], undefined, { samplesMs: [3, 1, 2] }],
  ['once', [6], [1, 2, 90], { samplesMs: [6], referenceMs: [2], relativeTimes: [3] }],
  [
    'steady',
    [2, 4, 4, 8, 90],
    [1, 2, 2, 2, 3],
    { samplesMs: [5.33333], referenceMs: [2], relativeTimes: [2] },
  ],
])("%s makes a row's samples of its raw times", (name, timesMs, referenceMs, samples) => {
  expect(protocolFor(name, true).samples(timesMs, referenceMs)).toEqual(samples);
});
