import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { entrantOf, type LoadResult } from '../../measure/entrants/own-code.js';
import { bundledFiles } from '../../measure/entrants/plugins/compile.js';
import { InputError, quote } from '../../util/errors.js';
import { isFile } from '../../util/paths.js';
import { GitError, Repository } from './git.js';
import { changeToPackage, changeToSources, packageOf } from './packages.js';
import { foldersAbove, Revision, SCRIPT } from './revision.js';

/** The base is the version that a plug-in is compared with. */
export interface Base {
  /** The old version is `undefined` if the revision lacks the plug-in, and an error message if it cannot be loaded. */
  readonly old: Entrant | string | undefined;
  readonly commit: string | null;
  readonly notes: string[];
  /** The timing cannot measure these changes, since both versions run the working tree's copy of them. */
  readonly unmeasured: string[];
}

/** `base` is a script, or else a revision of the plug-in's repository, which is checked out in `scratch`. */
export async function findBase(
  plugin: string,
  base: string,
  scratch: string,
  load: (file: string) => Promise<LoadResult>,
): Promise<Base> {
  // A file that the user named must load. A revision need not, since the change may be what fixes it.
  if (SCRIPT.test(base) && isFile(base))
    return { old: entrantOf(await load(base)), commit: null, notes: [], unmeasured: [] };
  const real = realpathSync.native(plugin);
  const repository = repositoryOf(real, base);
  const commit = commitOf(repository, base);
  const currentPath = relative(repository.folder, real).replaceAll(sep, '/');
  const path = pathAt(repository, commit, currentPath, scratch);
  if (path === undefined) {
    if (repository.isIgnored(currentPath))
      throw new InputError(
        `${plugin}: git ignores this file, so no revision has it; give its source to --plugin`,
      );
    return { old: undefined, commit, notes: [], unmeasured: [] };
  }

  const revision = new Revision(repository, commit, path, scratch);
  const built = revision.copyBuildOutput(await bundledFiles(plugin));
  const file = join(revision.root, path);
  const old = await load(file);
  const found = { commit, notes: path === currentPath ? [] : [`in ${base} it is ${path}`] };
  if (old.outcome instanceof InputError) {
    const message = old.outcome.message
      .replace(/\S*petwars-scratch-[\w-]+[\\/]/g, () => `${base}:`)
      .replaceAll(`:${relative(realpathSync.native(scratch), revision.root)}${sep}`, ':');
    return { ...found, old: [...revision.checkoutErrors, message].join('; '), unmeasured: [] };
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
    return Repository.containing(dirname(file));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new InputError(
      `--base: ${quote(base)} is no file, and of the plug-in's folder git says: ${error.gitMessage}`,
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

/** Returns the file's path in the commit, or `undefined` only if the commit certainly lacks the file. */
function pathAt(
  repository: Repository,
  commit: string,
  currentPath: string,
  scratch: string,
): string | undefined {
  const entries = repository.entriesOf(commit);
  // A folder above the file may have been a submodule or a link.
  const candidates = [currentPath, ...foldersAbove(currentPath)];
  if (entries.some(({ path }) => candidates.includes(path))) return currentPath;
  const changed = new Set(repository.changedSince(commit));
  const deleted = entries.filter(
    ({ path }) => SCRIPT.test(path) && changed.has(path) && !existsSync(join(repository.folder, path)),
  );
  // git detects no rename once a short file has been rewritten, as in a port to TypeScript.
  const sameStem = deleted.find(({ path }) => path.replace(SCRIPT, '') === currentPath.replace(SCRIPT, ''));
  return sameStem?.path ?? repository.formerPath(commit, deleted, currentPath, join(scratch, 'index'));
}

/** Lists the base's files that come from the working tree and have changed since the commit, each with its evidence. */
function changesAmong(files: readonly string[], built: readonly string[], revision: Revision): string[] {
  const shared = files.filter((file) => !file.startsWith(revision.root + sep));
  const packages = [...new Set(shared.flatMap((file) => packageOf(file) ?? []))].flatMap((name) => {
    const evidence = changeToPackage(name, revision);
    return evidence === undefined ? [] : [`the package ${name} (see ${evidence})`];
  });
  const outputs = built.flatMap((path) => {
    const evidence = changeToSources(path, revision);
    return evidence === undefined ? [] : [`the built file ${path} (see ${evidence})`];
  });
  const linked = shared
    .flatMap((file) => revision.repositoryPathOf(file) ?? [])
    .filter((path) => revision.changed.has(path));
  return [...packages, ...outputs, ...linked];
}
