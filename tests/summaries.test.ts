import { parse } from 'csv-parse/sync';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { axisFor, axisThrough } from '../src/reports/charts/axes.js';
import { buildReport } from '../src/reports/html/report.js';
import { EXPORTERS } from '../src/reports/run-formats.js';
import { runOf } from '../src/results/run.js';
import { setSpeedups } from '../src/results/speedups.js';
import { FORMAT_1 } from './support/cli.js';
import { readResults } from './support/stored.js';

const stored = await readResults(FORMAT_1);
const MAPS = [
  { name: 'a', group: 'dao', scale: 1 },
  { name: 'b', group: 'dao', scale: 100 },
  { name: 'c', group: 'noise', scale: 10, sweep: 'size=32' },
  { name: 'd', group: 'noise', scale: 20, sweep: 'size=512' },
];
/** How many times faster than `astar` each is, and the cost of its paths. */
const ENTRANTS = { astar: [1, 100], 'astar:weight=2': [4, 110] };

/** On each map, the nth of five routes takes `astar` n × `scale` ms. The weighted one is wrong on the last of `b`. */
const rows = MAPS.flatMap(({ name, group, scale, sweep = null }) =>
  [1, 2, 3, 4, 5].flatMap((number) => {
    const route = Object.entries(ENTRANTS).map(([algorithm, [speedup, cost]]) => ({
      ...stored.rows[0],
      ...{ map: name, mapHash: name, group, sweep, bucket: sweep ? null : number },
      ...{
        route: `route-${number}`,
        routeHash: `r${number}`,
        algorithm,
        baseline: 'astar',
        cost,
        optimalCost: 100,
      },
      ...{
        meanMs: (scale * number) / speedup,
        medianMs: (scale * number) / speedup,
        expanded: scale * number,
      },
      status: name === 'b' && number === 5 && speedup > 1 ? 'wrong' : 'ok',
    }));
    setSpeedups(route);
    return route;
  }),
);
const maps = MAPS.map(({ name, scale }) => ({
  ...stored.maps[0],
  ...{ name, hash: name, preparations: [{ algorithm: 'astar', prepareMs: scale, memoryBytes: 1e6 * scale }] },
}));
const run = { source: 'made up', ...runOf({ ...stored, maps, rows, paths: [] }) };

async function exported(format, own = run) {
  const text = await EXPORTERS[format].render(own, false);
  let whole = '';
  for await (const piece of typeof text === 'string' ? [text] : text) whole += piece;
  return whole;
}

describe('the summary of several maps', () => {
  // On dao, astar's times are 1 to 5 and 100 to 500.
  const DAO = [
    'astar',
    '10/10',
    '152 ms',
    '52.5 ms',
    '455 ms',
    '491 ms',
    '1.00×',
    '0%',
    '50.5 ms',
    '50.5 MB',
  ];
  const cellsOf = (text, pattern, separator) =>
    text
      .split('\n')
      .filter((line) => pattern.test(line))
      .map((line) =>
        line
          .split(separator)
          .map((cell) => cell.trim())
          .filter(Boolean),
      );

  test('has a line for each group and algorithm, then for all, over the routes that it answered', async () => {
    const markdown = await exported('markdown');
    const lines = cellsOf(markdown.split('<details>')[0], /^\| \w+ \| astar/, '|');
    expect(lines.map((cells) => cells.slice(0, 3).join(' '))).toEqual([
      'dao astar 10/10',
      'dao astar:weight=2 9/10',
      'noise astar 10/10',
      'noise astar:weight=2 10/10',
      'all astar 20/20',
      'all astar:weight=2 19/20',
    ]);
    expect([lines[0].slice(1), lines[5].slice(7, 9)]).toEqual([DAO, ['†4.00× ±5%', '+10.0%']]);
    expect(markdown).toContain('Figures of astar:weight=2 are over fewer routes');
    expect(markdown.match(/^\| \w.*route-\d/gm)).toHaveLength(rows.length);
  });

  test('is the same on the terminal, in Markdown and in LaTeX', async () => {
    const markdown = cellsOf(await exported('markdown'), /^\| \w+ \| astar/, '|').map((cells) =>
      cells.slice(1).join(' '),
    );
    const plain = (await exported('latex'))
      .replace(/\$\\times\$/g, '×')
      .replace(/\$\\mu\$/g, 'µ')
      .replace(/\$\\pm\$/g, '±')
      .replace(/\\dag\{\}/g, '†')
      .replace(/--/g, '–')
      .replace(/\\/g, '');
    const joined = (lines) => lines.map((cells) => cells.join(' '));
    expect(joined(cellsOf(await exported('table'), /^ astar/, ' '))).toEqual(markdown);
    expect(joined(cellsOf(plain, /^astar/, '&'))).toEqual(markdown);
  });

  test("keeps an algorithm's preparation when another refuses a map, and names the other in LaTeX too", async () => {
    const refusing = rows.map((row) =>
      row.map === 'b' && row.algorithm !== 'astar' ? { ...row, status: 'unsupported' } : row,
    );
    const latex = await exported('latex', runOf({ ...stored, maps, rows: refusing }));
    expect(latex).toMatch(
      /\nastar & 10\/10 .* 50.5 ms & 50.5 MB .*footnotesize Figures of astar:weight=2 are over fewer/s,
    );
  });

  test('is in summary.csv for each map', async () => {
    const lines = parse(await exported('summary'), { columns: true, cast: true });
    expect(lines).toHaveLength(8);
    expect(lines.slice(2, 4)).toMatchObject([
      {
        group: 'dao',
        map: 'b',
        routes: 5,
        correct: 5,
        compared: 5,
        mean_ms: 300,
        p50_ms: 300,
        prepare_ms: 100,
      },
      { algorithm: 'astar:weight=2', correct: 4, p95_ms: 96.25, speedup: 4, excess: expect.closeTo(0.1, 9) },
    ]);
  });
});

