import type { Level } from '../../formats/level.js';
import type { Regions } from '../../maps/regions.js';
import { PORTAL_LABEL, PORTAL_MARK } from '../portals.js';
import { COLOURS } from '../scenes/marks.js';

export interface InspectedLevel extends Omit<Level, 'water'> {
  readonly regions: Regions;
}

/** A view holds the parts of an inspection that depend on what the map is made of. */
export interface MapView {
  /** The title gives this size in brackets after the map's name. */
  readonly size: string;
  readonly blockedCount: number;
  /** The count is of walls between cells. */
  readonly wallCount: number;
  /** These lines say what is blocked, and by which rules. */
  readonly ruleLines: string[];
  /** A map whose nodes differ in size has the area of each region here, with the largest first. */
  readonly regionAreas?: readonly number[];
  /** The JSON has these facts beside those that every map has. */
  readonly facts?: object;
  /** This line says where and how a unit moves. */
  movesLine(): string;
  /** Draws the map in characters, with a key, in at most that many columns. */
  drawText(columns: number): string[];
  /** Returns the layers of the map's picture, and the styles that its key shows beside the scene's own marks. */
  drawSvg(): { layers: string[]; styles: Style[] };
}

export function ruleLinesOf(rules: readonly string[]): string[] {
  return rules.length > 0 ? [`Rules: ${rules.join('; ')}`] : [];
}

/**
 * A cell or a node is drawn in one of these styles. Where one character stands for several cells, a tie goes
 * to the earlier style. The scene draws its walls, costs and arrows over the fills.
 */
export const STYLES = {
  portal: { mark: PORTAL_MARK, fill: COLOURS.ground, label: PORTAL_LABEL },
  wall: { mark: '#', fill: COLOURS.wall, label: 'blocked' },
  tooTight: { mark: ':', fill: '#b9bdc7', label: 'no room for the unit' },
  unpainted: { mark: '_', fill: '#cfe0f2', label: 'walkable, with no tile' },
  cutOff: { mark: 'o', fill: '#f2b8a0', label: 'cut off from the main region' },
  oneWay: { mark: '>', fill: COLOURS.ground, label: 'some ways out are closed' },
  costly: { mark: '~', fill: '#a4c5b6', label: 'costs more' },
  floor: { mark: '.', fill: COLOURS.ground, label: 'walkable' },
};

export type Style = (typeof STYLES)[keyof typeof STYLES];
