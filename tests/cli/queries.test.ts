// Plug-ins and programs are asked queries, movement ranges and fields, from a route file to verified rows.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PEERS } from '../../src/algorithms/peers/registry.js';
import { createMap } from '../../src/core.js';
import { runBenchmark } from '../../src/index.js';
import { mapHash } from '../../src/maps/hash.js';
import { EXAMPLE_PLUGIN, EXAMPLE_PROGRAM, expectRefusal, ROOT, sandbox } from '../support/cli.js';
import { amongFiles, benchmarkAmong, expectBadInput } from '../support/library.js';
import { gppcEntry } from '../support/own-code.js';

/** The portal is the only way into the room on the right, and nothing leads into the bottom right corner. */
const MAP = {
  type: 'grid',
  rows: ['......#...', '..#...#...', '..#...#.##', '......#.#.'],
  movement: { corners: 'cut' },
  portals: [{ from: [0, 3], to: [9, 0], cost: 2 }],
};
const ROUTES = {
  plain: { start: [0, 0], goal: [7, 3] },
  goals: {
    start: [0, 0],
    goals: [
      [7, 3],
      [5, 0],
    ],
  },
  range: { start: [0, 0], goal: [6, 1], range: 2 },
  closest: { start: [5, 1], goal: [9, 3], closest: true },
  blocked: { start: [1, 1], goal: [6, 2], closest: true },
  avoid: { start: [0, 0], goal: [5, 0], avoid: [[2, 0]] },
  avoided: { start: [0, 0], goal: [5, 0], avoid: [[5, 0]] },
  reach: { start: [0, 1], reach: 4 },
  field: {
    starts: [
      [0, 0],
      [5, 3],
      [9, 3],
      [7, 3],
    ],
    goal: [7, 0],
  },
  changes: { start: [5, 0], goal: [7, 3], changes: [{ after: 2, block: [[1, 3]] }] },
};
const routesCalled = (...names) => names.map((name) => ({ name, ...ROUTES[name] }));
const ALL = Object.keys(ROUTES);

const IMPORTS = `import fs from 'node:fs';
import { allPaths, pathForQuery, placesWithin, shortestPath, STEPS, turnsOf } from '${new URL('../support/dijkstra.js', import.meta.url)}';
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
let calls = 0;`;
const EVERYTHING = "supports: ['goals', 'range', 'closest', 'avoid', 'reach', 'field']";

/** `own` has the methods that take the place of the `right` ones. */
const plugin = (name, manifest, own = '') => `${IMPORTS}
export default { name: '${name}', guarantee: 'optimal', ${manifest}, prepare(map) {
  const moves = (place) => map.neighbors(place);
  const right = {
    find: (start, goal, query) => (query ? pathForQuery(moves, start, query) : shortestPath(moves, start, goal)),
    reach: (start, cost) => placesWithin(moves, start, cost),
    field(goal, starts) {
      const paths = new Map(starts.map((start) => [String(start), shortestPath(moves, start, goal)]));
      return { path: (start) => paths.get(String(start)), expanded: 9 };
    },
  };
  return { ...right, ${own} };
} };`;

const PROGRAM = `${IMPORTS}
import { createInterface } from 'node:readline';
const name = process.argv[2];
const hello = { name, guarantee: 'optimal', ...(name !== 'bare' && { ${EVERYTHING}, paths: 'waypoints' }) };
const written = hello.paths ? turnsOf : (path) => path;
let map;
const moves = ([x, y]) => [
  ...STEPS.filter((_, bit) => map.moves[y * map.width + x] >> bit & 1).map(([dx, dy]) => [[x + dx, y + dy], Math.hypot(dx, dy)]),
  ...map.portals.filter(({ from }) => String(from) === String([x, y])).map(({ to, cost }) => [to, cost]),
];
const timed = (work) => {
  const begun = performance.now();
  return { ...(name === 'quitter' ? { gaveUp: true } : work()), ns: 1e6 * (performance.now() - begun) };
};
const find = (start, goal, query) => written(query ? pathForQuery(moves, start, query) : shortestPath(moves, start, goal));
for await (const line of createInterface({ input: process.stdin })) {
  const { op, queries, start, starts, goal, cost, ...rest } = JSON.parse(line);
  map = rest.map ?? map;
  if (queries?.some(({ length }) => length !== (hello.supports ? 3 : 2))) throw new Error('a query of the wrong form');
  const reply = {
    hello: () => hello,
    prepare: () => ({ ns: 1000 }),
    find: () => ({ answers: queries.map((query) => timed(() => ({ path: find(...query) }))) }),
    reach: () => timed(() => ({ places: placesWithin(moves, start, cost) })),
    field: () => timed(() => ({ paths: starts.map((unit) => find(unit, goal)) })),
  }[op]();
  fs.writeSync(1, JSON.stringify(reply) + '\\n');
}`;

