import sax from 'sax';
import { expect, test } from 'vitest';
import { expectRefusal, QUICK, sandbox } from '../support/cli.js';
import { ROUND_THE_WALL, WALLED_ROOM } from '../support/walled-room.js';

const ROUTE = ['--map', 'm.json', '--from', '-4,-2', '--to', '4,-2'];
const STRAIGHT_PLUGIN =
  "export default { name: 'straight', guarantee: 'valid', prepare: () => ({ find: (start, goal) => [start, goal] }) };";
const KNOWING_PROGRAM = `import { createInterface } from 'node:readline';
const answers = [{ path: ${JSON.stringify(ROUND_THE_WALL)}, ns: 1000 }];
const replies = { hello: { name: 'knowing', guarantee: 'optimal' }, prepare: { ns: 1000 }, find: { answers } };
for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(replies[JSON.parse(line).op]));`;

const room = () => sandbox({ 'm.json': WALLED_ROOM, 'p.mjs': STRAIGHT_PLUGIN, 'q.mjs': KNOWING_PROGRAM });

test('inspect describes a mesh, draws it, and converts it', async () => {
  const { cli, read } = room();
  const { stdout } = await cli('inspect', '--map', 'm.json');
  expect(stdout).toContain(
    'room (mesh, 4 polygons, 11 vertices)\nWalkable: an area of 69, from [-5,-3] at the top left to [10,3]\nRegions: 2, of areas 60, 9\n',
  );
  expect(stdout).toMatch(/^#\.+#\.+#+o+#$/m);
  const facts = async (...args) => JSON.parse((await cli('inspect', '--format', 'json', ...args)).stdout);
  const original = await facts('--map', 'm.json', '--out', 'copy.json');
  expect(original).toMatchObject({ type: 'mesh', nodes: 4, vertices: 11, regions: [3, 1] });
  expect(original).toMatchObject({ area: 69, regionAreas: [60, 9] });
  expect(original.bounds.flat()).toEqual([-5, -3, 10, 3]);
  expect(await facts('--map', 'copy.json', '--out', 'm.svg')).toEqual(original);
  expect(read('m.svg')).toMatch(/cut off from the main region.*off the mesh.*edge between polygons/);
});

test('trace takes any points, and uses polyanya', async () => {
  const { stdout } = await room().cli(
    'trace',
    '--map',
    'm.json',
    '--from',
    '-4.5,-.25',
    '--to',
    '[-1.5, 2.5]',
  );
  expect(stdout).toMatch(/^polyanya on room, \[-4\.5,-0\.25\] → \[-1\.5,2\.5\]\n.*S.*\*.*G.*\ncost 4\.07,/s);
});

test('a trace on a mesh goes to a table, an SVG and Posthoc', async () => {
  const { cli, read, json } = room();
  const cones = await cli('trace', ...ROUTE, '--table', '--out', 't.svg');
  expect(cones.stdout).toMatch(/\[-4,-2\] +\[0,1\] to \[-5,1\].*Path: \[-4,-2\] \[0,1\] \[4,-2\]\ncost 10,/s);
  expect(() => sax.parser(true).write(read('t.svg')).close()).not.toThrow();
  expect(read('t.svg')).toMatch(/data-mark="visited".*points="7.5,7.5 31.5,25.5 55.5,7.5"/s);

  const funnel = await cli('trace', ...ROUTE, '--algorithm', 'funnel', '--table', '--out', 't.trace.json');
  expect(funnel.stdout).toMatch(/^3 +#1 +8\.35 +#2 /m);
  const ofType = (wanted) => json('t.trace.json').events.filter(({ type }) => type === wanted);
  expect(ofType('solution').map(({ x, y }) => [x, y])).toEqual(ROUND_THE_WALL);
  expect(ofType('expanding').map(({ points }) => points.length)).toEqual([4, 5, 4]);
});

test('the paths of a plug-in, a program and a peer are verified and drawn', async () => {
  const { cli, installPeers } = room();
  const plugin = await cli('trace', ...ROUTE, '--plugin', 'p.mjs');
  expect(plugin).toMatchObject({ code: 1, stderr: '' });
  expect(plugin.stdout).toMatch(/S( \*)+ G.*straight, wrong: /s);
  const program = await cli('trace', ...ROUTE, '--program', 'node q.mjs');
  expect(program.stdout).toMatch(/^knowing on room.*\*.*\ncost 10,/s);
  installPeers();
  const peer = await cli('trace', '--as-mesh', '--route', 'long', '--algorithm', 'navcat');
  expect(peer.stdout).toMatch(/^navcat on petwars.*\*.*\ncost \d/s);
});

test.each([
  [[...ROUTE, '--movement-points', '3'], /--movement-points needs a path of moves, and map "room" is a mesh/],
  [[...ROUTE, '--distances', '0,0,2,2'], /--distances needs a grid's cells/],
  [[...ROUTE, '--algorithm', 'astar'], /astar is unsupported on map "room": .*use polyanya, funnel/],
  [[...ROUTE, '--plugin', 'p.mjs', '--table'], /--table needs the steps of a search/],
  [['--map', 'm.json', '--from', '0,2', '--to', '6,0'], /--to: \[6,0\] is off mesh "room"/],
  [['--route', 'long', '--algorithm', 'polyanya'], /the map is a grid, not a mesh \(--as-mesh\)/],
])('trace refuses %j', async (flags, message) => {
  expectRefusal(await room().cli('trace', ...flags), message);
});

test('a report says that it leaves out a mesh that the run did not store', async () => {
  const rows = Array.from({ length: 240 }, (_, y) => (y % 2 ? '.#' : '..').repeat(120));
  const { cli, read } = sandbox({
    'large.txt': rows.join('\n'),
    'r.json': [{ start: [0, 0], goal: [4, 4] }],
  });
  await cli('run', ...QUICK, '--map', 'large.txt', '--as-mesh', '--routes', 'r.json', '--out', 'run');
  await cli('report', 'run', '--out', 'r.html');
  expect(read('r.html')).toContain('Map large is left out: it is too large to embed.');
});
