import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { catalogue } from '../entrants/catalogue.js';
import { InputError, type Warn } from '../model/errors.js';
import type { Standing } from '../results/entries.js';
import { FolderStore } from '../results/folder-store.js';
import { readRun } from '../results/read.js';
import { machinesOf, type RunHeader } from '../results/schema.js';
import type { Saved } from '../results/store.js';
import { headerOf } from './header.js';
import { parseRunOptions } from './options.js';
import { makePlan, type Plan } from './plan.js';
import { restoreOptions, resumableOptions } from './stored-options.js';

export interface Resumed {
  readonly plan: Plan;
  readonly store: FolderStore;
  readonly standing: Standing;
}

/**
 * Takes up the unfinished run in a folder; a finished one is given back as it is. `given` are the options that came with
 * `--resume`. They go over the stored ones, so they can say where an input has moved to, but the run must come out the same.
 */
export async function resume(
  folder: string,
  given: Record<string, unknown>,
  warn: Warn,
): Promise<Resumed | Saved> {
  if (typeof given.out === 'string' && resolve(given.out) !== resolve(folder))
    throw new InputError('--out: a resumed run stays in its own folder');
  const reopened = await FolderStore.reopen(folder, warn);
  if (reopened === undefined) return finishedRun(folder, warn);

  const { store, run, standing, sources } = reopened;
  try {
    const project = sources && existsSync(sources.project) ? sources.project : process.cwd();
    const stored = restoreOptions(sources?.options ?? run.header.options ?? {}, project);
    // The default algorithms are those that the run began with, whatever they are now.
    const algorithms = run.header.plan?.algorithms.filter((id) => catalogue().some((own) => own.id === id));
    const plan = await makePlan(
      parseRunOptions({ algorithms, ...stored, label: run.header.label, ...given }),
      warn,
      project,
    );
    const header = headerOf(plan);
    const change = firstChange(run.header, header);
    if (change !== undefined)
      throw new InputError(
        `${folder}: cannot resume: ${change}. Put that back, or start a new run with --out ${folder} --force`,
      );

    const { machine } = header;
    if (!machinesOf(run.header).some(({ id }) => id === machine.id))
      warn(`${folder} was begun on another machine; each row says which was its own`);
    store.noteSources({ project, options: resumableOptions(plan.settings, project) });
    store.append([{ machine }]);
    // One route's times must all come from one machine.
    const open = [...standing.open].filter(
      ([, { isDone, rows }]) => isDone || rows[0].machineId === machine.id,
    );
    return { plan, store, standing: { ...standing, open: new Map(open) } };
  } catch (error) {
    store.release();
    throw error;
  }
}

async function finishedRun(folder: string, warn: Warn): Promise<Saved> {
  const run = await readRun(folder);
  if (run.header.partial)
    throw new InputError(`${folder}: cannot resume: the run is partial, but its journal is not there`);
  warn(`${folder}: the run had finished already, so nothing was timed`);
  return { run, folder };
}

function firstChange(before: RunHeader, now: RunHeader): string | undefined {
  const [was, is] = [before, now].map(
    ({ label, protocol, plan, shard, machine }): Record<string, unknown> => ({
      'the version of petwars-bench': machine.toolVersion,
      'the label': label,
      'the algorithms': plan?.algorithms.join(','),
      'the shard': shard && `${shard.index}/${shard.count}`,
      ...Object.fromEntries(Object.entries(protocol).map(([key, value]) => [`the protocol's ${key}`, value])),
    }),
  );
  const setting = Object.keys(was).find((key) => was[key] !== is[key]);
  if (setting !== undefined) return `${setting} would change from ${was[setting]} to ${is[setting]}`;

  const [had, has] = [before, now].map(({ plan }) => plan?.inputs ?? []);
  const changed = had.find(({ hash }, index) => hash !== has[index]?.hash) ?? has[had.length];
  return changed && `its input has changed since it began (${changed.name})`;
}
