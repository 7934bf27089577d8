import { describe, expect, test } from 'vitest';
import { GoalDistances } from '../../src/algorithms/agents/instance.js';
import { MoveGraph } from '../../src/algorithms/agents/move-graph.js';
import { AGENT_SOLVERS } from '../../src/algorithms/agents/registry.js';
import { DEFAULT_BUDGET } from '../../src/algorithms/agents/solver.js';
import { createMap } from '../../src/core.js';
import { withUnitSize } from '../../src/maps/footprint.js';
import { Grid } from '../../src/maps/grid.js';
import { whyNotForAgents } from '../../src/problems/agents/adapter.js';
import { Random } from '../../src/util/random.js';
import {
  type AgentsProblem,
  faultOf,
  leastSumOfCosts,
  publicProblem,
  randomGraph,
  randomGrid,
  randomWalls,
  sumOfCosts,
  testGraph,
  testGrid,
  withAgents,
  withRandomAgents,
} from '../support/agents.js';
import { hasPublicFiles } from '../support/public-files.js';

const RUNS = Number(process.env.PETWARS_PROPERTY_RUNS ?? 80);
const IDS = ['prioritized', 'cbs', 'lacam', 'lacam-lns'];
const solverOf = (id: string) => AGENT_SOLVERS.find((solver) => solver.id === id);

/** Returns the cost of the plan, which must be valid, or the status if there is no plan. */
function outcomeOf(id: string, problem: AgentsProblem, budget = DEFAULT_BUDGET) {
  const { status, paths } = solverOf(id).open(problem.map, { seed: 1, budget }).solve(problem.ends);
  if (status !== 'ok') return status;
  expect(faultOf(problem, paths), `${id} on ${problem.label}`).toBeUndefined();
  return sumOfCosts(paths);
}

const range = (count: number, first = 0) => Array.from({ length: count }, (_, index) => first + index);

test('the registry lists the four', () => {
  expect(AGENT_SOLVERS.map(({ id }) => id)).toEqual(IDS);
});

describe('the checker and the oracle', () => {
  // The graph is a corridor from 0 to 2, with a siding 3 at its middle.
  const siding = testGraph(
    [
      [0, 1],
      [1, 2],
      [1, 3],
    ],
    false,
  );
  const passing = withAgents(siding, [0, 2], [2, 0]);

  test.each([
    ['01312 2210', undefined],
    ['012 210', 'shares a place'],
    ['012 2210', 'swaps places'],
    ['0312 22210', 'illegal move'],
    ['013122 2210', 'ends with a wait'],
    ['0131 2210', 'ends elsewhere'],
  ])('the plan %s: %s', (plan, fault) => {
    const paths = plan.split(' ').map((path) => [...path].map(Number));
    expect(faultOf(passing, paths)).toEqual(fault && expect.stringContaining(fault));
  });

  test('an agent pays until its last arrival', () => {
    expect(leastSumOfCosts(passing)).toBe(7);
    expect(leastSumOfCosts(withAgents(siding, [0, 1], [2, 1]))).toBe(4);
    expect(leastSumOfCosts(withAgents(testGrid(['...']), [0, 2], [2, 0]))).toBeUndefined();
  });
});

