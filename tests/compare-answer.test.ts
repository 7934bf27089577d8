import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
import { COMPARISON_FORMATS } from '../src/reports/comparison-formats.js';
import { comparisonAnswer } from '../src/reports/comparison-verdict.js';
import { compareRuns } from '../src/results/compare/compare.js';
import { FORMAT_1, ROOT, sandbox } from './support/cli.js';
import { comparedRun, processes } from './support/rows.js';
import { compareStored, printed } from './support/stored.js';

/** The run is named `label`, and is from a machine of that name unless `machine` gives another. */
const run = (label, cells, { machine = label, runtime = 'Node', ...header } = {}) =>
  comparedRun(cells, { label, machine: { id: machine, runtime }, ...header });
const python = (label, cells) => run(label, cells, { runtime: 'Python', measuredBy: label });
const local = (label, cells, header) => run(label, cells, { machine: 'one', ...header });
const steady = (label, times, drift = 1) => {
  const timed = (ms) => processes(Array(5).fill(drift * ms), drift);
  const cells = Object.entries(times).map(([id, ms]) => [id, [timed(ms)]]);
  return local(label, Object.fromEntries(cells), { protocol: { name: 'steady' } });
};

const inBrief = ({ leads, runs }) =>
  leads
    .map(({ faster, slower, timesFaster, isTie }) =>
      [runs[faster].label, isTie ? '=' : timesFaster.toFixed(2), runs[slower].label].join(' '),
    )
    .join(', ');

test.each([
  ['y 3.00 x', [run('x', { a: [3] }), run('y', { a: [1] })], 'y is 3.00× as fast as x.'],
  ['x 3.00 y', [run('x', { a: [1] }), run('y', { a: [3] })], 'x is 3.00× as fast as y.'],
  ['y = x', [run('x', { a: [1.04] }), run('y', { a: [1] })], 'x and y tie: the difference'],
  ['y 1.06 x', [run('x', { a: [1.06] }), run('y', { a: [1] })], 'y is 1.06× as fast as x.'],
  [
    'z 2.00 x, z 4.00 y',
    [run('x', { a: [2] }), run('y', { a: [4] }), run('z', { a: [1] })],
    'z is the fastest: 2.00× as fast as x and 4.00× as fast as y.',
  ],
  [
    'z = y, z 2.00 x',
    [run('x', { a: [2] }), run('y', { a: [1.01] }), run('z', { a: [1] })],
    'z and y tie for fastest; z is 2.00× as fast as x.',
  ],
  ['x = y, x = z', ['x', 'y', 'z'].map((label) => run(label, { a: [1] })), 'x, y and z tie: the differences'],
  [
    'x = y',
    [run('x', { a: [1], b: [4] }), run('y', { a: [2], b: [2] })],
    'x and y tie overall: the difference in speed is within the noise of ±5%. Between x and y, a is 2.00× as fast in x, b is 2.00× as fast in y. The ranking holds, but for ties.',
  ],
  [
    'y 2.00 x',
    [run('x', { a: [1], b: [4] }), run('y', { a: [1], b: [1] })],
    'y is 2.00× as fast as x overall. Between x and y, b is 4.00× as fast in y; a ties.',
  ],
  // An algorithm that failed wins nothing for its run.
  ['y 2.00 x', [run('x', { a: [2, 2], b: [9, 9] }), run('y', { a: [1, 1], b: [1, 'wrong'] })], 'y is 2.00×'],
  ['', [run('x', { a: [1] }), run('y', { a: ['wrong'] })], 'The times of x and y cannot be compared'],
  [
    'x 2.00 y, z 2.00 x',
    [local('x', { a: [2] }), local('y', { a: [4] }), local('z', { a: [1] })],
    "x is 2.00× as fast as y. z is 2.00× as fast as x. One machine's speed drifts",
  ],
  [
    'x 1.10 y',
    [steady('x', { a: 1 }), steady('y', { a: 1.1 }, 0.8)],
    "By the clock, y is 1.14× as fast as x. The machine's own speed differed: it drifted, or these are two machines of one model. With that taken out, x is 1.10× as fast as y.",
  ],
  [
    'x 1.10 y',
    [steady('x', { a: 1 }), steady('y', { a: 1.1 })],
    "x is 1.10× as fast as y, with the machine's drift taken out.",
  ],
  ['', [run('x', { a: [1] }), python('y', { a: [100] })], 'Times are not compared between implementations'],
  ['y 2.00 x', [run('x', { a: [2] }), run('y', { a: [1] }, { runtime: 'Bun 1.2' })], 'y is 2.00×'],
  // The first run lacks a route and fails an algorithm, and neither moves the ratio of the other two.
  [
    'z 3.00 y',
    [
      run('x', { a: [1], b: ['wrong'] }),
      python('y', { a: [1, 9], b: [9] }),
      python('z', { a: [1, 1], b: [3] }),
    ],
    'z is 3.00× as fast as y.',
  ],
  [
    'y 2.00 w, z 3.00 x',
    [run('w', { a: [2] }), python('x', { a: [300] }), run('y', { a: [1] }), python('z', { a: [100] })],
    'y is 2.00× as fast as w. z is 3.00× as fast as x. Times are not compared',
  ],
])('the leads are "%s" (%#)', (leads, runs, opening) => {
  const comparison = compareRuns(runs);
  expect(inBrief(comparison)).toBe(leads);
  expect(comparisonAnswer(comparison).join(' ').slice(0, opening.length)).toBe(opening);
});

