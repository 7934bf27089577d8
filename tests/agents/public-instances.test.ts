import { describe, expect, test } from 'vitest';
import { AGENT_SOLVERS } from '../../src/algorithms/agents/registry.js';
import { DEFAULT_BUDGET } from '../../src/algorithms/agents/solver.js';
import { faultOf, publicProblem, sumOfCosts } from '../support/agents.js';
import { hasPublicFiles } from '../support/public-files.js';

describe.skipIf(!hasPublicFiles)('at the default budget', () => {
  test.each([
    // These limits are the costs of lacam0's first plans.
    ['lacam', 'random-32-32-20', 100, 3060],
    ['lacam', 'random-32-32-20', 300, 15_363],
    ['lacam', 'room-64-64-8', 500, 82_955],
    ['lacam', 'warehouse-10-20-10-2-2', 1000, 139_372],
    ['lacam', 'den520d', 1000, 222_753],
    ['prioritized', 'warehouse-10-20-10-2-2', 1000, 139_372],
    // This limit is the MAPF Tracker's record in 2022.
    ['lacam-lns', 'random-32-32-20', 300, 9647],
    // This limit is our own optimum, and checks that `cbs` still solves an instance of this size.
    ['cbs', 'random-32-32-20', 50, 1147],
  ])('%s on %s with %i agents costs at most %i', (id, name, count, most) => {
    const problem = publicProblem(name, count);
    const { open } = AGENT_SOLVERS.find((solver) => solver.id === id);
    const { status, paths } = open(problem.map, { seed: 1, budget: DEFAULT_BUDGET }).solve(problem.ends);
    expect(status).toBe('ok');
    expect(faultOf(problem, paths)).toBeUndefined();
    expect(sumOfCosts(paths)).toBeLessThanOrEqual(most);
  });
});
