import { existsSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { InputError, quote } from '../../util/errors.js';
import { type Labelled, splitLabel } from '../../util/paths.js';
import { addInputFiles } from '../../util/source.js';
import type { Entrant, LoadContext, Loader } from './entrant.js';
import { shortNames } from './naming.js';
import { ENTRANT_SOURCES } from './registry.js';

/** An entrant to be, or the reason that it cannot be one. Either way it has an id. */
export interface LoadResult {
  readonly id: string;
  /** The file that the user gave, or the files that a command names. */
  readonly source?: string;
  readonly outcome: Entrant | InputError;
  /** The files that loading it brought in. */
  readonly imports?: readonly string[];
}

export function entrantOf({ outcome }: LoadResult): Entrant {
  if (outcome instanceof InputError) throw outcome;
  return outcome;
}

/** One argument of a flag, with what came of it. */
interface Application extends Labelled {
  readonly source: string;
  readonly flag: string;
  /** As much of its target as may be stored. */
  readonly publicTarget: string;
  readonly shortName: string;
  readonly admission: Awaited<ReturnType<Loader['load']>> | InputError;
}

/** Those that the user's flags bring in, none with an id that is `reserved`. */
export async function loadOwnCode(call: LoadContext, reserved: ReadonlySet<string>): Promise<LoadResult[]> {
  const applications: Application[] = [];
  for (const { name, loader: entrance } of ENTRANT_SOURCES)
    if (entrance) applications.push(...(await applyThrough(entrance, name, call)));

  const wishes = applications.map(wishOf);
  const taken = new Set(reserved);
  return applications.map((application, index): LoadResult => {
    const { label, publicTarget, shortName, admission } = application;
    const wish = wishes[index];
    // Copies of one template all have its name, so each goes by what sets its file apart.
    const mayBeRenamed = label === undefined && applications.length > 1;
    const isFree = (id: string): boolean =>
      !taken.has(id) && !wishes.some((other, at) => at !== index && other === id);
    // Commands may differ only in words that cannot be shown.
    const hasTwin = applications.some(
      (other) => other !== application && other.label === undefined && other.shortName === shortName,
    );
    const names = hasTwin ? [wish] : [wish, shortName];
    const id = mayBeRenamed ? (names.find(isFree) ?? `${wish}-${index + 1}`) : wish;
    const outcome = enter(application, id, taken);
    taken.add(id);
    const imports = admission instanceof InputError ? [] : admission.imports;
    return { id, source: publicTarget, outcome, imports };
  });
}

async function applyThrough(entrance: Loader, source: string, call: LoadContext): Promise<Application[]> {
  const { option, takes } = entrance;
  const all: Omit<Application, 'shortName'>[] = [];
  for (const argument of new Set(call.settings[option])) {
    const { label, target } = splitLabel(argument, takes);
    const admission = await entrance.load(target, call).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      const mayBeVariable = takes === 'command' && /^[A-Z][A-Z\d_]+$/.test(label ?? '');
      return mayBeVariable
        ? new InputError(
            `${error.message.replace(/could not be started: .*/, 'could not be started')} (${label}= was read as a label; to set a variable, begin with env)`,
          )
        : error;
    });
    const publicTarget = entrance.publicPart?.(target, call) ?? target;
    all.push({ source, flag: `--${option}`, label, target, publicTarget, admission });
  }
  // A folder or a glob also brings the modules that its plug-ins are made of.
  const imported = all.flatMap(({ admission }) => (admission instanceof InputError ? [] : admission.imports));
  addInputFiles(...imported);
  const isHelper = (target: string): boolean => {
    const real = existsSync(target) ? realpathSync(target) : undefined;
    return imported.some((file) => file === real || file.startsWith(`${real}${sep}`));
  };
  const kept = all.filter(({ target, admission }) => !(admission instanceof InputError && isHelper(target)));
  const names = shortNames(
    kept.map(({ publicTarget }) => publicTarget),
    takes,
  );
  return kept.map((application, index) => ({ ...application, shortName: names[index] }));
}

function wishOf({ label, admission, shortName }: Application): string {
  return label ?? (admission instanceof InputError ? shortName : admission.name);
}

function enter(application: Application, id: string, taken: ReadonlySet<string>): Entrant | InputError {
  const { source, flag, target, publicTarget, admission } = application;
  if (admission instanceof InputError) return admission;
  if (taken.has(id))
    return new InputError(
      `${publicTarget}: the name ${quote(id)} is taken by another algorithm; give it its own, as in ${flag} ${quote(`mine=${target === publicTarget ? target : 'COMMAND'}`)}`,
    );
  const { guarantee, parameters, kind, code, codeHash, imports } = admission;
  const foreign = { ...code, given: [flag, target] as const, codeHash, imports };
  return {
    id,
    source,
    guarantee,
    parameters,
    kind,
    foreign,
  };
}
