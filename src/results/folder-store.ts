import { rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError, type Warn } from '../util/errors.js';
import { describeFileError } from '../util/source.js';
import { isSystemError, makeFolder } from '../util/write.js';
import type { JournalEntry, Replay, Sources } from './entries.js';
import { replay } from './entries.js';
import {
  claimFolder,
  holdsRun,
  journalFolderOf,
  publish,
  removeRun,
  requireNoInputIn,
  UNFINISHED_FOLDER,
  withFolderErrors,
  writeResultFiles,
} from './folder.js';
import {
  fallbackFolderOf,
  hasMovedTo,
  JOURNAL_FILE,
  Journal,
  leaveMarker,
  makeFallbackFolder,
} from './journal.js';
import { lockFolder } from './lock.js';
import { readRun } from './read.js';
import type { Run } from './run.js';
import type { RunHeader } from './schema.js';
import { shareSummary } from './summary.js';

/** A process that has just been killed may take this long to exit. */
const RESUME_LOCK_WAIT_MS = 2000;
/** With nowhere to write, a run goes on this long in case room is made, and then stops. */
const MAX_UNSAVED_MS = 5000;

interface Reopened extends Replay {
  readonly store: FolderStore;
  readonly isDamaged: boolean;
}

/** Appends a run to a journal as it goes, and exports the folder's result files from the journal at the end. */
export class FolderStore implements RunStore {
  private readonly unsaved: JournalEntry[] = [];
  private unsavedSince: number | undefined;
  private sources: Sources | undefined;
  private fallback: string | undefined;

  private constructor(
    private target: string,
    private journal: Journal,
    private readonly locks: (() => void)[],
    private readonly warn: Warn,
  ) {}

  static async create(target: string, force: boolean, header: RunHeader, warn: Warn): Promise<FolderStore> {
    requireNoInputIn(target);
    const release = await claimFolder(target, force);
    const folder = holdsRun(target) ? join(target, UNFINISHED_FOLDER) : target;
    try {
      return await withFolderErrors(target, async () => {
        if (folder !== target) removeRun(folder);
        makeFolder(folder);
        const journal = Journal.create(folder);
        journal.append([{ header }]);
        return new FolderStore(target, journal, [release], warn);
      });
    } catch (error) {
      rmSync(join(folder, JOURNAL_FILE), { force: true });
      release();
      throw error;
    }
  }

  /** Returns `undefined` if the folder holds no unfinished run. */
  static async reopen(named: string, warn: Warn): Promise<Reopened | undefined> {
    const target = basename(named) === UNFINISHED_FOLDER ? dirname(named) : named;
    if (journalFolderOf(target) === undefined) return undefined;
    const release = await withFolderErrors(target, () => lockFolder(target, RESUME_LOCK_WAIT_MS));
    try {
      // Another process may have finished the run during the wait for the lock.
      const folder = journalFolderOf(target);
      if (folder !== undefined) {
        const fallback = fallbackFolderOf(folder);
        if (fallback !== undefined)
          throw new InputError(
            `${named}: this run went on in ${fallback}; run --resume ${fallback} brings it back here`,
          );
        const journal = Journal.open(folder);
        const { sources, damagedLines, ...replayed } = await journal.replay();
        if (damagedLines.length > 0)
          warn(`${journal.describeDamage(damagedLines)}, so what is lost is timed again`);
        const store = new FolderStore(target, journal, [release], warn);
        if (sources?.target !== undefined) await store.restoreTarget(resolve(folder, sources.target));
        const found = sources && { ...sources, project: resolve(folder, sources.project) };
        return { ...replayed, sources: found, store, isDamaged: damagedLines.length > 0 };
      }
    } catch (error) {
      release();
      throw error;
    }
    release();
    return undefined;
  }

  /** Unlocks the store's folders, so that other runs can use them. */
  release(): void {
    for (const unlock of this.locks) unlock();
  }

  /** Empties the journal, and begins it again with this header. */
  restart(header: RunHeader): Promise<void> {
    return withFolderErrors(this.target, async () => {
      this.journal = Journal.create(this.journal.folder);
      this.journal.append([{ header }]);
    });
  }

  /** `sources.project` is absolute here, as it is in what `reopen` returns. */
  noteSources(sources: Sources): void {
    this.sources = sources;
    this.append(this.sourcesFrom(this.journal.folder));
  }

