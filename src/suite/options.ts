import { z } from 'zod';
import { readEntry } from '../formats/legend.js';
import {
  count,
  type OptionSpec,
  type OptionTable,
  percentage,
  type SettingsOf,
  seed,
  type Texts,
  toggle,
} from '../formats/options.js';
import { name } from '../formats/schema.js';
import { asItems, asNumber } from '../formats/values.js';
import { CORNER_RULES, type GraphMap, type PathMap, type Place } from '../model/contracts.js';
import { quote } from '../model/errors.js';
import { type AnyMap, isMap } from '../model/map.js';
import type { Drawing } from '../problems/kind.js';
import { DRAWINGS, type RouteDefinition } from '../problems/kinds.js';

const EMPTY_KINDS = ['floor', 'blocked'] as const;
const LARGEST_UNIT = 64;

const oneOrMore = (item: z.ZodType<string, string>): Texts =>
  z.preprocess((value) => [value].flat(), z.array(item).min(1)) as Texts;

const legendEntry = z.string().refine((entry) => readEntry(entry) !== undefined, {
  error: ({ input }) => `expected SYMBOL=COST, with a cost above 0, or SYMBOL=wall; found ${quote(input)}`,
});

/** What a map file may leave unsaid. */
export const READ_OPTIONS = {
  walkable: {
    flag: '--walkable <value>',
    help: "the floor's value in a matrix, such as 0, 1 or -1; light or dark in an image",
    schema: (
      z.preprocess(asNumber, z.union([z.number(), z.string().min(1)])) as z.ZodType<
        number | string,
        number | string
      >
    ).optional(),
  },
  legend: {
    flag: '--legend <symbol=cost|wall>',
    help: "what a symbol of a text, a matrix or a .map, or a value of LDtk's, means; repeatable",
    isRepeatable: true,
    schema: oneOrMore(legendEntry).optional(),
  },
  collisionLayer: {
    flag: '--collision-layer <name>',
    help: 'in Tiled or LDtk: a layer that holds the walls; repeatable',
    isRepeatable: true,
    schema: oneOrMore(name).optional(),
  },
  collisionProperty: {
    flag: '--collision-property <name>',
    help: 'what marks a wall: in Tiled a property, in place of collides; in LDtk an enum tag; repeatable',
    isRepeatable: true,
    schema: oneOrMore(name).optional(),
  },
  costProperty: {
    flag: '--cost-property <name>',
    help: "in Tiled: the property that holds a tile's cost, in place of cost; or a member, as terrain.cost",
    schema: name.optional(),
  },
  empty: {
    flag: '--empty <kind>',
    help: 'in Tiled or LDtk: cells with no tile on any layer (default: floor)',
    choices: EMPTY_KINDS,
    schema: z.enum(EMPTY_KINDS).optional(),
  },
  level: { flag: '--level <name>', help: 'one level of an LDtk project', schema: name.optional() },
  lenient: toggle('--lenient', 'load a doubtful map or route file all the same, and say what was assumed'),
} satisfies OptionTable;

/** Which map to load, and how. These mean the same in every command. */
export const MAP_OPTIONS = {
  /** A file, a built-in name, or a map from `createMap` or `loadMap`. */
  map: {
    flag: '--map <file|name>',
    help: 'a map file, a module that makes one, or a built-in name (default: petwars)',
    namesFiles: true,
    schema: (
      z.custom(
        (value) => (typeof value === 'string' && value !== '') || isMap(value),
        'expected a file, a built-in name, or a map from createMap or loadMap',
      ) as z.ZodType<string | AnyMap, string | PathMap | GraphMap<Place>>
    ).optional(),
  },
  ...READ_OPTIONS,
  corners: {
    flag: '--corners <rule>',
    help: "override the map's corner rule",
    choices: CORNER_RULES,
    schema: z.enum(CORNER_RULES).optional(),
  },
  /** `false` is `--no-diagonal`. */
  diagonal: toggle('--no-diagonal', 'move in four directions only'),
  unitSize: {
    flag: '--unit-size <n>',
    help: 'the agent covers n×n cells, and its place is the top left one',
    schema: count(1, LARGEST_UNIT).optional(),
  },
} satisfies OptionTable;

/** Which seeded routes are drawn. */
export const RANDOM_OPTIONS = {
  seed: { flag: '--seed <s>', help: 'for --random-routes (default: 1)', schema: seed },
  /** `X,Y` or `[x, y]`; on a graph, a node's name. */
  within: {
    flag: '--within <x,y>',
    help: 'random routes stay in the region of that place',
    schema: (
      z.preprocess((place) => (Array.isArray(place) ? place.join() : place), name) as z.ZodType<string, Place>
    ).optional(),
  },
  /** A percentage, such as `10%`. */
  unreachable: {
    flag: '--unreachable <percent>',
    help: 'that share of random routes has no path, as in 10%',
    schema: z
      .string()
      .refine((text) => (percentage.safeParse(text).data ?? Infinity) <= 1, {
        error: ({ input }) => `expected a percentage up to 100%, such as 10%; found ${quote(input)}`,
      })
      .optional(),
  },
} satisfies OptionTable;

/** One number or several, as a list or with commas between. */
function sizesOf(name: string, help: string): OptionSpec & { schema: z.ZodOptional<Sizes> } {
  const { largestSize } = DRAWINGS.find((drawing) => drawing.name === name) as Drawing;
  const list = z
    .array(count(1, largestSize))
    .min(1)
    .refine((sizes) => new Set(sizes).size === sizes.length, 'a number is repeated');
  const schema = (z.preprocess(asItems, list) as Sizes).optional();
  return { flag: `--${name} <n,…>`, help, isCommaList: true, schema };
}

type Sizes = z.ZodType<number[], number | string | readonly number[]>;

/** They make routes of a kind of problem that has a size, and several numbers are a sweep. */
export const SIZE_OPTIONS = {
  quests: sizesOf('quests', 'give each of --random-routes that many pickups and deliveries'),
  changes: sizesOf('changes', 'close the way up to that many times on each of --random-routes'),
  agents: sizesOf('agents', "that many move at once: each file's first routes, or each of --random-routes"),
} satisfies OptionTable;

/** Which routes to run, on which maps. */
export const SUITE_OPTIONS = {
  ...MAP_OPTIONS,
  /** Files, folders, globs or built-in names, or the routes themselves. */
  routes: {
    flag: '--routes <file|name...>',
    help: 'route files, folders, globs or built-in names; they may name their own maps',
    namesFiles: true,
    schema: (
      z.preprocess((value) => [value].flat(), z.array(z.unknown()).min(1)) as z.ZodType<
        unknown[],
        string | readonly string[] | readonly RouteDefinition[]
      >
    ).optional(),
  },
  randomRoutes: {
    flag: '--random-routes <n>',
    help: 'seeded reachable routes in place of a file',
    schema: count(1, 1e6).optional(),
  },
  ...RANDOM_OPTIONS,
  ...SIZE_OPTIONS,
  limit: {
    flag: '--limit <n>',
    help: 'take n routes, evenly spaced through each file',
    schema: count(1, 1e9).optional(),
  },
} satisfies OptionTable;

export type MapSettings = SettingsOf<typeof MAP_OPTIONS>;
export type RandomSettings = SettingsOf<typeof RANDOM_OPTIONS>;
export type SuiteSettings = SettingsOf<typeof SUITE_OPTIONS>;
