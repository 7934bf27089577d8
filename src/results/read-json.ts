import { JsonWithLists } from '../formats/json-list.js';
import { parse } from '../formats/schema.js';
import type { Source } from '../formats/source.js';
import { isRecord } from '../formats/values.js';
import { DataError } from '../model/errors.js';
import { inRoutes, type Run } from './run.js';
import { FORMAT_VERSION, type Results, type Row, resultsSchema, rowSchema } from './schema.js';
import { idsFromCommands, withoutCommands, withoutIds } from './stored-commands.js';

export async function readResultsJson(source: Source): Promise<Run> {
  const file = await JsonWithLists.read(source, { key: 'rows' });
  const ids = idsFromCommands(file.rest.value);
  const { rows, ...header } = withoutIds(file.rest.interpret(parseResults), ids);
  async function* allRows(): AsyncGenerator<Row> {
    yield* rows;
    for await (const batch of file.batches('rows'))
      yield* batch.interpret((items) =>
        (items as unknown[]).map((item, index) => withoutIds(parse(rowSchema, item, [index]), ids)),
      );
  }
  return {
    header,
    async *routes(): AsyncGenerator<Row[]> {
      for await (const route of inRoutes(allRows())) yield withBaseline(route, header.protocol.baseline);
    },
  };
}

export function parseResults(value: unknown): Results {
  if (!isRecord(value) || typeof value.formatVersion !== 'number') {
    throw new DataError([], 'not the results.json of a run: it has no formatVersion');
  }
  checkFormatVersion(value.formatVersion);
  const results = parse(resultsSchema, value);
  // A steady run was in turns before it said so.
  results.protocol.inTurns ||= results.protocol.name === 'steady';
  results.options &&= withoutCommands(results.options);
  return results;
}

export function checkFormatVersion(version: number): void {
  if (version <= FORMAT_VERSION) return;
  throw new DataError(
    [],
    `this run is in format ${version}, from a newer petwars-bench; this one reads up to format ${FORMAT_VERSION}, so upgrade it`,
  );
}

/** Rows stored without one: where the run's baseline could not take the route, it was the row with a speed-up of 1. */
function withBaseline(route: Row[], named: string): Row[] {
  const wasUnable = route.some(({ algorithm, status }) => algorithm === named && status === 'unsupported');
  const baseline = (wasUnable && route.find(({ speedup }) => speedup === 1)?.algorithm) || named;
  for (const row of route) row.baseline ||= baseline;
  return route;
}
