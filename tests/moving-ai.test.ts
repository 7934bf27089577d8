import { describe, expect, test } from 'vitest';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { loadSuite } from '../src/commands/suite/suite.js';
import { createPathfinder } from '../src/core.js';
import { QUICK, sandbox } from './support/cli.js';
import { hasPublicFiles, publicFile } from './support/public-files.js';

const MAPS = [
  'arena',
  'Berlin_0_256',
  'brc202d',
  'moonglade',
  '16room_000',
  'maze512-32-0',
  'random512-10-0',
  'AcrosstheCape',
];
/** Those that take long to prepare, or to search, get the maps on which they do not. */
const ONLY_ON = {
  'bellman-ford': ['arena'],
  ch: ['arena'],
  'jps-bounds': ['arena', 'brc202d'],
  'subgoal-ch': ['arena', 'brc202d', 'Berlin_0_256', 'maze512-32-0'],
};
const SAMPLE = Number(process.env.PETWARS_SCENARIO_SAMPLE ?? 4);

describe.skipIf(!hasPublicFiles)('published scenarios', () => {
  test.each(MAPS)('every optimal algorithm matches the lengths of %s', async (name) => {
    const settings = {
      routes: [publicFile('data/movingai', `${name}.map.scen`)],
      limit: SAMPLE,
      diagonal: true,
    };
    const [{ map: shelved, routes }] = await loadSuite(settings, () => {});
    const map = await shelved.load();
    for (const { id, guarantee, guaranteeOn, unsupported } of PATHFINDERS) {
      if (
        (guaranteeOn?.(map) ?? guarantee) !== 'optimal' ||
        unsupported(map) ||
        ONLY_ON[id]?.includes(name) === false
      )
        continue;
      const finder = createPathfinder(id, map);
      for (const {
        problem: { start, goal },
        publishedCost: cost,
      } of routes) {
        expect(
          Math.abs(finder.find(start, goal).cost - cost),
          `${id} from ${start} to ${goal}`,
        ).toBeLessThanOrEqual(0.0051);
      }
    }
  });

  test('lines with a blocked end are skipped, and counted in the heading and in the results', async () => {
    const file = publicFile('data/movingai/moonglade.map.scen');
    const { cli, json } = sandbox();
    const { code, stdout } = await cli(
      'run',
      ...QUICK,
      '--routes',
      file,
      '--limit',
      '4',
      '--algorithms',
      'astar-fast',
      '--out',
      'r',
    );
    expect([code, stdout]).toEqual([0, expect.stringContaining('Skipped 8 scenario lines')]);
    expect(json('r/results.json').plan.skipped).toEqual([{ file: 'moonglade.map.scen', lines: 8 }]);
  });

  test('routes within water match their published lengths, on a map of their own', async () => {
    const routes = [publicFile('data/movingai/moonglade.map.scen')];
    const parts = await loadSuite({ routes, diagonal: true }, () => {});
    const [land, water] = parts.toSorted((a, b) => b.routes.length - a.routes.length);
    expect([land.map.hash, water.routes.length]).toEqual(['m1cb26b3b15a8b8b', 4]);
    const finder = createPathfinder('astar', await water.map.load());
    for (const { problem, publishedCost } of water.routes)
      expect(finder.find(problem.start, problem.goal).cost).toBeCloseTo(publishedCost, 1);
  });

  test('wrong published lengths fail the run, but no algorithm', async () => {
    const file = publicFile('data/movingai/mismatch/divideandconquer.map.scen');
    const { code, stderr, rows } = await sandbox().run(
      '--routes',
      file,
      '--limit',
      '10',
      '--algorithms',
      'astar-fast',
    );
    expect(stderr).toMatch(/The route file and the map disagree on \d+ of 10 routes/);
    expect([code, ...new Set(rows.map((row) => row.status))]).toEqual([1, 'ok']);
  });
});

test.each([
  ['version 1\r\n0\tC:\\old\\my level.map\t4\t2\t0\t0\t3\t0\t5\r\n'],
  ['version 1.0\n0 maps/gone/my level.map 4 2 0 0 3 0 5.00\n\n'],
])('it reads the scenario %j', async (scenario) => {
  const { run } = sandbox({
    'a/my level.map': 'type octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.TW.\r\nGSS.\r\n',
    'a/l.scen': scenario,
  });
  const { rows, stderr } = await run('--routes', 'a/l.scen');
  expect(stderr).not.toContain('warning');
  expect(rows[0]).toMatchObject({ map: 'my level', status: 'ok', cost: 5 });
});
