import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { catalogue, sourceCalled } from '../../measure/entrants/catalogue.js';
import { hasComputedImports } from '../../measure/entrants/code-hash.js';
import { type JobsDone, NO_JOBS_DONE } from '../../results/entries.js';
import { FolderStore, type Saved } from '../../results/folder-store.js';
import { readRun } from '../../results/read.js';
import { CODE_INPUT, machinesOf, type RunHeader } from '../../results/schema.js';
import { commandsIn } from '../../results/stored-commands.js';
import { InputError, quote, type Warn } from '../../util/errors.js';
import { TOOL_VERSION } from '../../util/version.js';
import { headerOf, restoreOptions, resumableOptions } from './header.js';
import { parseRunOptions } from './options.js';
import { type RunSetup, setUpRun } from './setup.js';

/**
 * These earlier releases have the same built-in algorithms as this one, apart from those that have a revision, so the routes
 * that they finished still count.
 */
const SAME_ALGORITHMS: readonly unknown[] = ['0.1.0'];

export interface Resumed {
  readonly setup: RunSetup;
  readonly store: FolderStore;
  readonly jobsDone: JobsDone;
}

/**
 * Reopens the unfinished run in a folder, or returns a finished run as it is. `given` are the options that came with
 * `--resume`. They override the stored options, so they can say where an input has moved, but must not change the run.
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

  const { store, run, jobsDone, sources, isDamaged } = reopened;
  // A run whose journal is complete needs only its result files written.
  if (!run.header.partial && !isDamaged) return store.finish();
  try {
    requirePrograms(folder, run.header, given);
    const project = sources && existsSync(sources.project) ? sources.project : process.cwd();
    const stored = restoreOptions(sources?.options ?? run.header.options ?? {}, project);
    // The default algorithms are those that the run began with, whatever they are now.
    const algorithms = run.header.plan?.algorithms.filter((id) => catalogue().some((own) => own.id === id));
    const setup = await setUpRun(
      parseRunOptions({ algorithms, ...stored, label: run.header.label, ...given }),
      warn,
      project,
    );
    const header = headerOf(setup);
    const unverifiable = unverifiableEntrants(setup, run.header, header);
    const change = firstChange(run.header, header, unverifiable);
    if (change !== undefined)
      throw new InputError(
        `${folder}: cannot resume: ${change}. Put that back, or start a new run with --out ${folder} --force`,
      );
    if (unverifiable.length > 0) {
      warn(
        `${folder}: there is no knowing that the code of ${unverifiable.join(', ')} is the same, so every route is timed anew`,
      );
      await store.restart(header);
    }
    store.noteSources({ project, options: resumableOptions(setup.settings, project) });
    if (unverifiable.length > 0) return { setup, store, jobsDone: NO_JOBS_DONE };

    const { machine } = header;
    if (!machinesOf(run.header).some(({ id }) => id === machine.id))
      warn(`${folder} was begun on another machine; each row says which was its own`);
    store.append([{ machine }]);
    // One route's times must all come from one machine, and one version of the timing loop.
    const isSameVersion = run.header.machine.toolVersion === machine.toolVersion;
    const open = [...jobsDone.open].filter(
      ([, { isDone, rows }]) => isDone || (isSameVersion && rows[0].machineId === machine.id),
    );
    return { setup, store, jobsDone: { ...jobsDone, open: new Map(open) } };
  } catch (error) {
    store.release();
    throw error;
  }
}

function requirePrograms(folder: string, { options }: RunHeader, given: Record<string, unknown>): void {
  const commands = commandsIn(options);
  if ([given.program ?? []].flat().length >= commands.length) return;
  const flags = commands.map(
    ({ label }) => `--program ${quote(`${label === null ? '' : `${label}=`}COMMAND`)}`,
  );
  throw new InputError(
    `${folder}: cannot resume: no command is stored, so give it again: ${flags.join(' ')}`,
  );
}

/**
 * Lists the entrants whose code may have changed without a change of hash: a program can load anything, and so can a
 * computed import. Earlier releases hashed fewer files, so a different hash from one of them proves no change. A
 * route's rows are timed in turns, so one such entrant makes the whole run start again.
 */
function unverifiableEntrants({ entrants }: RunSetup, before: RunHeader, now: RunHeader): string[] {
  const hashIn = ({ plan }: RunHeader, id: string): string | undefined =>
    plan?.inputs.find(({ name }) => name === CODE_INPUT + id)?.hash;
  const isEarlier = before.machine.toolVersion !== TOOL_VERSION;
  return entrants
    .filter(
      ({ id, source, foreign }) =>
        sourceCalled(source).timesItself ||
        hasComputedImports(foreign?.imports ?? []) ||
        (isEarlier && hashIn(before, id) !== hashIn(now, id)),
    )
    .map(({ id }) => id);
}

async function finishedRun(folder: string, warn: Warn): Promise<Saved> {
  const run = await readRun(folder);
  if (run.header.partial)
    throw new InputError(`${folder}: cannot resume: the run is partial, but its journal is not there`);
  warn(`${folder}: the run had finished already, so nothing was timed`);
  return { run, folder };
}

function firstChange(before: RunHeader, now: RunHeader, unverifiable: readonly string[]): string | undefined {
  const [oldSettings, newSettings] = [before, now].map(
    ({ label, protocol, plan, shard, machine }): Record<string, unknown> => ({
      // Shards of two versions would not merge.
      'the version of petwars-bench':
        shard === null && SAME_ALGORITHMS.includes(machine.toolVersion) ? TOOL_VERSION : machine.toolVersion,
      'the label': label,
      'the algorithms': plan?.algorithms.join(','),
      'the shard': shard && `${shard.index}/${shard.count}`,
      ...Object.fromEntries(Object.entries(protocol).map(([key, value]) => [`the protocol's ${key}`, value])),
    }),
  );
  const setting = Object.keys(oldSettings).find((key) => oldSettings[key] !== newSettings[key]);
  if (setting !== undefined)
    return `${setting} would change from ${oldSettings[setting]} to ${newSettings[setting]}`;

  const [oldInputs, newInputs] = [before, now].map(({ plan }) =>
    (plan?.inputs ?? []).filter(({ name }) => !unverifiable.some((id) => name === CODE_INPUT + id)),
  );
  const changed =
    oldInputs.find(({ hash }, index) => hash !== newInputs[index]?.hash) ?? newInputs[oldInputs.length];
  return changed && `its input has changed since it began (${changed.name})`;
}