describe('its charts', async () => {
  const { charts } = await buildReport([run]);
  const svgOf = (name, among = charts) => parseHTML(among.find((chart) => chart.name === name).file).document;
  const labels = (name, axis, among) =>
    [...svgOf(name, among).querySelectorAll(`[aria-label="${axis}-axis tick label"] text`)].map(
      (text) => text.textContent,
    );

  test('show buckets, what was swept, a parameter, and the share solved', () => {
    expect(labels('time-by-size', 'x')).toEqual(['32', '512']);
    // The weighted one failed a route, so its mean cannot stand beside the other's.
    expect(labels('expanded-by-astar-weight', 'x')).toEqual(['1']);
    expect(charts.map(({ name }) => name)).toEqual(
      expect.arrayContaining([
        'time-by-bucket',
        'expanded-by-size',
        'time-by-astar-weight',
        'speed-by-length-astar-weight',
      ]),
    );
    // The one that failed a route stops short of the top.
    const [right, failing] = [...svgOf('solved-by-time').querySelectorAll('[aria-label="line"] path')].map(
      (path) => Number(path.getAttribute('d').split(',').at(-1)),
    );
    expect(failing).toBeGreaterThan(right);
  });

  test('have a point for each value of a parameter that answered every route', async () => {
    const mended = rows.map((row) => ({ ...row, status: 'ok' }));
    const report = await buildReport([runOf({ ...stored, maps, rows: mended, paths: [] })]);
    expect(labels('expanded-by-astar-weight', 'x', report.charts)).toEqual(['1', '2']);
  });

  test('keep the sweeps of two generators apart', async () => {
    const ungrouped = rows.map((row) => {
      const size = 'ac'.includes(row.map) ? 8 : 16;
      return {
        ...row,
        group: null,
        map: `${row.group === 'dao' ? 'maze' : 'rooms'}-${size}x${size}`,
        sweep: `size=${size}`,
      };
    });
    const report = await buildReport([runOf({ ...stored, maps, rows: ungrouped, paths: [] })]);
    expect(report.charts.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['time-by-size-maze', 'time-by-size-rooms']),
    );
  });

  test("name each route's map", () => {
    const names = [...svgOf('time-by-route').querySelectorAll('[aria-description="routes"] text')];
    expect(names.slice(0, 4).map(({ textContent }) => textContent)).toEqual([
      'a: route-1',
      'a: route-3',
      'a: route-4',
      'b: route-1',
    ]);
  });

  test('label every tick of a log axis', () => {
    const logAxes = charts.flatMap(({ name }) =>
      ['x', 'y']
        .filter((axis) =>
          /log scale/.test(svgOf(name).querySelector(`[aria-label="${axis}-axis label"]`)?.textContent),
        )
        .map((axis) => labels(name, axis)),
    );
    expect(logAxes.length).toBeGreaterThan(4);
    for (const texts of logAxes) expect(texts.length > 1 && !texts.includes('')).toBe(true);
  });
});

test.each([
  [0.7, 9],
  [1, 1000],
  [0.00031, 5.2e7],
  [21, 4900],
])('a log axis from %d to %d has a tick at each end, and the values within', (low, high) => {
  for (const { type, domain, ticks } of [
    axisFor('', [low, high]),
    axisThrough('', [low, 1.01 * low, high]),
  ]) {
    expect([type, ticks[0], ticks.at(-1)]).toEqual(['log', ...domain]);
    expect(domain[0] <= low && domain[1] >= high).toBe(true);
  }
});
