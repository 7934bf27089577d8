import { withCells } from './hex-grid.js';
import { type AnyMap, cellsOf, type DiscreteMap, discrete } from './map.js';
import type { CornerRule, Movement } from './types.js';

/**
 * A flag can give a grid one of these rules. `no-squeeze` is first, because it is the nearest to both other
 * corner rules.
 */
export const MOVEMENT_RULES = ['no-squeeze', 'cut', 'no-cut', 'no-diagonal'] as const;
export type MovementRule = (typeof MOVEMENT_RULES)[number];

/** These fields hold `--corners` and `--no-diagonal`. */
export interface MovementFlags {
  readonly corners?: CornerRule;
  readonly diagonal: boolean;
}

export function movementFlagsOf(rule: MovementRule): MovementFlags {
  return rule === 'no-diagonal' ? { diagonal: false } : { corners: rule, diagonal: true };
}

export function formatMovementFlags({ corners, diagonal }: MovementFlags): string[] {
  return [...(corners ? ['--corners', corners] : []), ...(diagonal ? [] : ['--no-diagonal'])];
}

/** Tells whether `--corners` and `--no-diagonal` apply to the map. */
export function hasCorners(map: AnyMap): boolean {
  return map.type === 'grid' || (map.type === 'graph' && map.data.hexGrid?.stagger.shape === 'diamond');
}

/**
 * Applies the flags to `base`, or else to the map's own rules. Returns the same map object if its rules stay
 * the same.
 */
export function withMovement(map: DiscreteMap, flags: MovementFlags, base?: Movement): DiscreteMap;
export function withMovement(map: AnyMap, flags: MovementFlags, base?: Movement): AnyMap;
export function withMovement(map: AnyMap, flags: MovementFlags, base?: Movement): AnyMap {
  const grid = cellsOf(map);
  if (grid === undefined || !hasCorners(map)) return map;
  const movement = overrideMovement(base ?? grid.movement, flags);
  return movement === grid.movement ? map : withCells(discrete(map), { ...grid, movement });
}

/** Returns `own` itself if the flags change nothing. */
function overrideMovement(own: Movement, { corners = own.corners, diagonal }: MovementFlags): Movement {
  const isSame = corners === own.corners && (diagonal || own.diagonal === null);
  return isSame ? own : { ...own, corners, diagonal: diagonal ? own.diagonal : null };
}
