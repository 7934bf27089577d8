// biome-ignore-all assist/source/organizeImports: the scripted machine must be in place first
import { costing, machine, race } from './support/scripted-machine.js';
import { expect, test, vi } from 'vitest';
import { compareStored, exported, printed } from './support/stored.js';

const routesTo = (...goals) => goals.map((goal) => ({ start: [0, 0], goal }));
const ROUTES = routesTo([5, 0], [5, 3], [0, 5]);
const table = async ({ out }) => (await exported(out, 'markdown')).replaceAll('\\', '');

const watch = (routes) =>
  Object.assign(globalThis, { calls: [], measured: routes.map(({ goal }) => String(goal)) });

/** Notes each call on a measured route in `globalThis.calls`. */
const logging = (name, findMs = 4) =>
  costing(
    name,
    `(x + y === 0 && measured.includes(String(goal)) && calls.push('${name} ' + goal), ${findMs})`,
  );

test.each([true, false])(
  'with prime: %s, each row gets 31 calls, in rounds only if primed',
  async (prime) => {
    watch(ROUTES);
    const results = await race({ a: logging('a', 0.5), b: logging('b', 0.5) }, { routes: ROUTES, prime });
    const distinctIn = (first) => new Set(calls.slice(first, first + 2)).size;
    expect(calls).toHaveLength(6 * 31);
    expect(Array.from({ length: 15 }, (_, round) => distinctIn(2 * round) === 2)).toEqual(
      Array(15).fill(prime),
    );
    if (prime) expect(new Set(calls.slice(2, 62).filter((_, call) => call % 2 === 0)).size).toBe(2);
    expect([results.protocol.inTurns, results.rows[1].speedupPaired]).toEqual([prime, prime ? 1 : null]);
    expect(await table(results)).toContain(prime ? 'calls, in turns' : 'calls, back to back');
  },
);

test('a machine that changes speed, and a slow call, move the ratio of means but not the verdict', async () => {
  watch(ROUTES);
  machine.slowness = () => (calls.length > 100 ? 3 : 1);
  const stalling = logging(
    'b',
    "calls.filter((call) => call === 'b 5,0').length === 9 && String(goal) === '5,0' ? 40 : 0.4",
  );
  const results = await race({ a: logging('a', 0.5), b: stalling }, { routes: ROUTES, prime: true });
  expect(results.rows[1]).toMatchObject({
    speedup: expect.closeTo(0.3, 1),
    speedupPaired: expect.closeTo(1.25, 3),
  });
  expect(await table(results)).toMatch(
    /\| \*0\.\d\d× \|.*Fastest: b, at 1.25× a \(geometric mean of paired/s,
  );
});

test('what one process cannot tell apart is a tie, in the verdict and in compare', async () => {
  const results = await race(
    { a: costing('a', 3), b: costing('b', 2.91), c: costing('c', 6) },
    { prime: true },
  );
  expect(await table(results)).toContain('Fastest: a tie between b and a;');
  expect(await printed(await compareStored([results.out, results.out]))).toContain(
    'first: b tied with a, c.',
  );
});

test('an entrant that fails the long routes leaves the other its own, and gains no speed-up', async () => {
  const goals = [1, 2, 3, 4, 5].flatMap((x) => [0, 1, 2].map((y) => [x, y]));
  const giving = costing('short', 'goal[0]').replace(
    'const path',
    'if (goal[0] > 2) return null; const path',
  );
  const results = await race(
    { all: costing('all', 'goal[0]'), short: giving },
    { routes: routesTo(...goals), runs: 2 },
  );
  const text = await table(results);
  expect(text).toMatch(/\| all \| 15\/15 \|[^\n]*\| 3\.00 ms \| 3\.00 ms \|/);
  expect(text).toMatch(/\| short \| 6\/15 \|[^\n]*\| 1\.50 ms \| 1\.50 ms \|[^\n]*†~1\.00×/);
  expect(text).toContain('Figures of short are over fewer routes');
});

test('under once, each process asks each route once, in its own order, and the summary gives the slow end', async () => {
  const goals = [0, 1, 2, 3, 4, 5].map((y) => [5, y]);
  watch(routesTo(...goals));
  const results = await race(
    { a: logging('a', '1 + goal[1]') },
    { routes: routesTo(...goals), protocol: 'once', runs: 5 },
  );
  const passes = [0, 1, 2, 3, 4].map((pass) => calls.slice(6 * pass, 6 * pass + 6));
  expect([machine.processes.length, calls.length]).toEqual([5, 30]);
  expect(passes.map((pass) => new Set(pass).size)).toEqual([6, 6, 6, 6, 6]);
  expect(new Set(passes.map(String)).size).toBeGreaterThan(3);
  expect(results.rows[2]).toMatchObject({ runs: 5, firstCallMs: expect.closeTo(3, 4) });
  expect(await table(results)).toMatch(
    /\| a \| route-6 \| 6.00 ms \| 3.50 ms \| 5.75 ms \| 5.95 ms \| [\d,]+ B \| 4 \|/,
  );
});

test.each([
  [0.5, 1, true],
  [0.95, 1, false],
  [0.5, 0, false],
])(
  'running %d of the time, with %i interruptions a reading, is too busy: %s',
  async (share, interruptions, isBusy) => {
    let involuntaryContextSwitches = 0;
    const usage = vi.spyOn(process, 'resourceUsage').mockImplementation(() => {
      involuntaryContextSwitches += interruptions;
      return { userCPUTime: 1000 * share * machine.nowMs, systemCPUTime: 0, involuntaryContextSwitches };
    });
    const results = await race({ a: costing('a', 5) }).finally(() => usage.mockRestore());
    expect((await table(results)).includes('too busy to trust the times')).toBe(isBusy);
  },
);

test('the verdict says after how many queries a preparation has paid, where preparations differ', async () => {
  const plain = costing('plain', 10, 100);
  expect(await table(await race({ plain, indexed: costing('indexed', 2, 1000) }))).toContain(
    'Preparation: indexed (1.00 s) has paid for it after 113 queries, against plain (100 ms).',
  );
  expect(await table(await race({ plain, alike: costing('alike', 2, 140) }))).not.toContain('Preparation:');
  expect(await table(await race({ plain, worse: costing('worse', 20, 1000) }))).not.toContain('Preparation:');
});
