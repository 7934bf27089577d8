import { InputError, quote } from '../../model/errors.js';
import { MAX_NESTING } from '../../model/limits.js';
import type { MapOptions } from '../map-definition.js';
import { isRecord } from '../values.js';
import type { Project, Property } from './schema.js';

/** By name. The members of a class-valued property stand under `property.member`. */
export type Properties = ReadonlyMap<string, unknown>;

/** Classes that hold one another can make very many of a short file. */
const MOST_MEMBERS = 10_000;
const NONE: Properties = new Map();

/** The default values of a project's classes, which Tiled saves in no map or tileset. */
export class Classes {
  private readonly defaults = new Map<string, Properties>();
  private readonly members: ReadonlyMap<string, readonly Property[]>;

  constructor(projects: readonly Project[]) {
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
        `class ${quote(name)} is over the limit of ${MAX_NESTING} levels and ${MOST_MEMBERS} members`,
      );
      if (depth > MAX_NESTING) throw tooLarge;
      // A text member is empty until its author fills it in, so it is no marker.
      const filled = this.members.get(name)?.filter(({ value }) => !isBlank(value));
      const members = this.flatten(filled ?? [], depth + 1);
      if (members.size > MOST_MEMBERS) throw tooLarge;
      this.defaults.set(name, members);
    }
    return this.defaults.get(name) as Properties;
  }

  /** Each class-valued one is filled in from its class. */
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

/** The later ones win. */
export function overlaid(...layers: readonly Properties[]): Properties {
  return new Map(layers.flatMap((properties) => [...properties]));
}

/** Those of that name in any case, whether a property or a member of one. */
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

/** The properties that decide walls and costs. */
export interface PropertyNames {
  readonly collision: readonly string[];
  /** Whether the user chose them. Only then is one with no value known to be a marker. */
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

/** True if any collision property is; false if none is, and one is false; or else `undefined`. */
export function verdictOf(properties: Properties, names: PropertyNames): boolean | undefined {
  const values = names.collision.flatMap((name) => valuesOf(properties, name));
  if (values.some(isTrue) || (names.isCollisionNamed && values.some(isBlank))) return true;
  return values.some(isFalse) ? false : undefined;
}
