import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
} from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { BIN, EXAMPLE_PLUGIN, expectRefusal, FORMAT_1, HAS_SIGNALS, QUICK, sandbox } from '../support/cli.js';
import { hasScript } from '../support/public-files.js';
import { readResults } from '../support/stored.js';

const FORMAT_1_FILES = ['machine.json', 'results.csv', 'results.json', 'samples.csv'];
const FILES = [...FORMAT_1_FILES, 'summary.csv'];

/** It logs every call, and waits on the long route for as long as a file called `wait` is there. */
const WAITING = {
  wait: '',
  'helper.mjs': "export const name = 'mine';",
  'p.mjs': `
    import fs from 'node:fs';
    import example from '${pathToFileURL(EXAMPLE_PLUGIN)}';
    import { name } from './helper.mjs';
    export default { ...example, name, prepare(map) {
      const finder = example.prepare(map);
      return { find(start, goal) {
        if (String(goal) === '13,4') for (console.log('waiting'); fs.existsSync(new URL('wait', import.meta.url)); );
        fs.appendFileSync(new URL('calls', import.meta.url), start + '>' + goal + '\\n');
        return finder.find(start, goal);
      } };
    } };`,
};
const FLAGS = [...QUICK, '--plugin', 'p.mjs', '--algorithms', 'astar', '--out', 'r'];
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

async function startWaiting(box, ...flags) {
  const started = box.start('run', ...FLAGS, ...flags);
  await eventually(() => expect(started.output.stderr).toContain('waiting'));
  return started;
}

test('after a kill the finished rows can be read, changed input is refused, and --resume times only the rest', async () => {
  const routes = JSON.parse(
    readFileSync(new URL('../../routes/petwars.json', import.meta.url), 'utf8'),
  ).routes;
  const box = sandbox({ ...WAITING, 'routes.json': { map: 'petwars', routes } });
  const { cli, path, read, write, remove } = box;
  const { child } = await startWaiting(box, '--routes', path('routes.json'));
  await eventually(async () => expect((await readResults(path('r'))).rows).toHaveLength(5));
  child.kill('SIGKILL');
  appendFileSync(path('r/journal.jsonl'), '{"job":2,"isDone":true,"rows":[{"map');
  const exported = await cli('export', 'r', '--format', 'json');
  expect(exported.stderr).toContain('this run is partial');
  const before = JSON.parse(exported.stdout);
  expect([before.partial, before.rows.length]).toEqual([true, 5]);
  expect(read('r/journal.jsonl')).not.toContain(JSON.stringify(box.folder).slice(1, -1));
  expectRefusal(await cli('run', ...FLAGS), /unfinished; finish it with run --resume/);

  for (const [file, content, message] of [
    [
      'routes.json',
      { map: 'petwars', routes: routes.toReversed() },
      /has changed.*the routes of routes\.json/,
    ],
    ['helper.mjs', "export const name = 'mine'; // edited", /has changed.*the code of mine/],
  ]) {
    const original = read(file);
    write(file, content);
    expectRefusal(await cli('run', '--resume', 'r'), message);
    write(file, original);
  }
  expectRefusal(await cli('run', '--resume', 'r', '--runs', '3'), /runs would change from 2 to 3/);

  remove('wait');
  const resumed = await sandbox().cli('run', '--resume', path('r'), '--format', 'json');
  const after = JSON.parse(resumed.stdout);
  expect([resumed.code, after.partial, after.createdAt]).toEqual([0, false, before.createdAt]);
  expect(after.rows.slice(0, 5)).toEqual(before.rows);
  expect(after.rows.map(({ cost }) => cost)).toEqual([16, 30, 38, 25, 29].flatMap((cost) => [cost, cost]));
  expect(after.rows[5].speedup).toBeCloseTo(after.rows[4].meanMs / after.rows[5].meanMs, 9);
  expect([after.paths.length, after.options.routes]).toEqual([10, ['routes.json']]);
  expect(read('calls').trim().split('\n')).toHaveLength(5 * 3);
  expect(readdirSync(path('r')).sort()).toEqual(FILES);
});

