// config.schema.json is made from the table of options: npx vitest run config --update
import { z } from 'zod';
import { configKeys } from '../../src/commands/run/config.js';
import { SUITE_KEYS, SWEPT_KEYS } from '../../src/commands/suite/sweeps.js';
import { catalogue } from '../../src/measure/entrants/catalogue.js';
import { EXPORTERS } from '../../src/reports/run-formats.js';
import { builtInNames } from '../../src/util/paths.js';

const TEXT = { type: 'string' };
const listOf = (items) => ({ type: 'array', items, minItems: 1 });
const oneOrMore = (item) => ({ anyOf: [item, listOf(item)] });
const textLike = (examples) => ({ ...TEXT, examples });
const ANY_VALUES = oneOrMore({ anyOf: [{ type: 'number' }, TEXT, { type: 'boolean' }] });

function parameterized({ id, parameters }) {
  const properties = Object.entries(parameters).map(([name, { help, min, max, integer, default: usual }]) => [
    name,
    {
      description: help,
      default: usual,
      ...oneOrMore({ type: integer ? 'integer' : 'number', minimum: min, maximum: max }),
    },
  ]);
  return {
    if: { properties: { id: { const: id } }, required: ['id'] },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
    then: { properties: { id: true, ...Object.fromEntries(properties) }, additionalProperties: false },
  };
}

function algorithms() {
  const id = textLike(catalogue().map((entrant) => entrant.id));
  const withParams = {
    type: 'object',
    properties: { id },
    required: ['id'],
    additionalProperties: ANY_VALUES,
    allOf: catalogue()
      .filter(({ parameters = {} }) => Object.keys(parameters).length > 0)
      .map(parameterized),
  };
  return { anyOf: [TEXT, listOf({ anyOf: [id, withParams] })] };
}

/** Where what an option takes is not what it is made into. */
const TAKEN = {
  map: () => textLike(builtInNames('maps')),
  routes: () => oneOrMore(textLike(builtInNames('routes'))),
  within: () => ({
    anyOf: [TEXT, { type: 'number' }, { ...listOf({ type: 'number' }), minItems: 2, maxItems: 2 }],
  }),
  query: () => ({
    anyOf: [textLike(['goals=3,range=2', 'closest', 'reach=12', 'units=100']), { type: 'object' }],
  }),
  shard: () => ({ ...TEXT, pattern: '^\\d+/\\d+$' }),
  size: () => ({
    anyOf: [
      { type: 'integer', minimum: 1 },
      { ...TEXT, pattern: '^\\d+([x×]\\d+)?$' },
    ],
  }),
  density: () => ({ anyOf: [{ type: 'number', minimum: 0, maximum: 1 }, textLike(['20%', '1/5'])] }),
  algorithms,
  suites: () => listOf(objectOf(SUITE_KEYS, SWEPT_KEYS)),
};

const HELP = {
  suites:
    'maps with their routes; each takes what it lacks from the keys beside this one, and a list in it is a sweep',
  prime: "false is --no-prime: V8 does not compile the algorithms first, as in the study's cold run",
  diagonal: 'false is --no-diagonal: four directions only',
};

function objectOf(table, swept = []) {
  const properties = Object.entries(table).map(([key, { help, schema }]) => {
    const { $schema, ...own } = TAKEN[key]?.() ?? z.toJSONSchema(schema, { io: 'output' });
    const taken = own.type === 'array' && !(key in TAKEN) ? { anyOf: [own.items, own] } : own;
    const description = HELP[key] ?? help;
    return [key, { description, ...(swept.includes(key) ? oneOrMore(taken) : taken) }];
  });
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

export function configSchema() {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A config for petwars-bench run --config',
    ...objectOf(configKeys(Object.keys(EXPORTERS))),
  };
}
