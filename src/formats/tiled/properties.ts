// This file reads Tiled's custom properties and classes, and finds collision and cost data in them.

import type { MapOptions } from '../../maps/definition.js';
import { MAX_COST, MIN_COST } from '../../maps/limits.js';
import { DataError, InputError, quote } from '../../util/errors.js';
import { MAX_NESTING } from '../../util/source.js';
import { asNumber, isRecord } from '../../util/values.js';
import type { Property, TiledProject } from './schema.js';

/** Properties are keyed by name. The members of a class-valued property are keyed as `property.member`. */
export type Properties = ReadonlyMap<string, unknown>;

/** Nested classes can expand a short file to a huge number of members. */
const MAX_MEMBERS = 10_000;
const NONE: Properties = new Map();

/** Holds the default values of a project's classes, which Tiled saves in no map or tileset. */
export class CustomClasses {
  private readonly defaults = new Map<string, Properties>();
  private readonly members: ReadonlyMap<string, readonly Property[]>;

  constructor(projects: readonly TiledProject[]) {
    const types = projects.flatMap(({ propertyTypes }) => propertyTypes);
    this.members = new Map(types.map(({ name, members }) => [name, members]));
    for (const name of this.members.keys()) this.of(name);
  }

  has(name: string): boolean {
    return this.members.has(name);
  }

  of(name: string | undefined, depth = 0): Properties {
    if (name === undefined || !this.has(name)) return NONE;
    if (!this.defaults.has(name)) {
      const tooLarge = new InputError(
        `class ${quote(name)} is over the limit of ${MAX_NESTING} levels and ${MAX_MEMBERS} members`,
      );
      if (depth > MAX_NESTING) throw tooLarge;
      // A text member is empty until its author fills it in, so an empty member is not a marker.
      const filled = this.members.get(name)?.filter(({ value }) => !isBlank(value));
      const members = this.flatten(filled ?? [], depth + 1);
      if (members.size > MAX_MEMBERS) throw tooLarge;
      this.defaults.set(name, members);
    }
    return this.defaults.get(name) as Properties;
  }

  /** Expands each class-valued property to its members, with its class's defaults. */
  flatten(properties: readonly Property[], depth = 0): Properties {
    const flat = new Map<string, unknown>();
    const put = (name: string, value: unknown): void => {
      if (!isRecord(value)) flat.set(name, value);
      else for (const [member, inner] of Object.entries(value)) put(`${name}.${member}`, inner);
    };
    for (const { name, value, propertytype, propertyType = propertytype } of properties) {
      for (const [member, inner] of this.of(propertyType, depth)) flat.set(`${name}.${member}`, inner);
      put(name, value);
    }
    return flat;
  }
}

/** A later set of properties overrides an earlier one. */
export function mergeProperties(...sets: readonly Properties[]): Properties {
  return new Map(sets.flatMap((properties) => [...properties]));
}

/** Returns the values of the properties and members of that name, in any case. */
export function valuesOf(properties: Properties, wanted: string): unknown[] {
  const ending = `.${wanted.toLowerCase()}`;
  return [...properties]
    .filter(([name]) => `.${name.toLowerCase()}`.endsWith(ending))
    .map(([, value]) => value);
}

export const isTrue = (value: unknown): boolean => /^(true|yes|1)$/i.test(String(value));
export const isFalse = (value: unknown): boolean => /^(false|no|none|0)$/i.test(String(value));
export const isBlank = (value: unknown): boolean => (value ?? '') === '';

export const DEFAULT_COLLISION_PROPERTY = 'collides';
export const DEFAULT_COST_PROPERTY = 'cost';

/** The properties of these names decide walls and costs. */
export interface PropertyNames {
  readonly collision: readonly string[];
  /** A collision property with no value marks a wall only if the user has named the property. */
  readonly isCollisionNamed: boolean;
  readonly cost: string;
}

export function propertyNamesOf({ collisionProperty, costProperty }: MapOptions): PropertyNames {
  return {
    collision: [collisionProperty ?? DEFAULT_COLLISION_PROPERTY].flat(),
    isCollisionNamed: collisionProperty !== undefined,
    cost: costProperty ?? DEFAULT_COST_PROPERTY,
  };
}

/** Returns true if any collision property is true, or else false if any is false, or else `undefined`. */
export function collidesByProperty(properties: Properties, names: PropertyNames): boolean | undefined {
  const values = names.collision.flatMap((name) => valuesOf(properties, name));
  if (values.some(isTrue) || (names.isCollisionNamed && values.some(isBlank))) return true;
  return values.some(isFalse) ? false : undefined;
}

// Grid Engine (github.com/Annoraaq/grid-engine) has properties of its own, read here as its GridTilemap does.
export const GRID_ENGINE_COLLISION = 'ge_collide';
export const GRID_ENGINE_COST = 'ge_cost';

/** The sides are in the order of `DIRECTIONS`. Flipping a tile does not move its sides. */
const SIDES = ['up', 'up-right', 'right', 'down-right', 'down', 'down-left', 'left', 'up-left'];

/**
 * Returns a mask of the directions from which a tile cannot be entered. The tile can still be left that way.
 */
export function closedSidesOf(properties: Properties): number {
  return SIDES.reduce(
    (mask, side, direction) =>
      mask | (Number(isTrue(properties.get(`${GRID_ENGINE_COLLISION}_${side}`))) << direction),
    0,
  );
}

/** Tells whether `name` is the property `stem` for one side of a tile, as `ge_cost_left` is. */
export function isSideProperty(stem: string, name: string): boolean {
  return SIDES.some((side) => name === `${stem}_${side}`);
}

const NO_CLASSES = new CustomClasses([]);

export function isCost(value: unknown): value is number {
  return typeof value === 'number' && value >= MIN_COST && value <= MAX_COST;
}

/** Returns the value under that whole name, in any case: `cost` does not match `shop.cost`. */
export function costValueOf(properties: Properties, name: string): unknown {
  return [...properties].find(([given]) => given.toLowerCase() === name.toLowerCase())?.[1];
}

/**
 * An invalid cost is an error only among the `own` properties, because a class gives 0 until its author sets
 * a value.
 */
export function costOf(
  properties: Properties,
  own: readonly Property[],
  name: string,
  owner: string,
): number | undefined {
  const given = costValueOf(properties, name);
  const cost = asNumber(given);
  // Grid Engine charges at least 1.
  if (name === GRID_ENGINE_COST && typeof cost === 'number' && cost < 1) return undefined;
  if (isCost(cost)) return cost;
  if (isBlank(costValueOf(NO_CLASSES.flatten(own), name))) return undefined;
  throw new DataError([], `${owner}: its ${name} property must be a number above 0, found ${quote(given)}`);
}
