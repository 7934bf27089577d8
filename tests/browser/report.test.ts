import { expect, onTestFinished, test } from 'vitest';
import { bundleOf } from '../support/bundle.js';
import { FORMAT_1, QUICK, sandbox } from '../support/cli.js';
import { browser, NARROW, open, openReport, press, WIDE } from './pages.js';

test.each([WIDE, NARROW])(
  'the first screen says which machine is faster, at $viewport.width px',
  async (screen) => {
    const page = await openReport('machines', screen);
    const answer = page.getByText(/ryzen-9-5900x is 3\.\d\d× as fast as ryzen-5-3400g/);
    const { y, height } = await answer.boundingBox();
    expect(y + height).toBeLessThan(screen.viewport.height);
    // Our code is about a hundred times as fast as the study's, and no speed-up within these runs reaches 20.
    expect((await page.locator('main').innerText()).match(/(?<![\d.])([2-9]\d|\d{3,})(\.\d+)?×(?!\d)/g)).toBe(
      null,
    );
  },
);

test('a page has a title of its own, and contents that lead to its sections', async () => {
  const page = await openReport('machines');
  expect(await page.title()).toMatch(/^petwars .*ryzen-5-3400g, ryzen-9-5900x/);
  const links = await page.getByRole('navigation').getByRole('link').all();
  expect(links).toHaveLength(6);
  for (const link of links) {
    await link.click();
    expect(await page.locator(':target > h2').textContent()).toBe(await link.textContent());
  }
});

test.each([
  ['tours', 'petwars (14×10 grid), 3 routes, with quests: '],
  ['agents', 'petwars (14×10 grid), 3 routes, with agents: '],
  ['study', 'petwars (14×10 grid), 5 routes: '],
])('the title of the %s page tells it from other runs on its map', async (name, title) => {
  expect(await (await openReport(name)).title()).toContain(title);
});

test('without scripts, the verdict comes first and the charts and paths show', async () => {
  const page = await openReport('study', { javaScriptEnabled: false });
  expect(await page.locator('p').first().textContent()).toMatch(/^Fastest: astar/);
  expect([
    await page.locator('.chart > svg:visible').count(),
    (await page.locator('.maps figcaption').allTextContents()).join().match(/astar|dijkstra|bellman/g).length,
  ]).toEqual([6, 15]);
});

test('it is dark on request, and fits a narrow screen', async () => {
  const page = await openReport('study', { colorScheme: 'dark', viewport: { width: 360, height: 700 } });
  const look = await page.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    document.documentElement.scrollWidth,
  ]);
  expect(look).toEqual(['rgb(21, 24, 30)', 360]);
});

test("names from users' files stay text", async () => {
  const name = '</script><img src=x><i id="planted">';
  const { cli, path } = sandbox({
    'm.json': { type: 'graph', name, edges: [['<i id=planted>', name, 1]] },
    'r.json': { map: 'm.json', routes: [{ name, start: '<i id=planted>', goal: name }] },
  });
  await cli('run', ...QUICK, '--routes', 'r.json', '--label', name, '--out', 'run');
  await cli('report', 'run', FORMAT_1, '--out', 'r.html');
  const page = await open(path('r.html'));
  await press(page.locator('#rows'), 'route');
  expect(await page.locator('#planted, img').count()).toBe(0);
  expect(await page.locator('#rows tbody').textContent()).toContain(name);
});

test('a run of 2,500 routes gets the large-suite charts and a paged table; quests get theirs', async () => {
  const { cli, path } = sandbox();
  await cli(
    'run',
    ...QUICK,
    '--map',
    'rooms',
    '--random-routes',
    '2500',
    '--algorithms',
    'astar,jps,best-first',
    '--out',
    'many',
  );
  await cli('run', ...QUICK, '--routes', 'petwars-quests', '--out', 'quests');
  await cli('report', 'many', 'quests', '--out', 'r.html');
  const page = await open(path('r.html'));
  const titles = (await page.locator('.chart > .wide > title').allTextContents()).join();
  expect(titles).toMatch(
    /Time against path length.*Speed against path quality.*Tour length against quests.*12 of 2,500 routes/,
  );
  await press(page, 'Show more');
  expect(await page.locator('#rows tbody tr').count()).toBe(600);
});

test('the bundle of the core finds paths in a browser, and explains a bad map', async () => {
  const game = `
    const { createMap, createPathfinder } = await import(URL.createObjectURL(new Blob([bundle], { type: 'text/javascript' })));
    const map = createMap({ type: 'grid', rows: ['..#.', '..#.', '....'], movement: { diagonal: 1.5 } });
    const ids = ['astar-fast', 'jps-landmarks', 'jps-bounds', 'ch', 'subgoal-ch'];
    const said = ids.map((id) => createPathfinder(id, map).find([0, 0], [3, 0]).cost);
    try { createMap({ type: 'grid', rows: [1] }); } catch ({ message }) { said.push(message); }
    return said;`;
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const said = await page.evaluate(`(async (bundle) => { ${game} })(${JSON.stringify(await bundleOf('*'))})`);
  expect(said).toEqual([...Array(5).fill(6.5), expect.stringMatching(/rows\[0\]/)]);
});
