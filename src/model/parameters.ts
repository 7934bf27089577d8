import { InputError, quote, suggest } from './errors.js';

/** What an algorithm can be given after its id, as in `astar:weight=1.5`. */
export interface Parameter {
  /** Without one, the algorithm chooses. Text, or `true` or `false`, makes it a parameter of that type. */
  readonly default?: number | string | boolean;
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
  /** A path costs at most this parameter times the optimum. */
  readonly bound?: boolean;
  /** A few words, for `list`. */
  readonly help?: string;
}

export type ParameterTable = Readonly<Record<string, Parameter>>;

/** The values of parameters, by name. */
export type Params<Value = number | string | boolean> = Readonly<Record<string, Value>>;

/** The id that parameters follow, and each one's name and text. */
export function splitId(id: string): [base: string, given: string[][]] {
  const [base, rest] = id.split(/:(?=[^:]*=)(.*)/);
  return [base, rest?.split(':').map((part) => part.split(/=(.*)/)) ?? []];
}

/** As they follow an id. */
export function spellParams(params: Params<unknown>): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(':');
}

/** The defaults, with what the id gives in their place. `read` makes a value of a text, and throws if it cannot. */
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

export const SEED: Parameter = { default: 1, min: 0, max: 1e9, integer: true, help: 'Of its random choices' };
