import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';
import { open, press } from './pages.js';

async function openTrace(flags, files) {
  const { cli, path } = sandbox(files);
  await cli('trace', ...flags.split(' '), '--out', 't.html');
  return open(path('t.html'));
}

const status = (page) => page.locator('.status:visible').textContent();
const stage = (page) => page.locator('[name=stage]').inputValue();
const pixel = (page, x, y) =>
  page
    .locator('canvas')
    .first()
    .evaluate((canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data], [x, y]);

test('the replay of a walk shows each change, and then a search on a clean map', async () => {
  const page = await openTrace('--routes petwars-changes --route random-1');
  expect([await stage(page), await status(page)]).toEqual([
    'The whole walk',
    expect.stringMatching(/^cost 20,/),
  ]);
  await page.selectOption('[name=stage]', 'Plan 1 of 6');
  expect(await status(page)).toBe('cost 17, expanded 11');
  expect(await pixel(page, 3, 6)).toEqual([245, 160, 76, 255]);
  expect(await page.locator('[data-mark=justClosed]:visible').count()).toBe(0);

  for (const name of ['Step', 'Step']) await press(page, name);
  expect([await stage(page), await status(page)]).toEqual([
    'Plan 2 of 6, after 2 moves: [3,4] closed',
    'step 0 of 9',
  ]);
  expect(await pixel(page, 3, 6)).toEqual([0, 0, 0, 0]);
  expect(await page.locator('[data-mark=justClosed]:visible').count()).toBe(1);

  await page.selectOption('[name=speed]', '16×');
  await press(page, 'Play');
  await expect.poll(() => stage(page), { timeout: 30_000 }).toBe('The whole walk');
});

test('the replay of a wrong plan opens at its collision, which has a ring at that time only', async () => {
  const page = await openTrace('--map m.txt --routes r.json --agents 2 --plugin p.mjs', {
    'm.txt': '....\n',
    'r.json': [
      { start: [0, 0], goal: [2, 0] },
      { start: [2, 0], goal: [0, 0] },
    ],
    'p.mjs':
      "export default { name: 'p', guarantee: 'valid', solves: 'agents', prepare: () => ({ solve: () => [[[0,0],[1,0],[2,0]],[[2,0],[1,0],[0,0]]] }) };",
  });
  expect(await page.locator('.outcome').textContent()).toBe(
    'Wrong: agents 1 and 2 are both at [1,0] at time 1.',
  );
  expect(await status(page)).toBe('Time 1 of 2: 0 of 2 agents have finished.');
  // A cell has 400 pixels, and the ring's radius is 256.
  const RING = [230, 0, 200, 255];
  expect(await pixel(page, 856, 200)).toEqual(RING);
  await press(page, 'Step');
  expect(await pixel(page, 856, 200)).not.toEqual(RING);
});
