import { Grid } from './grid.js';
import type { HexGrid } from './grid-data.js';
import { graphOfHexGrid } from './hex-grid.js';
import { type AnyMap, cellsOf } from './map.js';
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
  return map.type === 'grid' || map.data.hexGrid?.stagger.shape === 'diamond';
}

/** Returns the same map object if the flags change nothing. */
export function withMovement(map: AnyMap, flags: MovementFlags): AnyMap {
  const grid = cellsOf(map);
  if (grid === undefined || !hasCorners(map)) return map;
  const movement = overrideMovement(grid.movement, flags);
  if (movement === grid.movement) return map;
  if (map.type === 'grid') return new Grid({ ...grid, movement });
  return graphOfHexGrid({ ...(map.data.hexGrid as HexGrid), grid: { ...grid, movement } });
}

/** Returns `own` itself if the flags change nothing. */
export function overrideMovement(
  own: Movement,
  { corners = own.corners, diagonal }: MovementFlags,
): Movement {
  const isSame = corners === own.corners && (diagonal || own.diagonal === null);
  return isSame ? own : { ...own, corners, diagonal: diagonal ? own.diagonal : null };
}
