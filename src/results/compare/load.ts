import type { Warn } from '../../util/errors.js';
import { inFile, Source } from '../../util/source.js';
import { hasUnfinishedReplacement, openRun } from '../read.js';
import { readResultsCsv } from '../read-csv.js';
import type { StoredRun } from '../run.js';
import { CODE_INPUT, machinesOf } from '../schema.js';
import { summaryOf } from '../summary.js';
import type { ComparedRun } from './compared-run.js';

/** `name` is whatever `readRun` takes, or a `results.csv`. */
export async function loadComparedRun(name: string, warn?: Warn, lenient = false): Promise<ComparedRun> {
  const opened = await openRun(name, warn, lenient ? warn : undefined);
  const run = await (opened instanceof Source
    ? inFile(opened, readResultsCsv(opened))
    : toComparedRun(opened));
  return { ...run, isOutdated: hasUnfinishedReplacement(name) };
}

export async function toComparedRun(run: StoredRun): Promise<ComparedRun> {
  const { label, measuredBy, credit, partial, protocol, plan } = run.header;
  const code = plan?.inputs.filter(({ name }) => name.startsWith(CODE_INPUT)) ?? [];
  return {
    source: run.source,
    label,
    measuredBy,
    credit,
    partial,
    mayBeRounded: false,
    protocol,
    machines: machinesOf(run.header),
    codeHashes: new Map(code.map(({ name, hash }) => [name.slice(CODE_INPUT.length), hash])),
    rows: (await summaryOf(run)).table,
  };
}
