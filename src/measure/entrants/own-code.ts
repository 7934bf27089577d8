import { existsSync, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { z } from 'zod';
import { InputError, quote } from '../../util/errors.js';
import { expandGlobs, globMatches, isGlob } from '../../util/globs.js';
import { asOneWord } from '../../util/messages.js';
import type { OptionTable, Texts } from '../../util/options.js';
import { isFolder, joinLabel, type Labelled, splitLabel, type TargetKind } from '../../util/paths.js';
import { addInputFiles } from '../../util/source.js';
import type { Entrant, LoadContext, Loader, OwnCode } from './entrant.js';
import { ENTRANT_SOURCES } from './registry.js';

/** The result holds an entrant, or the error that kept it from loading. It has an id in either case. */
export interface LoadResult {
  readonly id: string;
  /** The source is the file that the user gave, or the files that a command names. */
  readonly source?: string;
  readonly outcome: Entrant | InputError;
  /** Loading the entrant imported these files. */
  readonly imports?: readonly string[];
}

export function entrantOf({ outcome }: LoadResult): Entrant {
  if (outcome instanceof InputError) throw outcome;
  return outcome;
}

/** This is one argument of a flag, with the manifest or the error that loading it gave. */
interface LoadedArgument extends Labelled {
  readonly source: string;
  readonly flag: string;
  /** Only this part of the target may be stored. */
  readonly publicTarget: string;
  readonly shortName: string;
  readonly manifest: Awaited<ReturnType<Loader['load']>> | InputError;
}

/** Loads the entrants that the user's flags give. No entrant gets an id that is `reserved`. */
export async function loadOwnCode(
  context: LoadContext,
  reserved: ReadonlySet<string>,
): Promise<LoadResult[]> {
  const loadedArguments: LoadedArgument[] = [];
  for (const { name, loader } of ENTRANT_SOURCES)
    if (loader) loadedArguments.push(...(await loadArguments(loader, name, context)));

  const preferredIds = loadedArguments.map(preferredIdOf);
  const taken = new Set(reserved);
  return loadedArguments.map((loaded, index): LoadResult => {
    const { label, publicTarget, shortName, manifest } = loaded;
    const preferredId = preferredIds[index];
    // Copies of one template all declare the same name, so each copy is named after its file.
    const mayBeRenamed = label === undefined && loadedArguments.length > 1;
    const isFree = (id: string): boolean =>
      !taken.has(id) && !preferredIds.some((other, at) => at !== index && other === id);
    // Commands may differ only in words that cannot be shown.
    const sharesShortName = loadedArguments.some(
      (other) => other !== loaded && other.label === undefined && other.shortName === shortName,
    );
    const names = sharesShortName ? [preferredId] : [preferredId, shortName];
    const id = mayBeRenamed ? (names.find(isFree) ?? `${preferredId}-${index + 1}`) : preferredId;
    const outcome = toEntrant(loaded, id, taken);
    taken.add(id);
    const imports = manifest instanceof InputError ? [] : manifest.imports;
    return { id, source: publicTarget, outcome, imports };
  });
}

async function loadArguments(
  loader: Loader,
  source: string,
  context: LoadContext,
): Promise<LoadedArgument[]> {
  const { option, takes } = loader;
  const all: Omit<LoadedArgument, 'shortName'>[] = [];
  for (const argument of new Set(context.settings[option])) {
    const { label, target } = splitLabel(argument, takes);
    const manifest = await loader.load(target, context).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      const mayBeVariable = takes === 'command' && /^[A-Z][A-Z\d_]+$/.test(label ?? '');
      return mayBeVariable
        ? new InputError(
            `${error.message.replace(/could not be started: .*/, 'could not be started')} (${label}= was read as a label; to set a variable, begin with env)`,
          )
        : error;
    });
    const publicTarget = loader.publicPart?.(target, context) ?? target;
    all.push({ source, flag: `--${option}`, label, target, publicTarget, manifest });
  }
  // A folder or a glob also matches the helper modules that its plug-ins import, which are not entrants.
  const imported = all.flatMap(({ manifest }) => (manifest instanceof InputError ? [] : manifest.imports));
  addInputFiles(...imported);
  const isHelper = (target: string): boolean => {
    const real = existsSync(target) ? realpathSync(target) : undefined;
    return imported.some((file) => file === real || file.startsWith(`${real}${sep}`));
  };
  const kept = all.filter(({ target, manifest }) => !(manifest instanceof InputError && isHelper(target)));
  const names = shortNames(
    kept.map(({ publicTarget }) => publicTarget),
    takes,
  );
  return kept.map((loaded, index) => ({ ...loaded, shortName: names[index] }));
}

