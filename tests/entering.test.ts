import { expect, test } from 'vitest';
import { Streak, WallTimeAudit } from '../src/measure/child/self-timed.js';
import { shortNames, withSingleFiles } from '../src/measure/entrants/own-code.js';
import { withPublicPaths } from '../src/util/paths.js';
import { amongFiles, benchmarkAmong } from './support/library.js';
import { withOwnCorners } from './support/own-code.js';
import { exported } from './support/stored.js';

test.each([
  ['file', 'class/ann.js,class/Bo Li.ts', 'ann,Bo-Li'],
  ['file', 'class/ann/src/bench.ts,class/bo/src/bench.js', 'ann,bo'],
  ['file', 'v1.2/a.js,v1.3/b.js,v1.3/c.js', 'v1.2,v1.3/b,v1.3/c'],
  ['command', 'python3 class/ann.py,python3 class/bo.py', 'ann,bo'],
])('each %s of %s goes by %s', (kind, targets, names) => {
  expect(shortNames(targets.split(','), kind).join()).toBe(names);
});

test.each([
  ['a=b.js', 'a=b.js'],
  ['w=2/*.js', 'w=2/p.js'],
  ['old=w=2', 'old=w=2/p.js'],
  ['flat', 'flat/a.ts flat/b.mjs'],
  ['new=flat/?.*s', 'new/a=flat/a.ts new/b=flat/b.mjs'],
  ['deep', 'deep/ann/p.js deep/bo deep/cy.js'],
  ['deep/*', 'deep/ann/p.js deep/bo deep/cy.js'],
])('--plugin %s gives %s', async (argument, files) => {
  const names =
    'a=b.js w=2/p.js flat/a.ts flat/b.mjs flat/ab.test.ts flat/notes.md deep/ann/p.js deep/ann/heap.js deep/bo/p.zip deep/cy.js';
  amongFiles(
    Object.fromEntries(
      names
        .split(' ')
        .map((name) => [name, name.endsWith('p.js') && !name.includes('heap') ? 'guarantee' : '']),
    ),
  );
  const { plugin } = await withSingleFiles({ plugin: [argument], program: [], gppc: [] });
  expect(plugin.join(' ').replaceAll('\\', '/')).toBe(files);
});

test.skipIf(process.platform === 'win32').each([
  ['java -cp a.jar:/opt/x/b.jar -L/opt/x --at=/game/maps/a', 'java -cp a.jar:b.jar -Lx --at=maps/a'],
  ["not found: '/home/a b/cache.bin' (/home/a/p.py:3)", "not found: 'cache.bin' (p.py:3)"],
  ['1 / 2 at https://a.test/b/c and src/a/b', '1 / 2 at https://a.test/b/c and src/a/b'],
])('%s is published as %s', (text, published) => {
  expect(withPublicPaths(text, '/game')).toBe(published);
});

const CORNERED = { type: 'grid', rows: ['.#..', '..#.', '....'] };

test('copies of one template enter by their files, without their helpers, and labels are stored', async () => {
  const template = withOwnCorners('template', 0);
  const files = {
    'm.json': CORNERED,
    'class/ann.mjs': template,
    'class/bo.mjs': `import './heap.mjs'; import './lib/queue.mjs';${template}`,
    'class/heap.mjs': '',
    'class/lib/queue.mjs': '',
  };
  const plugin = ['class', 'teacher=class/ann.mjs'];
  const { rows, options } = await benchmarkAmong(files, {
    map: 'm.json',
    randomRoutes: 1,
    algorithms: 'bo',
    plugin,
  });
  expect(rows.map(({ algorithm, status }) => `${algorithm} ${status}`)).toEqual([
    'bo ok',
    'ann ok',
    'teacher ok',
  ]);
  expect(options.plugin.at(-1)).toBe('teacher=class/ann.mjs');
});

test("the flag is named only where it would make all of an entrant's faults right", async () => {
  const files = {
    'm.json': CORNERED,
    'cuts.mjs': withOwnCorners('cuts', 2),
    'brushes.mjs': withOwnCorners('brushes', 1),
    'errs.mjs': withOwnCorners('errs', 2, 'if (goal[0] === 3) return [start, goal]'),
  };
  const routes = [
    [1, 1],
    [3, 0],
  ].map((goal) => ({ start: [0, 0], goal }));
  await benchmarkAmong(files, { map: 'm.json', routes, algorithms: 'astar', plugin: '*.mjs', out: 'out' });
  expect((await exported('out', 'markdown')).match(/(?<=Every wrong answer of )[^;]*/g)).toEqual([
    'brushes would be right with --corners no-squeeze',
    'cuts would be right with --corners cut',
  ]);
});

const request = (claimedMs, wallMs, characters = 500) => ({ calls: 10, claimedMs, wallMs, characters });

test.each([
  ['a quick program behind a slow pipe', [request(0.002, 1.5), request(0.002, 1.9)], false],
  ['one stall', [request(0.002, 300), request(0.002, 1)], false],
  ['long paths to write', [request(0.1, 60, 2e5), request(0.1, 60, 2e5)], false],
  ['an entry that is slow to start', [0, 1].map(() => ({ calls: 10, claimedMs: 0.002, wallMs: 900 })), false],
  ['microseconds given as nanoseconds', [request(0.03, 30), request(0.03, 30)], true],
  ['more than the wall time', [request(1, 2), request(3, 2)], true],
])('the audit of %s', (_, requests, isDoubted) => {
  const audit = new WallTimeAudit();
  const streak = new Streak();
  for (const made of requests) audit.add(made, streak);
  expect(audit.doubt !== undefined).toBe(isDoubted);
});
