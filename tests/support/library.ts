import { expect, onTestFinished } from 'vitest';
import { runBenchmark } from '../../src/index.js';
import { InputError } from '../../src/util/errors.js';
import { QUICK_OPTIONS, sandbox } from './cli.js';

/** Makes a folder of these files the current one, for one test. */
export function amongFiles(files) {
  const before = process.cwd();
  process.chdir(sandbox(files).folder);
  onTestFinished(() => process.chdir(before));
}

/** A quick run among these files, through the library: tables of cases would spend their time starting the binary. */
export function benchmarkAmong(files, options) {
  amongFiles(files);
  return runBenchmark({ ...QUICK_OPTIONS, ...options });
}

/** What the binary turns into one line and exit code 2. */
export async function expectBadInput(attempt: Promise<unknown>, message: RegExp) {
  await expect(attempt).rejects.toThrow(InputError);
  await expect(attempt).rejects.toThrow(message);
  await expect(attempt).rejects.not.toThrow('\n');
}
