import { type JobsDone, NO_JOBS_DONE } from '../../results/entries.js';
import { makeDefaultFolder } from '../../results/folder.js';
import { FolderStore, memoryStore, type RunStore, type Saved } from '../../results/folder-store.js';
import { InputError } from '../../util/errors.js';
import { isRecord } from '../../util/values.js';
import { Execution, type Observer } from './execute.js';
import { headerOf, resumableOptions } from './header.js';
import { parseRunOptions } from './options.js';
import { resume } from './resume.js';
import { type RunSetup, setUpRun } from './setup.js';

/** A benchmark times what is left of a run, and ends early if the signal is aborted. It must be called exactly once. */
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
    return (signal) => runAndStore(resumed.setup, resumed.store, resumed.jobsDone, observer, signal);
  }

  const setup = await setUpRun(settings, warn);
  const { label, shard, project } = setup;
  if (settings.out === undefined && byDefault === 'memory')
    return (signal) => runInMemory(setup, observer, signal);
  const header = headerOf(setup);
  const folder =
    settings.out ?? (await makeDefaultFolder(shard ? `${label} ${shard.index} of ${shard.count}` : label));
  const store = await FolderStore.create(folder, settings.force, header, warn);
  store.noteSources({ project, options: resumableOptions(setup.settings, project) });
  return (signal) => runAndStore(setup, store, NO_JOBS_DONE, observer, signal);
}

export function runInMemory(setup: RunSetup, observer: Observer, signal?: AbortSignal): Promise<Saved> {
  return runAndStore(setup, memoryStore([{ header: headerOf(setup) }]), NO_JOBS_DONE, observer, signal);
}

async function runAndStore(
  setup: RunSetup,
  store: RunStore,
  jobsDone: JobsDone,
  observer: Observer,
  signal = new AbortController().signal,
): Promise<Saved> {
  try {
    for await (const entries of new Execution(setup, jobsDone, observer, signal).batches())
      if (!store.append(entries)) break;
  } catch (error) {
    // The finished rows are saved, whatever the error was.
    const saved = await store.finish();
    const { folder } = saved;
    if (folder === undefined) throw error;
    const resumeHint = `The finished rows are in ${folder}; run --resume ${folder} goes on from there`;
    if (error instanceof InputError) return { ...saved, fault: `${error.message}. ${resumeHint}` };
    observer.warn(`the run has failed. ${resumeHint}`);
    throw error;
  }
  return store.finish();
}