const QUICKLY = { paper: { runs: 3, warmup: 1 }, once: { runs: 2 }, steady: { runs: 2 } };

/** Runs these plug-ins, and returns each entrant's rows by the name of the route. */
async function race(plugins, routes, options = {}) {
  const files = Object.entries(plugins).map(([name, [manifest, own]]) => [
    `${name}.mjs`,
    plugin(name, manifest, own),
  ]);
  amongFiles({ 'm.json': MAP, 'program.mjs': PROGRAM, ...Object.fromEntries(files) });
  const { protocol = 'paper' } = options;
  const { rows } = await runBenchmark({
    map: 'm.json',
    routes: routesCalled(...routes),
    algorithms: 'dijkstra',
    plugin: files.map(([file]) => file),
    protocol,
    ...QUICKLY[protocol],
    ...options,
  });
  const byEntrant = {};
  for (const row of rows) byEntrant[row.algorithm] = { ...byEntrant[row.algorithm], [row.route]: row };
  return byEntrant;
}

const each = (rows, read) =>
  Object.fromEntries(Object.entries(rows).map(([route, row]) => [route, read(row)]));
const statuses = (rows) => each(rows, ({ status }) => status);
const results = (rows) =>
  each(rows, ({ status, cost, shortBy, cells, reached }) => [status, cost, shortBy, cells, reached]);
const program = (name) => `"${process.execPath}" program.mjs ${name}`;

test.each(['paper', 'once', 'steady'])(
  'under %s, plug-ins and programs answer what they support',
  async (protocol) => {
    const plugins = {
      full: [EVERYTHING],
      turns: [
        `${EVERYTHING}, paths: 'waypoints'`,
        `reset() { calls = 0; },
      find: (...asked) => (calls++ > 0 ? null : { native: right.find(...asked) }),
      read: ({ native }) => ({ path: turnsOf(native), expanded: 3 }),
      reach: (...asked) => ({ places: calls++ > 0 ? [] : right.reach(...asked).map(([x, y]) => ({ x, y })) }),
      field(...asked) { const { path } = right.field(...asked); return calls++ > 0 ? null : { path: (start) => turnsOf(path(start)) }; }`,
      ],
      messy: [
        EVERYTHING,
        `find(start, goal, query) {
        const path = structuredClone(right.find(start, goal, query));
        for (const place of [start, goal, ...query.goals, ...query.avoid]) place.fill(3);
        query.goals.length = query.avoid.length = query.range = 0;
        return path;
      },
      field(goal, starts) { const field = right.field(...structuredClone([goal, starts])); starts.pop().fill(3); goal.fill(3); return field; }`,
      ],
      old: [
        'supports: undefined',
        `reset() { calls = 0; },
      find(start, goal, ...more) {
        if (more.length > 0 || calls++ > 0 || map.cost(...goal) === Infinity) fs.writeFileSync('misasked', '');
        return right.find(start, goal);
      }`,
      ],
    };
    const rows = await race(plugins, ALL, {
      protocol,
      algorithms: 'dijkstra,flow-field',
      program: ['whole', 'bare', 'quitter'].map(program),
    });
    expect(statuses(rows.dijkstra)).toEqual({ ...each(ROUTES, () => 'ok'), avoided: 'no-path' });
    expect(rows.dijkstra).toMatchObject({
      goals: { cost: 5 },
      closest: { shortBy: 2 },
      blocked: { shortBy: 1 },
      field: { units: 4, reached: 3, searches: 4 },
    });
    const wanted = results(rows.dijkstra);
    // Agents that break ties differently walk different ways before a change.
    const { changes: _, ...fixed } = wanted;
    for (const name of ['full', 'turns', 'messy', 'whole']) {
      expect(results(rows[name]), name).toMatchObject({ ...fixed, changes: expect.arrayContaining(['ok']) });
      expect(rows[name].field.searches, name).toBe(1);
    }
    for (const name of ['old', 'bare']) {
      expect(statuses(rows[name]), name).toEqual({
        ...each(ROUTES, () => 'unsupported'),
        plain: 'ok',
        field: 'ok',
        changes: 'ok',
      });
      expect(rows[name].field).toMatchObject({ cost: rows.dijkstra.field.cost, searches: 4 });
      expect(rows[name].range.note).toBe('it does not declare "supports": ["range"]');
    }
    expect(results(rows['flow-field']).field).toEqual(wanted.field);
    expect(statuses(rows.quitter)).toEqual(each(ROUTES, () => 'gave-up'));
    expect(existsSync('misasked')).toBe(false);
  },
);

