// This file turns the options of `generate`, or of a suite, into a seeded map.
import { z } from 'zod';
import { mapFromDefinition } from '../../formats/json-map.js';
import type { GridDefinition } from '../../maps/definition.js';
import { GRID_GENERATORS } from '../../maps/generate/grids.js';
import { MIN_ROAD_NODES, roadGraph, roadNetwork } from '../../maps/generate/roads.js';
import { checkGridSize, MAX_NODES } from '../../maps/limits.js';
import type { AnyMap } from '../../maps/map.js';
import type { MovementFlags } from '../../maps/movement-rules.js';
import { DataError, quote } from '../../util/errors.js';
import { count, type OptionTable, type SettingsOf } from '../../util/options.js';
import { Random } from '../../util/random.js';
import { asNumber } from '../../util/values.js';

const size = z.union([z.string(), z.number()]).transform((text, context) => {
  const match = /^([1-9]\d*)(?:[x×]([1-9]\d*))?$/i.exec(String(text));
  if (match) return { width: Number(match[1]), height: Number(match[2] ?? match[1]) };
  context.addIssue(`expected W or WxH, such as 64 or 80x50; found ${quote(text)}`);
  return z.NEVER;
});

/** A share is written as 0.25, 25% or 1/4. */
const share = z.preprocess((text) => {
  const [, top, bottom] = /^([\d.]+)(?:%|\/([\d.]+))$/.exec(String(text)) ?? [];
  return top === undefined ? asNumber(text) : Number(top) / Number(bottom ?? 100);
}, z.number().min(0).max(1));

const DEFAULT_DENSITY = 0.2;

/** These options shape a generated map. They mean the same in `generate` and in a config's suites. */
export const MAP_SPEC_OPTIONS = {
  size: {
    flag: '--size <w[xh]>',
    help: 'of a grid (default: 64)',
    schema: size.default({ width: 64, height: 64 }),
  },
  density: {
    flag: '--density <share>',
    help: 'blocked cells, as 0.2, 20% or 1/5 (default: 0.2)',
    schema: share.default(DEFAULT_DENSITY),
  },
  nodes: {
    flag: '--nodes <n>',
    help: 'of a road network (default: 10000)',
    schema: count(MIN_ROAD_NODES, MAX_NODES).default(10_000),
  },
} satisfies OptionTable;

export const MAP_KINDS = [...Object.keys(GRID_GENERATORS), 'roads'];

/** A spec has everything that determines a generated map. */
export interface MapSpec extends SettingsOf<typeof MAP_SPEC_OPTIONS>, MovementFlags {
  readonly kind: string;
  readonly seed: number;
}

/** Returns the keys of `MAP_SPEC_OPTIONS` that apply to a kind of map. */
export function optionsOfKind(kind: string): string[] {
  return { roads: ['nodes'], random: ['size', 'density'] }[kind] ?? ['size'];
}

export function checkMapSpec({ kind, size: { width, height } }: MapSpec): void {
  if (kind === 'roads') return;
  const { smallestSide } = GRID_GENERATORS[kind];
  checkGridSize(width, height);
  if (Math.min(width, height) < smallestSide)
    throw new DataError(['size'], `each side of ${kind} must be at least ${smallestSide}`);
}

/**
 * The name has the size and every setting that is not the default, so two different maps never share a name.
 */
function nameOf({ kind, size, density, nodes, seed, corners, diagonal }: MapSpec): string {
  const grid = [
    `${size.width}x${size.height}`,
    density !== DEFAULT_DENSITY && `d${Number(density.toPrecision(6))}`,
    corners,
    !diagonal && 'no-diagonal',
  ];
  return [kind, ...(kind === 'roads' ? [nodes] : grid), seed !== 1 && `s${seed}`].filter(Boolean).join('-');
}

/** Returns the grid as its JSON file holds it. */
export function generateGrid(spec: MapSpec): GridDefinition & { description: string } {
  const { kind, size, density, seed, corners, diagonal } = spec;
  const { rows, legend, movement } = GRID_GENERATORS[kind].generate({
    ...size,
    density,
    random: new Random(seed),
  });
  return {
    type: 'grid',
    name: nameOf(spec),
    description: `generate ${kind} --size ${size.width}x${size.height}${kind === 'random' ? ` --density ${density}` : ''} --seed ${seed}`,
    movement: { ...movement, ...(corners && { corners }), ...(!diagonal && { diagonal: null }) },
    legend: legend as GridDefinition['legend'],
    rows,
  };
}

export function generateMap(spec: MapSpec): AnyMap {
  return spec.kind === 'roads'
    ? roadGraph(nameOf(spec), roadNetwork(spec.nodes, new Random(spec.seed)))
    : mapFromDefinition(generateGrid(spec));
}
