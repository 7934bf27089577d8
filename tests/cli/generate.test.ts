import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATHFINDERS } from '../../src/algorithms/pathfinders/registry.js';
import { createMap } from '../../src/core.js';
import { GRID_GENERATORS } from '../../src/maps/generate/grids.js';
import { Reachability } from '../../src/maps/generate/routes.js';
import { countOpenNodes } from '../../src/maps/map.js';
import { Random } from '../../src/util/random.js';
import { SEEDED } from '../support/arbitrary-maps.js';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';

test.each(Object.keys(GRID_GENERATORS))(
  'the built-in %s and its routes are what their seeds give on this machine too',
  async (kind) => {
    const { cli, read } = sandbox();
    for (const [file, flags] of [
      [`maps/${kind}.json`, []],
      [`routes/${kind}.json`, ['--map', `maps/${kind}.json`]],
    ]) {
      const shipped = readFileSync(join(ROOT, file), 'utf8');
      await cli(...JSON.parse(shipped).description.split(' '), ...flags, '--out', file);
      expect(read(file)).toBe(shipped);
    }
  },
);

test.each(['maze', 'rooms', 'city'])('in any %s, every open cell reaches every other', (kind) => {
  const { generate, smallestSide } = GRID_GENERATORS[kind];
  const side = fc.integer({ min: smallestSide, max: 40 });
  fc.assert(
    fc.property(side, side, fc.nat(), (width, height, seed) => {
      const map = createMap({ type: 'grid', ...generate({ width, height, random: new Random(seed) }) });
      expect([map.width, map.height]).toEqual([width, height]);
      const [reach, open] = [new Reachability(map), countOpenNodes(map)];
      expect(map.data.cells.every((cell, node) => cell === 0 || reach.from(node).length === open)).toBe(true);
    }),
    SEEDED,
  );
});

test('--density is exact, the seed matters, and another file is not overwritten', async () => {
  const { cli, json, read } = sandbox();
  const generate = (...flags) =>
    cli('generate', 'random', '--size', '24x10', '--density', '1/24', '--out', 'm.json', ...flags);
  await generate();
  const first = read('m.json');
  expect(json('m.json').rows.join('').match(/#/g)).toHaveLength(10);
  expectRefusal(await generate('--seed', '2'), /already exists/);
  await generate('--seed', '2', '--force');
  expect(json('m.json').rows).not.toEqual(JSON.parse(first).rows);
});

test.each([
  ['city --size 4', /at least 5/],
  ['maze --size 0', /expected W or WxH/],
  ['maze --size 99999', /over the limit/],
  ['maze --density 0.5', /--density does not apply/],
  ['random --density 2', /--density: must be at most 1/],
  ['roads --out r.gr.gz', /writes a \.gr file/],
  ['caves', /Allowed choices/],
])('generate %s is refused', async (args, message) => {
  expectRefusal(await sandbox().cli('generate', ...args.split(' ')), message);
});

test('every algorithm has a built-in map to run on, and the table shows how much longer its paths are', async () => {
  const { run, cli } = sandbox();
  const ids = PATHFINDERS.map(({ id }) => id);
  const { code, rows } = await run('--routes', 'rooms', 'city', '--algorithms', ids.join(), '--out', 'r');
  expect(code).toBe(0);
  expect(
    [...new Set(rows.filter(({ status }) => status === 'ok').map(({ algorithm }) => algorithm))].sort(),
  ).toEqual(ids.sort());
  const { stdout } = await cli('export', 'r');
  expect(stdout).toMatch(/speed-up +longer.*\n dfs .*\+\d+%\n/s);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
});
