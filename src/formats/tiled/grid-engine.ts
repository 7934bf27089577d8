// The properties of Grid Engine (github.com/Annoraaq/grid-engine), as its GridTilemap reads them.
import { isTrue, type Properties } from './properties.js';

export const GRID_ENGINE_COLLISION = 'ge_collide';
export const GRID_ENGINE_COST = 'ge_cost';

/** In the order of `DIRECTIONS`. Flipping a tile does not move its sides. */
const SIDES = ['up', 'up-right', 'right', 'down-right', 'down', 'down-left', 'left', 'up-left'];

/** Mask of the directions from which a tile cannot be entered. It can still be left in them. */
export function closedSidesOf(properties: Properties): number {
  return SIDES.reduce(
    (mask, side, direction) =>
      mask | (Number(isTrue(properties.get(`${GRID_ENGINE_COLLISION}_${side}`))) << direction),
    0,
  );
}

/** Whether it is the property `stem` for one side of a tile. */
export function isSideOf(stem: string, name: string): boolean {
  return SIDES.some((side) => name === `${stem}_${side}`);
}
