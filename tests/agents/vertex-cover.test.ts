import { expect, test } from 'vitest';
import { leastCover } from '../../src/agents/cbs/vertex-cover.js';
import { Work } from '../../src/agents/work.js';
import { Random } from '../../src/model/random.js';

const AGENTS = 6;
const RISES = 4;

function byTryingAll(dependencies) {
  let least = Infinity;
  for (let digits = 0; digits < RISES ** AGENTS; digits++) {
    const riseOf = (agent) => Math.floor(digits / RISES ** agent) % RISES;
    if (dependencies.some(({ agent, other, weight }) => riseOf(agent) + riseOf(other) < weight)) continue;
    let total = 0;
    for (let agent = 0; agent < AGENTS; agent++) total += riseOf(agent);
    least = Math.min(least, total);
  }
  return least;
}

test('a small cover is the least there is', () => {
  const random = new Random(1);
  for (let run = 0; run < 100; run++) {
    const dependencies = Array.from({ length: random.below(9) }, () => {
      const [agent, other] = random.shuffle([...Array(AGENTS).keys()]);
      return { agent, other, weight: 1 + random.below(RISES - 1) };
    });
    expect(leastCover(dependencies, new Work(Infinity))).toBe(byTryingAll(dependencies));
  }
});

test('a part too large to search gets a bound that is no higher than its cover', () => {
  const chain = Array.from({ length: 10_000 }, (_, agent) => ({ agent, other: agent + 1, weight: 2 }));
  expect(leastCover(chain, new Work(Infinity))).toBe(10_000);
});
