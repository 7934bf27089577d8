import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { QUICK, ROOT, sandbox } from '../support/cli.js';
import { open, openReport, press, resultsOf } from './pages.js';

const statuses = (page) => page.locator('.status:visible').allTextContents();
const firstStatus = (page) => expect.poll(async () => (await statuses(page))[0], { timeout: 20_000 });
const keyIn = (scope) => scope.locator('.key').first().locator('span').allTextContents();
const routesOf = (name) => JSON.parse(readFileSync(join(ROOT, `routes/${name}.json`), 'utf8')).routes;

test('the replay steps, plays and pauses by keyboard, with two algorithms side by side', async () => {
  const page = await openReport('study');
  await page.selectOption('[name=route]', { index: 2 });
  const atTheEnd = ['cost 38, expanded 56, relaxations 160', 'cost 38, expanded 28, relaxations 90'];
  expect(await statuses(page)).toEqual(atTheEnd);
  await press(page, 'Step');
  expect(await statuses(page)).toEqual(atTheEnd);

  for (const name of ['First', 'Step', 'Step', 'Back']) await press(page, name);
  expect(await statuses(page)).toEqual(['step 1 of 56', 'step 1 of 28']);
  const startColour = await page.evaluate(() => [
    ...document.querySelector('canvas').getContext('2d').getImageData(1, 8, 1, 1).data,
  ]);
  expect(startColour).toEqual([215, 38, 61, 255]);

  await press(page, 'Play');
  await firstStatus(page).not.toBe('step 1 of 56');
  await press(page, 'Pause');
  const paused = await statuses(page);
  await page.waitForTimeout(400);
  expect(await statuses(page)).toEqual(paused);

  await page.selectOption('[name=speed]', '16×');
  await press(page, 'Play');
  await firstStatus(page).toContain('cost 38');
  await page.getByLabel('Second algorithm').selectOption('bellman-ford');
  expect((await statuses(page))[1]).toContain('relaxations 1,680');
});

test.each([
  ['study', '#replay'],
  ['agents', '#plans'],
])('after Back, the %s page shows what its controls say', async (name, section) => {
  const page = await openReport(name);
  const controls = await page.locator(`${section} select`).all();
  const shown = () =>
    page.locator(section).evaluate((own) => ({
      words: [...own.querySelectorAll('figure p')].map(({ textContent }) => textContent),
      pictures: [...own.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL()),
      position: own.querySelector('[name=position]').value,
    }));
  for (const control of controls) await control.selectOption({ index: 1 });
  await page.locator(`${section} [name=position]`).fill('3');
  await page.goto('about:blank');
  await page.goBack();
  const afterBack = await shown();
  const values = await Promise.all(controls.map((control) => control.inputValue()));

  const fresh = await openReport(name);
  for (const [index, value] of values.entries())
    await fresh.locator(`${section} select`).nth(index).selectOption(value);
  await fresh.locator(`${section} [name=position]`).fill(afterBack.position);
  expect(afterBack.words).toEqual(await fresh.locator(`${section} figure p`).allTextContents());
  expect(afterBack.pictures).toEqual(
    await fresh.locator(`${section} canvas`).evaluateAll((all) => all.map((canvas) => canvas.toDataURL())),
  );
});

test('a tour shows its pickups and deliveries in order, its end, and whether it is the shortest', async () => {
  const page = await openReport('tours');
  const { rows, paths } = resultsOf('tours');
  let pictured = 0;
  for (const [index, { name, start, quests }] of routesOf('petwars-quests').entries()) {
    const figures = await page
      .locator('.route')
      .nth(index)
      .locator('figure')
      .evaluateAll((all) =>
        all.map((figure) => ({
          caption: figure.querySelector('figcaption').textContent,
          stops: [...figure.querySelectorAll('.stops li')].map(({ textContent }) => textContent),
          markers: [...figure.querySelectorAll('.marker [data-mark]')].map((mark) => {
            const map = figure.querySelector('svg').getBoundingClientRect();
            const { e, f } = mark.getScreenCTM();
            const cell = [e - map.left, f - map.top].map((pixels) => Math.floor((14 * pixels) / map.width));
            return `${mark.dataset.mark} ${mark.textContent} ${cell}`;
          }),
        })),
      );
    for (const row of rows.filter(({ route }) => route === name)) {
      const { caption, stops, markers } = figures.find((own) =>
        own.caption.split(/, |:/).includes(row.algorithm),
      );
      const visits = row.order.map((event, stop) => {
        const [action, quest] = event.split(' ');
        const place = quests.find((own) => own.name === quest)[action];
        return `${action === 'pickup' ? 'pickup' : 'delivery'} ${stop + 1} ${place}`;
      });
      const { path } = paths.find(
        (own) => own.routeHash === row.routeHash && own.algorithm === row.algorithm,
      );
      expect(markers.toSorted()).toEqual([`start S ${start}`, ...visits, `end E ${path.at(-1)}`].sort());
      expect(stops).toEqual(row.order.map((event, stop) => `${stop + 1} ${event}`));
      expect(caption.endsWith('shortest')).toBe(row.cost === row.optimalCost);
      pictured++;
    }
  }
  expect(pictured).toBe(15);
});

