import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { entrantOf, type LoadResult } from '../../measure/entrants/own-code.js';
import { bundledFiles } from '../../measure/entrants/plugins/compile.js';
import { InputError, quote } from '../../util/errors.js';
import { isFile } from '../../util/paths.js';
import { GitRefusal, Repository } from './git.js';
import { changeToPackage, changeToSources, packageOf } from './packages.js';
import { foldersAbove, Revision, SCRIPT } from './revision.js';

/** The version that a plug-in is held to. */
export interface Base {
  /** `undefined` if the revision lacks it, and a reason if it cannot be loaded. */
  readonly old: Entrant | string | undefined;
  readonly commit: string | null;
  readonly notes: string[];
  /** The changes that a race would not measure, since both versions run today's copy. */
  readonly unmeasured: string[];
}

/** `base` is a script, or else a revision of the plug-in's repository, which is laid out in `scratch`. */
export async function findBase(
  plugin: string,
  base: string,
  scratch: string,
  load: (file: string) => Promise<LoadResult>,
): Promise<Base> {
  // A file that the user named must load. A revision cannot be mended, and may be what the change mends.
  if (SCRIPT.test(base) && isFile(base))
    return { old: entrantOf(await load(base)), commit: null, notes: [], unmeasured: [] };
  const real = realpathSync.native(plugin);
  const repository = repositoryOf(real, base);
  const commit = commitOf(repository, base);
  const today = relative(repository.folder, real).replaceAll(sep, '/');
  const path = pathAt(repository, commit, today, scratch);
  if (path === undefined) {
    if (repository.isIgnored(today))
      throw new InputError(
        `${plugin}: git ignores this file, so no revision has it; give its source to --plugin`,
      );
    return { old: undefined, commit, notes: [], unmeasured: [] };
  }

  const revision = new Revision(repository, commit, path, scratch);
  const built = revision.lendBuildOutput(await bundledFiles(plugin));
  const file = join(revision.root, path);
  const old = await load(file);
  const found = { commit, notes: path === today ? [] : [`in ${base} it is ${path}`] };
  if (old.outcome instanceof InputError) {
    const message = old.outcome.message
      .replace(/\S*petwars-scratch-[\w-]+[\\/]/g, () => `${base}:`)
      .replaceAll(`:${relative(realpathSync.native(scratch), revision.root)}${sep}`, ':');
    return { ...found, old: [...revision.gaps, message].join('; '), unmeasured: [] };
  }
  const foreign = old.outcome.foreign && {
    ...old.outcome.foreign,
    folder: revision.folderFor(process.cwd()),
  };
  return {
    ...found,
    old: { ...old.outcome, foreign },
    unmeasured: changesAmong(old.imports ?? [], built, revision),
  };
}

function repositoryOf(file: string, base: string): Repository {
  try {
    return Repository.around(dirname(file));
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    throw new InputError(
      `--base: ${quote(base)} is no file, and of the plug-in's folder git says: ${error.said}`,
    );
  }
}

function commitOf(repository: Repository, base: string): string {
  const commit = repository.commitOf(base);
  if (commit !== undefined) return commit;
  const hint = repository.commitOf(`origin/${base}`)
    ? `did you mean ${quote(`origin/${base}`)}?`
    : 'in a shallow clone, fetch it first';
  throw new InputError(`--base: ${quote(base)} is neither a file nor a revision that git knows; ${hint}`);
}

/** What the commit calls today's file. `undefined` only if it certainly has no such file. */
function pathAt(repository: Repository, commit: string, today: string, scratch: string): string | undefined {
  const entries = repository.entriesOf(commit);
  // A folder above it may have been a submodule or a link.
  const ways = [today, ...foldersAbove(today)];
  if (entries.some(({ path }) => ways.includes(path))) return today;
  const changed = new Set(repository.changedSince(commit));
  const gone = entries.filter(
    ({ path }) => SCRIPT.test(path) && changed.has(path) && !existsSync(join(repository.folder, path)),
  );
  // git sees no likeness once a short file has been rewritten, as for TypeScript.
  const namesake = gone.find(({ path }) => path.replace(SCRIPT, '') === today.replace(SCRIPT, ''));
  return namesake?.path ?? repository.formerPath(commit, gone, today, join(scratch, 'index'));
}

/** Of the base's files, those that are today's and have changed since, each with the evidence. */
function changesAmong(files: readonly string[], built: readonly string[], revision: Revision): string[] {
  const lent = files.filter((file) => !file.startsWith(revision.root + sep));
  const packages = [...new Set(lent.flatMap((file) => packageOf(file) ?? []))].flatMap((name) => {
    const evidence = changeToPackage(name, revision);
    return evidence === undefined ? [] : [`the package ${name} (see ${evidence})`];
  });
  const outputs = built.flatMap((path) => {
    const evidence = changeToSources(path, revision);
    return evidence === undefined ? [] : [`the built file ${path} (see ${evidence})`];
  });
  const linked = lent
    .flatMap((file) => revision.ownPathOf(file) ?? [])
    .filter((path) => revision.changed.has(path));
  return [...packages, ...outputs, ...linked];
}
