import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, suggest, type Warn } from '../util/errors.js';
import { looksLikeJson } from '../util/json.js';
import { BatchedJson } from '../util/json-batches.js';
import { isFile } from '../util/paths.js';
import { Source } from '../util/source.js';
import { isResultFile, UNFINISHED_FOLDER } from './folder.js';
import { secretIdsIn, upgradeResults, upgradeRoute, upgradeRow } from './format-1.js';
import { looksLikeGameCsv, readGameCsv } from './game-csv.js';
import { fallbackFolderOf, JOURNAL_FILE, Journal } from './journal.js';
import { inRoutes, type Run, runOf, type StoredRun } from './run.js';
import type { Row } from './schema.js';

/** The package ships the runs of the study's two machines under `results/`. */
export const BUILT_IN_RUNS = ['ryzen-5-3400g', 'ryzen-9-5900x'];

/** `name` is a result folder, its `results.json`, a built-in run, or a CSV file of the game's benchmark. */
export async function readRun(name: string, warn?: Warn): Promise<StoredRun> {
  const opened = await openRun(name, warn);
  if (opened instanceof Source)
    throw opened.fault('expected a result folder or its results.json; only compare can use a results.csv');
  return opened;
}

/** Opens what `readRun` does, but returns the `Source` for any other file, such as a `results.csv`. */
export async function openRun(name: string, warn?: Warn, assume?: Warn): Promise<StoredRun | Source> {
  if (hasUnfinishedReplacement(name))
    warn?.(
      `${name}: a newer run, which was to replace this one, is unfinished in its folder ${UNFINISHED_FOLDER}`,
    );
  // The journal is read first, since the files beside it may be older or missing.
  if (existsSync(join(name, JOURNAL_FILE))) {
    const fallback = fallbackFolderOf(name);
    if (fallback !== undefined)
      warn?.(`${name}: this run went on in ${fallback}, which has more of its rows`);
    const journal = Journal.open(name);
    const { run, damagedLines } = await journal.replay();
    if (damagedLines.length > 0)
      warn?.(`${journal.describeDamage(damagedLines)}; run --resume times what is lost again`);
    return { source: name, ...run };
  }
  const file = await Source.open(fileOf(name), assume);
  if (looksLikeJson(file.head)) return { source: name, ...(await readResultsJson(file)) };
  return looksLikeGameCsv(file.head) ? { source: name, ...runOf(await readGameCsv(file)) } : file;
}

/** Reads the header now, and the rows in batches each time that they are iterated. */
async function readResultsJson(source: Source): Promise<Run> {
  const file = await BatchedJson.read(source, { key: 'rows' });
  const secretIds = secretIdsIn(file.rest.value);
  const { header, rows } = file.rest.interpret((value) => upgradeResults(value, secretIds));
  async function* allRows(): AsyncGenerator<Row> {
    yield* rows;
    for await (const batch of file.batches('rows'))
      yield* batch.interpret((items) =>
        (items as unknown[]).map((item, index) => upgradeRow(item, [index], secretIds)),
      );
  }
  return {
    header,
    async *routes(): AsyncGenerator<Row[]> {
      for await (const route of inRoutes(allRows())) yield upgradeRoute(route, header.protocol.baseline);
    },
  };
}

/** `name` is a result folder, or one of its files. */
export function hasUnfinishedReplacement(name: string): boolean {
  return existsSync(join(isResultFile(name) ? dirname(name) : name, UNFINISHED_FOLDER, JOURNAL_FILE));
}

/** A real file or folder wins over a built-in run of the same name. */
function fileOf(name: string): string {
  if (existsSync(name)) return isFile(name) ? name : join(name, 'results.json');
  if (BUILT_IN_RUNS.includes(name))
    return fileURLToPath(new URL(`../../results/${name}/results.json`, import.meta.url));
  // Only what looks like an attempt at a built-in run gets a suggestion.
  if (!/^ryzen[^/\\.]*$/i.test(name)) return name;
  throw new InputError(`${name}: no such file or folder; ${suggest(name, BUILT_IN_RUNS)}`);
}
