import { expect, test } from 'vitest';
import { replayWords, sandbox } from '../support/cli.js';
import { program } from '../support/own-code.js';
import { queryPlugin } from '../support/query-plugin.js';

/** `CHECK_SEEDS=2,3,4` shows that a catch is no luck of the default seed. */
const SEEDS = process.env.CHECK_SEEDS?.split(',').map((seed) => ['--seed', seed]) ?? [[]];

const NO_PORTALS = 'unsupported: (map) => map.features.portals,';
const GRAPHS = {
  supports: "['goals', 'range', 'closest', 'avoid', 'reach']",
  declarations: "unsupported: (map) => map.type === 'grid',",
};
const WAYPOINTS = { declarations: `paths: 'waypoints', ${NO_PORTALS}`, answer: 'path && turnsOf(path)' };
const one = [expect.anything()];
const ends = { start: expect.anything(), goal: expect.anything() };

/** Each fault has its parts, words of its report, the routes that it shrinks to, and the most cells or edges. */
const FAULTS = {
  'a closest cell that is not the closest': [
    { nearness: "distanceOf(visit.place, 'manhattan')" },
    /or the closest place.*not the closest.*its path: \[.*a right path: \[/s,
    [expect.objectContaining({ closest: true })],
    16,
  ],
  'an estimate that ignores portals': [
    { estimate: 'stepsTo(next, query.range)' },
    /not optimal.*needs portals.*map\.features\.portals.*P end of a portal.*Portal \[\d+,\d+\] → .*a shortest path: \[/s,
    [ends],
    12,
  ],
  'an estimate that ignores the range': [
    { estimate: 'map.features.portals ? 0 : stepsTo(next, 0)' },
    /to within [\d.]+ of .*not optimal/,
    [expect.objectContaining({ range: expect.any(Number) })],
    30,
  ],
  'avoided cells that stay blocked': [
    { avoided: 'kept' },
    /first asked .*, avoiding \[\d+,\d+\]\.\nSuspect avoided places/,
    [{ ...ends, avoid: one }, expect.objectContaining(ends)],
    6,
  ],
  'only the first goal tried': [
    { goals: '[goal]' },
    /to \[\d+,\d+\] or \[\d+,\d+\]: .*a shortest path: \[/s,
    [{ start: expect.anything(), goals: [...one, ...one] }],
    4,
  ],
  'avoid that ignores the corner rule': [
    { isFree: '!avoided.has(String(next))' },
    /avoiding.*(corner|squeezes).*X avoided/s,
    [expect.objectContaining({ avoid: expect.any(Array) })],
    4,
  ],
  'a reach that is off by one': [
    { isInReach: 'visit.cost < Math.max(cost, 1e-9)' },
    /with a reach of .*leaves out.*the right range.* R.*R in the movement range/s,
    [{ start: expect.anything(), reach: expect.any(Number) }],
    6,
  ],
  'a field that ignores lanes': [
    { movesInto: 'map.features.lanes ? map.neighbors(place) : into.get(String(place)) ?? []' },
    /as a field: unit 1/,
    [{ starts: one, goal: expect.anything() }],
    6,
  ],
  'waypoints through a wall': [
    {
      ...WAYPOINTS,
      answer: 'path && turnsOf(path[0][1] === path.at(-1)[1] ? [path[0], path.at(-1)] : path)',
      supports: '[]',
      declarations:
        "paths: 'waypoints', unsupported: ({ features, movement }) => Object.values(features).includes(true) || movement.diagonal < movement.orthogonal && movement.diagonal !== null,",
    },
    /ends at a place that is blocked/,
    [ends],
    6,
  ],
  'a range that is too short, on a graph': [
    { ...GRAPHS, goals: '(query.range /= 2, query.goals)' },
    /shrunk to a graph.*within.*n\d+ is at \[/s,
    [expect.objectContaining({ range: expect.any(Number) })],
    3,
  ],
};

test.each(Object.keys(FAULTS).flatMap((name) => SEEDS.map((seed) => [name, seed])))(
  'it catches %s, shrinks it, and prints a command that replays it %j',
  async (name, seed) => {
    const [parts, report, routes, mostParts] = FAULTS[name];
    const { cli, json } = sandbox({ 'p.mjs': queryPlugin(parts) });
    const { code, stdout } = await cli('check', '--plugin', 'p.mjs', '--out', 'found', ...seed);
    expect([code, stdout]).toEqual([1, expect.stringMatching(report)]);
    expect(stdout.includes('needs portals'), stdout).toBe(name.includes('portals'));
    expect(stdout.includes('Suspect avoided'), stdout).toBe(name.includes('stay blocked'));
    expect(stdout.includes('With --plain'), stdout).toBe(/portals|lanes/.test(name));
    expect(
      json('found/routes.json').routes.map(({ name: _, ...route }) => route),
      stdout,
    ).toEqual(routes);
    const { rows, edges } = json('found/map.json');
    expect((rows?.join('') ?? edges).length, stdout).toBeLessThanOrEqual(mostParts);

    const replay = JSON.parse((await cli(...replayWords(stdout), '--format', 'json')).stdout).rows;
    expect(replay.map(({ status }) => status === 'wrong')).toEqual(
      routes.map((_, at) => at === routes.length - 1),
    );
    expect(stdout).toContain(replay.at(-1).note);
  },
);

/** Each mended twin has its parts, and words of its report. */
const TWINS = {
  grids: [{}, /on 300 grids; .* tried goals, range, closest, avoid, reach and field;/],
  waypoints: [WAYPOINTS, /on 300 grids/],
  graphs: [GRAPHS, /on 300 graphs; .* tried goals, range, closest, avoid and reach; then /],
};

test.each(Object.keys(TWINS).flatMap((name) => SEEDS.map((seed) => [name, seed])))(
  'the mended twin for %s passes %j',
  async (name, seed) => {
    const [parts, report] = TWINS[name];
    const { cli } = sandbox({ 'p.mjs': queryPlugin(parts) });
    const { code, stdout } = await cli('check', '--plugin', 'p.mjs', ...seed);
    expect([code, stdout]).toEqual([0, expect.stringMatching(report)]);
  },
);

test('a game with one measure is told of --distance, and its faults are shrunk under that measure', async () => {
  const MANHATTAN = { goals: "(query.distance = 'manhattan', query.goals)" };
  const { cli, json } = sandbox({
    'right.mjs': queryPlugin(MANHATTAN),
    'wrong.mjs': queryPlugin({ ...MANHATTAN, nearness: "distanceOf(visit.place, 'chebyshev')" }),
  });
  const told = await cli('check', '--plugin', 'right.mjs');
  expect([told.code, told.stdout]).toEqual([
    1,
    expect.stringContaining('With --distance manhattan it passed'),
  ]);
  expect((await cli('check', '--plugin', 'right.mjs', '--distance', 'manhattan')).code).toBe(0);

  const caught = await cli('check', '--plugin', 'wrong.mjs', '--distance', 'manhattan', '--out', 'found');
  expect([caught.code, caught.stdout]).toEqual([1, expect.stringContaining('not the closest')]);
  expect(json('found/routes.json').routes).toEqual([
    expect.objectContaining({ closest: true, distance: 'manhattan' }),
  ]);
});

test('each query is asked alone and with the others, among the same plain routes that any code gets', async () => {
  const logging = (supports, declarations = '') =>
    `import fs from 'node:fs';${queryPlugin({
      supports,
      declarations,
      goals:
        "(fs.appendFileSync('log', JSON.stringify({ start, ...query, portals: map.portals }) + '\\n'), query.goals)",
    })}`;
  const asked = async (plugin, ...flags) => {
    const { cli, read } = sandbox({ 'p.mjs': plugin });
    expect((await cli('check', '--plugin', 'p.mjs', '--count', '60', ...flags)).code).toBe(0);
    return read('log')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  };
  const partsOf = ({ goals, range, closest, avoid }) =>
    [goals.length > 1, range > 0, closest, avoid.length > 0].map((part) => Number(Boolean(part))).join('');
  // The maps that change come after the 60 fixed ones, and their routes depend on the changes.
  const endsOf = (routes) => routes.slice(0, 60 * 12).map(({ start, goals }) => String([start, goals]));
  const hasPortals = (routes) => routes.some(({ portals }) => portals.length > 0);

  const all = await asked(logging("['goals', 'range', 'closest', 'avoid']"));
  expect(new Set(all.map(partsOf)).size).toBe(16);
  expect(new Set(all.map(({ distance }) => distance)).size).toBe(3);

  const [bare, refusing] = [await asked(logging('[]')), await asked(logging('[]', NO_PORTALS))];
  expect(endsOf(refusing)).toEqual(endsOf(bare));
  const ranged = await asked(logging("['range']"));
  expect(new Set(ranged.map(partsOf))).toEqual(new Set(['0000', '0100']));
  expect(endsOf(ranged.filter(({ range }) => range === 0))).toEqual(endsOf(bare));
  expect([bare, await asked(logging('[]'), '--plain')].map(hasPortals)).toEqual([true, false]);
});

test("on the user's level it asks queries too, and shrinks them among places with names", async () => {
  const towns = ['Aston', 'Bury', 'Crewe', 'Derby', 'Ely', 'Frome'];
  const { cli, json } = sandbox({
    'p.mjs': queryPlugin({ supports: "['reach', 'range']", isInReach: 'visit.cost < Math.max(cost, 1e-9)' }),
    'kept.mjs': queryPlugin({ avoided: 'kept' }),
    'towns.json': { type: 'graph', edges: towns.slice(1).map((town, at) => [towns[at], town, 1]) },
  });
  const { stdout } = await cli('check', '--plugin', 'p.mjs', '--map', 'towns.json', '--out', 'a');
  expect([json('a/map.json').edges, json('a/routes.json').routes], stdout).toMatchObject([
    one,
    [{ reach: 1 }],
  ]);
  await cli('check', '--plugin', 'kept.mjs', '--map', 'rooms', '--count', '100', '--out', 'b');
  expect(json('b/routes.json').routes).toMatchObject([{ avoid: one }, ends]);
});

test('giving up is counted, but part of a path must be legal, and giving up on everything is no pass', async () => {
  const givingUp = (most, part) =>
    queryPlugin({
      supports: '[]',
      answer: `path?.length > ${most} ? { gaveUp: true, path: ${part} } : path`,
    });
  const { cli } = sandbox({
    'class/always.mjs': givingUp(1, 'undefined'),
    'class/illegal.mjs': givingUp(3, '[start, start]'),
    'class/sometimes.mjs': givingUp(3, 'path.slice(0, 3)'),
  });
  const { code, stdout, stderr } = await cli(
    'check',
    '--plugin',
    'class',
    '--count',
    '30',
    '--format',
    'json',
  );
  const [always, illegal, sometimes] = JSON.parse(stdout);
  expect([code, always.status, illegal.status, sometimes.status]).toEqual([1, 'gave-up', 'wrong', 'passed']);
  expect(illegal.note).toContain('it gave up, and step 1');
  expect(0 < sometimes.gaveUp && sometimes.gaveUp < always.gaveUp).toBe(true);
  expect(stderr).toContain(`always: not passed on 30 grids: it gave up on ${always.gaveUp} of 360 routes`);
  expect(stderr).toContain(`passed 360 routes on 30 grids; it gave up on ${sometimes.gaveUp} of 360 routes`);
});

test.each([
  ['path && turnsOf(path)', true],
  ['path && [start, goal].slice(0, path.length)', false],
])('a path that jumps, %s, is advised to declare waypoints only if that helps', async (answer, helps) => {
  const { cli } = sandbox({ 'p.mjs': queryPlugin({ supports: '[]', answer }) });
  const { stdout } = await cli('check', '--plugin', 'p.mjs', '--plain', '--corners', 'cut', '--count', '30');
  expect(stdout).toContain('jumps between cells');
  expect(stdout.includes("Add paths: 'waypoints' to the plug-in")).toBe(helps);
});

test('a program that knows no portals is told how to refuse them, and then passes', async () => {
  const refusal = "if (request.map?.features.portals) reply = { unsupported: 'no portals' }";
  const { cli } = sandbox({ 'p.mjs': program({ refuses: refusal }) });
  const check = (name) => cli('check', '--program', `node p.mjs ${name}`, '--count', '40');
  expect((await check('blind')).stdout).toMatch(/needs portals.*\{"unsupported": "no portals"\}/s);
  expect((await check('refuses')).stdout).toContain('passed 480 routes on 40 grids');
});

test("a pathfinder is not told to refuse the portals of the user's own level", async () => {
  const { cli } = sandbox({ 'p.mjs': queryPlugin({ supports: '[]', estimate: 'stepsTo(next, 0)' }) });
  const { stdout } = await cli('check', '--plugin', 'p.mjs', '--map', 'tower');
  expect([stdout.includes('needs portals'), stdout.includes('refuse')], stdout).toEqual([true, false]);
});

test('a level is asked only the queries that make sense on it', async () => {
  const { cli } = sandbox({
    'p.mjs': queryPlugin({ supports: "['range', 'reach', 'avoid']" }),
    'm.json': {
      type: 'graph',
      directed: true,
      edges: [
        ['A', 'B', 2],
        ['B', 'C', -1],
      ],
    },
  });
  const { code, stdout } = await cli('check', '--plugin', 'p.mjs', '--map', 'm.json', '--count', '50');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/tried avoid; then /)]);
});
