import { expect, test } from 'vitest';
import { EXPORTERS } from '../../src/reports/run-formats.js';
import { QUICK, sandbox } from '../support/cli.js';
import { exported } from '../support/stored.js';

/** A breadth-first search, which is optimal on the level below. Each option makes one change to it. */
const FINDER = `export function finder({ takesLast, limit = Infinity, drops, tiresAfter = Infinity }) {
  let calls = 0;
  return {
    name: 'mine',
    guarantee: 'optimal',
    supports: ['closest', 'reach', 'field'].filter((ability) => ability !== drops),
    prepare(map) {
      const flood = (start, most) => {
        const paths = new Map([[String(start), [start]]]);
        for (const path of paths.values())
          for (const [next] of path.length > most ? [] : map.neighbors(path.at(-1)))
            if (!paths.has(String(next))) paths.set(String(next), [...path, next]);
        return paths;
      };
      return {
        find(start, goal, query) {
          if (++calls > tiresAfter) return { gaveUp: true };
          const paths = [...flood(start, limit).values()];
          const gap = (path) => Math.abs(path.at(-1)[0] - goal[0]) + Math.abs(path.at(-1)[1] - goal[1]);
          const [path] = (takesLast ? paths.toReversed() : paths).toSorted((a, b) => gap(a) - gap(b));
          if (gap(path) > 0 && paths.at(-1).length > limit) return { gaveUp: true, path };
          return gap(path) === 0 || query?.closest ? path : null;
        },
        reach: (start, cost) => [...flood(start, cost).values()].map((path) => path.at(-1)),
        field(goal) {
          const paths = flood(goal, Infinity);
          return { path: (start) => paths.get(String(start))?.toReversed() ?? null };
        },
      };
    },
  };
}`;

const VERSIONS = {
  base: {},
  'other-end': { takesLast: true },
  limited: { limit: 4 },
  'more-limited': { limit: 3 },
  'no-reach': { drops: 'reach' },
  'no-field': { drops: 'field' },
  tiring: { tiresAfter: 20 },
};

function game() {
  const plugins = Object.entries(VERSIONS).map(([name, options]) => [
    `${name}.mjs`,
    `import { finder } from './finder.mjs';\nexport default finder(${JSON.stringify(options)});`,
  ]);
  return sandbox({
    ...Object.fromEntries(plugins),
    'finder.mjs': FINDER,
    'level.json': { type: 'grid', rows: ['.......', '..#....', '.......'], movement: { diagonal: null } },
    'routes.json': {
      map: 'level.json',
      routes: [
        { name: 'plain', start: [0, 0], goal: [6, 2] },
        { name: 'closest', start: [0, 1], goal: [2, 1], closest: true },
        { name: 'reach', start: [0, 0], reach: 3 },
        {
          name: 'field',
          starts: [
            [0, 0],
            [6, 2],
          ],
          goal: [3, 1],
        },
      ],
    },
  });
}

const CHANGES = [
  ['base', 'other-end', [], /^$/],
  ['base', 'limited', ['plain', 'closest'], /the base answers it/],
  ['limited', 'more-limited', ['plain'], /gives up 5 short of the goal, and the base 4/],
  ['base', 'no-reach', ['reach'], /does not declare "supports": \["reach"]/],
  ['base', 'no-field', ['field'], /searches once for each unit/],
];

test.each([...CHANGES, ['base', 'tiring', ['plain', 'closest'], /answered at first/]])(
  'gate, from %s to %s, fails %j',
  async (base, change, routes, reason) => {
    const flags = ['--routes', 'routes.json', '--max-slowdown', '900%', '--format', 'json'];
    const { code, stdout } = await game().cli(
      'gate',
      '--plugin',
      `${change}.mjs`,
      '--base',
      `${base}.mjs`,
      ...flags,
    );
    const { faults } = JSON.parse(stdout);
    expect(faults.map(({ route }) => route).sort()).toEqual(routes.toSorted());
    expect(faults[0]?.fault ?? '').toMatch(reason);
    expect(code).toBe(routes.length > 0 ? 1 : 0);
  },
);

test('compare finds the same, from folders and from results.csv alone', async () => {
  const { cli, json } = game();
  for (const name of new Set(CHANGES.flatMap((change) => change.slice(0, 2))))
    await cli('run', ...QUICK, '--routes', 'routes.json', '--plugin', `${name}.mjs`, '--out', name);
  const closest = (name) =>
    json(`${name}/results.json`).rows.find((row) => row.algorithm === 'mine' && row.route === 'closest');
  expect([closest('base').cost, closest('other-end').cost]).toEqual([1, 5]);
  for (const [base, change, routes] of CHANGES)
    for (const file of ['', '/results.csv']) {
      const { code, stdout } = await cli('compare', base + file, change + file, '--format', 'json');
      const { findings } = JSON.parse(stdout);
      expect([change, code, findings.map(({ route }) => route)]).toEqual([
        change,
        Math.sign(routes.length),
        routes,
      ]);
    }
});

test('shards of random queries merge into the whole run, which every format can export', async () => {
  const { cli, run, json, path } = sandbox();
  const flags = [
    '--map',
    'tower',
    '--random-routes',
    '4',
    '--query',
    'closest,avoid=2',
    '--algorithms',
    'astar,bfs:limit=9',
  ];
  for (const shard of [1, 2])
    await cli('run', ...QUICK, ...flags, '--shard', `${shard}/2`, '--out', `s${shard}`);
  expect((await cli('merge', 's1', 's2', '--out', 'whole')).code).toBe(0);
  const exact = ({ rows }) =>
    rows.map(({ routeHash, query, status, cost, shortBy, end }) => [
      routeHash,
      query,
      status,
      cost,
      shortBy,
      end,
    ]);
  expect(exact(json('whole/results.json'))).toEqual(exact(await run(...flags)));
  for (const format of Object.keys(EXPORTERS)) {
    const text = await exported(path('whole'), format);
    expect(text).toContain('astar');
    expect(text).not.toMatch(/undefined|NaN/);
  }
  expect(await exported(path('whole'), 'summary')).toMatch(/reached_share.*\n.*astar,4,4,4,0\.5,/);
});
