import { expect, test } from 'vitest';
import { QUICK, sandbox } from '../support/cli.js';
import { ROUND_THE_WALL, WALLED_ROOM } from '../support/walled-room.js';
import { open, press } from './pages.js';

const VISITED = [245, 160, 76, 255];
const CURRENT = [215, 38, 61, 255];
const UNTOUCHED = [0, 0, 0, 0];

test('a report on a mesh draws the path, and replays polygons and cones', async () => {
  const [start, , goal] = ROUND_THE_WALL;
  const { cli, path } = sandbox({ 'm.json': WALLED_ROOM, 'r.json': [{ start, goal }] });
  await cli('run', ...QUICK, '--map', 'm.json', '--routes', 'r.json', '--out', 'run');
  await cli('report', 'run', '--out', 'r.html');
  const page = await open(path('r.html'));
  expect(await page.locator('#paths figcaption').textContent()).toBe('polyanya, funnel: cost 10, shortest');
  expect(await page.locator('#paths .path').getAttribute('points')).toBe('7.5,7.5 31.5,25.5 55.5,7.5');

  const polyanya = page.locator('#replay-player figure').first();
  const cone = () => polyanya.locator('.cone').getAttribute('points');
  /** Gives the colours near a far corner of the left polygon, the bottom one, the right one and the island. */
  const colours = () =>
    polyanya.locator('canvas').evaluate((canvas) =>
      [
        [30, 30],
        [30, 390],
        [640, 30],
        [960, 30],
      ].map(([x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]),
    );
  expect(await colours()).toEqual([VISITED, VISITED, VISITED, UNTOUCHED]);
  expect(await cone()).toBe('');
  // The first two steps enter the polygons of the start and of the goal.
  for (const name of ['First', 'Step', 'Step', 'Step']) await press(page, name);
  expect(await colours()).toEqual([VISITED, CURRENT, VISITED, UNTOUCHED]);
  expect(await cone()).toBe('7.5,7.5 31.5,25.5 1.5,25.5');
});