test.each(['paper', 'once', 'steady'])(
  'under %s, giving up is honest, and one wrong answer is not',
  async (protocol) => {
    const notTwice = (answer, wrong) =>
      `(fs.existsSync('asked ${wrong}') ? ${answer} : (fs.writeFileSync('asked ${wrong}', ''), ${wrong}))`;
    const plugins = {
      quitter: [
        EVERYTHING,
        `find: (...asked) => ({ gaveUp: true, path: right.find(...asked)?.slice(0, 2) }),
      reach: (start) => ({ gaveUp: true, places: [start] }),
      field: () => ({ path: (start) => ({ gaveUp: true, path: [start] }) })`,
      ],
      jumper: [
        EVERYTHING,
        'field: () => ({ gaveUp: true }), find: (start, goal) => ({ gaveUp: true, path: [start, goal] })',
      ],
      late: [
        'supports: []',
        `find: (start, goal) => (map.cost(1, 3) < Infinity ? right.find(start, goal) : { gaveUp: true })`,
      ],
      fickle: [
        EVERYTHING,
        `reach: (start, cost) => (String(start) === '0,1' ? ${notTwice('right.reach(start, cost)', '[start]')} : [start]),
      field: (goal, starts) => ({ path: (start) => (starts.length === 4 && String([goal, starts[0], start]) === '7,0,0,0,5,3' ? ${notTwice('right.find(start, goal)', 'null')} : right.find(start, goal)) })`,
      ],
      unit: [
        'supports: []',
        `find: (start, goal) => (String([start, goal]) === '5,3,7,0' ? ${notTwice('right.find(start, goal)', '[goal]')} : right.find(start, goal))`,
      ],
    };
    const routes = ['range', 'reach', 'field', 'changes'];
    const rows = await race(plugins, routes, { protocol, algorithms: 'dijkstra:limit=2' });
    for (const name of ['quitter', 'dijkstra:limit=2'])
      expect(
        each(rows[name], ({ status, cost }) => [status, cost]),
        name,
      ).toEqual(each(rows[name], () => ['gave-up', null]));
    expect(rows.jumper.changes).toMatchObject({
      status: 'wrong',
      note: expect.stringMatching(/^plan 1: it gave up, and step 1/),
    });
    expect(statuses(rows.jumper)).toMatchObject({ range: 'wrong', field: 'gave-up' });
    expect(rows.late.changes).toMatchObject({ status: 'gave-up', replans: 1 });
    expect(rows.unit.field.note).toMatch(/^unit 2, at \[5,3]: the path begins/);
    // Under `steady`, the first calls only find out how many calls fill a batch.
    if (protocol === 'steady') return;
    expect(rows.fickle.reach.note).toMatch(/^it leaves out /);
    expect(rows.fickle.field.note).toMatch(/^unit 2, at \[5,3]: says "no path"/);
  },
);

test.each(['paper', 'once', 'steady'])(
  'under %s, a field that puts off its search is timed for it',
  async (protocol) => {
    const search = 'sleep(2); return right.find(start, goal);';
    const plugins = {
      lazy: [EVERYTHING, `field: (goal) => ({ path(start) { ${search} } })`],
      getter: [EVERYTHING, `field: (goal) => ({ path: (start) => ({ get path() { ${search} } }) })`],
    };
    const rows = await race(plugins, ['field'], { protocol });
    for (const name of Object.keys(plugins))
      expect(rows[name].field, name).toMatchObject({
        status: 'ok',
        note: expect.stringMatching(/counted with the query/),
      });
  },
);

test('under --verify legal, a rival shows up a dear answer, but not another nearest place', async () => {
  const detour = 'const own = (start, path) => path && (path.length > 1 ? [start, path[1], ...path] : path);';
  const plugins = {
    dear: [
      EVERYTHING,
      `find(start, ...asked) { ${detour} return own(start, right.find(start, ...asked)); },
      field: (goal) => ({ path(start) { ${detour} return own(start, right.find(start, goal)); } })`,
    ],
    other: [
      EVERYTHING,
      'find: (start, goal, query) => right.find(start, goal, query.closest && goal[0] === 6 ? { ...query, goals: [[7, 3]] } : query)',
    ],
  };
  const arrives = { name: 'arrives', ...ROUTES.plain, closest: true };
  const routes = [arrives, ...routesCalled('goals', 'field', 'blocked')];
  const rows = await race(plugins, [], { routes, verify: 'legal' });
  for (const route of ['arrives', 'goals', 'field'])
    expect(rows.dear[route].note, route).toMatch(/not optimal/);
  expect(rows.other.blocked).toMatchObject({ status: 'ok', shortBy: 1 });
  expect(rows.other.blocked.cost).toBeGreaterThan(rows.dijkstra.blocked.cost);
});