  append(entries: readonly JournalEntry[]): boolean {
    this.unsaved.push(...entries);
    try {
      this.journal.append(this.unsaved);
    } catch (error) {
      if (!isSystemError(error)) throw error;
      const cause = `${this.journal.file}: cannot write: ${describeFileError(error)}`;
      if (this.moveToFallback()) this.warn(`${cause}; the run goes on in ${this.fallback}`);
      else {
        if (this.unsavedSince === undefined) this.warn(`${cause}; the run stops unless room is made`);
        this.unsavedSince ??= Date.now();
        return Date.now() - this.unsavedSince < MAX_UNSAVED_MS;
      }
    }
    this.unsaved.length = 0;
    this.unsavedSince = undefined;
    return true;
  }

  async finish(): Promise<Saved> {
    try {
      if (this.unsaved.length > 0) this.append([]);
      return await this.save((await this.journal.replay(this.unsaved)).run);
    } finally {
      this.release();
    }
  }

  /** A partial run keeps its journal, so that it can be resumed, and never replaces the run in the target. */
  private async save(run: Run): Promise<Saved> {
    const { folder } = this.journal;
    try {
      if (!run.header.partial) await publish(this.target, run);
      else if (this.unsaved.length === 0) await withFolderErrors(folder, () => writeResultFiles(folder, run));
      else throw new InputError(`${this.journal.file}: cannot write any more`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { run, folder, fault: `${error.message}. ${this.describeKeptRows()}` };
    }
    if (run.header.partial) return { run, folder };
    if (this.fallback !== undefined) {
      // A resumed run also holds a lock in the fallback folder, which must go before the folder can.
      this.release();
      removeRun(this.fallback);
    }
    return { run: shareSummary(run, await readRun(this.target)), folder: this.target };
  }

  private describeKeptRows(): string {
    const { folder } = this.journal;
    const lost = new Set(this.unsaved.flatMap((entry) => ('job' in entry ? [entry.job] : []))).size;
    const rows =
      lost === 0
        ? 'Every finished row is'
        : `The last ${lost} of its routes could not be stored; the other rows are`;
    return `${rows} kept in ${folder}, which every command can read. Once that is mended, run --resume ${folder} finishes the job`;
  }

  /** A run that is resumed in its fallback folder writes to its original target, unless a later run has taken that. */
  private async restoreTarget(target: string): Promise<void> {
    const left = journalFolderOf(target);
    if (left === undefined || !hasMovedTo(left, this.journal.folder)) return;
    this.locks.push(await withFolderErrors(target, () => lockFolder(target, RESUME_LOCK_WAIT_MS)));
    this.fallback = this.journal.folder;
    this.target = target;
  }

  private moveToFallback(): boolean {
    if (this.fallback !== undefined) return false;
    let folder: string | undefined;
    try {
      folder = makeFallbackFolder();
      const copy = this.journal.copyTo(folder);
      copy.append([...this.unsaved, ...this.sourcesFrom(folder)]);
      leaveMarker(this.journal.folder, folder);
      this.journal = copy;
      this.fallback = folder;
      return true;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      if (folder !== undefined) removeRun(folder);
      return false;
    }
  }

  private sourcesFrom(folder: string): JournalEntry[] {
    const { sources } = this;
    if (sources === undefined) return [];
    const project = relative(folder, sources.project);
    const target = relative(folder, this.target);
    return [{ sources: { ...sources, project, target } }];
  }
}

/** A store returns this when the run has ended. */
export interface Saved {
  readonly run: Run;
  /** The run's rows are in this folder. */
  readonly folder?: string;
  /** The fault says why the result files could not be written, and where the rows are. */
  readonly fault?: string;
}

/** A store receives what a run has finished, one batch at a time. */
export interface RunStore {
  /** Returns `false` if the run should stop, because further work could not be kept. */
  append(entries: readonly JournalEntry[]): boolean;
  /** The caller must call this once, however the run ends. */
  finish(): Promise<Saved>;
}

export function memoryStore(opening: readonly JournalEntry[]): RunStore {
  const entries = [...opening];
  return {
    append(more: readonly JournalEntry[]): boolean {
      entries.push(...more);
      return true;
    },
    finish: async (): Promise<Saved> => ({ run: (await replay(() => entries)).run }),
  };
}
