import { type JobsDone, NO_JOBS_DONE } from '../../results/entries.js';
import { makeDefaultFolder } from '../../results/folder.js';
import { FolderStore, memoryStore, type RunStore, type Saved } from '../../results/folder-store.js';
import { InputError } from '../../util/errors.js';
import { isRecord } from '../../util/values.js';
import { Execution, type Observer } from './execute.js';
import { headerOf } from './header.js';
import { parseRunOptions } from './options.js';
import { makePlan, type Plan } from './plan.js';
import { resume } from './resume.js';
import { resumableOptions } from './stored-options.js';

/** Times what is left of a run, and ends early if the signal is aborted. It must be called, and only once. */
export type Benchmark = (signal?: AbortSignal) => Promise<Saved>;

/**
 * Loads and checks all the input, and takes the result folder, so that nothing is timed for a run that could not be kept.
 * Without `out`, a run goes to a new folder or stays in memory, as `byDefault` says.
 */
export async function openBenchmark(
  options: unknown,
  observer: Observer,
  byDefault: 'folder' | 'memory',
): Promise<Benchmark> {
  const { warn } = observer;
  const settings = parseRunOptions(options);
  if (settings.resume !== undefined) {
    const given = Object.entries(isRecord(options) ? options : {}).filter(([, value]) => value !== undefined);
    const resumed = await resume(settings.resume, Object.fromEntries(given), warn);
    if ('run' in resumed) return async () => resumed;
    return (signal) => execute(resumed.plan, resumed.store, resumed.standing, observer, signal);
  }

  const plan = await makePlan(settings, warn);
  const { label, shard, project } = plan;
  if (settings.out === undefined && byDefault === 'memory')
    return (signal) => runInMemory(plan, observer, signal);
  const header = headerOf(plan);
  const folder =
    settings.out ?? (await makeDefaultFolder(shard ? `${label} ${shard.index} of ${shard.count}` : label));
  const store = await FolderStore.create(folder, settings.force, header, warn);
  store.noteSources({ project, options: resumableOptions(plan.settings, project) });
  return (signal) => execute(plan, store, NO_JOBS_DONE, observer, signal);
}

export function runInMemory(plan: Plan, observer: Observer, signal?: AbortSignal): Promise<Saved> {
  return execute(plan, memoryStore([{ header: headerOf(plan) }]), NO_JOBS_DONE, observer, signal);
}

async function execute(
  plan: Plan,
  store: RunStore,
  standing: JobsDone,
  observer: Observer,
  signal = new AbortController().signal,
): Promise<Saved> {
  try {
    for await (const entries of new Execution(plan, standing, observer, signal).batches())
      if (!store.append(entries)) break;
  } catch (error) {
    // Whatever the fault, the rows are the user's.
    const saved = await store.finish();
    const { folder } = saved;
    if (folder === undefined) throw error;
    const whereabouts = `The finished rows are in ${folder}; run --resume ${folder} goes on from there`;
    if (error instanceof InputError) return { ...saved, fault: `${error.message}. ${whereabouts}` };
    observer.warn(`the run has failed. ${whereabouts}`);
    throw error;
  }
  return store.finish();
}
