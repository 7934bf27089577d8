import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { EXPORTERS } from '../../src/reports/run-formats.js';
import { TOOL_VERSION } from '../../src/util/version.js';
import { expectRefusal, RELEASE_0_1, sandbox } from '../support/cli.js';
import { program } from '../support/own-code.js';
import { expectReleasedCells, exported, readResults } from '../support/stored.js';

/** It stands in the commands of the runs that have a program. */
const TOKEN = 'not-a-real-token';

function released() {
  const box = sandbox();
  cpSync(RELEASE_0_1, box.folder, { recursive: true });
  const rowsOf = async (run: string) => (await readResults(box.path(run))).rows;
  return { ...box, rowsOf };
}

test('a run of 0.1.0 opens whole, less its command line', async () => {
  const folder = `${RELEASE_0_1}/whole`;
  const stored = JSON.parse(readFileSync(`${folder}/results.json`, 'utf8'));
  expect(stored.options.program[0]).toContain(TOKEN);
  const program = [{ label: 'py', hash: expect.any(String) }];
  expect(await readResults(folder)).toMatchObject({ ...stored, options: { ...stored.options, program } });
  await expectReleasedCells(folder);
  for (const run of ['whole', 'killed-program'])
    for (const format of Object.keys(EXPORTERS))
      expect(await exported(`${RELEASE_0_1}/${run}`, format)).not.toContain(TOKEN);
});

test('a run that was killed under 0.1.0 resumes, and keeps its rows', async () => {
  const { cli, rowsOf, json } = released();
  const before = await rowsOf('killed');
  expect((await cli('run', '--resume', 'killed')).code).toBe(0);
  const after = await rowsOf('killed');
  expect([before.length, after.length]).toEqual([10, 12]);
  expect(after.slice(0, 10)).toEqual(before);
  expect(json('killed/results.json').otherMachines.at(-1).toolVersion).toBe(TOOL_VERSION);
});

test('a plug-in that 0.1.0 hashed otherwise has its routes timed anew', async () => {
  const { cli, read, write, rowsOf } = released();
  write('killed/journal.jsonl', read('killed/journal.jsonl').replace(/(code of mine","hash":"c)./, '$1x'));
  expect(await cli('run', '--resume', 'killed')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('timed anew'),
  });
  expect(await rowsOf('killed')).toHaveLength(12);
});

test.each(['whole/results.json', 'killed-program/journal.jsonl'])(
  'a program that 0.1.0 named after its token is numbered in %s',
  async (file) => {
    const { read, write, path } = released();
    write(file, read(file).replace('py=env', 'env').replaceAll('"py"', `"API_TOKEN=${TOKEN}"`));
    const text = await exported(path(dirname(file)), 'json');
    expect([text.includes(TOKEN), JSON.parse(text).rows.at(-1).algorithm]).toEqual([false, 'program-1']);
  },
);

test('a version whose algorithms may differ is refused', async () => {
  const { cli, read, write } = released();
  write('killed/journal.jsonl', read('killed/journal.jsonl').replace('"0.1.0"', '"0.0.9"'));
  expectRefusal(await cli('run', '--resume', 'killed'), /version of petwars-bench would change from 0.0.9/);
});

test("a peer's routes are timed anew, since 0.1.0 stored no version", async () => {
  const { cli, rowsOf, installPeers } = released();
  installPeers();
  const [before] = await rowsOf('killed-peer');
  expect((await cli('run', '--resume', 'killed-peer')).code).toBe(0);
  const after = await rowsOf('killed-peer');
  expect(after).toHaveLength(12);
  expect(after[0].samplesMs).not.toEqual(before.samplesMs);
});

test("a program's command is asked for again, is not passed on, and has its routes timed anew", async () => {
  const { cli, read, write, path, rowsOf } = released();
  expectRefusal(await cli('run', '--resume', 'killed-program'), /give it again: --program "py=COMMAND"/);
  write('p.mjs', program());
  const { code } = await cli('run', '--resume', 'killed-program', '--program', `py=node p.mjs py ${TOKEN}`);
  const own = (await rowsOf('killed-program')).filter(({ algorithm }) => algorithm === 'py');
  expect([code, ...own.map(({ expanded }) => expanded)]).toEqual([0, ...Array(6).fill(7)]);
  for (const file of readdirSync(path('killed-program')))
    expect(read(`killed-program/${file}`)).not.toContain(TOKEN);
});

test.each([
  ['a route', 5],
  ['a map', 3],
  ['the options', 2],
])('a damaged line that held %s costs no other rows', async (_, line) => {
  const { cli, read, write, path, rowsOf } = released();
  const before = await rowsOf('killed');
  const lines = read('killed/journal.jsonl').split('\n');
  write('killed/journal.jsonl', lines.with(line - 1, `${lines[line - 1].slice(0, 40)}\0\0\0`).join('\n'));
  const damage = `journal.jsonl:${line}: this line is damaged`;
  expect(await cli('export', 'killed')).toMatchObject({ code: 0, stderr: expect.stringContaining(damage) });
  expect(await cli('run', '--resume', 'killed')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(damage),
  });

  const { rows, maps, paths } = await readResults(path('killed'));
  const kept = (all) => all.slice(0, 10).filter(({ route }) => line !== 5 || route !== 'medium');
  expect([rows.length, maps.length, paths.length]).toEqual([12, 2, 12]);
  expect(kept(rows)).toEqual(kept(before));
});

test('a damaged first line gets a plain error', async () => {
  const { cli, read, write } = released();
  write('killed/journal.jsonl', read('killed/journal.jsonl').slice(9));
  expectRefusal(await cli('run', '--resume', 'killed'), /journal.jsonl: its first line.*is damaged/);
});
