import type { AnyMap } from '../model/map.js';
import { findAlgorithm } from '../pathfinders/registry.js';
import { type Applicant, applicantsOf, entrantOf } from './applicants.js';
import type { Call, Entrant, EntrantSource } from './entrant.js';
import { ENTRANT_SOURCES } from './registry.js';

export function sourceCalled(name: string): EntrantSource {
  return ENTRANT_SOURCES.find((source) => source.name === name) as EntrantSource;
}

/** Every entrant that `--algorithms` can name with no other flag. */
export function catalogue(project = process.cwd()): Entrant[] {
  return ENTRANT_SOURCES.flatMap((source) => source.offered?.(project) ?? []);
}

/** Those that `ids` names, and then every one that the flags bring in and is not among them. */
export async function gatherApplicants(ids: readonly string[], call: Call): Promise<Applicant[]> {
  const offered = catalogue(call.project).map((entrant): Applicant => ({ id: entrant.id, outcome: entrant }));
  const brought = await applicantsOf(call, new Set(offered.map(({ id }) => id)));
  const named = ids.map((id) => findAlgorithm(id, [...offered, ...brought]));
  return [...new Set([...named, ...brought])];
}

/** The same, where all must be able to enter. */
export async function chooseEntrants(ids: readonly string[], call: Call): Promise<Entrant[]> {
  const chosen = (await gatherApplicants(ids, call)).map(entrantOf);
  requireLoadable(chosen, call.project);
  return chosen;
}

export function requireLoadable(entrants: readonly Entrant[], project: string): void {
  for (const source of ENTRANT_SOURCES) source.requireLoadable?.(entrants, project);
}

/** The entrant with the promise that it makes on this map. */
export function onMap(entrant: Entrant, map: AnyMap): Entrant {
  return {
    ...entrant,
    guarantee: sourceCalled(entrant.source).guaranteeOn?.(entrant, map) ?? entrant.guarantee,
  };
}
