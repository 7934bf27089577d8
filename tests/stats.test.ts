import { expect, test } from 'vitest';
import { assessSlowdown } from '../src/commands/gate/slowdown.js';
import { changeWithoutDrift } from '../src/results/stats/drift.js';
import { differenceInterval, meanInterval, pairedRatioInterval } from '../src/results/stats/intervals.js';
import { Random } from '../src/util/random.js';
import {
  geometricMean,
  isPulledByOutlier,
  meanOf,
  ratio,
  summarise,
  tidy,
  trimmedMean,
  trimmedMeanVariance,
} from '../src/util/statistics.js';

const near = (value, low, high) => ({
  value: expect.closeTo(value, 6),
  low: expect.closeTo(low, 6),
  high: expect.closeTo(high, 6),
});

test("Student's interval matches R's t.test on the sleep data of Student (1908)", () => {
  const differences = [-1.2, -2.4, -1.3, -1.3, 0, -1, -1.8, -0.8, -4.6, -1.4];
  expect(meanInterval(differences)).toEqual(near(-1.58, -2.4598858, -0.7001142));
});

test("Welch's interval matches the first example of Wikipedia's article on the test", () => {
  const a = [27.5, 21, 19, 23.6, 17, 17.9, 16.9, 20.1, 21.9, 22.6, 23.1, 19.6, 19, 21.7, 21.4];
  const b = [27.1, 22, 20.8, 23.4, 23.4, 23.5, 25.8, 22, 24.8, 20.2, 21.9, 22.1, 22.9, 20.5, 24.4];
  expect(differenceInterval(a, b)).toEqual(near(2.1666667, 0.3492371, 3.9840963));
  // Its p-value is 0.021378, so at that confidence the interval just touches zero.
  expect(differenceInterval(a, b, 1 - 0.021378).low).toBeCloseTo(0, 5);
});

test('a trimmed mean drops a fifth at each end', () => {
  expect([trimmedMean([100, 2, 3, 7, 0]), trimmedMean([1, 9, 2])]).toEqual([4, 2]);
});

