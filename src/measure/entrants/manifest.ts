import { ABILITIES } from '../../maps/types.js';
import { ADAPTERS } from '../../problems/adapters.js';
import { type Dialect, EntrantError } from '../../problems/solver.js';
import { quote, suggest } from '../../util/errors.js';
import type { Parameter, ParameterTable } from '../../util/parameters.js';
import { isRecord } from '../../util/values.js';
import type { Manifest } from './entrant.js';
import { PARAMETER_NAME } from './parameters.js';

/** A declaration is the part of a manifest that the code states itself. */
export type Declaration = Pick<Manifest, 'name' | 'parameters' | 'kind' | keyof Dialect>;

const FIELD_TYPES: Record<keyof Parameter, readonly string[]> = {
  default: ['number', 'string', 'boolean'],
  min: ['number'],
  max: ['number'],
  integer: ['boolean'],
  bound: ['boolean'],
  help: ['string'],
};

/** Checks what foreign code declares. `subject` names the declaration in an error, as in `its default export`. */
export function parseManifest(
  {
    name,
    guarantee,
    parameters,
    solves,
    supports,
    paths,
  }: Partial<Record<'name' | 'parameters' | 'solves' | keyof Dialect, unknown>>,
  subject: string,
): Declaration {
  if (typeof name !== 'string' || name === '') throw new EntrantError(`${subject} needs a name`);
  const [plain, ...others] = ADAPTERS;
  const adapter = ADAPTERS.find((candidate) => candidate.solves === (solves ?? plain.solves));
  if (adapter === undefined)
    throw new EntrantError(
      `its solves must be ${others.map((other) => quote(other.solves)).join(', ')}, or ${quote(plain.solves)} (the default) for a path between two places; found ${quote(solves)}`,
    );
  const { kind, guarantees } = adapter;
  const known = guarantees.find((candidate) => candidate === guarantee);
  if (known === undefined)
    throw new EntrantError(
      `its guarantee must be one of ${guarantees.join(', ')}; found ${quote(guarantee)}`,
    );
  const declared = { name, guarantee: known, parameters: readParameters(parameters), kind };
  if (paths != null && paths !== 'waypoints')
    throw new EntrantError(
      `its paths must be "waypoints", or be left out for every place of a path; found ${quote(paths)}`,
    );
  if (adapter !== plain && (supports != null || paths != null))
    throw new EntrantError(`supports and paths do not go with solves: ${quote(solves)}`);
  // The corners of an any-angle path are verified as they are, so nothing is filled in between them.
  const hasRuns = paths === 'waypoints' && known !== 'any-angle';
  return { ...declared, ...readSupports(supports), paths: hasRuns ? paths : undefined };
}

/** No route needs `update`, since code without it is prepared again, so it is not one of the abilities. */
const SUPPORTS = [...ABILITIES, 'update'];

function readSupports(given: unknown): Pick<Dialect, 'supports' | 'takesUpdates'> {
  const names = given ?? [];
  if (!Array.isArray(names))
    throw new EntrantError(`its supports must be a list, as in ["range", "avoid"]; found ${quote(given)}`);
  for (const name of names)
    if (!SUPPORTS.includes(name))
      throw new EntrantError(`its supports has ${quote(name)}; ${suggest(String(name), SUPPORTS)}`);
  const supports = ABILITIES.filter((ability) => names.includes(ability));
  return { supports, ...(names.includes('update') && { takesUpdates: true }) };
}

function readParameters(table: unknown): ParameterTable | undefined {
  if (table === undefined || table === null) return undefined;
  if (!isRecord(table) || !Object.values(table).every(isRecord))
    throw new EntrantError(
      `its parameters must be an object for each name, as in { depth: { default: 4 } }; found ${quote(table)}`,
    );
  for (const [name, parameter] of Object.entries(table as Record<string, Record<string, unknown>>)) {
    const fault = (cause: string): Error => new EntrantError(`its parameter ${quote(name)}: ${cause}`);
    if (!PARAMETER_NAME.test(name)) throw fault('a name is a letter, then letters, digits, _ or -');
    for (const [field, value] of Object.entries(parameter)) {
      if (!Object.hasOwn(FIELD_TYPES, field))
        throw fault(`unknown key ${quote(field)}; ${suggest(field, Object.keys(FIELD_TYPES))}`);
      const types = FIELD_TYPES[field as keyof Parameter];
      if (value !== undefined && !types.includes(typeof value))
        throw fault(`its ${field} must be a ${types.join(' or ')}, found ${quote(value)}`);
    }
  }
  return table as ParameterTable;
}
