import { readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findBase } from '../src/commands/gate/base.js';
import { bundledFiles } from '../src/measure/entrants/plugins/compile.js';
import { sandbox } from './support/cli.js';
import { gitIn } from './support/git.js';

afterEach(() => vi.unstubAllEnvs());

const PLUGIN = `import 'heap';\n${'// A line by which git knows the file again.\n'.repeat(9)}`;

/** Makes a repository with one commit. `base` checks that commit out, and loads nothing. */
function repository(files = {}, prepare = (_git) => {}) {
  const box = sandbox({
    '.gitignore': 'node_modules\ndist',
    'nav/bench.mjs': PLUGIN,
    'node_modules/heap/index.js': '',
    ...files,
  });
  const git = gitIn(box.folder);
  git('init', '--initial-branch=main');
  prepare(git);
  git('add', '.');
  git('commit', '--message=first');
  const base = (plugin = 'nav/bench.mjs') =>
    findBase(box.path(plugin), 'main', sandbox().path('scratch'), async (file) => ({
      outcome: { file },
      imports: await bundledFiles(file),
    }));
  const beside = ({ old }, name) => readFileSync(join(dirname(old.file), name), 'utf8');
  return { ...box, git, base, beside };
}

const LOCKS = {
  'package-lock.json': (heap, other) =>
    JSON.stringify({
      packages: {
        'node_modules/heap': { version: heap },
        'node_modules/heap-types': { version: other, dependencies: { heap: other } },
      },
    }),
  'yarn.lock': (heap, other) =>
    `"@types/heap@*":\n  version "${other}"\n\nheap@*:\n  version "${heap}"\n\nheaps@*:\n  version "${other}"\n`,
  'pnpm-lock.yaml': (heap, other) =>
    `packages:\n\n  heap@${heap}:\n    resolution: {}\n\n  my-heap@${other}:\n    dependencies:\n      heap: ${other}\n`,
  'bun.lock': (heap, other) =>
    `{\n  "packages": {\n    "heap": ["heap@${heap}"],\n\n    "z": ["z@${other}"],\n  }\n}`,
};

test.each(Object.entries(LOCKS))('in %s, only a package that is imported counts', async (name, lock) => {
  const { write, base } = repository({ [name]: lock('1.0.0', '1.0.0') });
  write(name, lock('1.0.0', '2.0.0').replaceAll('\n', '\r\n'));
  expect((await base()).unmeasured).toEqual([]);
  write(name, lock('1.0.1', '1.0.0'));
  expect((await base()).unmeasured).toEqual([`the package heap (see ${name})`]);
});

const asking = (heap) => ({ 'package.json': { dependencies: { heap } } });

test.each([
  ['its version, with no lock file', asking('1.0.0'), asking('2.0.0'), 'package.json'],
  ['a lock file that cannot be read', { 'bun.lockb': '1' }, { 'bun.lockb': '2' }, 'bun.lockb'],
  ['a new patch', {}, { 'patches/heap+1.0.0.patch': '' }, 'patches/heap+1.0.0.patch'],
  [
    'the archive that it came from',
    { ...asking('file:./heap.tgz'), 'heap.tgz': '1' },
    { 'heap.tgz': '2' },
    'package.json',
  ],
])('a package has changed with %s', async (_, before, after, evidence) => {
  const { write, base } = repository(before);
  expect((await base()).unmeasured).toEqual([]);
  for (const [name, content] of Object.entries(after)) write(name, content);
  expect((await base()).unmeasured).toEqual([`the package heap (see ${evidence})`]);
});

test('a package that is imported only in prepare counts too', async () => {
  const { write, base } = repository({
    ...asking('1'),
    'nav/bench.mjs': "export default () => import('heap');",
  });
  write('package.json', asking('2')['package.json']);
  expect((await base()).unmeasured).toHaveLength(1);
});

test.each([
  ['nav/other.js', false],
  ['rules/README.md', false],
  ['rules/src.ts', true],
  ['maths/index.js', true],
])("with %s changed, a workspace's build output is unmeasured: %s", async (changed, isUnmeasured) => {
  const { path, write, base, beside } = repository({
    'nav/bench.mjs': "import 'rules';",
    'rules/package.json': { main: 'dist/index.js', dependencies: { maths: '*' } },
    'rules/dist/index.js': '// built',
    'rules/dist/package.json': {},
    'maths/package.json': {},
    [changed]: '',
  });
  for (const name of ['rules', 'maths']) symlinkSync(path(name), path(`node_modules/${name}`), 'junction');
  write(changed, '// changed');
  const found = await base();
  expect(beside(found, '../node_modules/rules/dist/index.js')).toBe('// built');
  expect(found.unmeasured).toEqual(
    isUnmeasured ? [`the built file rules/dist/index.js (see ${changed})`] : [],
  );
});

test('a changed file comes through its filter, and a deleted one comes back', async () => {
  const { write, path, base, beside } = repository(
    { '.gitattributes': '*.bin filter=case', 'nav/a.bin': 'old', 'nav/b.dat': 'kept' },
    (git) => {
      git('config', 'filter.case.clean', 'tr a-z A-Z');
      git('config', 'filter.case.smudge', 'tr A-Z a-z');
    },
  );
  write('nav/a.bin', 'new');
  rmSync(path('nav/b.dat'));
  const found = await base();
  expect([beside(found, 'a.bin'), beside(found, 'b.dat')]).toEqual(['old', 'kept']);
});

test('code that git was told not to watch still comes from the commit', async () => {
  const { write, git, base, beside } = repository();
  git('update-index', '--assume-unchanged', 'nav/bench.mjs');
  write('nav/bench.mjs', '');
  expect(beside(await base(), 'bench.mjs')).toBe(PLUGIN);
});

test('a plug-in is new only if it was not moved, staged or not, and git is left as it was', async () => {
  const { path, write, base } = repository();
  renameSync(path('nav/bench.mjs'), path('nav/moved [1].mjs'));
  write('nav/fresh.mjs', 'export default 1;');
  const index = readFileSync(path('.git/index'));
  expect((await base('nav/moved [1].mjs')).notes).toEqual(['in main it is nav/bench.mjs']);
  expect((await base('nav/fresh.mjs')).old).toBeUndefined();
  expect(readFileSync(path('.git/index'))).toEqual(index);
});

test('a plug-in that was rewritten in another language is held to its namesake', async () => {
  const { remove, write, base } = repository();
  remove('nav/bench.mjs');
  write('nav/bench.ts', 'export default 1;');
  expect((await base('nav/bench.ts')).notes).toEqual(['in main it is nav/bench.mjs']);
});

test("a hook's variables do not hide the plug-in, and a repository that only they name is found", async () => {
  const { path, folder, base, beside } = repository();
  vi.stubEnv('GIT_DIR', path('.git'));
  vi.stubEnv('GIT_INDEX_FILE', '.git/index');
  expect(await base()).toMatchObject({ old: { file: expect.stringMatching(/tree.nav.bench/) }, notes: [] });
  const elsewhere = sandbox().path('git');
  renameSync(path('.git'), elsewhere);
  vi.stubEnv('GIT_DIR', elsewhere);
  vi.stubEnv('GIT_WORK_TREE', folder);
  expect(beside(await base(), 'bench.mjs')).toBe(PLUGIN);
});

test("a commit that git cannot read is refused in git's words, and is no reason to call a plug-in new", async () => {
  const { path, git, base } = repository();
  const tree = git('rev-parse', 'main:nav').trim();
  rmSync(path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
  await expect(base()).rejects.toThrow(new RegExp(`git says: .*${tree}`));
});
