import { readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLE_PLUGIN, expectRefusal, sandbox } from '../support/cli.js';
import { gitIn } from '../support/git.js';

const BENCH = `import example from './dijkstra';
import { searches } from 'tuning';
export default { ...example, prepare(map) {
  const finder = example.prepare(map);
  return { find(start, goal) {
    for (let more = searches; more > 1; more--) finder.find(start, goal);
    return finder.find(start, goal);
  } };
} };`;

/** Makes a game whose plug-in imports a file of its own, and a workspace's package. */
function game(files = {}) {
  const box = sandbox({
    '.gitignore': 'node_modules\nbuilt.js',
    'package.json': { type: 'module' },
    'src/bench.ts': BENCH,
    'src/dijkstra.js': readFileSync(EXAMPLE_PLUGIN),
    'packages/tuning/index.js': 'export const searches = 1;',
    'node_modules/.keep': '',
    'level.json': { type: 'grid', rows: ['....', '.#..', '....'] },
    ...files,
  });
  symlinkSync(box.path('packages/tuning'), box.path('node_modules/tuning'), 'junction');
  const git = gitIn(box.folder);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=first');
  const gate = async (plugin, ...flags) => {
    const level = ['--map', 'level.json', '--random-routes', '6', '--format', 'json'];
    const done = await box.cli('gate', '--plugin', plugin, '--base', 'main', ...level, ...flags);
    return { ...done, ...(done.stdout && JSON.parse(done.stdout)) };
  };
  return { ...box, git, gate };
}

test("the base comes from git with all that it imports, runs on today's level, and leaves the tree alone", async () => {
  const { write, git, gate } = game();
  write('packages/tuning/index.js', 'export const searches = 4;');
  write('level.json', { type: 'grid', rows: ['.......', '.###.#.', '.......'] });
  git('mv', 'src/bench.ts', 'src/moved.ts');
  const before = git('status', '--porcelain', '--ignored');
  const { code, verdict, change, interval, faults } = await gate('src/moved.ts');
  expect([code, verdict, faults, change > 1, interval.low < change]).toEqual([1, 'slower', [], true, true]);
  expect(git('status', '--porcelain', '--ignored')).toBe(before);
});

test('it never passes what it did not check', async () => {
  const { write, read, gate, cli } = game();
  expect(await gate('src/bench.ts', '--budget', '0.01')).toMatchObject({ code: 3, verdict: 'undecided' });
  write('src/fresh.ts', BENCH);
  expect(await gate('src/fresh.ts')).toMatchObject({ code: 0, verdict: 'new', verified: 6, change: null });
  write('src/fresh.ts', BENCH.replace('...example,', "...example, unsupported: () => 'not today',"));
  expectRefusal(await gate('src/fresh.ts'), /ran on no route.*not today/);
  write('built.js', read('src/dijkstra.js'));
  expectRefusal(await gate('built.js'), /git ignores this file/);
  expectRefusal(
    await cli('gate', '--plugin', 'src/bench.ts', '--base', 'mian'),
    /"mian" is neither a file nor/,
  );
});

/** The limit is wide enough for tests that run beside others. */
const LOOSE = ['--max-slowdown', '50%'];
/** As in RPG Maker, the search is a method of a prototype that all the code of a process shares. */
const patching = (searches) => `import example from './dijkstra.js';
Array.prototype.search = function (finder) {
  for (let more = ${searches}; more > 1; more--) finder.find(...this);
  return finder.find(...this);
};
export default { ...example, prepare(map) {
  const finder = example.prepare(map);
  return { find: (...ends) => ends.search(finder) };
} };`;

test('a search that lives on a shared prototype is timed as each version has it', async () => {
  const { write, gate } = game({ 'src/patch.js': patching(1) });
  write('src/patch.js', patching(3));
  const { verdict, change } = await gate('src/patch.js');
  expect([verdict, change > 1]).toEqual(['slower', true]);
});

test('unchanged code that defines a global once passes, with its preparation shown', async () => {
  const defining = `Object.defineProperty(globalThis, 'Game', { value: {} }); ${BENCH}`;
  const { cli } = game({ 'src/bench.ts': defining });
  const { code, stdout } = await cli('gate', '--plugin', 'src/bench.ts', '--base', 'main', ...LOOSE);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/memory\n─+\npetwars( +[\d.]+ [µm]s){2}( +[\d.]+ [kM]B){2}\n/),
  ]);
});

test.each([
  ['in prepare', 'prepare(map) {'],
  ['as the module loads', "from 'tuning';"],
])('100 MB more %s is slower', async (_, place) => {
  const { write, gate } = game();
  write('src/bench.ts', BENCH.replace(place, '$& globalThis.table = new Uint8Array(1e8);'));
  expect(await gate('src/bench.ts', ...LOOSE)).toMatchObject({
    code: 1,
    verdict: 'slower',
    reason: expect.stringMatching(/keeps 10\d MB/),
  });
});

test("a file that is read from the current folder is each version's own", async () => {
  const reading = "import { readFileSync } from 'node:fs'; const searches = +readFileSync('searches.ini');";
  const { write, gate } = game({
    'src/bench.ts': BENCH.replace(/import \{ searches.*/, reading),
    'searches.ini': '1',
  });
  write('searches.ini', '4');
  expect((await gate('src/bench.ts', ...LOOSE)).verdict).toBe('slower');
});

test('a change to a package that the plug-in imports is not passed', async () => {
  const lock = (version) => ({ packages: { 'node_modules/steps': { version } } });
  const { write, gate } = game({
    'src/bench.ts': BENCH.replace("'tuning'", "'steps'"),
    'node_modules/steps/index.js': 'export const searches = 1;',
    'package-lock.json': lock('1.0.0'),
  });
  write('node_modules/steps/index.js', 'export const searches = 6;');
  write('package-lock.json', lock('2.0.0'));
  expect(await gate('src/bench.ts', ...LOOSE)).toMatchObject({
    code: 3,
    verdict: 'undecided',
    reason: expect.stringContaining('the package steps (see package-lock.json)'),
  });
});
