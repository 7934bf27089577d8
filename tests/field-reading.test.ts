// Reading a plug-in's field is not timed, unless it seems to search.
import { expect, test } from 'vitest';
import { createMap } from '../src/core.js';
import { Stopwatch } from '../src/measure/child/stopwatch.js';
import { fieldAdapter } from '../src/problems/field/adapter.js';

const MAP = createMap({ type: 'grid', rows: ['.....'] });
const GOAL = [4, 0];
const PROBLEM = { starts: Array(3).fill([0, 0]), goal: GOAL };
const solverOf = (field) =>
  fieldAdapter.pluginSolver({ field }, MAP, { guarantee: 'optimal', paths: 'waypoints' });

test('the paths of a field are measured filled in, with how often they share a place', () => {
  const solver = solverOf(() => ({ path: (start) => [start, GOAL] }));
  solver.reset(PROBLEM);
  solver.conversion.run(solver.solve(PROBLEM));
  expect(solver.conversion.size()).toEqual({ places: 15, overlap: 3 });
});

test('a plug-in gets its own copy of the starts, which is made before the timed call', () => {
  const given = [];
  const solver = solverOf((_, starts) => void given.push(starts));
  solver.reset(PROBLEM);
  solver.solve({ goal: GOAL });
  expect(given).toEqual([PROBLEM.starts]);
  expect(given[0][0]).not.toBe(PROBLEM.starts[0]);
});

test.each([
  [1, true],
  [1e9, false],
])('a reading far longer than the search, at an overlap of %d, is counted: %s', (overlap, isCounted) => {
  const conversion = {
    run: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2),
    size: () => ({ places: 1e9, overlap }),
  };
  expect(new Stopwatch(Infinity, () => {}).timeRead({ conversion }, null, 0.001) > 0).toBe(isCounted);
});
