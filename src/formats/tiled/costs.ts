import { DataError, quote } from '../../model/errors.js';
import { MAX_COST, MIN_COST } from '../../model/limits.js';
import { asNumber } from '../values.js';
import { GRID_ENGINE_COST } from './grid-engine.js';
import { Classes, isBlank, type Properties } from './properties.js';
import type { Property } from './schema.js';

const NO_CLASSES = new Classes([]);

export function isCost(value: unknown): value is number {
  return typeof value === 'number' && value >= MIN_COST && value <= MAX_COST;
}

/** The value under that whole name, in any case: `cost` is not `shop.cost`. */
export function costValueOf(properties: Properties, name: string): unknown {
  return [...properties].find(([given]) => given.toLowerCase() === name.toLowerCase())?.[1];
}

/** Only a cost among `own` must be a valid one: a class gives 0 until its author sets another. */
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
