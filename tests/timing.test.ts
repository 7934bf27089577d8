// biome-ignore-all assist/source/organizeImports: the scripted machine must be in place first
import { costing, machine, OPEN_GRID, REFERENCE_MS, race, TRIP } from './support/scripted-machine.js';
import { expect, test, vi } from 'vitest';
import { createPathfinder, runBenchmark } from '../src/index.js';
import { TooLargeError } from '../src/algorithms/pathfinders/algorithm.js';
import { jpsPlus } from '../src/algorithms/pathfinders/jps/jps.js';
import { compareStored, exported } from './support/stored.js';

const about = (value) => expect.closeTo(value, 4);

test('under paper a sample is one call, and the verdict ranks the fastest first', async () => {
  const { rows, out } = await race({
    slow: costing('slow', 6),
    quick: costing('quick', 1),
    fair: costing('fair', 2),
  });
  expect(rows.map(({ samplesMs }) => samplesMs)).toEqual([6, 1, 2].map((ms) => Array(30).fill(about(ms))));
  expect(rows.map(({ speedup }) => speedup)).toEqual([1, 6, 3].map(about));
  expect(await exported(out, 'table')).toContain('Fastest: quick, at 2.00× fair, 6.00× slow');
  expect((await compareStored([out, out])).rankings[0]).toEqual(['quick', 'fair', 'slow']);
});

test.each([
  ['without', ''],
  ['with', 'reset() { spend(0.001); },'],
])('under steady a sample is the time of one call of a batch, %s a reset between calls', async (_, reset) => {
  const code = costing('p', 0.01).replace('find(', `${reset} find(`);
  const { rows } = await race({ p: code }, { protocol: 'steady', runs: 2 });
  expect(rows[0]).toMatchObject({
    samplesMs: [about(0.01), about(0.01)],
    referenceMs: [about(REFERENCE_MS), about(REFERENCE_MS)],
    relativeTimes: Array(2).fill(expect.closeTo(0.01 / REFERENCE_MS, 3)),
  });
});

test.each(['paper', 'steady', 'once'])(
  'under %s, a getter is on the bill, and so is a `read` that searches',
  async (protocol) => {
    const finder = (name, parts) =>
      `const row = () => [5, 4, 3, 2, 1, 0].map((x) => ({ x, y: 0 }));
    export default { name: '${name}', guarantee: 'optimal', prepare: () => ({ ${parts} }) };`;
    const lazy = 'find: () => spend(1) ?? ({ get path() { spend(2); return row().reverse(); } })';
    const { rows } = await race(
      {
        lazy: finder('lazy', lazy),
        both: finder('both', `${lazy}, read: (answer) => answer.path`),
        // Read twice, an answer would be turned back.
        converts: finder(
          'converts',
          'find: () => spend(1) ?? { back: row() }, read: ({ back }) => spend(0.05) ?? back.reverse()',
        ),
        searches: finder('searches', 'find: () => spend(1), read: () => spend(9) ?? row().reverse()'),
        late: finder(
          'late',
          'find: () => spend(1), read: () => ({ get path() { spend(9); return row().reverse(); } })',
        ),
      },
      { protocol, runs: 2 },
    );
    expect(rows.map(({ status, medianMs }) => [status, medianMs])).toEqual(
      [3, 3, 1, 10, 10].map((ms) => ['ok', about(ms)]),
    );
    expect(rows.slice(2, 4)).toMatchObject([
      { readMs: null, note: null },
      { readMs: about(9), note: expect.stringMatching(/its read .* counted with the query/) },
    ]);
  },
);

test('under steady each sample comes from a fresh process', async () => {
  machine.slowness = (process) => 1 + process;
  const { rows } = await race({ p: costing('p', 0.1) }, { protocol: 'steady', runs: 4 });
  expect(rows[0].samplesMs).toEqual([0.1, 0.2, 0.3, 0.4].map(about));
});

const stepOf = ({ kind, keepsTasksOpen }) =>
  kind !== 'time' ? kind : keepsTasksOpen ? 'priming' : 'measuring';

test.each(['load', 'prepare', 'priming', 'measuring'])(
  'under steady, a kill at %s costs no sample',
  async (kind) => {
    machine.isKilledAt = (request) => stepOf(request) === kind && [2, 4].includes(machine.processes.length);
    const { rows } = await race({ p: costing('p', 5) }, { protocol: 'steady', runs: 4, prime: true });
    expect([rows[0].status, rows[0].runs, machine.processes.length]).toEqual(['ok', 4, 6]);
  },
);

test.each(['prepare', 'measuring'])('an entrant that is killed at %s again has crashed', async (kind) => {
  machine.isKilledAt = (request) => stepOf(request) === kind;
  const { rows } = await race({ p: costing('p', 5) }, { protocol: 'steady', runs: 2 });
  expect(rows).toMatchObject([{ status: 'crashed', note: expect.stringContaining('SIGKILL') }]);
});

test('where no process can load the map, the run stops and says how to go on', async () => {
  machine.isKilledAt = ({ kind }) => kind === 'load' && machine.processes.length > 1;
  await expect(race({ p: costing('p', 5) }, { protocol: 'steady', runs: 2 })).rejects.toThrow(
    /could not load the map.*SIGKILL.*run --resume/,
  );
});

test('the gate fails slower code on a faster machine, and passes faster code on a slower one', async () => {
  const steady = async (findMs, slowness) => {
    machine.slowness = (process) => slowness * (1 + 0.01 * (process % 3));
    return (await race({ p: costing('p', findMs) }, { protocol: 'steady', runs: 5 })).out;
  };
  const base = await steady(0.1, 1);
  const slower = await compareStored([base, await steady(0.13, 0.5)], 0.1);
  const faster = await compareStored([base, await steady(0.07, 2)], 0.1);
  expect([slower.verdict, slower.timeChanges[0].value]).toEqual(['failed', expect.closeTo(1.3, 2)]);
  expect([faster.verdict, faster.timeChanges[0].value]).toEqual(['passed', expect.closeTo(0.7, 2)]);
});