test.each([
  [[1, 3], 2, 1],
  // Winsorised, the values are 2, 2, 3, 7 and 7, whose variance is 6.7. Three of the five are kept.
  [[100, 2, 3, 7, 0], 4, (6.7 * 5) / 9],
  // These become 3, 3, 3, 4, 5, 6, 7, 8, 8 and 8, whose variance is 42.5 / 9.
  [[10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 5.5, ((42.5 / 9) * 10) / 36],
  [[1, 2, 3, 4, 5, 6, 70], 4, ((18 / 6) * 7) / 25],
  [[1, 2, 3, 4, 5, 9, 10, 70], 5.25, ((57.875 / 7) * 8) / 16],
  [[1, 9, 2], 2, 0],
  [[5], 5, 0],
])('the trimmed mean of %j is %d, with a variance of %d', (values, mean, variance) => {
  expect([trimmedMean(values), trimmedMeanVariance(values)]).toEqual([mean, expect.closeTo(variance, 9)]);
});

test.each([
  [summarise, [[9, 1, 2]], { minMs: 1, meanMs: 4, maxMs: 9, medianMs: 2, stddevMs: 4.358898943541 }],
  [
    summarise,
    [[1, 3]],
    { minMs: 1, meanMs: 2, maxMs: 3, medianMs: 2, stddevMs: expect.closeTo(Math.SQRT2, 9) },
  ],
  [summarise, [[3]], { minMs: 3, meanMs: 3, maxMs: 3, medianMs: 3, stddevMs: null }],
  [tidy, [2 / 3], 0.6666666666667],
  [tidy, [2 / 3, 2], 0.67],
  [ratio, [6, 4], 1.5],
  [ratio, [0, 4], null],
  [ratio, [6, 0], null],
  [geometricMean, [[2, null, 0, 8]], expect.closeTo(4, 9)],
  [geometricMean, [Array(2000).fill(10)], expect.closeTo(10, 9)],
  [geometricMean, [[null]], null],
  [meanOf, [[0, null, 3]], 1.5],
  [meanOf, [[null]], null],
  [isPulledByOutlier, [{ meanMs: 5, medianMs: 4 }], false],
  [isPulledByOutlier, [{ meanMs: 5.01, medianMs: 4 }], true],
  [isPulledByOutlier, [{ meanMs: 5, medianMs: null }], false],
])('a statistic has its worked value (%#)', (statistic, values, expected) => {
  expect(statistic(...values)).toEqual(expected);
});

// Student's 95% quantile is 4.302653 for two degrees of freedom, and 2.776445 for four.
test.each([
  [[1, 1, 1], [3, 3, 3], 0, 0],
  [[1, 1, 1], [3, 3], 0.01, 0.4302653],
  [[1, 1], [2, 3, 4], 0, 4.302653 / Math.sqrt(3)],
  [[0, 1, 2], [2, 3, 4], 1 / 3, 2.776445],
])('from %j to %j, with an extra variance of %d, the margin is %d', (before, after, extra, margin) => {
  expect(differenceInterval(before, after, 0.95, extra)).toEqual(near(2, 2 - margin, 2 + margin));
});

// A separate program in Python worked these out, and integrated Student's density for its quantiles.
test.each([
  [0, 0.1, 0.1085335, 0.0647304, 0.1523365],
  [-0.1, 0.1, 0.10459, 0.0599184, 0.1492616],
  [-0.6, 0.3, 0.10334, 0.071546, 0.135134],
  [0.3, 0.1, 0.1170465, 0.0695496, 0.1645434],
])('with a response of %d to steps of %d, a change of 0.1 reads %d', (response, step, ...interval) => {
  const run = (drift, change) =>
    [0.01, -0.02, 0.03, 0, -0.02].map((noise, process) => {
      const reference = drift + step * (process - 2);
      return { reference, relative: response * reference + change + noise };
    });
  expect(changeWithoutDrift(run(0, 0), run(0.3, 0.1), 0.95)).toEqual(near(...interval));
});

test('with no spread to learn from, the interval is the prior of 0.15 times the drift', () => {
  const run = (reference, relative) => Array(3).fill({ reference, relative });
  const margin = 4.302653 * 0.15 * 0.5;
  expect(changeWithoutDrift(run(0.5, 0), run(1, 0.25), 0.95)).toEqual(
    near(0.25, 0.25 - margin, 0.25 + margin),
  );
});

/** Each score is a change and, if it is noisy, the lower or upper end of its 99% interval. The limit is 5%. */
function slowdownOf({ first = [0], typical = [0], total = [0], repeats = 1, count = 6 }) {
  // Six samples at ± d have a standard error of d / √5, and Student's 99% quantile is then 4.032143.
  const score = ([change, end = change], sample) =>
    Math.log1p(change) + ((-1) ** sample * (Math.log1p(end) - Math.log1p(change)) * Math.sqrt(5)) / 4.032143;
  const samples = Array.from({ length: count }, (_, sample) => ({
    first: score(first, sample),
    typical: score(typical, sample),
    total: score(total, sample),
    repeatSpeedup: sample === 0 ? 1000 : repeats,
  }));
  return assessSlowdown(samples, 0.05);
}

/** Returns a score whose lower end is `low` at another of Student's quantiles: 6.868827 for 99.9%, or 1.475884 for 80%. */
const lowAt = (quantile, change, low) => [
  change,
  (1 + change) * ((1 + low) / (1 + change)) ** (4.032143 / quantile) - 1,
];

test.each([
  [{}, 'passed', 'typical'],
  [{ count: 5 }, 'undecided', 'typical'],
  [{ count: 5, typical: [0.5] }, 'undecided', 'typical'],
  [{ typical: [0.049] }, 'passed', 'typical'],
  [{ typical: [0.051] }, 'slower', 'typical'],
  [{ typical: [0.06, 0.0405] }, 'slower', 'typical'],
  [{ typical: [0.06, 0.0395] }, 'undecided', 'typical'],
  [{ typical: [0.04, 0.0595] }, 'passed', 'typical'],
  [{ typical: [0.04, 0.0605] }, 'undecided', 'typical'],
  [{ total: [0.051] }, 'slower', 'total'],
  [{ total: [0.02, 0.079] }, 'passed', 'typical'],
  [{ total: [0.02, 0.081] }, 'undecided', 'typical'],
  [{ total: [0.051, 0.03] }, 'undecided', 'total'],
  [{ total: [0.06, -0.1] }, 'undecided', 'total'],
  [{ total: [0.06, -0.1], typical: [0.07, -0.1] }, 'undecided', 'typical'],
  [{ total: [0.2, -0.1], typical: [0.07] }, 'slower', 'typical'],
  [{ total: [0.2], typical: [0.07] }, 'slower', 'total'],
  [{ first: lowAt(6.868827, 0.2, 0.041) }, 'slower', 'first'],
  [{ first: lowAt(6.868827, 0.2, 0.039) }, 'undecided', 'typical'],
  [{ first: lowAt(1.475884, 0.2, 0.051) }, 'undecided', 'typical'],
  [{ first: lowAt(1.475884, 0.2, 0.049) }, 'passed', 'typical'],
  [{ first: [0.5], typical: [0.1] }, 'slower', 'first'],
  [{ first: [0.07], typical: [0.1] }, 'slower', 'typical'],
  [{ first: [0.5, 0.15], typical: [0.1] }, 'slower', 'typical'],
  [{ first: [0, 0.2], repeats: 3 }, 'passed', 'typical'],
  [{ first: [0, 0.081], repeats: 3.1 }, 'undecided', 'first'],
  [{ first: [0, 0.079], typical: [0, 0.5], repeats: 3.1 }, 'passed', 'first'],
  [{ typical: [0.1], repeats: 3.1 }, 'slower', 'typical'],
])('scores of %j are %s, as told by %s', (scores, verdict, telling) => {
  const slowdown = slowdownOf(scores);
  expect([slowdown.verdict, slowdown.needsFirstAsks]).toEqual([verdict, scores.repeats > 3]);
  expect(slowdown.change).toBe(slowdown.scores[telling]);
});

test("a score's interval is of 99%, as a fraction", () => {
  expect(slowdownOf({ total: [0.1, 0.21] }).scores.total).toEqual(near(0.1, 0, 0.21));
});

const random = new Random(11);
const normal = () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
const share = (happens) => Array.from({ length: 1000 }, happens).filter(Boolean).length / 1000;

test('the interval of a paired ratio holds the truth 95 times in 100, whatever the pairs share', () => {
  const covered = share(() => {
    const speeds = Array.from({ length: 10 }, () => 1 + 0.7 * random.next());
    const [slow, fast] = [3, 2].map((time) => speeds.map((speed) => time * speed * (1 + 0.05 * normal())));
    const { low, high } = pairedRatioInterval(slow, fast);
    return low < 1.5 && high > 1.5 && high / low < 1.25;
  });
  expect(covered).toBeGreaterThan(0.93);
  expect(covered).toBeLessThan(0.97);
});

test.each([1, 0.6, 0])('drift is taken out of code that follows %d of it', (response) => {
  const run = (drift, change) =>
    Array.from({ length: 10 }, () => {
      const reference = Math.log(drift) + 0.15 * normal();
      return { reference, relative: (response - 1) * reference + Math.log(change) + 0.02 * normal() };
    });
  const fails = (drift, change) => {
    const { low, value } = changeWithoutDrift(run(1, 1), run(drift, change), 0.95);
    return low > 0 && value > Math.log(1.1);
  };
  expect(share(() => fails(1 / 1.5, 1))).toBeLessThan(0.02);
  expect(share(() => fails(1.5, 1.25))).toBeGreaterThan(0.95);
});

test.each([
  ['noise alone', 0, 0.02, 0.02, 0],
  ['the noise of single calls', 0.02, 0.4, 0.01, 0],
  ["the reference's noise alone", 0, 0, 0.02, 0],
  ['both, and code that slows down less', 0.02, 0.02, 0.02, -0.15],
  ["the machine's wandering, and such code", 0.1, 0.005, 0.005, -0.3],
])(
  'with 30%% drift, and within a run %s, the 95%% interval covers',
  (_, wandering, ownNoise, referenceNoise, response) => {
    const random = new Random(7);
    const normal = () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
    const run = (drift, change) =>
      Array.from({ length: 10 }, () => {
        const pace = drift + wandering * normal();
        const reference = pace + referenceNoise * normal();
        return { reference, relative: (1 + response) * pace + change + ownNoise * normal() - reference };
      });
    const intervals = Array.from({ length: 400 }, () =>
      changeWithoutDrift(run(0, 0), run(Math.log(1.3), 0.1), 0.95),
    );
    expect(intervals.filter(({ low, high }) => low <= 0.1 && 0.1 <= high).length).toBeGreaterThan(0.92 * 400);
    expect(intervals.every(({ low, high }) => low < high && high - low < 0.25 + 3 * ownNoise)).toBe(true);
  },
);
