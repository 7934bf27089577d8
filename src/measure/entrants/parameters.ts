import { InputError, quote } from '../../util/errors.js';
import { type Parameter, type Params, paramsOf, readNumber, splitId } from '../../util/parameters.js';
import { asNumber } from '../../util/values.js';
import type { Entrant } from './entrant.js';

export const PARAMETER_NAME = /^[a-z][\w-]*$/i;

/** Gives the entrant the id `id`, and the parameters that follow its own name in that id. */
export function withParams(entrant: Entrant, id: string): Entrant {
  // A user's own name may hold anything, so only what follows it is read.
  const isBare = id === entrant.id;
  const given = isBare ? [] : splitId(id)[1];
  checkSpelling(id, given);
  const table = entrant.parameters ?? (entrant.foreign ? undefined : {});
  const named = isBare ? '' : id;
  const params: Params = table
    ? paramsOf(named, table, readDeclared)
    : Object.fromEntries(given.map(([name, text]) => [name, readUndeclared(text)]));
  const bound = Object.entries(table ?? {}).reduce(
    (product, [name, { bound }]) => (bound ? product * Number(params[name] ?? 1) : product),
    1,
  );
  const isBounded = bound > 1 && entrant.guarantee === 'optimal';
  return { ...entrant, id, params, ...(isBounded && { guarantee: 'valid', bound }) };
}

function checkSpelling(id: string, given: readonly string[][]): void {
  for (const [index, [name, text]] of given.entries()) {
    if (!PARAMETER_NAME.test(name) || !text)
      throw new InputError(`${id}: each parameter is written :NAME=VALUE, and ${quote(name)} is not`);
    if (given.findIndex(([other]) => other === name) < index)
      throw new InputError(`${id}: ${name} is given twice`);
  }
}

function readDeclared(text: string, parameter: Parameter, subject: string): Params[string] {
  if (typeof parameter.default === 'string') return text;
  if (typeof parameter.default !== 'boolean') {
    try {
      return readNumber(text, parameter, subject);
    } catch (error) {
      // The message of `readNumber` suits only a range with both ends.
      if (parameter.min !== undefined && parameter.max !== undefined) throw error;
      throw new InputError(`${subject} must be a number (${rangeOf(parameter)})`);
    }
  }
  const value = readUndeclared(text);
  if (typeof value === 'boolean') return value;
  throw new InputError(`${subject} must be true or false`);
}

function readUndeclared(text: string): Params[string] {
  if (text === 'true' || text === 'false') return text === 'true';
  const value = asNumber(text);
  return Number.isFinite(value) ? (value as number) : text;
}

/** Describes the values that a parameter takes. */
export function rangeOf({ default: defaultValue, min, max, integer }: Parameter): string {
  if (typeof defaultValue === 'string') return 'text';
  if (typeof defaultValue === 'boolean') return 'true or false';
  const limits = [min, max].filter((limit) => limit !== undefined);
  const prefix = limits.length === 2 ? '' : min === undefined ? 'up to ' : 'from ';
  const range = limits.length === 0 ? 'any' : prefix + limits.join(' to ');
  return integer ? `${range}, whole` : range;
}