test.each(['paper', 'steady'])(
  'under %s, preparing again after a change is on the bill',
  async (protocol) => {
    const routes = [{ ...TRIP, changes: [{ after: 1, block: [[5, 5]] }] }];
    const { rows, maps } = await race({ p: costing('p', 1, 7) }, { routes, protocol, runs: 2 });
    expect(rows[0]).toMatchObject({ samplesMs: [about(9), about(9)], slowestReplanMs: about(8), replans: 1 });
    expect(maps[0].preparations[0].prepareMs).toEqual(about(7));
  },
);

test('the reference search does the work that stored runs were measured against', async () => {
  const { REFERENCE } = await vi.importActual('../src/measure/child/reference.js');
  const labelled = vi.spyOn(Map.prototype, 'set');
  const path = REFERENCE.solve();
  const labels = labelled.mock.calls.length;
  labelled.mockRestore();
  expect([labels, path.join(' ')]).toMatchInlineSnapshot(`
    [
      256,
      "15,15 15,14 15,13 14,13 14,12 13,12 13,11 12,11 12,10 12,9 11,9 11,8 11,7 10,7 10,6 10,5 9,5 8,5 7,5 6,5 5,5 4,5 4,4 3,4 3,3 2,3 1,3 1,2 0,2 0,1 0,0",
    ]
  `);
});

test.each([
  ['a trip', 'paper', TRIP, 40],
  ['a trip', 'steady', TRIP, 36],
  ['a changing route', 'paper', { ...TRIP, changes: [{ after: 999, block: [[5, 5]] }] }, 40],
])(
  'on %s under %s, a wrong answer is found after any number of distinct right ones',
  async (_, protocol, route, wrongCall) => {
    // The nth call paces back and forth n times before it sets out.
    const code = `let calls = 0;
    export default { name: 'p', guarantee: 'valid', prepare: () => ({ find(start, goal) {
      spend(0.3);
      if (++calls === ${wrongCall}) return [start, goal];
      const pacing = Array(calls).fill([[0, 0], [0, 1]]).flat();
      return [...pacing, ...[0, 1, 2, 3, 4, 5].map((x) => [x, 0])];
    } }) };`;
    const routes = [route];
    const { rows } = await race({ p: code }, { routes, protocol, runs: protocol === 'paper' ? 50 : 1 });
    expect(rows[0]).toMatchObject({ status: 'wrong', note: expect.stringContaining('jumps between cells') });
  },
);

test('an index is built once, and every later process opens it', async () => {
  // A quick one would be built again and again, to time it.
  const { build: buildAtOnce } = jpsPlus;
  const build = vi.spyOn(jpsPlus, 'build').mockImplementation((map) => spend(200) ?? buildAtOnce(map));
  const { open } = jpsPlus;
  // On the scripted clock, a search that spent nothing would never fill a batch.
  vi.spyOn(jpsPlus, 'open').mockImplementation((...given) => {
    const search = open(...given);
    return { state: search.state, find: (start, goal) => spend(1) ?? search.find(start, goal) };
  });
  const { rows } = await runBenchmark({
    map: 'rooms',
    algorithms: 'jps-plus',
    protocol: 'steady',
    runs: 3,
    prime: false,
  });
  expect([machine.processes.length, build.mock.calls.length]).toEqual([3, 1]);
  expect(rows.map(({ status, runs }) => [status, runs])).toEqual(Array(5).fill(['ok', 3]));
});

test('what building finds to be out of proportion is unsupported, and no failure', async () => {
  vi.spyOn(jpsPlus, 'build').mockImplementation(() => {
    throw new TooLargeError('it would take a week');
  });
  const { rows } = await runBenchmark({ map: 'rooms', algorithms: 'jps-plus', prime: false, limit: 1 });
  expect(rows).toMatchObject([{ status: 'unsupported', note: 'it would take a week' }]);
  expect(() => createPathfinder('jps-plus', OPEN_GRID)).toThrow(/is unsupported on .*: it would take a week/);
});

test.each([
  ['paper', 400],
  ['steady', 100],
])('under %s, a run resumed after any message takes each sample once', async (protocol, findMs) => {
  const routes = [1, 2, 3, 4].map((y) => ({ start: [0, 0], goal: [5, y] }));
  const plugins = { a: costing('a', findMs), b: costing('b', 2 * findMs) };
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const partialSizes = new Set();
  for (let stopAt = 1; stopAt <= 7; stopAt++) {
    const interruption = new AbortController();
    let asked = 0;
    machine.onMessage = ({ kind }) => kind === 'time' && ++asked === stopAt && interruption.abort();
    machine.slowness = () => 1;
    const { out, ...before } = await race(plugins, {
      routes,
      protocol,
      runs: 2,
      signal: interruption.signal,
    });
    // Whatever is timed from here on shows, since it takes ten times as long.
    machine.slowness = () => 10;
    const after = await runBenchmark({ resume: out, map: OPEN_GRID, routes });
    const samplesOf = ({ rows }) => rows.flatMap(({ samplesMs }) => samplesMs);
    expect([before.partial, after.partial, after.rows.length]).toEqual([true, false, 8]);
    expect(after.rows.map(({ runs }) => runs)).toEqual(Array(8).fill(2));
    expect(samplesOf(after).filter((ms) => ms < 5 * findMs)).toEqual(samplesOf(before));
    partialSizes.add(samplesOf(before).length);
  }
  expect(partialSizes.size).toBe(7);
});
