import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'bin/petwars-bench.js');

/** On Windows, sending any signal ends a process outright. */
export const HAS_SIGNALS = process.platform !== 'win32';

/** For tests in which the times do not matter. */
export const QUICK = ['--no-prime', '--runs', '2'];
/** The same, for the library. */
export const QUICK_OPTIONS = { prime: false, runs: 2 };

/** Whether it comes depends on the tests that run alongside. */
const BUSY_WARNING = /^warning: .*too busy to trust the times.*\n/m;

/** A folder of its own for one test, with these files in it, in which the real binary runs. */
export function sandbox(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'petwars-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  const path = (name: string) => join(folder, name);
  const read = (name: string) => readFileSync(path(name), 'utf8');
  const write = (name: string, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(path(name), isRaw ? content : JSON.stringify(content, null, 1));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const startWith = ({ cwd = folder, env = {} }, args: string[]) => {
    const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
    return { child, output, done };
  };
  const start = (...args: string[]) => startWith({}, args);
  const cliWith = (options, ...args: string[]) => startWith(options, args).done;
  const cli = (...args: string[]) => start(...args).done;
  /** A quick run's results, with its exit code and warnings. */
  const run = async (...args: string[]) => {
    const { code, stdout, stderr } = await cli('run', ...QUICK, '--format', 'json', ...args);
    expect(stdout, stderr).not.toBe('');
    return { code, stderr: stderr.replace(BUSY_WARNING, ''), ...JSON.parse(stdout) };
  };
  /** As if the user had installed the peers. */
  const installPeers = () => symlinkSync(join(ROOT, 'node_modules'), path('node_modules'), 'junction');
  return {
    installPeers,
    folder,
    path,
    read,
    write,
    remove: (name: string) => rmSync(path(name)),
    json: (name: string) => JSON.parse(read(name)),
    start,
    cli,
    cliWith,
    run,
  };
}

/** Bad input gets exit code 2 and one line, with no stack trace. */
export function expectRefusal({ code, stdout, stderr }, message: RegExp) {
  expect(stderr).toMatch(message);
  expect(stderr.split('\n').filter((line) => line !== '' && !line.startsWith('warning: '))).toHaveLength(1);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
}

/** The arguments of the command with which `check` says to replay a failure. */
export const replayWords = (report: string) =>
  /npx petwars-bench (.*)/
    .exec(report)[1]
    .match(/'[^']*'|"[^"]*"|\S+/g)
    .map((word) => word.replace(/['"]/g, ''));

/** A result folder as format version 1 wrote it. It must open in every later release, so never edit it. */
export const FORMAT_1 = join(ROOT, 'tests/fixtures/format-1');
/** Whole and killed runs as release 0.1.0 stored them, with the plug-in that they ran. Never edit these either. */
export const RELEASE_0_1 = join(ROOT, 'tests/fixtures/release-0.1.0');
export const EXAMPLE_PLUGIN = join(ROOT, 'docs/examples/my-dijkstra.js');
export const EXAMPLE_PROGRAM = join(ROOT, 'docs/examples/my_dijkstra.py');
export const EXAMPLE_GAME = join(ROOT, 'docs/examples/game');