test.each([
  [{}, 1, undefined],
  [{ protocol: { runs: 3 } }, 1, undefined],
  [{ protocol: { warmup: 3 } }, 1, 'y was not timed in the same way as x'],
  [{}, { busy: 0.5 }, 'other work disturbed y'],
  [{ codeHashes: new Map([['a', 'new']]) }, 1, 'y has other code for a'],
  [{ codeHashes: new Map([['a', 'new']]), machine: 'x' }, 1, undefined],
  [{ codeHashes: new Map([['b', 'new']]) }, 1, undefined],
])('the answer on a run with %j and the row %j doubts: %s', (header, cell, doubt) => {
  const first = run('x', { a: [2] }, { codeHashes: new Map([['a', 'old']]) });
  const answer = comparisonAnswer(compareRuns([first, run('y', { a: [cell] }, header)]));
  expect(answer.find((sentence) => sentence.startsWith('That may'))).toBe(
    doubt && `That may mislead: ${doubt}.`,
  );
});

test.each([
  [{ nodeVersion: '20.20.2' }, undefined, undefined],
  [
    { nodeVersion: '24.1.0' },
    'it ran on Node 24, while x ran on Node 20',
    'y ran on Node 24, and x on Node 20',
  ],
  [{ nodeVersion: '24.1.0', cpuModel: 'old' }, 'it ran on Node 24, while x ran on Node 20', undefined],
  [{ runtime: 'Bun 1.2' }, 'it ran on Bun 1.2, while x ran on Node 20', 'y ran on Bun 1.2, and x on Node 20'],
  [{ runtime: 'Python' }, undefined, undefined],
])('beside Node 20 on an old CPU, a run with %j has the note %s', async (machine, note, doubt) => {
  const on = (label, own) =>
    comparedRun({ a: [1] }, { label, machine: { id: label, runtime: 'Node', cpuModel: 'new', ...own } });
  const comparison = compareRuns([on('x', { nodeVersion: '20.19.0', cpuModel: 'old' }), on('y', machine)]);
  const { answer, notes } = JSON.parse(await printed(comparison, 'json'));
  expect(notes.find(({ text }) => text.includes('ran on'))?.text).toBe(note);
  expect(answer.text.find((sentence) => sentence.startsWith('That may'))).toBe(
    doubt && `That may mislead: ${doubt}.`,
  );
});

test('between implementations, costs, expanded vertices and speed-ups are compared', () => {
  const comparison = compareRuns([
    run('x', { dijkstra: [2, 2], b: [1, { expanded: null }] }),
    python('y', { dijkstra: [300, { ms: 300, expanded: 99 }], b: [100, 100] }),
  ]);
  expect(comparisonAnswer(comparison).slice(1)).toEqual([
    'The ranking holds. Fastest first: b, dijkstra.',
    'Costs are the same in every run, in the 4 rows that can be compared.',
    'Expanded vertices differ in 1 of the 3 rows that can be compared.',
    'The speed-up of b over dijkstra is 2.00× in x and 3.00× in y.',
  ]);
});

