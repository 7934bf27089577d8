import { expect, test } from 'vitest';
import { agentSolvers } from '../../src/commands/check/agents/agent-solvers.js';
import { referenceFor, sumOfCosts } from '../../src/commands/check/agents/reference.js';
import { agentsProblem } from '../../src/problems/agents/kind.js';
import { agentsVerifier, PlanVerifier } from '../../src/problems/agents/verifier.js';
import { Random } from '../../src/util/random.js';
import {
  faultOf,
  leastSumOfCosts,
  randomGraph,
  randomGrid,
  randomWalls,
  testGrid,
  withRandomAgents,
} from '../support/agents.js';

test("the reference of check has the oracle's least sum of costs wherever the delay is at most 5", () => {
  const random = new Random(1);
  const seen = { delayed: 0, beyond: 0, inTurns: 0 };
  for (let nth = 0; nth < 240; nth++) {
    const testMap = [
      () => randomGrid(random, 4, 2, '....#'),
      () => randomGrid(random, 3, 3, '......#>v'),
      () => randomWalls(random, 3, 3),
      () => randomGraph(random, 6, nth % 8 === 3),
    ][nth % 4]();
    const problem = withRandomAgents(testMap, 2 + random.below(2), random);
    const { map, ends, label } = problem;
    const agents = [...ends.starts].map((start, agent) => ({
      start: map.placeOf(start),
      goal: map.placeOf(ends.goals[agent]),
    }));
    const least = leastSumOfCosts(problem);
    const delay = new PlanVerifier(map).fewestMoves(agents).reduce((left, moves) => left - moves, least);
    const [best, inTurns] = [referenceFor(map).bestPlan(agents), referenceFor(map).planInTurns(agents)];
    expect(best && sumOfCosts(best), label).toBe(delay <= 5 ? least : undefined);
    for (const plan of [best, inTurns].filter(Boolean)) {
      const trimmed = plan.map((path) => path.slice(0, sumOfCosts([path]) + 1));
      expect(faultOf(problem, trimmed), label).toBeUndefined();
    }
    seen.delayed += Number(delay > 0 && delay <= 5);
    seen.beyond += Number(delay > 5);
    seen.inTurns += Number(inTurns !== undefined);
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
});

// Only a built-in solver can claim that there is no plan, so no test of the command can plant this fault.
test.each([
  [['....', '#.##'], 'wrong', 'says "no plan", but there is one with a sum of costs of 8'],
  [['.#..'], 'no-path', 'an agent could not reach its goal even alone'],
])('on %j, a claim of no plan is %s', (rows, status, note) => {
  const { map } = testGrid(rows);
  const agents = [
    { start: [0, 0], goal: [3, 0] },
    { start: [3, 0], goal: [0, 0] },
  ];
  const [problem, verifier, entrant] = [agentsProblem(agents), agentsVerifier(map), { guarantee: 'valid' }];
  const legal = verifier.verify(
    problem,
    { status: 'no-path', paths: null, expanded: null },
    entrant,
    undefined,
  );
  expect(
    agentSolvers.verifyFurther(legal, { map, entrant, route: { agents }, problem, verifier }),
  ).toMatchObject({ status, note });
});