describe('against brute force', () => {
  test.each([
    ['grids with walls between cells', (random) => randomWalls(random, 4, 5), 3],
    ['grids with blocked cells', (random) => randomGrid(random, 3 + random.below(2), 3, '...#'), 3],
    ['full grids', (random) => randomGrid(random, 3, 2, '.......#'), 4],
    ['wider grids', (random) => randomGrid(random, 6, 4, '...#'), 2],
    ['open grids', (random) => randomGrid(random, 4, 4, '.........#'), 3],
    ['grids with lanes', (random) => randomGrid(random, 3, 3, '..............#<>^v'), 3],
    ['undirected graphs', (random) => randomGraph(random, 4 + random.below(5), false), 3],
    ['directed graphs', (random) => randomGraph(random, 3 + random.below(5), true), 3],
  ])('on %s', (_, mapOf, agents) => {
    const random = new Random(2026);
    const stats = { solvable: 0, cbs: 0, prioritized: 0 };
    for (let run = 0; run < RUNS; run++) {
      const problem = withRandomAgents(mapOf(random), agents, random);
      const least = leastSumOfCosts(problem);
      // Without a plan, `cbs` mostly runs until its budget is spent.
      const cbs = outcomeOf('cbs', problem, least === undefined ? 1e5 : 3e6);
      const prioritized = outcomeOf('prioritized', problem, 1e5);
      const lacam = outcomeOf('lacam', problem);
      const improved = outcomeOf('lacam-lns', problem);
      if (least === undefined) {
        expect([lacam, improved], problem.label).toEqual(['no-path', 'no-path']);
        continue;
      }
      expect(cbs, problem.label).toBeOneOf([least, 'gave-up']);
      expect(prioritized, problem.label).not.toBe('no-path');
      expect(improved, problem.label).toBeGreaterThanOrEqual(least);
      expect(lacam, problem.label).toBeGreaterThanOrEqual(improved);
      stats.solvable++;
      stats.cbs += Number(cbs !== 'gave-up');
      stats.prioritized += Number(prioritized !== 'gave-up');
    }
    expect(stats.solvable).toBeGreaterThan(0.2 * RUNS);
    expect(stats.cbs).toBeGreaterThan(0.85 * stats.solvable);
    expect(stats.prioritized).toBeGreaterThan(0.5 * stats.solvable);
  });
});

test('with too many agents for brute force, nothing beats cbs', () => {
  const random = new Random(3);
  let compared = 0;
  for (let run = 0; run < RUNS / 2; run++) {
    const problem = withRandomAgents(randomGrid(random, 6, 6, '.........#'), 9, random);
    const least = outcomeOf('cbs', problem, 3e6);
    if (typeof least === 'string') continue;
    expect(outcomeOf('lacam-lns', problem, 5e6), problem.label).toBeGreaterThanOrEqual(least);
    compared++;
  }
  expect(compared).toBeGreaterThan(RUNS / 4);
});

describe.each(IDS)('%s', (id) => {
  const random = new Random(5);
  const hall = testGrid(range(8).map(() => '........'));
  const [busy, other] = [12, 7].map((count) => withRandomAgents(hall, count, random));

  test('gives the same plan whatever it solved before', () => {
    const open = () => solverOf(id).open(hall.map, { seed: 7, budget: 1e7 });
    const search = open();
    const first = search.solve(busy.ends);
    expect(first.status).toBe('ok');
    expect(first.expanded).toBeGreaterThan(0);
    search.solve(other.ends);
    expect(search.solve(busy.ends)).toEqual(first);
    expect(open().solve(busy.ends)).toEqual(first);
  });

  test('gives up or has a valid plan, wherever its budget ends', () => {
    const outcomes = range(40).map((step) => outcomeOf(id, busy, Math.round(1.5 ** step)));
    expect(outcomes[0]).toBe('gave-up');
    expect(outcomes).not.toContain('no-path');
    expect(outcomes.at(-1)).toBeTypeOf('number');
  });

  test('has nothing to do for no agents, or for agents at home', () => {
    expect(outcomeOf(id, withAgents(hall, [], []))).toBe(0);
    expect(outcomeOf(id, withAgents(hall, range(64), range(64)))).toBe(0);
  });

  test('proves that a goal against a one-way lane cannot be reached', () => {
    const lane = testGrid(['.>.']);
    expect(outcomeOf(id, withAgents(lane, [0], [2]))).toBe(2);
    expect(outcomeOf(id, withAgents(lane, [2], [0]))).toBe('no-path');
  });

  test('turns a full ring', () => {
    const ring = testGraph(
      range(5).map((node) => [node, (node + 1) % 5]),
      true,
    );
    expect(outcomeOf(id, withAgents(ring, range(5), [2, 3, 4, 0, 1]))).toBe(10);
  });

  test('moves a queue of 10,000 agents, each pushing the next', () => {
    const corridor = { ...testGrid(['.'.repeat(10_001)]), label: 'a corridor' };
    // The agent at the back is first in one order and last in the other.
    for (const starts of [range(10_000), range(10_000).reverse()]) {
      const goals = starts.map((start) => start + 1);
      expect(outcomeOf(id, withAgents(corridor, starts, goals))).toBe(10_000);
    }
  });
});

