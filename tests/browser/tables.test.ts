import { expect, test } from 'vitest';
import { NARROW, numberIn, openReport, press, resultsOf, tableIn, WIDE } from './pages.js';

const isRising = (values) => values.every((value, index) => index === 0 || values[index - 1] <= value);

test("a filter and two clicks find one pathfinder's slowest route", async () => {
  const page = await openReport('trips');
  const section = page.locator('#rows');
  await section.getByRole('combobox', { name: 'Algorithm' }).selectOption('astar');
  for (const _ of ['rising', 'falling']) await press(section, 'mean');
  const rows = await tableIn(page, '#rows');
  const own = resultsOf('trips').rows.filter(({ algorithm }) => algorithm === 'astar');
  const slowest = own.reduce((a, b) => (b.meanMs > a.meanMs ? b : a));
  expect(rows.map(({ algorithm }) => algorithm)).toEqual(Array(12).fill('astar'));
  expect(rows.find(({ route }) => route === slowest.route).mean).toBe(rows[0].mean);

  await section.getByLabel('Search').fill('RANDOM-1');
  expect(await section.locator('output').textContent()).toBe('4 of 72 rows');
});

test('the summary and the rows sort by value, whatever the unit, with dashes last', async () => {
  const page = await openReport('machines');
  for (const [section, column] of [
    ['#summary', 'queries/s'],
    ['#summary', 'speed-up'],
    ['#rows', 'mean'],
    ['#rows', 'expanded'],
  ]) {
    for (const sign of [1, -1]) {
      await press(page.locator(`${section} table`).first(), column);
      const cells = (await tableIn(page, section)).map((row) => row[column]);
      const values = cells.map((cell) => (cell === '–' ? Infinity : sign * numberIn(cell)));
      expect(new Set(values).size).toBeGreaterThan(2);
      expect(isRising(values), `${column}: ${cells}`).toBe(true);
    }
  }
});

test.each([
  ['narrow', NARROW],
  ['middling', { viewport: { width: 900, height: 720 } }],
])('on a %s screen, the headings and the names stay in view as a table scrolls', async (_, screen) => {
  const page = await openReport('machines', screen);
  const box = page.locator('#rows .scroll');
  await box.scrollIntoViewIfNeeded();
  const seen = await box.evaluate((box) => {
    box.scrollTo(box.scrollWidth, box.scrollHeight);
    const inView = (row) =>
      [...row.cells]
        .filter((cell) => {
          const { left, right, top, bottom } = cell.getBoundingClientRect();
          return [left + 3, right - 3].every((x) =>
            cell.contains(document.elementFromPoint(x, (top + bottom) / 2)),
          );
        })
        .map((cell) => `${getComputedStyle(cell, '::before').content} ${cell.textContent}`)
        .join();
    const { rows } = box.querySelector('table');
    return {
      moved: [box.scrollLeft > 50, box.scrollTop > 50],
      head: inView(rows[0]),
      last: inView(rows[rows.length - 1]),
    };
  });
  expect(seen).toEqual({
    moved: [true, true],
    head: expect.stringMatching(/run.*route.*algorithm.*std-dev/),
    last: expect.stringMatching(/ryzen-9-5900x.*random-2.*bellman-ford/),
  });
});

test('a table says that it scrolls sideways only where it is cut, the table of machines too', async () => {
  for (const screen of [NARROW, WIDE]) {
    const page = await openReport('machines', screen);
    for (const section of ['#summary', '#machines']) {
      const hint = page.locator(section).getByText('scrolls sideways').first();
      await expect.poll(() => hint.isVisible(), { message: section }).toBe(screen === NARROW);
    }
  }
});
