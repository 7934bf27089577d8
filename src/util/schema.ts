import { z } from 'zod';
import { DataError, type DataPath, quote, suggest } from './errors.js';
import { asBoolean, asNumber, isRecord, toPair } from './values.js';

/** Checks a value, and throws its most useful error. `at` is the value's path in its document. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  at: DataPath = [],
): z.output<Schema> {
  // Our own messages slow a parse down, so only a value that has failed is parsed with them.
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = schema.safeParse(value, { error: describeIssue }).error as z.ZodError;
  // A misspelt key also makes the right one missing; the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  throw new DataError([...at, ...(issue.path as DataPath)], issue.message, unknownKey);
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  const found = `found ${quote(issue.input)}`;
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}, ${found}`;
    case 'invalid_value':
      return `${found}; ${suggest(typeof issue.input === 'string' ? issue.input : '', issue.values.map(String))}`;
    case 'too_small':
      return issue.origin === 'number' || issue.origin === 'int'
        ? `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}, ${found}`
        : 'must not be empty';
    case 'too_big':
      return `must be at most ${issue.maximum}, ${found}`;
    default:
      return undefined;
  }
}

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  array: 'a list',
  object: 'an object',
  boolean: 'true or false',
  string: 'text',
};

/** Builds an object schema that refuses unknown keys, and suggests the key that was meant. */
export function strictObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `unknown key ${quote(issue.keys[0])}; ${suggest(issue.keys[0], Object.keys(shape))}`
        : undefined,
  });
}

export function numeric(schema: z.ZodNumber): z.ZodType<number, number> {
  return z.preprocess(asNumber, schema) as z.ZodType<number, number>;
}

export const booleanish = z.preprocess(asBoolean, z.boolean());

/** Unlike `z.record`, this keeps every key, `__proto__` included. */
export const record = z.custom<Record<string, unknown>>(isRecord, 'expected an object');

/** A number is accepted as the text of its digits. */
export const name = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string(),
) as z.ZodType<string, string>;

export function converted<Output>(
  expected: string,
  convert: (value: unknown) => Output | undefined,
): z.ZodType<Output> {
  return z.any().transform((value: unknown, context) => {
    const output = convert(value);
    if (output !== undefined) return output;
    context.addIssue(value === undefined ? 'is missing' : `expected ${expected}, found ${quote(value)}`);
    return z.NEVER;
  });
}

export const pair = converted('[x, y]', toPair);