test.runIf(HAS_SIGNALS)(
  'a closed terminal is as Ctrl-C, and the run that it was to replace stays until it is resumed',
  async () => {
    const box = sandbox({ ...WAITING, 'r/results.json': readFileSync(`${FORMAT_1}/results.json`) });
    const { cli, json, path, remove } = box;
    const { child, done } = await startWaiting(box, '--force', '--label', 'new');
    child.kill('SIGHUP');
    expect(await done).toMatchObject({
      code: 129,
      stdout: expect.stringContaining('Partial'),
      stderr: expect.stringContaining('r/unfinished-run'),
    });
    expect(json('r/unfinished-run/results.json').rows).toHaveLength(5);
    expect(await cli('export', 'r')).toMatchObject({
      stdout: expect.stringContaining('reference-amd-epyc'),
      stderr: expect.stringContaining('a newer run'),
    });
    remove('wait');
    await cli('run', '--resume', 'r');
    expect([json('r/results.json').label, ...readdirSync(path('r')).sort()]).toEqual(['new', ...FILES]);
  },
);

test.skipIf(!hasScript)('a run outlives its terminal, saves its rows and exits in good order', async () => {
  const { folder, read, json } = sandbox(WAITING);
  const run = [process.execPath, BIN, 'run', ...FLAGS].map((word) => `"${word}"`).join(' ');
  const command = `trap '' HUP; ${run} 2>log & echo $! >pid; wait $!; echo $? >code`;
  const terminal = spawn('script', ['-qc', command, '/dev/null'], {
    cwd: folder,
    env: { ...process.env, SHELL: '/bin/sh' },
  });
  await eventually(() => expect(read('log')).toContain('waiting'));
  terminal.kill('SIGKILL');
  await once(terminal, 'exit');
  process.kill(Number(read('pid')), 'SIGHUP');
  await eventually(() => expect(read('code')).toMatch(/\d\n/));
  expect([read('code'), json('r/results.json').rows.length]).toEqual(['129\n', 5]);
});

test('a second run into the folder is refused, even with --force, and a closed stderr does not stop the first', async () => {
  const box = sandbox(WAITING);
  const { child, done } = await startWaiting(box);
  expectRefusal(
    await box.cli('run', ...QUICK, '--out', 'r', '--force'),
    /another run is writing there \(process \d+\)/,
  );
  child.stderr.destroy();
  box.remove('wait');
  expect([(await done).code, box.json('r/results.json').rows.length]).toEqual([0, 10]);
});

/** Runs the binary on a file system whose `call` fails with `code` wherever `when` holds of its arguments. */
async function withFaults({ write, path, cli }, faults, ...args) {
  const patches = faults.map(
    ([call, code, when]) => `{
      const real = fs.${call};
      let calls = 0;
      fs.${call} = (...args) => {
        if (++calls && ${when}) throw Object.assign(new Error('planted'), { code: '${code}' });
        return real(...args);
      };
    }`,
  );
  write(
    'fault.mjs',
    `import fs from 'node:fs'; import m from 'node:module'; ${patches.join('')} m.syncBuiltinESMExports();`,
  );
  mkdirSync(path('tmp'), { recursive: true });
  vi.stubEnv('NODE_OPTIONS', `--import=${pathToFileURL(path('fault.mjs'))}`);
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, path('tmp'));
  const running = cli('run', ...QUICK, ...args);
  vi.unstubAllEnvs();
  return running;
}

