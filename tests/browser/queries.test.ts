import { expect, test } from 'vitest';
import { QUICK, sandbox } from '../support/cli.js';
import { FLOOR_ROUTES, FLOORS } from '../support/floors.js';
import { open, press, WIDE } from './pages.js';

const ALGORITHMS = 'dijkstra,astar:limit=3,flow-field';
let results = null;

/** The run is made once. `change` makes another stored run out of it. */
async function openFloors(change = (own) => own) {
  const { cli, json, write, path } = sandbox({ 'm.json': FLOORS, 'r.json': FLOOR_ROUTES });
  if (!results) {
    await cli(
      'run',
      ...QUICK,
      ...`--map m.json --routes r.json --algorithms ${ALGORITHMS} --out r`.split(' '),
    );
    results = json('r/results.json');
  }
  write('stored.json', change(results));
  await cli('report', 'stored.json', '--out', 'r.html');
  return open(path('r.html'), WIDE);
}

const routeIn = (page, name) => page.locator('.route', { has: page.locator('h3', { hasText: name }) });
const figureIn = (page, name, algorithm) => routeIn(page, name).locator('figure', { hasText: algorithm });

/** Returns the cells whose centres a mark covers on the screen, column by column. */
const cellsOf = (figure, mark) =>
  figure.locator('.stage > svg').evaluate((svg, mark) => {
    svg.scrollIntoView({ block: 'center' });
    const { left, top, width } = svg.getBoundingClientRect();
    const side = width / 9;
    const cells = Array.from({ length: 27 }, (_, cell) => [Math.floor(cell / 3), cell % 3]);
    const isCovered = ([x, y]) =>
      document
        .elementsFromPoint(left + side * (x + 0.5), top + side * (y + 0.5))
        .some((element) => element.closest(`[data-mark=${mark}]`));
    return cells.filter(isCovered).join(' ');
  }, mark);

async function expectMarks(figure, expected) {
  const found = {};
  for (const mark of Object.keys(expected)) found[mark] = await cellsOf(figure, mark);
  expect(found).toEqual(expected);
}

const QUERY = { start: '0,0', goal: '6,2 8,2', range: '5,2 6,1 6,2 7,2 8,2', avoided: '1,0' };

test("each picture shows its route's query, and where its path ends", async () => {
  const page = await openFloors();
  await expectMarks(figureIn(page, 'query', 'dijkstra'), { ...QUERY, gaveUp: '', fallsShort: '' });
  await expectMarks(figureIn(page, 'closest', 'dijkstra'), { goal: '8,0', fallsShort: '8,2' });
  await expectMarks(figureIn(page, 'stairs', 'limit'), { gaveUp: '2,0' });
  expect(await figureIn(page, 'closest', 'dijkstra').textContent()).toContain('cost 2, short by 2');
});

test('a path does not cross the wall that its portal does, and the key names both', async () => {
  const page = await openFloors();
  await expectMarks(figureIn(page, 'stairs', 'dijkstra'), { path: '0,0 1,0 2,0 4,0 5,0' });
  expect(await routeIn(page, 'stairs').locator('.key span').allTextContents()).toEqual(
    expect.arrayContaining(['step through a portal', 'end of a portal', 'where a portal leads']),
  );
});

test('a movement range is an area and a field is arrows, and neither is a plan', async () => {
  const page = await openFloors();
  await expectMarks(figureIn(page, 'reach', 'dijkstra'), { reach: '0,0 1,0 1,1 2,0 2,1 2,2 4,0', path: '' });
  await expectMarks(figureIn(page, 'field', 'dijkstra'), {
    unit: '0,0 7,2 8,0',
    stranded: '8,0',
    arrow: '0,0 0,1 7,2',
  });
  // Of the 21 open cells, the goal and the one that is shut in have no arrow, nor have the two that step through a portal.
  expect((await cellsOf(figureIn(page, 'field', 'flow-field'), 'arrow')).split(' ')).toHaveLength(17);
  expect(await page.locator('#plans').count()).toBe(0);
});

test('the replay repeats the query that was timed, and shows it from the first step', async () => {
  const page = await openFloors();
  const figure = page.locator('#replay figure').first();
  for (const [index, { name }] of FLOOR_ROUTES.routes.entries()) {
    await page.selectOption('[name=route]', { index });
    const rows = results.rows.filter(({ route, status }) => route === name && status !== 'unsupported');
    for (const { algorithm, expanded, relaxations } of rows) {
      await figure.locator('select').selectOption(algorithm);
      expect(await figure.locator('.status').textContent()).toContain(
        `expanded ${expanded}, relaxations ${relaxations}`,
      );
    }
  }
  await page.selectOption('[name=route]', { index: 1 });
  await figure.locator('select').selectOption('dijkstra');
  expect(await cellsOf(figure, 'path')).toContain('0,1 1,1 2,0 2,1');
  const avoidedPixel = await figure
    .locator('canvas')
    .evaluate((canvas) => canvas.getContext('2d').getImageData(1, 0, 1, 1).data[3]);
  expect(avoidedPixel).toBe(0);
  await press(page, 'First');
  await expectMarks(figure, { ...QUERY, path: '' });
});

test('without its stored query, a route is not drawn or replayed as a plain one', async () => {
  const page = await openFloors(({ queries, ...rest }) => rest);
  expect(await page.locator('[name=route] option').allTextContents()).toEqual([
    expect.stringContaining('stairs'),
  ]);
  expect(await page.locator('#paths .route:has(figure)').count()).toBe(1);
  expect(await page.getByText('did not store its query').count()).toBe(4);
});

test('the charts name who gave up, and mix no kinds', async () => {
  const page = await openFloors();
  const chart = (name) => page.locator(`#chart-${name} > svg:visible`);
  expect(await chart('time-by-route').getByText('astar:limit=3', { exact: true }).count()).toBe(
    results.rows.filter(({ status }) => status === 'gave-up').length,
  );
  expect(await page.locator('[id$=-by-units], [id$=-by-reach]').count()).toBe(0);
});
