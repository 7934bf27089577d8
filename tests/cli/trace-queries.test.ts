import { expect, test } from 'vitest';
import { expectRefusal, QUICK, sandbox } from '../support/cli.js';
import { FLOOR_ROUTES, FLOORS } from '../support/floors.js';

/** This plug-in searches breadth first. With `supports` empty, it is asked a trip for each unit of a field. */
const plugin = (
  supports,
) => `export default { name: 'p', guarantee: 'valid', supports: ${JSON.stringify(supports)},
  prepare(map) {
    const flood = (start, avoid = []) => {
      const paths = new Map([[\`\${start}\`, [start]]]);
      for (const path of paths.values())
        for (const [next] of map.neighbors(path.at(-1)))
          if (!paths.has(\`\${next}\`) && !avoid.some((place) => \`\${place}\` === \`\${next}\`))
            paths.set(\`\${next}\`, [...path, next]);
      return paths;
    };
    return {
      find: (start, goal, query) => flood(start, query?.avoid).get(query?.closest ? '8,2' : \`\${goal}\`) ?? null,
      reach: (start) => [start],
    };
  } };`;

const FILES = {
  'm.json': FLOORS,
  'r.json': FLOOR_ROUTES,
  'all.mjs': plugin(['closest', 'avoid', 'reach']),
  'none.mjs': plugin([]),
};
const ON_FLOORS = ['--map', 'm.json', '--routes', 'r.json'];
const trace = (flags, { cli } = sandbox(FILES)) => cli('trace', ...ON_FLOORS, '--route', ...flags.split(' '));
const pictureIn = ({ stdout }) =>
  stdout
    .split('\n')
    .slice(1, 4)
    .map((line) => line.replaceAll(' ', '').replace(/[o+]/g, '.'));

test.each([
  ['stairs', ['S*P#PG.#.', '...#...##', 'P..#....P'], 'cost 5,'],
  ['query', ['SXP#P..#.', '***#*.~##', 'P..#**G~G'], 'cost 9,'],
  ['closest', ['..P#P..#G', '...#..X##', 'P..#..S*E'], 'short by 2,'],
  ['reach', ['RRS#P..#.', '.RR#...##', 'P.R#....P'], '7 places,'],
  ['field', ['S←P#P→↓#!', '↓↓↓#↓↓↓##', 'G←←#→→→SP'], 'cost 4 for 2 of 3 units,'],
  ['stairs --algorithm astar:limit=2', ['S!P#PG.#.', '...#...##', 'P..#....P'], 'gave-up, expanded 2,'],
])('trace --route %s shows what is asked and what is found', async (flags, picture, counts) => {
  const result = await trace(flags);
  expect([result.code, pictureIn(result), result.stdout]).toEqual([
    0,
    picture,
    expect.stringContaining(counts),
  ]);
});

test('each file has the marks of the query', async () => {
  const box = sandbox(FILES);
  await trace('query --out t.svg', box);
  const marks = [...box.read('t.svg').matchAll(/data-mark="(\w+)"/g)].map(([, name]) => name);
  expect(marks).toEqual(expect.arrayContaining(['range', 'avoided', 'portal', 'portalLink', 'jump']));
  expect(marks.filter((name) => name === 'goal')).toHaveLength(2);

  const cellsOf = async (route, ...types) => {
    await trace(`${route} --out t.trace.json`, box);
    const { events } = box.json('t.trace.json');
    return types.map((type) =>
      events.flatMap((event) => (event.type === type ? `${event.x},${event.y}` : [])).join(' '),
    );
  };
  expect(await cellsOf('query', 'destination', 'avoided', 'range')).toEqual([
    '6,2 8,2',
    '1,0',
    '5,2 6,1 6,2 7,2 8,2',
  ]);
  expect(await cellsOf('field', 'source', 'solution')).toEqual(['0,0 8,0 7,2', '0,0 0,1 0,2 7,2 8,2 0,2']);
});

test("a plug-in's query, movement range and field are traced and verified", async () => {
  const closest = await trace('closest --plugin all.mjs');
  expect([closest.code, closest.stdout]).toEqual([
    0,
    expect.stringMatching(/S \* E\n.*cost 2, short by 2, expanded 19,/s),
  ]);
  const reach = await trace('reach --plugin all.mjs');
  expect([reach.code, reach.stdout]).toEqual([1, expect.stringContaining('p, wrong: it leaves out')]);
  const field = await trace('field --plugin none.mjs');
  expect(field.stdout).toContain('cost 4 for 2 of 3 units, expanded 41,');
});

