// This file reads `--query`, which says what each random route asks.

import { z } from 'zod';
import { DISTANCES } from '../../maps/types.js';
import { MAX_UNITS } from '../../problems/field/kind.js';
import { MAX_GOALS } from '../../problems/trip/query.js';
import { DataError, quote } from '../../util/errors.js';
import { count, type OptionSpec } from '../../util/options.js';
import { booleanish, numeric, parse, strictObject } from '../../util/schema.js';
import { asItems, isRecord } from '../../util/values.js';

const MAX_AVOIDED = 10_000;

const specSchema = strictObject({
  goals: count(1, MAX_GOALS).optional(),
  range: numeric(z.number().min(0)).optional(),
  closest: booleanish.optional(),
  distance: z.enum(DISTANCES).optional(),
  avoid: count(0, MAX_AVOIDED).optional(),
  reach: numeric(z.number().min(0)).optional(),
  units: count(1, MAX_UNITS).optional(),
});

/** Where a route lists places, a spec has their number. */
export type QuerySpec = z.output<typeof specSchema>;

const EXAMPLES: Readonly<Record<string, string | number>> = {
  goals: 3,
  range: 2,
  distance: 'manhattan',
  avoid: 20,
  reach: 12,
  units: 100,
};

/** Throws a `DataError` whose path starts at the spec. */
export function parseQuerySpec(text: string): QuerySpec {
  const items = asItems(text.replace(/\s*=\s*/g, '=')) as string[];
  if (items.length === 0) throw new DataError([], 'expected KEY=VALUE, such as goals=3');
  const entries = items.map((item, index): [string, string] => {
    const [key, value] = item.split(/=(.*)/);
    if (!value && Object.hasOwn(EXAMPLES, key))
      throw new DataError([key], `needs a value, as in ${key}=${EXAMPLES[key]}`);
    if (items.slice(0, index).some((earlier) => earlier.split('=')[0] === key))
      throw new DataError([], `${quote(key)} is given twice`);
    return [key, value ?? 'true'];
  });
  const spec = parse(specSchema, Object.fromEntries(entries));
  const keys = Object.keys(spec);
  const kindKey = keys.find((key) => key === 'reach' || key === 'units');
  const other = kindKey && keys.find((key) => key !== kindKey);
  if (other) throw new DataError([], `${kindKey} does not go with ${other}`);
  if (spec.distance && spec.range === undefined && !spec.closest)
    throw new DataError([], 'distance is for range or closest, and neither is given');
  return spec;
}

function asText(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.entries(value)
    .filter(([, own]) => own !== undefined)
    .map(([key, own]) => `${key}=${typeof own === 'object' ? JSON.stringify(own) : own}`)
    .join();
}

/** The setting stays text, so that a run can store it and spell it as a flag. */
export const QUERY_OPTION = {
  flag: '--query <key=value,…>',
  help: 'what random routes ask: any of goals=3, range=2, closest, distance=NAME and avoid=20; or reach=12; or units=100',
  isCommaList: true,
  schema: (
    z.preprocess(
      asText,
      z.string().superRefine((text, context) => {
        try {
          parseQuerySpec(text);
        } catch (error) {
          if (!(error instanceof DataError)) throw error;
          context.addIssue([...error.path, error.reason].join(': '));
        }
      }),
    ) as z.ZodType<string, string | QuerySpec>
  ).optional(),
} satisfies OptionSpec;