function preferredIdOf({ label, manifest, shortName }: LoadedArgument): string {
  return label ?? (manifest instanceof InputError ? shortName : manifest.name);
}

function toEntrant(loaded: LoadedArgument, id: string, taken: ReadonlySet<string>): Entrant | InputError {
  const { source, flag, target, publicTarget, manifest } = loaded;
  if (manifest instanceof InputError) return manifest;
  if (taken.has(id))
    return new InputError(
      `${publicTarget}: the name ${quote(id)} is taken by another algorithm; give it its own, as in ${flag} ${quote(`mine=${target === publicTarget ? target : 'COMMAND'}`)}`,
    );
  const { guarantee, parameters, kind, supports, paths, takesUpdates, code, codeHash, imports } = manifest;
  const foreign = { ...code, given: [flag, target] as const, codeHash, imports };
  return {
    id,
    source,
    guarantee,
    parameters,
    kind,
    supports,
    paths,
    takesUpdates,
    foreign,
  };
}

/** Names each file or command by the part that tells it from the others: `alice` for `class/alice/bench.ts`. */
export function shortNames(targets: readonly string[], kind: TargetKind): string[] {
  const all = targets.map((target) =>
    (kind === 'file' ? resolve(target).split(/[\\/]/) : target.trim().split(/[\\/\s]+/)).map(
      (part, index, parts) => (index === parts.length - 1 ? part.replace(/(?<=.)\.[a-z]\w*$/i, '') : part),
    ),
  );
  while (all.length > 0 && all.every((parts) => parts.length > 1 && parts[0] === all[0][0]))
    for (const parts of all) parts.shift();
  const prefix = (parts: readonly string[], length: number): string => parts.slice(0, length).join('/');
  return all.map((parts) => {
    let length = 1;
    while (
      length < parts.length &&
      all.some((other) => other !== parts && prefix(other, length) === prefix(parts, length))
    )
      length++;
    return asOneWord(prefix(parts, length));
  });
}

/** Replaces each folder and glob in the settings with the files that it stands for. */
export async function withSingleFiles<Settings extends OwnCode>(settings: Settings): Promise<Settings> {
  let expanded = settings;
  for (const { loader } of ENTRANT_SOURCES) {
    if (loader?.takes !== 'file') continue;
    const files: string[] = [];
    for (const argument of settings[loader.option]) files.push(...(await expand(argument, loader)));
    expanded = { ...expanded, [loader.option]: files };
  }
  return expanded;
}

async function expand(argument: string, { filesIn }: Loader): Promise<string[]> {
  // A pattern may have an = in it, as in w=2/*.js.
  const isPattern = isGlob(argument) && (await globMatches(argument)).length > 0;
  const { label, target } = isPattern ? { label: undefined, target: argument } : splitLabel(argument, 'file');
  const files = (await expandGlobs([target])).flatMap(
    (name) => (isFolder(name) && filesIn?.(name, name !== target)) || name,
  );
  if (label === undefined) return files;
  const names = shortNames(files, 'file');
  return files.map((file, index) =>
    joinLabel({ label: files.length > 1 ? `${label}/${names[index]}` : label, target: file }),
  );
}

const texts = (z.preprocess((value) => [value].flat(), z.array(z.string())) as Texts).default([]);

/** These flags give a user's own code, and mean the same in every command. */
export const OWN_CODE_OPTIONS = {
  /** Each value is `[LABEL=]FILE`, where the file is JavaScript or TypeScript, a folder or a glob. */
  plugin: {
    flag: '--plugin <[label=]file...>',
    help: 'your own pathfinder in JavaScript or TypeScript: a file, a folder or a glob; repeatable',
    namesFiles: true,
    labels: 'file',
    schema: texts,
  },
  /** Each value is `[LABEL=]COMMAND`. */
  program: {
    flag: '--program <[label=]command>',
    help: 'your own pathfinder in any language, which speaks JSON lines and times itself; repeatable',
    isRepeatable: true,
    labels: 'command',
    schema: texts,
  },
  /** Each value is `[LABEL=]FILE`. */
  gppc: {
    flag: '--gppc <[label=]file...>',
    help: 'the run executable of a Grid-based Path Planning Competition entry; repeatable',
    namesFiles: true,
    labels: 'file',
    schema: texts,
  },
} satisfies OptionTable;