test('priming takes blocked goals, on squares and on hexagons', async () => {
  const stagger = { shape: 'hexagon', axis: 'y', index: 'odd' };
  for (const map of [MAP, { type: 'grid', rows: MAP.rows, stagger }]) {
    amongFiles({ 'm.json': map });
    const routes = routesCalled('range', 'blocked');
    const { rows } = await runBenchmark({ map: 'm.json', routes, algorithms: 'astar-fast,jps', runs: 2 });
    expect(rows.map(({ status }) => status)).toEqual(['ok', 'unsupported', 'ok', 'unsupported']);
  }
});

test.each([
  ["supports: 'range'", /its supports must be a list/],
  ["supports: ['ranges']", /its supports has "ranges"; did you mean "range"/],
  ["paths: 'turns'", /its paths must be "waypoints"/],
  ["solves: 'agents', supports: ['range']", /supports and paths do not go with solves/],
])('a plug-in with %s is refused', async (manifest, message) => {
  await expectBadInput(benchmarkAmong({ 'p.mjs': plugin('p', manifest) }, { plugin: 'p.mjs' }), message);
});

test('a plug-in that lacks what it declares, or returns something else, is told so', async () => {
  const plugins = {
    lacking: [EVERYTHING, 'reach: undefined'],
    odd: [EVERYTHING, 'reach: () => 5, field: () => [], find: (start, goal) => [start, goal]'],
  };
  const rows = await race(plugins, ['plain', 'reach', 'field']);
  expect(rows.lacking.reach.note).toMatch(/must return an object with a reach\(start, cost\) function/);
  expect(each(rows.odd, ({ note }) => note)).toEqual({
    plain: expect.stringMatching(/declare paths: 'waypoints'/),
    reach: expect.stringMatching(/^reach returned 5, not a list/),
    field: expect.stringMatching(/^field returned \[], not an object with a path\(start\)/),
  });
});

test('a bad query ends the binary with exit code 2 and its place', async () => {
  const { cli } = sandbox({ 'r.json': '[\n{ "start": [1, 8], "goal": [10, 2], "range": -3 }]' });
  expectRefusal(
    await cli('run', '--map', 'petwars', '--routes', 'r.json'),
    /r\.json:2:\d+: \[0]\.range: must be at least 0/,
  );
});

test('what cannot take portals says so, and the examples take them', async () => {
  const map = { ...MAP, movement: { diagonal: null } };
  const { run, installPeers, write, path } = sandbox({
    'm.json': map,
    'r.json': [ROUTES.plain],
    'agents.json': [{ agents: [ROUTES.plain] }],
    'lines.mjs': plugin('lines', "guarantee: 'any-angle'"),
  });
  installPeers();
  const hasPython = spawnSync('python3', ['-V']).status === 0;
  const refusing = [...PEERS.map(({ id }) => id), 'theta', 'jps', 'subgoal-ch'];
  const { rows } = await run(
    ...[
      '--map',
      'm.json',
      '--routes',
      'r.json',
      '--algorithms',
      refusing.join(),
      '--plugin',
      'lines.mjs',
      EXAMPLE_PLUGIN,
    ],
    ...(hasPython ? ['--program', `python3 "${EXAMPLE_PROGRAM}"`] : []),
  );
  const agents = await run('--map', 'm.json', '--routes', 'agents.json');
  expect(agents.rows.length).toBeGreaterThan(0);
  for (const { algorithm, status, note, cost } of [...rows, ...agents.rows])
    expect([status, cost ?? note], algorithm).toEqual(
      algorithm.endsWith('-dijkstra') && !refusing.includes(algorithm)
        ? ['ok', 10]
        : ['unsupported', expect.stringMatching(/portals/)],
    );
  if (process.platform === 'win32') return;
  write('m.json', { ...MAP, movement: {} });
  write('entry/run', gppcEntry());
  chmodSync(path('entry/run'), 0o755);
  const entered = await run(
    '--map',
    'm.json',
    '--routes',
    'r.json',
    '--algorithms',
    'astar',
    '--gppc',
    'entry/run',
  );
  expect(entered.rows.map(({ note }) => note)).toEqual([null, 'the grid has portals']);
});

