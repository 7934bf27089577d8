// This file finds what qualifies a run's times: doubts about the run, and how it differs from the run that it is set against.
import { type Caution, cautionsOn } from '../reliability.js';
import type { Row } from '../schema.js';
import { type ComparedRun, isOurs } from './compared-run.js';

const PROTOCOL_KEYS = ['name', 'primed', 'inTurns', 'warmup', 'runs', 'baseline', 'verify'] as const;
export type ProtocolKey = (typeof PROTOCOL_KEYS)[number];

/** Each protocol has its own meaning for these settings, so they are compared only within one protocol. */
const WITHIN_PROTOCOL: readonly ProtocolKey[] = ['inTurns', 'warmup', 'runs'];
/** These settings change how long a call takes. */
const TIMING_KEYS: readonly ProtocolKey[] = ['name', 'primed', 'inTurns', 'warmup'];

/** A note qualifies a run's times, and changes no verdict. `against` is the number of the run that it differs from. */
export type Note =
  | Caution
  | { readonly kind: 'other-benchmark'; readonly measuredBy: string }
  | { readonly kind: 'self-timed'; readonly algorithm: string }
  | { readonly kind: 'partial' }
  | { readonly kind: 'doubt'; readonly algorithm: string; readonly doubt: NonNullable<Row['doubt']> }
  | { readonly kind: 'code'; readonly against: number; readonly algorithms: readonly string[] }
  | {
      readonly kind: 'runtime';
      readonly against: number;
      readonly before: string;
      readonly after: string;
      /** The CPUs differ too, so the runtime's share of the difference in times cannot be told from the machine's. */
      readonly isOnOtherCpu: boolean;
    }
  | {
      readonly kind: 'protocol';
      readonly against: number;
      readonly differences: readonly { key: ProtocolKey; before: unknown; after: unknown }[];
      readonly changesTimes: boolean;
    };

/** Node keeps one engine through a major version, so only that version counts. Another benchmark's run gives no text. */
function runtimeOf(run: ComparedRun): string {
  const names = run.machines.flatMap(({ runtime, nodeVersion }) =>
    nodeVersion ? `Node ${nodeVersion.split('.')[0]}` : (runtime ?? []),
  );
  return isOurs(run) ? [...new Set(names)].sort().join(' and ') : '';
}

export function notesOn(runs: readonly ComparedRun[], run: number, against: number): Note[] {
  const { measuredBy, partial, rows, machines, protocol, codeHashes = new Map() } = runs[run];
  const other = runs[against];
  const notes: Note[] = [];
  if (measuredBy !== null) notes.push({ kind: 'other-benchmark', measuredBy });
  for (const algorithm of rows.selfTimed) notes.push({ kind: 'self-timed', algorithm });
  if (partial) notes.push({ kind: 'partial' });
  for (const [algorithm, own] of rows.algorithms) {
    for (const doubt of new Set(rows.routes.map((route) => own.labels(route)?.doubt)))
      if (doubt) notes.push({ kind: 'doubt', algorithm, doubt });
  }
  notes.push(...cautionsOn(rows, machines, protocol.name));

  const algorithms = [...codeHashes]
    .filter(([id, hash]) => (other.codeHashes?.get(id) ?? hash) !== hash)
    .map(([id]) => id);
  if (algorithms.length > 0) notes.push({ kind: 'code', against, algorithms });

  const [before, after] = [other, runs[run]].map(runtimeOf);
  if (before && after && before !== after) {
    const cpus = new Set([...other.machines, ...machines].map(({ cpuModel }) => cpuModel));
    notes.push({ kind: 'runtime', against, before, after, isOnOtherCpu: cpus.size > 1 });
  }

  const differences = PROTOCOL_KEYS.map((key) => ({ key, before: other.protocol[key], after: protocol[key] }))
    .filter(({ before, after }) => before != null && after != null && before !== after)
    .filter(({ key }, _, [first]) => first.key !== 'name' || !WITHIN_PROTOCOL.includes(key));
  const changesTimes = differences.some(({ key }) => TIMING_KEYS.includes(key));
  if (differences.length > 0) notes.push({ kind: 'protocol', against, differences, changesTimes });
  return notes;
}
