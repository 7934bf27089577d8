// This file defines the options that choose maps and routes, and checks that they go together.
import { z } from 'zod';
import { parseLegendEntry } from '../../formats/legend.js';
import { UP_AXES } from '../../maps/definition.js';
import { type AnyMap, isMap } from '../../maps/map.js';
import { CORNER_RULES, type GraphMap, type MeshMap, type PathMap, type Place } from '../../maps/types.js';
import type { ProblemGenerator, Route } from '../../problems/kind.js';
import type { RouteDefinition, SizeKey } from '../../problems/kinds.js';
import { quote } from '../../util/errors.js';
import {
  count,
  type OptionSpec,
  type OptionTable,
  percentage,
  type SettingsOf,
  seed,
  type Texts,
  toggle,
} from '../../util/options.js';
import { name, numeric } from '../../util/schema.js';
import { asItems, asNumber } from '../../util/values.js';
import { PROBLEM_GENERATORS } from './problem-generators.js';
import { QUERY_OPTION } from './query-option.js';

const EMPTY_CHOICES = ['floor', 'blocked'] as const;
const MAX_UNIT_SIZE = 64;

const oneOrMore = (item: z.ZodType<string, string>): Texts =>
  z.preprocess((value) => [value].flat(), z.array(item).min(1)) as Texts;

const legendEntry = z.string().refine((entry) => parseLegendEntry(entry) !== undefined, {
  error: ({ input }) => `expected SYMBOL=COST, with a cost above 0, or SYMBOL=wall; found ${quote(input)}`,
});

/** These options say what a map file may leave unsaid. */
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
    choices: EMPTY_CHOICES,
    schema: z.enum(EMPTY_CHOICES).optional(),
  },
  level: { flag: '--level <name>', help: 'one level of an LDtk project', schema: name.optional() },
  upAxis: {
    flag: '--up-axis <axis>',
    help: 'in an OBJ file: the axis that points up (default: the one that its floors face)',
    choices: UP_AXES,
    schema: z.enum(UP_AXES).optional(),
  },
  maxStep: {
    flag: '--max-step <height>',
    help: 'in an OBJ file: floors that touch are joined up to this far apart in height (default: 0.5)',
    schema: numeric(z.number().min(0)).optional(),
  },
  lenient: toggle('--lenient', 'load a doubtful map or route file all the same, and say what was assumed'),
} satisfies OptionTable;

/** These options say which map to load, and how. They mean the same in every command. */
export const MAP_OPTIONS = {
  /** The map is a file, a built-in name, or a map from `createMap` or `loadMap`. */
  map: {
    flag: '--map <file|name>',
    help: 'a map file, a module that makes one, or a built-in name (default: petwars)',
    namesFiles: true,
    schema: (
      z.custom(
        (value) => (typeof value === 'string' && value !== '') || isMap(value),
        'expected a file, a built-in name, or a map from createMap or loadMap',
      ) as z.ZodType<string | AnyMap, string | PathMap | GraphMap<Place> | MeshMap>
    ).optional(),
  },
  ...READ_OPTIONS,
  corners: {
    flag: '--corners <rule>',
    help: "override the map's corner rule",
    choices: CORNER_RULES,
    schema: z.enum(CORNER_RULES).optional(),
  },
  /** `diagonal: false` is the same as `--no-diagonal`. */
  diagonal: toggle('--no-diagonal', 'move in four directions only'),
  unitSize: {
    flag: '--unit-size <n>',
    help: 'the agent covers n×n cells, and its place is the top left one',
    schema: count(1, MAX_UNIT_SIZE).optional(),
  },
  asMesh: toggle('--as-mesh', "move at any angle: make a mesh of a grid, or of a Tiled level's exact shapes"),
} satisfies OptionTable;

/** These options say which random routes are generated. */
export const RANDOM_OPTIONS = {
  seed: { flag: '--seed <s>', help: 'the seed of --random-routes (default: 1)', schema: seed },
  /** The place is `X,Y` or `[x, y]`, or on a graph a node's name. */
  within: {
    flag: '--within <x,y>',
    help: 'random routes stay in the region of that place',
    schema: (
      z.preprocess((place) => (Array.isArray(place) ? place.join() : place), name) as z.ZodType<string, Place>
    ).optional(),
  },
  /** The share is a percentage, such as `10%`. */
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
  /** The query is the flag's text, or an object such as `{ goals: 3, closest: true }`. */
  query: QUERY_OPTION,
} satisfies OptionTable;

