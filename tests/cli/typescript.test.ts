import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLE_GAME, ROOT, sandbox } from '../support/cli.js';
import { benchmarkAmong, expectBadInput } from '../support/library.js';

test("the manual's game goes from nothing to a verified table, with the adapter that the manual shows", async () => {
  const { folder, run, read, write } = sandbox();
  cpSync(EXAMPLE_GAME, folder, { recursive: true });
  expect(readFileSync(join(ROOT, 'docs/own-code.md'), 'utf8')).toContain(read('src/nav/bench.ts'));
  const flags = ['--plugin', 'src/nav/bench.ts', '--map', 'rooms', '--algorithms', 'astar'];
  const { code, rows, plan } = await run(...flags);
  expect([code, rows.filter(({ algorithm }) => algorithm === 'my-astar')]).toMatchObject([
    0,
    Array(5).fill({ status: 'ok' }),
  ]);
  // The hash covers every file in the bundle, so that a resumed run notices a change to any of them.
  write('src/util/heap.ts', `${read('src/util/heap.ts')}\n`);
  expect((await run(...flags, '--limit', '5')).plan.inputs.at(-1)).not.toEqual(plan.inputs.at(-1));
});

const wrapping = (head, expanded) => `${head}
import { createPathfinder } from 'petwars-bench/core';
export default { name: 'p', guarantee: 'optimal', prepare(map) {
  const finder = createPathfinder('astar', map);
  return { find: (start, goal) => ({ path: finder.find(start, goal).path, expanded: ${expanded} }) };
} };`;

test("a plug-in imports what a game's bundler lets it, and each file keeps its own place", async () => {
  const head = `import { readFileSync } from 'node:fs';
    import settings from '~/settings.json';
    import { fromDisk } from './legacy/old.cjs';
    import { Weight, beside } from './data';
    import { fifty } from 'helper';`;
  const files = {
    'tsconfig.json':
      '{ "files": [], /* as Vite makes it */ "references": [{ "path": "./gone.json" }, { "path": "./tsconfig.app.json" }] }',
    'tsconfig.app.json': { include: ['src'], compilerOptions: { paths: { '~/*': ['./src/*'] } } },
    'src/settings.json': { one: 1 },
    'src/legacy/old.cjs': "exports.fromDisk = +require('fs').readFileSync(__dirname + '/n');",
    'src/legacy/n': '20',
    'src/data/index.ts': `export enum Weight { Heavy = 300 }
      export const beside: URL = new URL('n', import.meta.url);`,
    'src/data/n': '4000',
    'node_modules/helper/index.js': "module.exports = (() => ({ ['fif' + 'ty']: 50000 }))();",
    'src/p.ts': wrapping(head, 'settings.one + fromDisk + Weight.Heavy + +readFileSync(beside) + fifty'),
  };
  const { rows } = await benchmarkAmong(files, { plugin: 'src/p.ts', algorithms: 'p', limit: 1 });
  expect(rows).toMatchObject([{ status: 'ok', cost: 16, expanded: 54_321 }]);
});

test('JavaScript is compiled only where Node refuses it', async () => {
  const lengthAsWritten = 'String(() => /* kept */ 0).length';
  const plugin = (from) =>
    wrapping(`import '${from}';`, lengthAsWritten).replace(
      'petwars-bench/core',
      new URL('../../dist/core.js', import.meta.url).href,
    );
  const files = {
    'own.mjs': plugin('./part.js'),
    'vite.mjs': wrapping("import './part';", 5),
    'part.js': '',
  };
  const { rows } = await benchmarkAmong(files, {
    plugin: ['own.mjs', 'vite.mjs'],
    algorithms: 'own',
    limit: 1,
  });
  expect(rows.map(({ algorithm, expanded }) => [algorithm, expanded])).toEqual([
    ['own', '() => /* kept */ 0'.length],
    ['vite', 5],
  ]);
});

const USES_PART = wrapping("import { part } from './nav/part';", 'part()');

test.each([
  ['type A = 1;\nexport const part = (;', /^nav.part\.ts:2: cannot load the plug-in p\.ts: Unexpected ";"/],
  ["\n\nexport { part } from './gone';", /^nav.part\.ts:3: .*Could not resolve "\.\/gone"/],
  [
    "interface A {\n}\nexport const part = () => 1;\nthrow new Error('no');",
    /^p\.ts: .*: no \(nav\/part\.ts:4\)$/,
  ],
])('a fault in loading %j names its file and line', async (part, message) => {
  await expectBadInput(
    benchmarkAmong({ 'p.ts': USES_PART, 'nav/part.ts': part }, { plugin: 'p.ts' }),
    message,
  );
});

test('so does one in a search', async () => {
  const files = {
    'p.ts': USES_PART,
    'nav/part.ts': 'type A = {\n};\nexport const part = (a?: A) =>\n  a.b;',
  };
  const { rows } = await benchmarkAmong(files, { plugin: 'p.ts', algorithms: 'p', limit: 1 });
  expect(rows[0].note).toMatch(/^threw: Cannot read .* \(nav\/part\.ts:4\)$/);
});