test.each([
  [
    'query --algorithm best-first',
    /best-first cannot take this route: it does not support range; use dijkstra, astar/,
  ],
  ['reach --algorithm astar:limit=5', /does not support reach; use dijkstra, dijkstra-fast/],
  ['reach --plugin none.mjs', /p cannot take this route: it does not declare "supports": \["reach"]/],
  ['field --movement-points 3', /--movement-points splits one path/],
  ['query --distances 0,0,2,2', /--distances takes only a start/],
])('trace --route %s is refused', async (flags, message) => {
  expectRefusal(await trace(flags), message);
});

test('--distances keeps to a limit', async () => {
  const { stdout } = await trace('stairs --algorithm astar:limit=3 --distances 0,0,6,1');
  expect(stdout).toBe(' 0  1  2 -1 -1 -1\n');
});

test('inspect counts portals as the file does, and marks their ends', async () => {
  const { cli, read } = sandbox(FILES);
  const { stdout } = await cli('inspect', '--map', 'm.json');
  expect(stdout).toMatch(/Portals: 2 \(\[2,0] ↔ \[4,0], \[8,2] → \[0,2]\).*\. \. P # P .*P end of a portal/s);
  const json = await cli('inspect', '--map', 'm.json', '--format', 'json', '--out', 'm.svg');
  expect(JSON.parse(json.stdout).portals).toBe(2);
  expect(read('m.svg')).toMatch(/2 portals.*end of a portal.*where a portal leads/s);
});

test("a run's queries survive a merge, an export and a resume", async () => {
  const { cli, json, write } = sandbox(FILES);
  const run = (...flags) => cli('run', ...QUICK, ...ON_FLOORS, '--algorithms', 'dijkstra', ...flags);
  await run('--shard', '1/2', '--out', 'a');
  await run('--shard', '2/2', '--out', 'b');
  await cli('merge', 'a', 'b', '--out', 'c');
  const { queries } = JSON.parse((await cli('export', 'c', '--format', 'json')).stdout);
  const asked = queries.map(({ query, reach, starts }) => query?.goals.length ?? reach ?? starts.length);
  expect(asked).toEqual([1, 3, 2, 2]);

  // This journal is that of a run which was killed after two of its three routes.
  const { rows, paths, queries: own, ...header } = json('a/results.json');
  const jobs = rows.slice(0, 2).map((row, job) => ({ job, isDone: true, rows: [row] }));
  const entries = [
    { header: { ...header, paths: [] } },
    ...jobs,
    { paths: paths.slice(0, 2), queries: own.slice(0, 1) },
  ];
  write('d/journal.jsonl', entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  await cli('run', '--resume', 'd');
  expect(json('d/results.json').queries).toEqual(own);
});

test("the key explains the path of a field's unit that does not arrive", async () => {
  const { stdout } = await trace('field --algorithm astar:limit=2');
  expect(stdout).toContain('* path');
});

test.each([true, false])(
  'a small graph shows the directions of its edges if directed is %s',
  async (directed) => {
    const { cli, read } = sandbox({ 'g.json': { type: 'graph', directed, edges: [['A', 'B', 1]] } });
    await cli('trace', ...'--map g.json --from A --to B --out g.svg'.split(' '));
    expect(read('g.svg').includes('direction of an edge')).toBe(directed);
  },
);

test("a turn pays for the portal where the cheaper move would cut an avoided cell's corner", async () => {
  const { cli } = sandbox({
    'm.json': {
      type: 'grid',
      rows: ['..', '#.'],
      movement: { corners: 'no-squeeze' },
      portals: [{ from: [0, 0], to: [1, 1], cost: 5 }],
    },
    'r.json': { routes: [{ name: 'r', start: [0, 0], goal: [1, 1], avoid: [[1, 0]] }] },
  });
  const { stdout } = await cli('trace', ...ON_FLOORS, '--route', 'r', '--movement-points', '9');
  expect(stdout).toContain('with 5 points spent');
});