/** These options mean nothing without `--random-routes`. */
export const RANDOM_ONLY_KEYS = ['within', 'unreachable', 'query'];

/** Makes an option that takes one number or several, as a list or with commas between. */
function sizesOption({
  name,
  flagHelp: help,
  maxSize,
}: ProblemGenerator): OptionSpec & { schema: z.ZodOptional<Sizes> } {
  const list = z
    .array(count(1, maxSize))
    .min(1)
    .refine((sizes) => new Set(sizes).size === sizes.length, 'a number is repeated');
  const schema = (z.preprocess(asItems, list) as Sizes).optional();
  return { flag: `--${name} <n,…>`, help, isCommaList: true, schema };
}

type Sizes = z.ZodType<number[], number | string | readonly number[]>;

/** Each of these options picks a kind of problem and gives its size. Several numbers make a sweep. */
const SIZE_OPTIONS = Object.fromEntries(
  PROBLEM_GENERATORS.map((generator) => [generator.name, sizesOption(generator)]),
) as Record<SizeKey, ReturnType<typeof sizesOption>>;

/** These options say which routes to run, on which maps. */
export const SUITE_OPTIONS = {
  ...MAP_OPTIONS,
  /** The routes are files, folders, globs or built-in names, or the route definitions themselves. */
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
    help: 'make n random routes that have a path, in place of --routes',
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

/** Every command that loads a map has these headings in its help. */
export const MAP_HEADINGS = {
  'To change how units move:': ['corners', 'diagonal', 'unitSize', 'asMesh'],
  'To say what is a wall in your map file:': Object.keys(READ_OPTIONS),
};

export const ROUTE_HEADINGS = {
  'To choose routes:': ['limit', ...Object.keys(RANDOM_OPTIONS), ...Object.keys(SIZE_OPTIONS)],
};

export type MapSettings = SettingsOf<typeof MAP_OPTIONS>;
export type RandomSettings = SettingsOf<typeof RANDOM_OPTIONS>;
export type SuiteSettings = SettingsOf<typeof SUITE_OPTIONS>;

/**
 * Returns the first option that cannot go with the others, and why. `spell` writes a key as the user gave it.
 */
export function findConflict(
  settings: SuiteSettings,
  spell: (key: string) => string,
): { key: string; message: string } | undefined {
  const has = (key: string): boolean => settings[key as keyof SuiteSettings] !== undefined;
  // Changes go with quests, and otherwise make a kind of route of their own.
  const kinds = PROBLEM_GENERATORS.map(({ name }) => name).filter(
    (name) => name !== 'changes' || !has('quests'),
  );
  const exclusiveGroups = [
    ['routes', 'randomRoutes'],
    ...['unreachable', 'query'].map((key) => [...kinds, key]),
  ];
  for (const [key, other] of exclusiveGroups.map((keys) => keys.filter(has)))
    if (other !== undefined)
      return { key, message: `${spell(key)} and ${spell(other)} exclude each other; give one` };
  const randomOnly = PROBLEM_GENERATORS.filter(({ combine }) => combine === undefined).map(
    ({ name }) => name,
  );
  const key = has('randomRoutes') ? undefined : [...randomOnly, ...RANDOM_ONLY_KEYS].find(has);
  return key === undefined
    ? undefined
    : { key, message: `${spell(key)} is for ${spell('randomRoutes')}, which is not given` };
}

/** A suite may ask for one kind of problem in several sizes, as `--quests 5,10` does. */
export interface ProblemSizes {
  readonly generator: ProblemGenerator;
  readonly sizes: readonly number[];
}

export function problemSizesOf(settings: SuiteSettings): ProblemSizes | undefined {
  const sizesOf = ({ name }: ProblemGenerator): number[] | undefined =>
    settings[name as keyof typeof SIZE_OPTIONS];
  const generator = PROBLEM_GENERATORS.find(sizesOf);
  return generator && { generator, sizes: sizesOf(generator) as number[] };
}

/** Returns the routes of every size, each with its size in its name. */
export function routesOfEachSize(
  { generator, sizes }: ProblemSizes,
  routesOf: (size: number) => Route[],
): Route[] {
  return sizes.flatMap((size) =>
    routesOf(size).map((route) => {
      const name = [route.name, `${size} ${size === 1 ? generator.name.slice(0, -1) : generator.name}`]
        .filter(Boolean)
        .join(', ');
      const sweep = [route.sweep, sizes.length > 1 && `${generator.name}=${size}`].filter(Boolean).join(':');
      return { ...route, name, sweep: sweep || undefined };
    }),
  );
}
