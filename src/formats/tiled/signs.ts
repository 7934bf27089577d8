// Which properties look like collision or cost data.
import { quote } from '../../model/errors.js';
import { asNumber } from '../values.js';
import { soundsLikeCost, soundsLikeWalls } from '../wall-names.js';
import { isCost } from './costs.js';
import { GRID_ENGINE_COLLISION, GRID_ENGINE_COST, isSideOf } from './grid-engine.js';
import { isBlank, isFalse, isTrue, type Properties, type PropertyNames, valuesOf } from './properties.js';

/** Why something may have been meant as a wall or a cost. */
export interface Sign {
  readonly phrase: string;
  /** A file that cannot be read may hold either. */
  readonly topic: 'walls' | 'costs' | 'file';
  /** What `--collision-property` or `--cost-property` could name. */
  readonly property?: string;
  /** The flags in force ask for it, and yet it cannot be applied. */
  readonly isAskedFor?: boolean;
  /** The property only describes something, as `type = wall` or `collisionGroup = 2` does. */
  readonly isDescription?: boolean;
  /** What makes it count, where no flag does. */
  readonly edit?: string;
}

/** A property named for a side blocks that side alone, so no hint may advise blocking the whole cell. */
const ONE_SIDED = /(up|down|left|right|top|bottom|north|south|east|west|one.?way)$/i;
/** A property such as Tuxemon's `enter_from` lists the sides that are open. */
const LISTS_SIDES = /(enter|exit).?from$/i;
const SIDES_EDIT = 'replace such properties by collides, or for one side by ge_collide_up and the like';
const SOUNDS_LIKE_FLOOR = /walk|passable|travers/i;
/** With a value that is no yes or no, `wallColour` says nothing of collisions, but `collision` does. */
const ENDS_IN_COLLISION = /(colli[ds][a-z_]*|solid|block(ed|s|ing))$/i;
const MEANS_WALL = /^(wall|solid|blocked|obstacle|collision|impassable)$/i;

function phraseOf(name: string, value: unknown): string {
  if (isBlank(value)) return `the marker ${quote(name)}`;
  return `${quote(name)} = ${isTrue(value) || isFalse(value) ? value : quote(value)}`;
}

export function wallSignsIn(properties: Properties, names: PropertyNames): Sign[] {
  return [...properties].flatMap(([name, value]): Sign[] => {
    const sign: Sign = { phrase: phraseOf(name, value), topic: 'walls' };
    if (isFalse(value)) return SOUNDS_LIKE_FLOOR.test(name) && !soundsLikeWalls(name) ? [sign] : [];
    const isInForce = names.collision.some((wanted) => valuesOf(new Map([[name, value]]), wanted).length > 0);
    if (!isInForce && LISTS_SIDES.test(name))
      return [{ ...sign, phrase: `the property ${quote(name)}`, edit: SIDES_EDIT }];
    if (!isTrue(value) && !isBlank(value)) {
      if (isInForce)
        return [{ ...sign, isAskedFor: names.isCollisionNamed, edit: `set ${quote(name)} to true or false` }];
      const isAboutWalls = soundsLikeWalls(name) && ENDS_IN_COLLISION.test(name);
      const meansWall = MEANS_WALL.test(String(value));
      return isAboutWalls || meansWall ? [{ ...sign, isDescription: !(isAboutWalls && meansWall) }] : [];
    }
    if (!isInForce && !soundsLikeWalls(name)) return [];
    if (isSideOf(GRID_ENGINE_COLLISION, name)) return [];
    return [ONE_SIDED.test(name) && !isInForce ? { ...sign, edit: SIDES_EDIT } : { ...sign, property: name }];
  });
}

export function costSignsIn(properties: Properties, names: PropertyNames): Sign[] {
  return [...properties].flatMap(([name, value]): Sign[] => {
    const cost = asNumber(value);
    if (!isCost(cost) || name.toLowerCase() === names.cost.toLowerCase()) return [];
    const sign: Sign = { phrase: `a number in ${quote(name)}`, topic: 'costs' };
    if (isSideOf(GRID_ENGINE_COST, name)) {
      if (cost === (asNumber(properties.get(GRID_ENGINE_COST)) || 1)) return [];
      const edit = `replace ${quote(name)} by ${GRID_ENGINE_COST}, since a cell here costs the same from every side`;
      return [{ ...sign, isAskedFor: names.cost === GRID_ENGINE_COST, edit }];
    }
    if (cost === 1 || !soundsLikeCost(name)) return [];
    return [{ ...sign, property: ONE_SIDED.test(name) ? undefined : name }];
  });
}
