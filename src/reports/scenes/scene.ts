// A scene draws the parts of a map's picture as SVG. Its unit is about one node's size, and y runs downward.
// The ground is light in both colour schemes.

import type { AnyMap } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import { escapeMarkup } from '../document.js';

/** The colours are those of the game's own demo. */
export const COLOURS = {
  visited: '#f5a04c',
  frontier: '#f7e25b',
  current: '#d7263d',
  path: '#1565d8',
  wall: '#3b4150',
  ground: '#f6f4ee',
};

/** A layout says where a map's nodes are drawn. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  centreOf(node: number): Cell;
}

/** A text layout places nodes for a drawing in characters, whose unit is two characters wide. */
export interface TextLayout extends Layout {
  /** The map has cells, some of which may be blocked. */
  readonly hasCells: boolean;
  /** A path is drawn as lines between its nodes, and not as the nodes alone. */
  readonly joinsNodes: boolean;
  /** Each cell has a mask of the walls beside it, as in `GridData.walls`. */
  readonly walls?: Uint8Array;
  /** Yields the positions of the blocked cells that are not nodes. */
  blockedCells?(): Iterable<Cell>;
  /** Returns the number of spaces before a row that is drawn at full size. */
  indentOf?(row: number): number;
}

/** Each type of map has a subclass, which `sceneOf` chooses. */
export abstract class Scene<Map extends AnyMap = AnyMap> {
  /** A mark of this length stays visible however large the map is. */
  protected readonly unit: number;
  /** Each node is a unit square, and they are numbered column by column, so no list of centres is needed. */
  readonly isRaster: boolean = false;
  /** A node that is a polygon has its corners here, as offsets from its centre. */
  readonly corners: readonly Cell[] | undefined;

  constructor(
    readonly map: Map,
    readonly layout: Layout,
  ) {
    this.unit = Math.max(1, Math.max(layout.width, layout.height) / 36);
  }

  /** Draws the map itself, such as a grid's walls, costs, lanes and guards, or a graph's edges. */
  abstract terrain(): string;

  /** Draws the nodes that `isIncluded` accepts, as one shape. */
  abstract nodes(isIncluded: (node: number) => boolean, attributes: string): string;

  /** Returns `undefined` if the nodes are better listed by name than drawn in characters. */
  abstract textLayout(): TextLayout | undefined;

  /** Returns `undefined` for a place that cannot be drawn. */
  protected abstract locate(place: Place): Cell | undefined;

  /** Draws the names and weights, if the map shows any. They go on top of any path. */
  labels(): string {
    return '';
  }

  /** Returns the words that explain the marks in a picture of a search. */
  key(_hasTurns: boolean): string {
    return '';
  }

  /** Draws a path, skipping places that are not on the map. */
  path(places: readonly Place[], colour: string, isSmoothed: boolean): string {
    const points = (isSmoothed ? this.smoothed(places) : places).map((place) => this.locate(place));
    const style = `fill="none" stroke="${colour}" stroke-width="${Math.max(0.2, 0.1 * this.unit)}" stroke-linejoin="round" stroke-linecap="round"`;
    return `<polyline class="path" ${style} points="${points.filter(Boolean).join(' ')}"/>`;
  }

  marker(place: Place, label: string, colour: string): string {
    const centre = this.locate(place);
    return centre === undefined ? '' : this.markerAt(centre, label, colour);
  }

  ends(start: Place, goal: Place | null): string {
    return this.marker(start, 'S', '#14633f') + (goal === null ? '' : this.marker(goal, 'G', '#7a1f8f'));
  }

  protected smoothed(places: readonly Place[]): readonly Place[] {
    return places;
  }

  protected markerAt([x, y]: Cell, label: string, colour: string): string {
    return `<circle cx="${x}" cy="${y}" r="${0.42 * this.unit}" fill="${colour}" stroke="#fff" stroke-width="${0.06 * this.unit}"/>${svgText(x, y, 0.5 * this.unit, '#fff', label)}`;
  }
}

/** Joins the pieces of path data into one element. No pieces give no element. */
export function svgShape(pieces: readonly string[], attributes: string): string {
  return pieces.length === 0 ? '' : `<path ${attributes} d="${pieces.join('')}"/>`;
}

export function svgText(
  x: number,
  y: number,
  size: number,
  colour: string,
  content: string,
  hasHalo = false,
): string {
  // Browsers mangle font sizes below one unit, so the text is set larger and scaled down.
  const halo = hasHalo ? ` stroke="${COLOURS.ground}" stroke-width="7" paint-order="stroke"` : '';
  return `<text transform="translate(${x} ${y}) scale(${size / 16})" y="5.5" font-size="16" font-family="sans-serif" font-weight="600" text-anchor="middle" fill="${colour}"${halo}>${escapeMarkup(content)}</text>`;
}

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}
