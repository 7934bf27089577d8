import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../util/errors.js';
import { formatJson, streamJson } from '../util/json.js';
import { describeFileError, requireNoInput } from '../util/source.js';
import { isSystemError, makeFolder, TEMPORARY_SUFFIX, writeAtomically } from '../util/write.js';
import { isMarker, JOURNAL_FILE } from './journal.js';
import { lockFolder } from './lock.js';
import { resultsCsv, samplesCsv } from './results-csv.js';
import { type Run, rowsOf, withRows } from './run.js';
import { withDisqualifications } from './summary.js';
import { summaryCsv } from './summary-csv.js';

/** Users' own files have this name too, so this file alone does not show that a folder holds a run. */
const SUMMARY = 'summary.csv';
const RESULT_FILES = ['results.json', 'results.csv', 'samples.csv', 'machine.json', SUMMARY];

/** A run that replaces another stays in this subfolder until it is whole. */
export const UNFINISHED_FOLDER = 'unfinished-run';

/** This wait is long enough for two runs that start at once to settle which goes on. */
const CLAIM_LOCK_WAIT_MS = 200;

export function resultsJson(run: Run): AsyncIterable<string> {
  return streamJson(withRows(run.header, rowsOf(withDisqualifications(run))));
}

export function slug(text: string): string {
  return (
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'run'
  );
}

/** Creates `results/<label>-<UTC time>`. Creating the folder claims its name against other runs in the same second. */
export async function makeDefaultFolder(label: string): Promise<string> {
  const name = join('results', `${slug(label)}-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}`);
  for (let attempt = 1; ; attempt++) {
    const folder = attempt === 1 ? name : `${name}-${attempt}`;
    if ((await withFolderErrors(folder, async () => makeFolder(folder))) !== undefined) return folder;
  }
}

/** Locks a folder for a new run, and fails now if the results could not go there. Returns the function that unlocks it. */
export async function claimFolder(folder: string, force: boolean): Promise<() => void> {
  const blocked = RESULT_FILES.map((file) => join(folder, file)).find(
    (file) => existsSync(file) && statSync(file).isDirectory(),
  );
  if (blocked) throw new InputError(`${blocked}: cannot write: is a folder, not a file`);
  if (!holdsRun(folder) && existsSync(join(folder, SUMMARY)))
    throw new InputError(
      `${join(folder, SUMMARY)}: belongs to no run, and a run would replace it; move it, or choose another --out`,
    );
  const release = await withFolderErrors(folder, () => {
    makeFolder(folder);
    return lockFolder(folder, CLAIM_LOCK_WAIT_MS);
  });
  if (force || !holdsRun(folder)) return release;
  release();
  throw new InputError(
    journalFolderOf(folder) === undefined
      ? `${folder}: already holds a run; choose another --out, or replace it with --force`
      : `${folder}: already holds a run, which is unfinished; finish it with run --resume, choose another --out, or replace it with --force`,
  );
}

export async function withFolderErrors<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw isSystemError(error)
      ? new InputError(`${folder}: cannot write the results there: ${describeFileError(error)}`)
      : error;
  }
}

export function holdsRun(folder: string): boolean {
  return (
    journalFolderOf(folder) !== undefined ||
    RESULT_FILES.some((file) => file !== SUMMARY && existsSync(join(folder, file)))
  );
}

/**
 * Tells whether a run owns this file, or would take it for its own. A `results.json` alone is a run too, as CI keeps
 * one, except in the current folder, where it is more likely an earlier export.
 */
export function isResultFile(file: string): boolean {
  const folder = dirname(file);
  // Some file systems ignore case.
  const name = basename(file).toLowerCase();
  const has = (own: string): boolean => existsSync(join(folder, own));
  const isKept = (name === JOURNAL_FILE || existsSync(file)) && resolve(folder) !== process.cwd();
  const isInRun = has(JOURNAL_FILE) || (has('results.json') && (has('machine.json') || isKept));
  return isInRun && [...RESULT_FILES, JOURNAL_FILE].includes(name);
}

export function requireNoInputIn(folder: string): void {
  for (const file of RESULT_FILES) requireNoInput(join(folder, file));
}

/** Returns the folder of the newest unfinished run in `folder`, if there is one. */
export function journalFolderOf(folder: string): string | undefined {
  return [join(folder, UNFINISHED_FOLDER), folder].find((candidate) =>
    existsSync(join(candidate, JOURNAL_FILE)),
  );
}

/** Exports a run as the files of a result folder. */
export function writeResultFiles(folder: string, run: Run): Promise<void> {
  removeFiles(folder, isTemporary);
  // results.json goes last, so that a folder which has it has the other files too.
  return writeAtomically({
    [join(folder, 'machine.json')]: formatJson(run.header.machine, 1),
    [join(folder, 'samples.csv')]: samplesCsv(run),
    [join(folder, SUMMARY)]: summaryCsv(run),
    [join(folder, 'results.csv')]: resultsCsv(run),
    [join(folder, 'results.json')]: resultsJson(run),
  });
}

/** Writes a finished run's files, and then removes the folder's journals, which readers would prefer to them. */
export async function publish(folder: string, run: Run): Promise<void> {
  await withFolderErrors(folder, async () => {
    await writeResultFiles(folder, run);
    removeJournal(folder);
    removeRun(join(folder, UNFINISHED_FOLDER));
  });
}

/** Removes what a run writes and nothing else, and the folder too if that empties it. */
export function removeRun(folder: string): void {
  removeFiles(folder, (name) => RESULT_FILES.includes(name) || isTemporary(name));
  removeJournal(folder);
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function removeJournal(folder: string): void {
  removeFiles(folder, (name) => name === JOURNAL_FILE || isMarker(name));
}

function isTemporary(name: string): boolean {
  return TEMPORARY_SUFFIX.test(name) && RESULT_FILES.includes(name.replace(TEMPORARY_SUFFIX, ''));
}

function removeFiles(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (isUnwanted(name)) rmSync(join(folder, name));
}
