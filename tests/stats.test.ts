import { expect, test } from 'vitest';
import { Random } from '../src/model/random.js';
import { changeWithoutDrift } from '../src/stats/drift.js';
import { differenceInterval, meanInterval, pairedRatioInterval } from '../src/stats/intervals.js';
import { trimmedMean } from '../src/stats/summary.js';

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
