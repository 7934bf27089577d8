import { describe, expect, test } from 'vitest';
import { loadSuite } from '../../src/commands/suite/suite.js';
import { loadMap } from '../../src/index.js';
import { EXAMPLE_PLUGIN, expectRefusal, QUICK, sandbox } from '../support/cli.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { csvLayer, tmx } from '../support/samples.js';

const MAP = { type: 'grid', rows: ['..#.', '..#.'] };
const REPEATED = '{"type":"grid","rows":["#"],\n"rows":["..","..","..","..","..","..","..","..",".."]}';

test('--lenient loads a doubtful map and doubtful routes, and the run says what was assumed', async () => {
  const { cli, json, path } = sandbox({ 'm.json': REPEATED, 'r.json': [{ start: [1, 8], goal: [3, 3] }] });
  for (const [flags, place] of [
    [['--map', path('m.json'), '--random-routes', '1'], 'm.json:2'],
    [['--routes', 'r.json'], 'r.json: these routes name no map'],
  ]) {
    expectRefusal(await cli('run', ...flags), new RegExp(`${place}.*With --lenient`));
    const { code, stdout } = await cli('run', ...QUICK, ...flags, '--lenient', '--force', '--out', 'o');
    expect([code, stdout]).toEqual([0, expect.stringContaining(`Assumed, under --lenient: ${place}`)]);
    expect(json('o/results.json').plan.assumed).toEqual([expect.stringMatching(new RegExp(`^${place}`))]);
  }
  await expect(loadMap(path('m.json'))).rejects.toThrow('--lenient');
  expect((await loadMap(path('m.json'), { lenient: true })).height).toBe(9);
});

describe("a route file's cost that is not the optimum", () => {
  const routes = [
    { start: [0, 0], goal: [1, 0], cost: 1.004 },
    { name: 'far', start: [0, 0], goal: [0, 1], cost: 1.01 },
    { start: [0, 0], goal: [3, 0], cost: 3 },
  ];
  const FILES = { 'm.json': MAP, 'r.json': { map: 'm.json', routes } };

  test.each([
    ['--verify=full', 1],
    ['--verify=legal', 1],
    ['--lenient', 0],
  ])('is stored and named under %s, with exit code %d', async (flag, exit) => {
    const { cli, json } = sandbox(FILES);
    const { code, stdout } = await cli(
      'run',
      ...QUICK,
      '--routes',
      'r.json',
      '--algorithms',
      'astar',
      flag,
      '--out',
      'o',
    );
    expect([code, ...json('o/results.json').rows.map(({ disputedCost }) => disputedCost)]).toEqual([
      exit,
      null,
      1.01,
      3,
    ]);
    expect(stdout).toMatch(
      /disagree on 2 of 3 routes: for far on m, the file says 1\.01,\sbut\sthe\soptimum\sis\s1\./,
    );
    expect(stdout).not.toContain('All costs agree');
  });

  test('stops a gate', async () => {
    const flags = ['--plugin', EXAMPLE_PLUGIN, '--base', EXAMPLE_PLUGIN, '--routes', 'r.json'];
    expectRefusal(await sandbox(FILES).cli('gate', ...flags), /the file says 1\.01.*--lenient/);
  });
});

describe('random routes', () => {
  const endsOn = async (map: string, flags = {}) => {
    const [{ routes }] = await loadSuite(
      { map, randomRoutes: 60, seed: 1, diagonal: true, ...flags },
      () => {},
    );
    return routes.flatMap(({ problem }) => [problem.start, problem.goal]);
  };
  /** `f` is painted floor, `#` a wall, and any other cell has no tile. */
  const level = (...rows: string[]) => {
    const layer = (name, symbol) =>
      csvLayer(name, [...rows.join('')].map((own) => Number(own === symbol)).join());
    const text = tmx(
      layer('ground', 'f') + layer('walls', '#'),
      `width="${rows[0].length}" height="${rows.length}"`,
    );
    return sandbox({ 'm.tmx': text }).path('m.tmx');
  };
  const widest = (ends) => Math.max(...ends.map(([x]) => x));

  test.each([
    ['a room in a canvas', ['ff#.....', 'ff#.....'], {}, 1],
    ['an island with no wall round it', ['fff.....', 'f#f.....'], {}, 2],
    ['three rooms in a canvas', ['fff#ff#ff#......', 'fff#ff#ff#......'], {}, 2],
    ['a road across bare floor', ['f..#.#..', 'f....#..', 'f..#....'], {}, 7],
    ['a rug on bare floor', ['ff.###..', '#.....#.', '#.###...'], {}, 7],
    ['bare cells that are said to be floor', ['ff#.....', 'ff#.....'], { empty: 'floor' }, 7],
  ])('on %s keep to the level', async (_, rows, flags, column) => {
    expect(widest(await endsOn(level(...rows), flags))).toBe(column);
  });

  test('that keep to the painted part are named in the heading', async () => {
    const { stdout } = await sandbox().cli(
      'run',
      ...QUICK,
      '--map',
      level('ff#.....', 'ff#.....'),
      '--random-routes',
      '1',
    );
    expect(stdout).toContain('Random routes keep to the painted part of m;');
  });

  test.skipIf(!hasPublicFiles)('lie in a real dungeon, as with --within', async () => {
    const file = publicFile('data/levels/ourcade/dungeon-01.json');
    expect(await endsOn(file)).toEqual(await endsOn(file, { within: '8,8' }));
    expect(widest(await endsOn(file, { quests: [1] }).then((ends) => ends.filter(Boolean)))).toBeLessThan(45);
  });
});
