import { distance } from 'fastest-levenshtein';
import { findAlgorithm } from '../../algorithms/pathfinders/registry.js';
import type { AnyMap } from '../../maps/map.js';
import { hasChanges } from '../../maps/route.js';
import { ADAPTERS } from '../../problems/adapters.js';
import type { Problem } from '../../problems/kind.js';
import { kindCalled, kindOf, PLAIN_KIND } from '../../problems/kinds.js';
import { InputError, quote } from '../../util/errors.js';
import { splitId } from '../../util/parameters.js';
import { asNumber } from '../../util/values.js';
import type { Entrant, EntrantSource, LoadContext } from './entrant.js';
import { entrantOf, type LoadResult, loadOwnCode } from './own-code.js';
import { withParams } from './parameters.js';
import { ENTRANT_SOURCES } from './registry.js';

export function sourceCalled(name: string): EntrantSource {
  return ENTRANT_SOURCES.find((source) => source.name === name) as EntrantSource;
}

/** The catalogue lists every entrant that `--algorithms` can name with no other flag. */
export function catalogue(project = process.cwd()): Entrant[] {
  return ENTRANT_SOURCES.flatMap((source) => source.offered?.(project) ?? []);
}

/** Loads the entrants that `ids` names, with their parameters, and then the other entrants that the flags give. */
export async function loadEntrants(ids: readonly string[], context: LoadContext): Promise<LoadResult[]> {
  const offered = catalogue(context.project).map(
    (entrant): LoadResult => ({ id: entrant.id, outcome: entrant }),
  );
  const fromFlags = await loadOwnCode(context, new Set(offered.map(({ id }) => id)));
  const all = [...fromFlags, ...offered];
  // Code that failed to load may have the missing name, so its error comes before "unknown algorithm".
  if (ids.some((id) => !all.some((result) => [id, splitId(id)[0]].includes(result.id))))
    fromFlags.forEach(entrantOf);
  const named = [...new Set(ids)].map((id) => ({ id, result: findByBase(id, all) }));
  const unnamed = fromFlags
    .filter((loaded) => !named.some(({ result }) => result === loaded))
    .map((result) => ({ id: result.id, result }));
  return [...named, ...unnamed].map(({ id, result: { source, imports, outcome } }) => ({
    id,
    source,
    imports,
    outcome: outcome instanceof InputError ? outcome : withParams(outcome, id),
  }));
}

/**
 * Finds the entry for an id that a user typed. A user's own name may hold a colon, so the whole id is tried before the
 * id without its parameters.
 */
export function findByBase<Entry extends { id: string }>(id: string, entries: readonly Entry[]): Entry {
  const called = (name: string): Entry | undefined => entries.find((entry) => entry.id === name);
  const found = called(id) ?? called(splitId(id)[0]);
  if (found) return found;
  if (typeof asNumber(id) === 'number')
    throw new InputError(
      `unknown algorithm ${quote(id)}; each value of a parameter needs the id, as in astar:weight=1.5,astar:weight=2`,
    );
  const [base] = id.split(':');
  const isMisspeltId = entries.some(
    (entry) => distance(entry.id, splitId(id)[0]) <= 3 && entry.id.includes(':'),
  );
  if (called(base) && !isMisspeltId)
    throw new InputError(
      `unknown algorithm ${quote(id)}; a parameter is written ${base}:NAME=VALUE, and "list" shows them`,
    );
  return findAlgorithm(id, entries);
}

/** Loads entrants as `loadEntrants` does, but throws if any of them fails to load. */
export async function chooseEntrants(ids: readonly string[], context: LoadContext): Promise<Entrant[]> {
  const chosen = (await loadEntrants(ids, context)).map(entrantOf);
  requireLoadable(chosen, context.project);
  return chosen;
}

export function requireLoadable(entrants: readonly Entrant[], project: string): void {
  for (const source of ENTRANT_SOURCES) source.requireLoadable?.(entrants, project);
}

/** Returns the entrant with the guarantee that it gives on this map. */
export function onMap(entrant: Entrant, map: AnyMap): Entrant {
  return {
    ...entrant,
    guarantee: sourceCalled(entrant.source).guaranteeOn?.(entrant, map) ?? entrant.guarantee,
  };
}

/** Says why an entrant cannot take this problem, whatever the map. */
export function whyNotProblem(
  { kind, maxSize = Infinity, supports = [], foreign }: Entrant,
  problem: Problem,
): string | undefined {
  const { name, enteredBy = name, needs, size, terms } = kindOf(problem);
  if (kind === enteredBy) {
    const lacking = needs?.(problem).filter((ability) => !supports.includes(ability)) ?? [];
    if (lacking.length > 0)
      return foreign?.given
        ? `it does not declare "supports": ${JSON.stringify(lacking)}`
        : `it does not support ${lacking.join(' or ')}`;
    return size(problem) > maxSize ? `it takes at most ${maxSize} ${terms.parts}` : undefined;
  }
  if (kind !== PLAIN_KIND.name) return `it plans only routes with ${kindCalled(kind).terms.parts}`;
  const adapter = foreign?.given && ADAPTERS.find((candidate) => candidate.kind === name);
  if (adapter) return `it does not declare "solves": "${adapter.solves}"`;
  return terms.refusal ?? `it plans no ${terms.parts}`;
}

export function isDefaultFor(entrant: Entrant, problem: Problem, mapType: AnyMap['type']): boolean {
  const { isDefault } = entrant;
  const topic = hasChanges(problem) ? 'changes' : problem.kind;
  const isChosen = mapType === 'mesh' ? isDefault === 'mesh' : isDefault === true || isDefault === topic;
  return isChosen && whyNotProblem(entrant, problem) === undefined;
}
