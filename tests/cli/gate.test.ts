import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLE_PLUGIN, expectRefusal, sandbox } from '../support/cli.js';

const BENCH = `import example from './dijkstra';
import { searches } from 'tuning';
export default { ...example, prepare(map) {
  const finder = example.prepare(map);
  return { find(start, goal) {
    for (let more = searches; more > 1; more--) finder.find(start, goal);
    return finder.find(start, goal);
  } };
} };`;

/** A game whose plug-in imports a file of its own, and a workspace's package. */
function game() {
  const box = sandbox({
    '.gitignore': 'node_modules\nbuilt.js',
    'package.json': { type: 'module' },
    'src/bench.ts': BENCH,
    'src/dijkstra.js': readFileSync(EXAMPLE_PLUGIN),
    'packages/tuning/index.js': 'export const searches = 1;',
    'node_modules/.keep': '',
    'level.json': { type: 'grid', rows: ['....', '.#..', '....'] },
  });
  symlinkSync(box.path('packages/tuning'), box.path('node_modules/tuning'), 'junction');
  const git = (...words) =>
    execFileSync(
      'git',
      ['-c', 'user.name=t', '-c', 'user.email=t@t.test', '-c', 'commit.gpgsign=false', ...words],
      {
        cwd: box.folder,
        encoding: 'utf8',
        stdio: 'pipe',
      },
    );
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
