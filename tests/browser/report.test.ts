import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { bundleCore } from '../support/bundle.js';
import { FORMAT_1, QUICK, sandbox } from '../support/cli.js';

const onPath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath) throw new Error('These tests need chromium on PATH, or its path in CHROMIUM.');
const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

/** Opens a page, and fails the test if it logs an error or asks for anything but itself. */
async function open(file, options = {}) {
  const page = await browser.newPage(options);
  const [url, complaints] = [pathToFileURL(file).href, []];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url() !== url && complaints.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return page;
}

async function studyReport(options?) {
  const { cli, path } = sandbox();
  await cli('report', FORMAT_1, '--out', 'r.html');
  return open(path('r.html'), options);
}

const statuses = (page) => page.locator('.status:visible').allTextContents();
const press = (page, name) => page.getByRole('button', { name, exact: true }).press('Enter');

test('the replay steps, plays and pauses by keyboard, with two algorithms side by side', async () => {
  const page = await studyReport();
  await page.selectOption('[name=route]', '2');
  expect(await statuses(page)).toEqual([
    'cost 38, expanded 56, relaxations 160',
    'cost 38, expanded 28, relaxations 90',
  ]);
  for (const name of ['Step', 'Step', 'Back']) await press(page, name);
  expect(await statuses(page)).toEqual(['step 1 of 56', 'step 1 of 28']);
  const startColour = await page.evaluate(() => [
    ...document.querySelector('canvas').getContext('2d').getImageData(1, 8, 1, 1).data,
  ]);
  expect(startColour).toEqual([215, 38, 61, 255]);

  await press(page, 'Play');
  await expect.poll(async () => (await statuses(page))[0], { timeout: 20_000 }).not.toBe('step 1 of 56');
  await press(page, 'Pause');
  const paused = await statuses(page);
  await page.waitForTimeout(400);
  expect(await statuses(page)).toEqual(paused);

  await page.selectOption('[name=speed]', '16');
  await press(page, 'Play');
  await expect.poll(async () => (await statuses(page))[0], { timeout: 20_000 }).toContain('cost 38');
  await page.getByLabel('Second algorithm').selectOption('bellman-ford');
  expect((await statuses(page))[1]).toContain('relaxations 1,680');
});

test("a plan's agents move from their starts to their goals", async () => {
  const { cli, path, json } = sandbox();
  await cli(
    'run',
    '--routes',
    'petwars-agents',
    '--limit',
    '1',
    '--algorithms',
    'cbs,lacam',
    ...QUICK,
    '--out',
    'r',
  );
  await cli('report', 'r', '--out', 'r.html');
  const page = await open(path('r.html'));
  const { paths, rows } = json('r/results.json');
  const [{ path: places, lengths }] = paths;
  /** A goal's square is hollow, and a number is in the middle of its disc. */
  const hasAgentAt = ([x, y]) =>
    page.evaluate(
      ([x, y]) => {
        const canvas = document.querySelector('#crowd canvas');
        const scale = canvas.width / 14;
        return canvas.getContext('2d').getImageData((x + 0.5) * scale, (y + 0.12) * scale, 1, 1).data[3] > 0;
      },
      [x, y],
    );
  const ends = () => Promise.all([places[0], places[lengths[0] - 1]].map(hasAgentAt));
  expect([await ends(), await statuses(page)]).toEqual([
    [true, false],
    [`Time 0 of ${rows[0].makespan}: 0 of 6 agents have finished.`],
  ]);

  await page.selectOption('[name=speed]', '16');
  await press(page, 'Play');
  await expect.poll(async () => (await statuses(page))[0], { timeout: 20_000 }).toContain('6 of 6');
  expect(await ends()).toEqual([false, true]);
  await page.selectOption('[name=plan]', '1');
  expect(await page.locator('.outcome').textContent()).toContain(`Sum of costs ${rows[1].cost},`);
});

test('the table sorts by value, both ways', async () => {
  const page = await studyReport();
  const expanded = () => page.locator('#rows tbody tr td:nth-child(5)').allTextContents();
  await press(page, 'expanded');
  expect((await expanded()).slice(0, 3)).toEqual(['9', '14', '16']);
  await press(page, 'expanded');
  expect((await expanded()).slice(0, 2)).toEqual(['56', '51']);
});

test('without scripts, the verdict comes first and the charts and paths show', async () => {
  const page = await studyReport({ javaScriptEnabled: false });
  expect(await page.locator('p').first().textContent()).toMatch(/^Fastest: astar/);
  expect([
    await page.locator('.chart > svg:visible').count(),
    await page.locator('.maps polyline').count(),
  ]).toEqual([6, 15]);
});

test('it is dark on request, and fits a narrow screen', async () => {
  const page = await studyReport({ colorScheme: 'dark', viewport: { width: 360, height: 700 } });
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
  await press(page, 'route');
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
  const titles = (await page.locator('.chart > svg > title').allTextContents()).join();
  expect(titles).toMatch(
    /Time against path length.*Speed against path quality.*Tour length against quests.*10 of 2,500 routes/,
  );
  await press(page, 'Show more');
  expect(await page.locator('#rows tbody tr').count()).toBe(180);
});

test("trace's page replays one search", async () => {
  const { cli, path } = sandbox();
  await cli('trace', '--map', 'example-graph', '--route', 'a-to-h', '--out', 't.html');
  const page = await open(path('t.html'));
  await press(page, 'Step');
  expect(await statuses(page)).toEqual(['step 1 of 8']);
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
  const said = await page.evaluate(`(async (bundle) => { ${game} })(${JSON.stringify(await bundleCore())})`);
  expect(said).toEqual([...Array(5).fill(6.5), expect.stringMatching(/rows\[0\]/)]);
});
