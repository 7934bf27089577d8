import type { CornerRule, Movement } from './contracts.js';

/** What a flag can change in a grid's movement. The middle corner rule is first, as the nearest to either other. */
export const MOVEMENT_RULES = ['no-squeeze', 'cut', 'no-cut', 'no-diagonal'] as const;
export type MovementRule = (typeof MOVEMENT_RULES)[number];

/** `--corners` and `--no-diagonal`. */
export interface MovementFlags {
  readonly corners?: CornerRule;
  readonly diagonal: boolean;
}

export function flagsOf(rule: MovementRule): MovementFlags {
  return rule === 'no-diagonal' ? { diagonal: false } : { corners: rule, diagonal: true };
}

export function spellFlags({ corners, diagonal }: MovementFlags): string[] {
  return [...(corners ? ['--corners', corners] : []), ...(diagonal ? [] : ['--no-diagonal'])];
}

/** The very same object, if the flags change nothing. */
export function overridden(own: Movement, { corners = own.corners, diagonal }: MovementFlags): Movement {
  const isSame = corners === own.corners && (diagonal || own.diagonal === null);
  return isSame ? own : { ...own, corners, diagonal: diagonal ? own.diagonal : null };
}
