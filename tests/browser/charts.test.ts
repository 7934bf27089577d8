import { describe, expect, test } from 'vitest';
import { NARROW, numberIn, openReport, tableIn, WIDE } from './pages.js';

/** Reads a chart as a person would: each dot's place on the screen, against the labelled ticks of an axis. */
function readChart(page, name, axis) {
  return page.locator(`#chart-${name} > svg:visible`).evaluate((svg, axis) => {
    const placeOf = (element) => element.getScreenCTM()[axis === 'x' ? 'e' : 'f'];
    const all = (selector) => [...svg.querySelectorAll(selector)];
    const label = svg.querySelector(`[aria-label="${axis}-axis label"]`).textContent;
    const isLog = label.includes('log scale');
    const values = all(`[aria-label="${axis}-axis tick label"] text`).map(({ textContent }) =>
      (isLog ? Math.log : Number)(Number(textContent.replaceAll(',', ''))),
    );
    const places = all(`[aria-label="${axis}-axis tick"] path`).map(placeOf);
    const slope = (values.at(-1) - values[0]) / (places.at(-1) - places[0]);
    const figures = all('[aria-description="figures"] text');
    const dots = all('[aria-label="dot"] path:has(title)').map((dot) => ({
      name: dot.textContent,
      value: (isLog ? Math.exp : Number)(values[0] + slope * (placeOf(dot) - places[0])),
      beside: figures.find((text) => Math.abs(text.getScreenCTM().f - dot.getScreenCTM().f) < 2)?.textContent,
    }));
    const title = svg.querySelector('title').textContent;
    return { title, msPerUnit: label.includes('µs') ? 1e-3 : 1, ends: [values[0], values.at(-1)], dots };
  }, axis);
}

/** A table has three digits, or two for a ratio below 1. */
function expectPlotted(value, cell) {
  const figure = numberIn(cell);
  const tolerance = cell.includes('×') && figure < 1 ? 0.051 : cell.endsWith(' ns') ? 0.02 : 0.006;
  expect(Math.abs(value - figure), `${value} is plotted for ${cell}`).toBeLessThanOrEqual(
    tolerance * figure + 1e-6,
  );
}

describe.each([
  ['wide', WIDE],
  ['narrow', NARROW],
])('on a %s screen', (_, screen) => {
  test.each([
    ['trips', 'speed-up of means'],
    ['tours', 'speed-up of means'],
    ['agents', 'paired speed-up'],
  ])("every dot for %s stands at the table's figure", async (name, speedup) => {
    const page = await openReport(name, screen);
    const rows = await tableIn(page, '#rows');
    for (const [chart, column] of [
      ['time', 'mean'],
      ['speed-up', speedup],
      ['expanded', 'expanded'],
    ]) {
      const { title, dots, msPerUnit } = await readChart(page, `${chart}-by-route`, 'x');
      expect(title.toLowerCase().startsWith(column), title).toBe(true);
      expect(dots.map((dot) => [dot.name, dot.beside])).toEqual(
        rows.map((row) => [`${row.algorithm} on ${row.route}`, row[column].replace('*', '')]),
      );
      for (const { value, beside } of dots) expectPlotted(value * msPerUnit, beside);
    }

    const summary = await tableIn(page, '#summary');
    const ofMeans = { trips: [], tours: ['time-by-quests'], agents: ['time-by-agents'] }[name];
    for (const chart of ['time-by-preparation', ...ofMeans]) {
      const { dots, msPerUnit } = await readChart(page, chart, 'y');
      expect(dots).toHaveLength(summary.length);
      for (const dot of dots)
        expectPlotted(dot.value * msPerUnit, summary.find(({ algorithm }) => algorithm === dot.name).mean);
    }
  });

  test.each(['machines', 'trips', 'tours', 'agents'])(
    'no text of the %s page is tiny, and none in a chart is cut off or overlaps another',
    async (name) => {
      const page = await openReport(name, screen);
      const { count, faults, width } = await page.evaluate(() => {
        const faults = [];
        const texts = [...document.querySelectorAll('svg text')].filter(
          (text) => text.getBoundingClientRect().width,
        );
        for (const text of texts) {
          const size = Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
          if (size < 11.5) faults.push(`${text.textContent} is ${size} px`);
        }
        for (const chart of document.querySelectorAll('.chart')) {
          const frame = chart.getBoundingClientRect();
          const boxes = texts
            .filter((text) => chart.contains(text))
            .map((text) => [text, text.getBoundingClientRect()]);
          for (const [index, [text, box]] of boxes.entries()) {
            if (box.left < frame.left - 1 || box.right > frame.right + 1)
              faults.push(`${text.textContent} is cut off`);
            for (const [other, { left, right, top, bottom }] of boxes.slice(0, index))
              if (box.left < right && left < box.right && box.top < bottom - 3 && top < box.bottom - 3)
                faults.push(`${text.textContent} overlaps ${other.textContent} in ${chart.id}`);
          }
        }
        return { count: texts.length, faults, width: document.documentElement.scrollWidth };
      });
      expect(count).toBeGreaterThan(100);
      expect({ faults, width }).toEqual({ faults: [], width: screen.viewport.width });
    },
  );
});

test('only the runs of one implementation share an axis of time, and each chart says why', async () => {
  const page = await openReport('machines');
  const charts = page.locator('[id^=chart-time-by-route]');
  const names = await charts.evaluateAll((all) => all.map(({ id }) => id.replace('chart-', '')));
  const [ours, older, newer] = await Promise.all(names.map((name) => readChart(page, name, 'x')));
  expect(older.ends).toEqual(newer.ends);
  expect(ours.ends).not.toEqual(older.ends);
  const [first, second] = await charts.allTextContents();
  expect(first).toMatch(/ryzen-5-3400g and ryzen-9-5900x ran another implementation/);
  expect(second).toMatch(/ran another implementation/);
  expect(second).not.toContain('ryzen-9-5900x');
});
