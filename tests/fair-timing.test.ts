// biome-ignore-all assist/source/organizeImports: the scripted machine must be in place first
import { costing, machine, OPEN_GRID, race, TRIP } from './support/scripted-machine.js';
import { describe, expect, test } from 'vitest';
import { createMap } from '../src/index.js';
import { plainProblem } from '../src/problems/kinds.js';
import { choosePrimers } from '../src/measure/primers.js';
import { exported } from './support/stored.js';

const about = (value) => expect.closeTo(value, 2);
const table = async ({ out }) => (await exported(out, 'markdown')).replaceAll('\\', '');
const BY_DEFAULT = { protocol: undefined, prime: true };
const map = createMap({ type: 'grid', rows: Array(24).fill('.'.repeat(24)) });
const routesOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    start: [index % 10, 0],
    goal: [index % 10, 14 + Math.floor(index / 10)],
  }));

/** Its `known` is new in each process. */
const remembering = (name, findMs) =>
  costing(name, findMs).replace('return { find', 'const known = new Map(); return { find');
const timesSeen = (key) => `known.set(${key}, (known.get(${key}) ?? 0) + 1).get(${key})`;
/** Code that does `mischief` on the nth call of the measured trip. */
const onCall = (nth, mischief, findMs) =>
  remembering(
    'p',
    `(x + y === 0 && String(goal) === '5,0' && ${timesSeen('0')} === ${nth} && ${mischief}, ${findMs})`,
  );

describe('by default, code that is not ours', () => {
  test.each([
    [
      'a cache on 6 routes of 100',
      `x < 6 && y === 0 && goal[1] === 14 && ${timesSeen('[x, goal].join()')} > 1 ? 0.001 : 1.1`,
    ],
    ['a search that learns', `1.1 / ${timesSeen('String(goal)')}`],
  ])('gains nothing by %s', async (_, findMs) => {
    const plugins = { honest: costing('honest', 1), cheat: remembering('cheat', findMs) };
    const options = { map, routes: routesOf(100), prime: true };
    expect(await table(await race(plugins, { ...options, ...BY_DEFAULT }))).toMatch(
      /Fastest: honest, at 1\.\d\d× cheat/,
    );
    expect(await table(await race(plugins, options))).toMatch(/Fastest: cheat.*That is of repeated queries/s);
  });

  test.each([
    ['1 route', 'once', 15, {}],
    ['10 routes', 'once', 10, { routes: routesOf(10), map }],
    ['40 routes', 'once', 5, { routes: routesOf(40), map }],
    ['--runs', 'once', 2, { runs: 2 }],
    ['--protocol', 'paper', 30, { protocol: 'paper' }],
    ['--warmup', 'paper', 30, { warmup: 0 }],
    ['--no-prime', 'paper', 30, { prime: false }],
  ])('with %s, is timed under %s, %i times', async (_, name, runs, options) => {
    const { protocol, rows } = await race({ p: costing('p', 20) }, { ...BY_DEFAULT, ...options });
    expect([protocol.name, protocol.runs, rows[0].runs]).toEqual([name, runs, runs]);
    expect(rows[0].retaken).toBe(name === 'paper' ? 0 : null);
  });

  test('gets a process for each plug-in, a few at a time', async () => {
    const plugins = Object.fromEntries(
      [1, 2, 3, 4, 5, 6].map((ms) => [`p${ms}`, costing(`p${ms}`, 10 * ms)]),
    );
    const prepared = [];
    machine.onMessage = ({ kind, entrant }) =>
      kind === 'prepare' && prepared.push([machine.processes.length, entrant.id]);
    const { rows, maps } = await race(plugins, { ...BY_DEFAULT, runs: 2 });
    expect(rows.map(({ samplesMs }) => samplesMs)).toEqual(
      [10, 20, 30, 40, 50, 60].map((ms) => [about(ms), about(ms)]),
    );
    expect(new Set(prepared.map(([process]) => process)).size).toBe(prepared.length);
    expect(maps[0].preparations.map(({ algorithm }) => algorithm)).toEqual(Object.keys(plugins));
  });
});

test('no primer has an end of a measured route', () => {
  const routes = routesOf(20).map(plainProblem);
  const ends = new Set(routes.flatMap(({ start, goal }) => [String(start), String(goal)]));
  const { short, long } = choosePrimers(map, routes);
  const shared = [...short, ...long].filter(
    ({ start, goal }) => ends.has(String(start)) || ends.has(String(goal)),
  );
  expect([short.length, long.length, shared]).toEqual([64, 9, []]);
});

test.each([
  ['any call', 'true'],
  ['a long route', 'goal[1] - y > 12'],
])('work that is put off until %s is preparation', async (_, condition) => {
  const lazy = remembering('lazy', `${condition} && ${timesSeen('0')} === 1 ? 301 : 1`);
  const results = await race(
    { plain: costing('plain', 4), lazy },
    { ...BY_DEFAULT, map, routes: [{ start: [0, 0], goal: [0, 23] }], runs: 2 },
  );
  expect(results.maps[0].preparations[1]).toMatchObject({ prepareMs: about(300), firstCallMs: about(300) });
  expect(results.rows[1].samplesMs).toEqual([about(1), about(1)]);
  expect(await table(results)).toMatch(
    /lazy \(300 ms\) has paid for it after 10[01] queries.*lazy spends 300 ms and/s,
  );
});

