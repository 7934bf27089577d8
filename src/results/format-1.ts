// This file turns what any release has stored in format 1 into today's header and rows. A field that was added since
// has a default in the schema; whatever else an old folder needs is here.
import { z } from 'zod';
import { DataError, type DataPath, type Warn } from '../util/errors.js';
import { asOneWord } from '../util/messages.js';
import { parse } from '../util/schema.js';
import { isRecord } from '../util/values.js';
import { suiteHash } from './routes.js';
import type { Run } from './run.js';
import { FORMAT_VERSION, type Row, type RunHeader, resultsSchema, rowSchema } from './schema.js';
import { withoutCommands } from './stored-commands.js';

const fileSchema = resultsSchema.extend({ rows: z.array(z.unknown()) });

export function checkFormatVersion(version: number): void {
  if (version <= FORMAT_VERSION) return;
  throw new DataError(
    [],
    `this run is in format ${version}, from a newer petwars-bench; this one reads up to format ${FORMAT_VERSION}, so upgrade it`,
  );
}

/** Checks and upgrades what a `results.json` holds. `secretIds` come from `secretIdsIn`. */
export function upgradeResults(
  stored: unknown,
  secretIds: readonly string[],
): { header: RunHeader; rows: Row[] } {
  if (!isRecord(stored) || typeof stored.formatVersion !== 'number')
    throw new DataError([], 'not the results.json of a run: it has no formatVersion');
  checkFormatVersion(stored.formatVersion);
  const { rows, ...header } = parse(fileSchema, stored);
  // Steady runs took turns before `inTurns` was stored.
  header.protocol.inTurns ||= header.protocol.name === 'steady';
  // Release 0.1.0 stored whole command lines.
  header.options &&= withoutCommands(header.options);
  return {
    header: withoutSecretIds(header, secretIds),
    rows: rows.map((row, index) => upgradeRow(row, ['rows', index], secretIds)),
  };
}

/**
 * Checks and upgrades one row. Every row of a `results.json`, a journal or a `results.csv` passes through here.
 * `at` is the row's path in its document.
 */
export function upgradeRow(stored: unknown, at: DataPath = [], secretIds: readonly string[] = []): Row {
  const row = isRecord(stored) && stored.kind === undefined ? { ...stored, kind: guessKind(stored) } : stored;
  return withoutSecretIds(parse(rowSchema, row, at), secretIds);
}

/** A row that was stored without its kind shows it by its metrics. Only a tour can lack a goal. */
function guessKind({ agents, quests, goal }: Record<string, unknown>): string {
  if (agents != null) return 'agents';
  return quests != null || goal === null ? 'tour' : 'trip';
}

/**
 * Fills in `baseline` for a route whose rows were stored without it. Where the run's baseline did not support
 * the route, the row with a speed-up of 1 took its place. An unanswered tour was stored with no metrics, so it takes
 * its kind from the route's other rows.
 */
export function upgradeRoute(route: Row[], runBaseline: string): Row[] {
  const isUnsupported = route.some(
    ({ algorithm, status }) => algorithm === runBaseline && status === 'unsupported',
  );
  const baseline = (isUnsupported && route.find(({ speedup }) => speedup === 1)?.algorithm) || runBaseline;
  const isTour = route.some(({ kind }) => kind === 'tour');
  for (const row of route) {
    row.baseline ||= baseline;
    if (isTour) row.kind = 'tour';
  }
  return route;
}

/**
 * Finds the algorithm ids that may hold a secret, in a header that is not yet upgraded. Where programs shared a name,
 * release 0.1.0 named each after a word of its command, such as `TOKEN=secret`.
 */
export function secretIdsIn(header: unknown): string[] {
  const { options, plan } = Object(header);
  const commands = [options?.program].flat().filter((command) => typeof command === 'string');
  return [plan?.algorithms]
    .flat()
    .filter((id) => /^[^:]*=/.test(id) && commands.some((command) => asOneWord(command).includes(id)));
}

/** Replaces the secret ids with `program-1`, `program-2` and so on, in any part of a stored run. */
export function withoutSecretIds<Part>(part: Part, ids: readonly string[]): Part {
  if (ids.length === 0) return part;
  const numbered = (text: string, id: string): string =>
    text.replaceAll(JSON.stringify(id).slice(1, -1), `program-${ids.indexOf(id) + 1}`);
  // The longest id goes first, since one id may begin with another.
  return JSON.parse(ids.toSorted((a, b) => b.length - a.length).reduce(numbered, JSON.stringify(part)));
}

/**
 * Shards that were stored without a `plan` have no count of routes, so only the suite's hash shows that they are whole.
 * Rows do not show where a route file ended, so this assumes one file for each map.
 */
export async function checkShardsWithoutPlan(merged: Run, storedHash: string, warn: Warn): Promise<void> {
  if (merged.header.plan !== null) return;
  const parts: [string, string[]][] = [];
  for await (const [{ mapHash, routeHash }] of merged.routes()) {
    if (parts.at(-1)?.[0] !== mapHash) parts.push([mapHash, []]);
    parts[parts.length - 1][1].push(routeHash);
  }
  if (suiteHash(parts) === storedHash) return;
  warn(
    'these shards do not say how many routes they should have, and their routes do not give the hash of their suite: ' +
      'some are missing, unless several route files on one map were run',
  );
}