test.each([
  [[], 4 + Math.SQRT2 + 1],
  [['--corners', 'no-cut'], 4 + Math.SQRT2 + 1],
  [['--no-diagonal'], 7],
  [['--unit-size', '2'], 4 + Math.SQRT2 + 1],
])('portals survive %j, random routes and a stored run', async (flags, cost) => {
  const portals = [{ from: [0, 1], to: [4, 0], cost: 4, twoWay: true }];
  const { run, json } = sandbox({
    'm.json': { type: 'grid', rows: Array(3).fill('...#...'), movement: { corners: 'cut' }, portals },
    'r.json': [{ start: [0, 0], goal: [5, 1] }],
  });
  const common = ['--map', 'm.json', '--algorithms', 'astar', ...flags];
  const { rows } = await run(...common, '--routes', 'r.json', '--out', 'out');
  expect(rows[0].cost).toBeCloseTo(cost, 6);
  const [stored] = json('out/results.json').maps;
  const map = createMap(stored.definition);
  expect(map.portals).toHaveLength(2);
  if (!flags.includes('--unit-size')) expect(mapHash(map)).toBe(stored.hash);
  const random = await run(...common, '--random-routes', '12');
  expect(random.maps[0].loaded?.regions ?? 1).toBe(1);
  expect(random.rows.some(({ start, goal }) => start[0] < 3 !== goal[0] < 3)).toBe(true);
  expect(new Set(random.rows.map(({ status }) => status))).toEqual(new Set(['ok']));
});

test('the types let a plug-in declare all of this, and still take those of release 0.1.0', () => {
  const { folder } = sandbox({
    'package.json': { type: 'module' },
    'tsconfig.json': {
      compilerOptions: {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        target: 'es2023',
        module: 'nodenext',
        types: [],
        paths: { 'petwars-bench': [join(ROOT, 'dist/index.d.ts')] },
      },
    },
    'plugins.ts': `import { type Cell, createPathfinder, type GraphMap, type GridMap, type MeshMap, type Plugin, type Query } from 'petwars-bench';
      export const old: Plugin<GridMap> = { name: 'a', guarantee: 'valid', prepare: () => ({ find: (start, goal) => [start, { x: goal[0], y: 0 }] }) };
      export const reads: Plugin<GraphMap, Set<string>> = { name: 'b', guarantee: 'valid',
        prepare: () => ({ find: (start: string) => new Set([start]), read: (found: Set<string>) => ({ path: [...found], expanded: 1 }) }) };
      export const wraps: Plugin = { name: 'c', guarantee: 'optimal', supports: ['range', 'reach', 'field'], prepare: (map) => createPathfinder('astar', map) };
      const ends = (query: Query<Cell>): Cell[] => [...query.goals, ...query.avoid];
      export const full: Plugin<GridMap> = {
        name: 'd', guarantee: 'optimal', supports: ['goals', 'range', 'closest', 'avoid', 'reach', 'field'], paths: 'waypoints',
        prepare: (map) => ({
          find: (start, goal, query) => (query.closest ? { gaveUp: true } : query.range > 0 ? { gaveUp: true, path: [start, goal] } : ends(query)),
          reach: (start, cost) => (cost > 9 ? { gaveUp: true } : cost > 1 ? { places: [start], expanded: 1 } : map.portals.map(({ to }) => to)),
          field: (goal, starts) => ({ path: (start) => (starts.length > 1 ? [start, goal] : null) }),
        }),
      };
      export const onMesh: Plugin<MeshMap> = { name: 'm', guarantee: 'valid', unsupported: (map) => map.type !== 'mesh' && 'meshes only',
        prepare: ({ vertices, polygons, adjacent }) => ({ find: (start, [x, y]) => [start, vertices[polygons[adjacent[0][0]][0]], { x, y }] }) };
      // @ts-expect-error
      export const cells: Plugin<MeshMap> = { ...onMesh, prepare: (map) => ({ find: () => map.neighbors([0, 0]) }) };
      // @ts-expect-error
      export const unknown: Plugin = { ...wraps, supports: ['ranges'] };
      // @ts-expect-error
      export const pathless: Plugin<GridMap> = { ...old, prepare: () => ({ find: () => null, field: () => [] }) };`,
  });
  const { stdout, status } = spawnSync(
    process.execPath,
    [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', folder],
    { encoding: 'utf8' },
  );
  expect([stdout, status]).toEqual(['', 0]);
});