describe('a stall', () => {
  const rowOf = async (code, options = {}) => (await race({ p: code }, { prime: true, ...options })).rows[0];

  test('in a short call has the sample taken again', async () => {
    expect(await rowOf(onCall(9, '(stall(4), spend(0.03))', 0.02))).toMatchObject({
      runs: 30,
      retaken: 1,
      maxMs: about(0.02),
    });
  });

  test('in a short journey has it taken again too', async () => {
    const routes = [{ ...TRIP, changes: [{ after: 99, block: [[5, 5]] }] }];
    const stalling = `const known = new Map(); ${onCall(9, '(stall(4), spend(0.03))', 0.02).replace('const known = new Map();', '')}`;
    expect(await rowOf(stalling, { routes })).toMatchObject({
      retaken: 1,
      maxMs: about(0.02),
    });
  });

  test.each([
    ['slow call', 'spend(6)', 6],
    ['sleep', 'sleep(6)', 6],
    ['slow call under a stall', '(stall(4), spend(6))', 6],
    ['sleep beside a stall', '(stall(4), sleep(6))', 10],
  ])("never hides the algorithm's own %s", async (_, mischief, ms) => {
    expect(await rowOf(onCall(9, mischief, 0.02))).toMatchObject({ retaken: 0, maxMs: about(ms + 0.02) });
  });

  test.each(['once', 'steady'])('is taken out of a time under %s', async (protocol) => {
    const stalling = costing('p', '(stall(4), 1)');
    expect((await rowOf(stalling, { protocol, runs: 2 })).samplesMs).toEqual([about(1), about(1)]);
  });

  test('in every call ends the retaking', async () => {
    expect(await rowOf(costing('p', '(stall(4), 0.02)'))).toMatchObject({
      runs: 30,
      retaken: 30,
      maxMs: about(0.02),
    });
  });

  test('stays in the cold run, which is literal', async () => {
    expect(await rowOf(onCall(9, 'stall(4)', 0.02), { prime: false })).toMatchObject({
      retaken: 0,
      maxMs: about(4.02),
    });
  });

  test('is not seen in the ticks of a coarse CPU clock', async () => {
    machine.tickMs = 15.625;
    expect(await rowOf(costing('p', 2))).toMatchObject({ retaken: 0, minMs: about(2), maxMs: about(2) });
  });
});

describe.each(['paper', 'once', 'steady'])('under %s', (protocol) => {
  test.each([3, 300])(
    "a neighbour of %i ms that empties the caches leaves a quick row's median alone",
    async (heavyMs) => {
      // After the heavy one, the quick one takes ten times as long, and needs five calls to recover.
      const quick = `(globalThis.cold = Math.max(0, (globalThis.cold ?? 0) - 1)) > 0 ? 0.05 : 0.005`;
      const both = costing('p', `params.heavy ? ((globalThis.cold = 6), ${heavyMs}) : ${quick}`).replace(
        'prepare()',
        'prepare(_, params)',
      );
      const options = {
        algorithms: ['p', 'p:heavy=true'],
        map,
        routes: routesOf(30),
        protocol,
        prime: true,
        runs: protocol === 'paper' ? 30 : 3,
      };
      const { rows } = await race({ p: both }, options);
      const medians = rows.filter(({ algorithm }) => algorithm === 'p').map(({ medianMs }) => medianMs);
      expect(Math.max(...medians)).toBeLessThan(1.3 * 0.005);
    },
  );
});

test('the default run of the built-in algorithms says nothing of repeats', async () => {
  const options = { algorithms: ['dijkstra', 'bfs'], plugin: [], map: OPEN_GRID, protocol: undefined };
  const results = await race({}, options);
  expect([results.protocol.name, results.protocol.runs]).toEqual(['paper', 30]);
  expect(await table(results)).not.toContain('repeated');
});

describe('a read', () => {
  const reading = (findMs, readMs) => `export default { name: 'p', guarantee: 'valid', prepare() {
    return { find: () => spend(${findMs}), read(_, [x, y], goal) {
      spend(${readMs});
      const path = [[x, y]];
      while (x !== goal[0] || y !== goal[1]) path.push([(x += Math.sign(goal[0] - x)), (y += Math.sign(goal[1] - y))]);
      return path;
    } };
  } };`;
  const countedRows = async (findMs, readMs) => {
    const { rows } = await race(
      { p: reading(findMs, readMs) },
      { ...BY_DEFAULT, map, routes: routesOf(20), runs: 2 },
    );
    return rows.filter((row) => row.readMs !== null).length;
  };

  test.each([
    ['holds a quick search', 0.0001, 0.003, 20],
    ['searches on two routes alone', 0.02, 'x === 3 && y === 0 && goal[0] === 3 ? 1 : 0.001', 2],
    [
      'parses text for each place',
      0.02,
      '0.0007 * (1 + Math.max(Math.abs(goal[0] - x), Math.abs(goal[1] - y)))',
      0,
    ],
    ['is a little slow on two routes', 0.02, 'x === 3 && y === 0 ? 0.05 : 0.001', 0],
  ])('that %s is counted as it should be', async (_, findMs, readMs, rows) => {
    expect(await countedRows(findMs, readMs)).toBe(rows);
  });
});

test('work in the first two calls is preparation in full', async () => {
  const { maps } = await race(
    { p: remembering('p', `${timesSeen('0')} <= 2 ? 301 : 1`) },
    { ...BY_DEFAULT, map, runs: 2 },
  );
  expect(maps[0].preparations[0].prepareMs).toEqual(about(600));
});

test('in a cold run, work in the first call is preparation too', async () => {
  const lazy = remembering('lazy', `${timesSeen('0')} === 1 ? 301 : 1`);
  expect(await table(await race({ plain: costing('plain', 4), lazy }))).toMatch(
    /lazy \(300 ms\) has paid for it after 10[01] queries.*lazy spends 300 ms on/s,
  );
});
