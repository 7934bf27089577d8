import { InputError, quote, suggest } from './errors.js';

/** A parameter follows an algorithm's id, as in `astar:weight=1.5`. */
export interface Parameter {
  /** Without a default, the algorithm chooses. A text or boolean default gives the parameter that type. */
  readonly default?: number | string | boolean;
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
  /** A path costs at most this parameter times the optimum. */
  readonly bound?: boolean;
  /** `list` shows these few words. */
  readonly help?: string;
}

export type ParameterTable = Readonly<Record<string, Parameter>>;

/** Each parameter's value is keyed by the parameter's name. */
export type Params<Value = number | string | boolean> = Readonly<Record<string, Value>>;

/** Splits an id into the algorithm's own id, and the name and text of each parameter. */
export function splitId(id: string): [base: string, given: string[][]] {
  const [base, rest] = id.split(/:(?=[^:]*=)(.*)/);
  return [base, rest?.split(':').map((part) => part.split(/=(.*)/)) ?? []];
}

/** Writes parameters as they follow an id. */
export function formatParams(params: Params<unknown>): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(':');
}

/** Returns the defaults, overridden by what the id gives. `read` turns a text into a value, or throws. */
export function paramsOf<Value>(
  id: string,
  table: ParameterTable,
  read: (text: string, parameter: Parameter, subject: string) => Value,
): Params<Value> {
  const [base, given] = splitId(id);
  const names = Object.keys(table);
  const params = Object.fromEntries(names.map((name) => [name, table[name].default as Value]));
  for (const [name, text] of given) {
    if (!names.includes(name))
      throw new InputError(
        `${id}: ${base} has no parameter ${quote(name)}${names.length > 0 ? `; ${suggest(name, names)}` : ''}`,
      );
    params[name] = read(text, table[name], `${id}: ${name}`);
  }
  return params;
}

export function readNumber(
  text: string,
  { min = -Infinity, max = Infinity, integer }: Parameter,
  subject: string,
): number {
  const value = Number(text || Number.NaN);
  if (value >= min && value <= max && (integer ? Number.isInteger : Number.isFinite)(value)) return value;
  throw new InputError(`${subject} must be a ${integer ? 'whole ' : ''}number from ${min} to ${max}`);
}

export const SEED_PARAMETER: Parameter = {
  default: 1,
  min: 0,
  max: 1e9,
  integer: true,
  help: 'Of its random choices',
};
