import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';

const FILES = {
  'm.json': { type: 'grid', rows: ['...', '...'] },
  'crowd.json': { map: 'm.json', routes: [{ agents: [{ start: [0, 0], goal: [1, 0] }] }] },
  'trip.json': { map: 'm.json', routes: [{ start: [0, 0], goal: [1, 0] }] },
};

/** It gives `odd` on its second call, in whichever process that falls, and `usual` on the others. */
const plugin = (name, guarantee, usual, odd, solves = 'agents') => `
  import { appendFileSync, statSync } from 'node:fs';
  const log = new URL('${name}.log', import.meta.url);
  const answer = () => (appendFileSync(log, '.'), statSync(log).size === 2 ? ${odd} : ${usual});
  export default { name: '${name}', guarantee: '${guarantee}', solves: '${solves}', prepare: () => ({ solve: answer, find: answer }) };`;
const waiting = (steps) => JSON.stringify([[...Array(steps).fill([0, 0]), [1, 0]]]);

test.each(['once', 'paper'])(
  'under %s, a row and its stored plan are those of the worst call',
  async (protocol) => {
    const plugins = {
      unlucky: ['valid', waiting(3), waiting(5)],
      lucky: ['valid', waiting(4), waiting(1)],
      quits: ['valid', waiting(3), 'null'],
      jumps: ['valid', waiting(3), '[[[0,0],[2,0],[1,0]]]'],
      boasts: ['optimal', waiting(2), waiting(2)],
    };
    const { cli, json } = sandbox({
      ...FILES,
      ...Object.fromEntries(
        Object.entries(plugins).map(([name, rest]) => [`p/${name}.mjs`, plugin(name, ...rest)]),
      ),
    });
    const ids = Object.keys(plugins).join();
    await cli(
      ...`run --routes crowd.json --plugin p --algorithms ${ids} --protocol ${protocol} --runs 3 --no-prime --out r`.split(
        ' ',
      ),
    );
    const { rows, paths } = json('r/results.json');
    const stored = (id) =>
      paths.filter(({ algorithm }) => algorithm === id).map(({ path }) => path.join(' '));
    expect(
      rows.map(({ algorithm, status, cost, makespan }) => [status, cost, makespan, ...stored(algorithm)]),
    ).toEqual([
      ['ok', 5, 5, '0,0 0,0 0,0 0,0 0,0 1,0'],
      ['ok', 4, 4, '0,0 0,0 0,0 0,0 1,0'],
      ['gave-up', null, null],
      ['wrong', null, null, '0,0 2,0 1,0'],
      ['wrong', 2, 2, '0,0 0,0 1,0'],
    ]);
    expect([rows[0].note, rows[1].note, rows[4].note]).toEqual([
      expect.stringContaining('from 3 to 5'),
      expect.stringContaining('from 1 to 4'),
      'not optimal: its sum of costs is 2, and there is a plan of 1',
    ]);
  },
);

test("a pathfinder's row has its longest path too", async () => {
  const { run } = sandbox({
    ...FILES,
    'p.mjs': plugin('mine', 'valid', '[[0,0],[1,0]]', '[[0,0],[0,1],[1,1],[1,0]]', 'trips'),
  });
  const { rows } = await run('--routes', 'trip.json', '--plugin', 'p.mjs', '--algorithms', 'mine');
  expect(rows).toMatchObject([{ status: 'ok', cost: 3, steps: 3 }]);
});