test('a key has what its picture draws, and no more', async () => {
  const [tours, trips] = [await openReport('tours'), await openReport('trips')];
  const firstWords = async (scope) => (await keyIn(scope)).map((label) => /\w+/.exec(label)[0]).join(' ');
  expect(await firstWords(tours.locator('#paths'))).toBe('start pickup delivery end tour blocked guard');
  expect(await firstWords(trips.locator('#paths'))).toBe('start goal path blocked');
  expect(await firstWords(trips.locator('#replay'))).toBe('start goal path visited frontier current blocked');
  for (const section of ['#paths', '#replay'])
    expect(await trips.locator(section).textContent()).toContain('shows 6 of the 12 routes');
  expect(await tours.locator('#paths').textContent()).not.toContain('This section shows');
});

/** Redraws the plan, and returns the numbers that it writes, each with its cell: first the goals', then the agents'. */
const numbersAfter = (page, button) =>
  page.evaluate((button) => {
    const context = document.querySelector('#plans canvas').getContext('2d');
    const written = [];
    const cellOf = (pixels) => Math.round((10 * 14 * pixels) / context.canvas.width - 5) / 10 + 0;
    context.fillText = (text, x, y) => written.push([Number(text), cellOf(x), cellOf(y)]);
    document.querySelector(`#plans [name=${button}]`).click();
    return written;
  }, button);

test('the agents open on the best plan, have numbered goals, and pause on whole steps', async () => {
  const page = await openReport('agents');
  const { rows } = resultsOf('agents');
  for (const [index, { name }] of routesOf('petwars-agents').entries()) {
    await page.selectOption('[name=route]', { index });
    const costs = rows.filter(({ route }) => route === name).map(({ cost }) => cost);
    expect(await page.locator('.outcome').textContent()).toContain(`Sum of costs ${Math.min(...costs)},`);
  }
  const { agents } = routesOf('petwars-agents').at(-1);
  const [starts, goals] = ['start', 'goal'].map((end) =>
    agents.map((agent, index) => [index + 1, ...agent[end]]),
  );
  expect(await numbersAfter(page, 'first')).toEqual([...goals, ...starts]);

  await page.selectOption('[name=speed]', '0.25×');
  await press(page, 'Play');
  await page.waitForTimeout(400);
  const paused = await numbersAfter(page, 'play');
  expect([paused.length, paused.flat().every(Number.isInteger)]).toEqual([12, true]);

  await page.selectOption('[name=speed]', '16×');
  await press(page, 'Play');
  await firstStatus(page).toContain('6 of 6');
  expect(await numbersAfter(page, 'step')).toEqual([...goals, ...goals]);
});

test('a solver that gave up is named beside the plans, and in the chart', async () => {
  const { cli, path } = sandbox({
    'p.mjs': `export default { name: 'idle', guarantee: 'valid', solves: 'agents', prepare: () => ({ solve: () => null }) };`,
  });
  await cli(
    'run',
    ...QUICK,
    ...'--routes petwars-agents --limit 1 --algorithms lacam --plugin p.mjs --out r'.split(' '),
  );
  await cli('report', 'r', '--out', 'r.html');
  const page = await open(path('r.html'));
  expect(await page.locator('#plans .notes').innerText()).toContain('idle gave up');
  expect(await page.locator('#chart-time-by-route > svg:visible').textContent()).toContain('gave-up');
});

test("trace's page replays one search", async () => {
  const { cli, path } = sandbox();
  await cli('trace', '--map', 'example-graph', '--route', 'a-to-h', '--out', 't.html');
  const page = await open(path('t.html'));
  for (const name of ['First', 'Step']) await press(page, name);
  expect(await statuses(page)).toEqual(['step 1 of 8']);
  expect(await keyIn(page)).toContain('cost of an edge');
});