describe('stored runs', () => {
  const RYZENS = ['ryzen-5-3400g', 'ryzen-9-5900x'];
  const ANSWER = 'ryzen-9-5900x is 3.21× as fast as ryzen-5-3400g.';
  const without = (folder, ...columns) => {
    const lines = parse(readFileSync(join(folder, 'results.csv')), { columns: true });
    for (const line of lines) for (const column of columns) delete line[column];
    return stringify(lines, { header: true });
  };
  const theirs = join(ROOT, 'results', RYZENS[0]);
  const files = () =>
    sandbox({
      'whole.csv': without(theirs),
      'unsigned.csv': without(theirs, 'measured_by'),
      'bare.csv': without(theirs, 'measured_by', 'runtime'),
      'ours.csv': without(FORMAT_1, 'runtime', 'node_version'),
      'game.csv':
        'scenario,start_goal,algorithm,mean_ms,std_ms,median_ms,min_ms,visited,path_steps,path_cost\n' +
        'Short,"(1, 8)->(3, 3)",A*,0.2,0.1,0.2,0.1,9,8,16\n',
    });

  test.each([
    ['whole.csv', false, true],
    ['unsigned.csv', false, true],
    ['game.csv', false, true],
    ['bare.csv', false, false],
    ['ours.csv', true, false],
  ])('%s has a ratio to our run: %s, and to the study: %s', async (file, ...expected) => {
    const { path } = files();
    const hasRatio = async (first) => {
      const json = JSON.parse(await printed(await compareStored([first, path(file)], 0.1), 'json'));
      const ratios = [
        json.answer.leads[0]?.timesFaster ?? null,
        json.timesFaster[1],
        ...json.means.map(({ timesFaster }) => timesFaster[1]),
        ...json.rows.flatMap(({ runs }) => (runs.includes(null) ? [] : [runs[1].timesFaster])),
      ];
      return [...new Set(ratios.map((ratio) => ratio !== null))];
    };
    expect([await hasRatio(FORMAT_1), await hasRatio(RYZENS[1])]).toEqual(expected.map((has) => [has]));
  });

  test.each([
    ['table', ''],
    ['markdown', '### '],
    ['latex', '% '],
  ])('as %s, the answer opens, and no ratio is between implementations', async (format, prefix) => {
    for (const runs of [
      [FORMAT_1, ...RYZENS],
      [...RYZENS, FORMAT_1],
    ]) {
      const text = await printed(await compareStored(runs), format, true);
      expect(text.split('\n')[0]).toBe(prefix + ANSWER);
      // Our times are some 20 to 200 times shorter than the study's, and no speed-up is near that.
      const ratios = text.match(/[\d.]+(?=×|\$\\times)/g).map(Number);
      expect(ratios.filter((ratio) => ratio > 5 || ratio < 0.05)).toEqual([]);
    }
  });

  test('as CSV and JSON, the answer opens as data', async () => {
    const comparison = await compareStored([FORMAT_1, ...RYZENS]);
    const lines = parse(await printed(comparison, 'csv'), { columns: true });
    expect(Object.keys(lines[0]).slice(0, 8).join()).toBe(
      'map,route,algorithm,run,times_faster,faster_than,ranking,rankings_agree',
    );
    expect(lines[2]).toMatchObject({
      algorithm: '(all)',
      run: RYZENS[1],
      times_faster: expect.stringMatching(/^3\.2/),
      faster_than: RYZENS[0],
      ranking: 'astar, dijkstra, bellman-ford',
      rankings_agree: 'true',
    });
    const pairs = lines.filter((line) => line.times_faster).map((line) => `${line.run} ${line.faster_than}`);
    expect(new Set(pairs)).toEqual(new Set([`${FORMAT_1} ${FORMAT_1}`, `${RYZENS[1]} ${RYZENS[0]}`]));

    const [key, answer] = Object.entries(JSON.parse(await printed(comparison, 'json')))[0];
    expect([key, answer.text[0], answer.leads]).toMatchObject(['answer', ANSWER, [{ faster: 2, slower: 1 }]]);
  });
});

test('as CSV, times and ratios are rounded as in results.csv, and costs stay exact', async () => {
  const cost = 10 * Math.SQRT2;
  const comparison = compareRuns([
    run('x', { a: [{ ms: 1 / 3, cost }] }),
    run('y', { a: [{ ms: 1 / 7, cost }] }),
  ]);
  const lines = parse(await printed(comparison, 'csv'), { columns: true });
  expect(lines.filter(({ label }) => label === 'y')).toMatchObject([
    { algorithm: '(all)', times_faster: '2.3333' },
    { median_ms: '0.1429', times_faster: '2.3333', cost: String(cost) },
    { route: '(geometric mean)', median_ms: '0.1429', times_faster: '2.3333' },
  ]);
});

test.each(Object.keys(COMPARISON_FORMATS))('as %s, groups and sweeps have their labels', async (format) => {
  const shared = [
    { group: 'caves', sweep: 'size=32' },
    { group: 'caves', sweep: 'size=64' },
  ];
  const comparison = compareRuns([
    run('x', { a: [2, 6] }, { shared }),
    run('y', { a: [1, { ms: 2, cost: 11 }] }, { shared }),
  ]);
  const patterns = {
    csv: /regression: cost.*,caves,size=64,/,
    json: /"group": ?"caves",\s*"sweep": ?"size=64",\s*"detail".*"groups".*"size=32".*"size=64".*"timesFaster": ?\[1, ?3]/s,
  };
  expect(await printed(comparison, format)).toMatch(
    patterns[format] ??
      /a on r1 \(caves: m \(size=64\)\): cost.*faster than x.*caves \(size=32\).*2\.00.*caves \(size=64\).*3\.00.*caves: m \(size=32\): r0/s,
  );
});
