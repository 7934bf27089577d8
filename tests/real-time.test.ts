import { expect, test, vi } from 'vitest';
import { prepareSearch } from '../src/algorithms/pathfinders/registry.js';
import { ParetoTour } from '../src/algorithms/planners/rtaa-pareto.js';
import { createMap, createPathfinder } from '../src/core.js';
import { countTurns } from '../src/problems/tour/kind.js';

const fourWay = (rows) => createMap({ type: 'grid', rows, movement: { diagonal: null } });
const POCKET = fourWay(['.....', '.###.', '...#.', '####.']);

/** Returns the answer, and how many vertices each step expanded. */
function stepsOf(id, map, start, goal) {
  const queries = prepareSearch(id, map);
  const steps = [];
  queries.search.state.observer = {
    reached: (node, parent) => node === parent && steps.push(0),
    settled: () => steps[steps.length - 1]++,
  };
  return { answer: queries.find(start, goal, undefined), steps };
}

test('rtaa walks into a pocket, learns its way out, and has forgotten it by the next call', () => {
  const finder = createPathfinder('rtaa:lookahead=1', POCKET);
  const first = finder.find([0, 2], [4, 2]);
  // The estimates in the pocket start at 4, 3 and 2, and rise to 4, 5 and 4. Ties go to the lower x, then y.
  expect(first.path.join(' ')).toBe('0,2 1,2 2,2 1,2 0,2 0,1 0,0 1,0 2,0 3,0 4,0 4,1 4,2');
  expect(finder.find([0, 2], [4, 2])).toEqual(first);
  expect(createPathfinder('rtaa:lookahead=20', POCKET).cost([0, 2], [4, 2])).toBe(8);
});

test('rtaa proves that a goal is walled off, with no step over its lookahead', () => {
  const map = fourWay(Array(30).fill(`${'.'.repeat(30)}#.`));
  const { answer, steps } = stepsOf('rtaa:lookahead=8', map, [0, 0], [31, 15]);
  expect([answer.status, Math.max(...steps)]).toEqual(['no-path', 8]);
  expect(answer.expanded).toBe(steps.reduce((sum, count) => sum + count));
});

/** From `s`, the cheap edge leads into a ring of ten nodes. */
function withRing(cost, ...more) {
  const ring = Array.from({ length: 10 }, (_, node) => [`r${node}`, `r${(node + 1) % 10}`, cost]);
  return createMap({
    type: 'graph',
    edges: [['a', 's', 1], ['s', 'r0', 1], ['s', 'g', 50], ...ring, ...more],
  });
}

test.each([1, 3, 10])(
  'with a lookahead of %d, rtaa takes back its moves into a one-way trap',
  (lookahead) => {
    const { answer, steps } = stepsOf(`rtaa:lookahead=${lookahead}`, withRing(1), 'a', 'g');
    expect(answer.path).toEqual(['a', 's', 'g']);
    expect(answer.expanded).toBeGreaterThan(10);
    // The last step also counts the goal.
    expect(Math.max(...steps)).toBeLessThanOrEqual(lookahead + 1);
  },
);

test('rtaa gets out of a ring of free moves, on which it can learn nothing', () => {
  const finder = createPathfinder('rtaa:lookahead=2', withRing(0, ['r5', 'g', 7]));
  expect(finder.find('a', 'g')).toMatchObject({ status: 'ok', cost: 9 });
});

test('the slowest step is that of the last call, and of all the legs of a tour', () => {
  const { search } = prepareSearch('rtaa:lookahead=1', POCKET);
  const planner = new ParetoTour(POCKET, 1, 2);
  const [start, middle, goal] = [0, 2, 4].map((x) => POCKET.find([x, 0]));
  const withClock = (readings, call) => {
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => readings.shift());
    call();
    clock.mockRestore();
  };
  withClock([0, 1, 8, 10, 11], () => search.find(start, goal));
  expect(search.state.slowestStepMs).toBe(7);
  withClock([20, 22, 23], () => search.find(start, middle));
  expect(search.state.slowestStepMs).toBe(2);
  withClock([0, 5, 6, 50, 51, 53], () =>
    planner.plan({ start, goal: -1, quests: [{ pickup: middle, deliver: goal }] }),
  );
  expect(planner.slowestStepMs).toBe(5);
});

// The mean move costs 1. The zigzag is 3 long with two turns, and the curve is 3.5 long with none.
test.each([
  [0, 3, 2],
  [0.2, 3, 2],
  [0.3, 3.5, 0],
])('where a turn weighs %d, rtaa-pareto takes a way of length %d with %d turns', (turn, length, turns) => {
  const map = createMap({
    type: 'graph',
    nodes: { s: [0, 0], a: [10, 10], b: [20, -10], c: [15, 1], g: [30, 0], x: [0, 1], y: [0, 2] },
    edges: [
      ['s', 'a', 1],
      ['a', 'b', 1],
      ['b', 'g', 1],
      ['s', 'c', 1],
      ['c', 'g', 2.5],
      ['x', 'y', 0.25],
      ['y', 'x', 0.25],
    ],
  });
  const [start, goal] = ['s', 'g'].map((name) => map.find(name));
  const { cost, path } = new ParetoTour(map, 16, turn).plan({ start, goal, quests: [] });
  expect([cost, countTurns(map, path)]).toEqual([length, turns]);
});