test('where a spreadsheet holds results.csv, the table is printed, and both runs stay whole and apart', async () => {
  const old = Object.fromEntries(
    FORMAT_1_FILES.map((file) => [`r/${file}`, readFileSync(`${FORMAT_1}/${file}`, 'utf8')]),
  );
  const box = sandbox(old);
  const held = ['renameSync', 'EPERM', "args.some((file) => file.endsWith('results.csv'))"];
  const { code, stdout, stderr } = await withFaults(box, [held], '--out', 'r', '--force', '--label', 'new');
  expect([code, stdout]).toEqual([2, expect.stringContaining('15 answers verified')]);
  expect(stderr).toMatch(/results\.csv: cannot write: .*another program.*kept in r.unfinished-run/);
  for (const [file, content] of Object.entries(old)) expect(box.read(file)).toBe(content);
  expect(readdirSync(box.path('r')).sort()).toEqual([...FORMAT_1_FILES, 'unfinished-run']);

  const kept = await readResults(box.path('r/unfinished-run'));
  expect([kept.partial, kept.rows.length]).toEqual([false, 15]);
  await box.cli('run', '--resume', 'r/unfinished-run');
  expect(box.json('r/results.json').rows).toEqual(kept.rows);
});

const NO_ROOM_FOR_FILES = ['promises.writeFile', 'ENOSPC', 'true'];

test('when the disk fills, the run goes on in the temporary folder, and --resume brings it back', async () => {
  const box = sandbox();
  const full = ['appendFileSync', 'ENOSPC', "calls > 4 && !args[0].includes('petwars-bench-')"];
  const { code, stdout, stderr } = await withFaults(box, [full, NO_ROOM_FOR_FILES], '--out', 'r');
  expect([code, stdout]).toEqual([2, expect.stringContaining('15 answers verified')]);
  const [, fallback] = /no space is left.*Every finished row is kept in (.*), which/.exec(stderr);
  expect((await readResults(fallback)).rows).toHaveLength(15);
  expect((await readResults(box.path('r'))).partial).toBe(true);

  expectRefusal(await withFaults(box, [], '--resume', 'r'), /went on in .*petwars-bench-/);
  expect((await withFaults(box, [], '--resume', fallback)).code).toBe(0);
  expect([box.json('r/results.json').rows.length, existsSync(fallback)]).toEqual([15, false]);
  expect(readdirSync(box.path('r')).sort()).toEqual(FILES);
});

test('when there is no room anywhere, the table is printed, and the message says which rows are kept', async () => {
  const box = sandbox();
  const full = ['appendFileSync', 'ENOSPC', 'calls > 4'];
  const { code, stdout, stderr } = await withFaults(box, [full, NO_ROOM_FOR_FILES], '--out', 'r');
  expect([code, stdout]).toEqual([2, expect.stringContaining('15 answers verified')]);
  expect(stderr).toMatch(/The last 4 of its routes could not be stored; the other rows are kept in r,/);
  expect(await readResults(box.path('r'))).toMatchObject({
    partial: true,
    rows: Array(3).fill({ route: 'short' }),
  });
});

test.runIf(existsSync('/dev/full'))('export to a full device gets a plain error', () => {
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'export', FORMAT_1], {
    stdio: ['ignore', full, 'pipe'],
  });
  closeSync(full);
  expect([status, `${stderr}`]).toEqual([2, 'error: stdout: cannot write: no space is left on the device\n']);
});

test.runIf(HAS_SIGNALS)(
  'a long run logs its progress with no bar and no early estimate; Ctrl-C keeps the finished rows',
  async () => {
    const { start, json } = sandbox();
    const { child, output, done } = start('run', '--random-routes', '20000', '--runs', '2000', '--out', 'r');
    await vi.waitFor(() => expect(output.stderr).toMatch(/^[1-9]\d*\/20000 routes\n/), {
      timeout: 60_000,
    });
    child.kill('SIGINT');
    const { code, stdout, stderr } = await done;
    expect(stderr).not.toMatch(/\[[=-]|left/);
    expect([code, json('r/results.json').partial]).toEqual([130, true]);
    expect(stdout).toContain('Partial');
    expect(new Set(json('r/results.json').rows.map((row) => row.status))).toEqual(new Set(['ok']));
  },
);