test('the solvers take only maps on which every move is one time step', () => {
  const graphOf = (...costs) =>
    createMap({ type: 'graph', directed: true, edges: costs.map((cost) => ['a', 'b', cost]) });
  const grid = (...rows) => createMap({ type: 'grid', rows, legend: { '~': 3 } });
  expect([graphOf(2, 2), grid('~~#'), grid('...', '...')].map(whyNotForAgents)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(whyNotForAgents(graphOf(1, 2))).toMatch(/differing cost/);
  expect(whyNotForAgents(graphOf(0))).toMatch(/no positive cost/);
  expect(whyNotForAgents(graphOf(-1))).toMatch(/no positive cost/);
  expect(whyNotForAgents(grid('.~'))).toMatch(/differing cost/);
  expect(whyNotForAgents(new Grid(withUnitSize(grid('...', '...').data, 2)))).toMatch(/larger than a cell/);
});

test('distances go on past 16 bits', () => {
  const pairs = range(66_000).map((node) => [node, node + 1]);
  const { incoming, size } = new MoveGraph(testGraph(pairs, false).map);
  const distances = new GoalDistances(incoming, 0, new Int32Array(size));
  const asked = [3, 65_534, 65_535, 66_000, 5];
  expect(asked.map((vertex) => distances.from(vertex))).toEqual(asked);
});

test('lacam backs out of a long dead end to let another pass, with little search', () => {
  const testMap = testGrid([`.${'#'.repeat(40)}`, '.'.repeat(41), `.${'#'.repeat(40)}`]);
  const [inner, outer] = [40, 39].map((x) => testMap.map.find([x, 1]));
  const { ends } = withAgents(testMap, [inner, outer], [outer, inner]);
  const { status, expanded } = solverOf('lacam').open(testMap.map, { seed: 1, budget: 1e7 }).solve(ends);
  expect(status).toBe('ok');
  expect(expanded).toBeLessThan(100);
});

test('cbs lets an agent come home later than it could, yet before another would have crossed its goal', () => {
  const problem = withAgents(testGrid(['...#.', '.....']), [0, 9, 1], [7, 0, 3]);
  expect(outcomeOf('cbs', problem)).toBe(leastSumOfCosts(problem));
});

test('cbs settles a crossing on open ground, where all shortest paths collide, on a small budget', () => {
  const testMap = testGrid(range(30).map(() => '.'.repeat(30)));
  const at = (x: number, y: number) => testMap.map.find([x, y]);
  const crossing = withAgents(testMap, [at(0, 1), at(1, 0)], [at(29, 28), at(28, 29)]);
  expect(outcomeOf('cbs', crossing, 1e7)).toBe(56 + 57);
});

describe.skipIf(!hasPublicFiles)('on random-32-32-20', () => {
  test.each([
    [5, 132],
    [10, 200],
    [20, 413],
    [30, 637],
  ])('cbs finds the published optimum for %i agents', (count, optimum) => {
    expect(outcomeOf('cbs', publicProblem('random-32-32-20', count), 1e7)).toBe(optimum);
  });

  test('lacam-lns meets its target for 100 agents on a small budget', () => {
    expect(outcomeOf('lacam-lns', publicProblem('random-32-32-20', 100), 3e7)).toBeLessThanOrEqual(2650);
  });
});
