import { expect, test } from 'vitest';
import { minVertexCover } from '../../src/algorithms/agents/cbs/vertex-cover.js';
import { WorkBudget } from '../../src/algorithms/agents/solver.js';
import { Random } from '../../src/util/random.js';

const AGENTS = 6;
const INCREASES = 4;

function byTryingAll(dependencies) {
  let least = Infinity;
  for (let digits = 0; digits < INCREASES ** AGENTS; digits++) {
    const increaseOf = (agent) => Math.floor(digits / INCREASES ** agent) % INCREASES;
    if (dependencies.some(({ agent, other, weight }) => increaseOf(agent) + increaseOf(other) < weight))
      continue;
    let total = 0;
    for (let agent = 0; agent < AGENTS; agent++) total += increaseOf(agent);
    least = Math.min(least, total);
  }
  return least;
}

test('a small cover is the least there is', () => {
  const random = new Random(1);
  for (let run = 0; run < 100; run++) {
    const dependencies = Array.from({ length: random.below(9) }, () => {
      const [agent, other] = random.shuffle([...Array(AGENTS).keys()]);
      return { agent, other, weight: 1 + random.below(INCREASES - 1) };
    });
    expect(minVertexCover(dependencies, new WorkBudget(Infinity))).toBe(byTryingAll(dependencies));
  }
});

test('a part too large to search gets a bound that is no higher than its cover', () => {
  const chain = Array.from({ length: 10_000 }, (_, agent) => ({ agent, other: agent + 1, weight: 2 }));
  expect(minVertexCover(chain, new WorkBudget(Infinity))).toBe(10_000);
});
