// A scene draws the parts of a map's picture as SVG. Its unit is about one node's size, and y runs downward.
// The ground is light in both colour schemes.

import type { AnyMap } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import { escapeMarkup } from '../document.js';
import { arrowheads, keepingRight } from './lines.js';
import { asMark, COLOURS, type MarkName, SYMBOL_SIZE, symbolOf } from './marks.js';

/** A marker is a symbol at a place. */
export interface Marker {
  readonly mark: MarkName;
  readonly place: Place;
  readonly text?: string;
}

export function endsOf({ start, goal }: { start: Place; goal: Place | null }): Marker[] {
  return [
    { mark: 'start', place: start },
    ...(goal === null ? [] : [{ mark: 'goal' as const, place: goal }]),
  ];
}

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
  /** This is the length of the picture's longer side. */
  private readonly side: number;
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
    this.side = Math.max(layout.width, layout.height);
    this.unit = Math.max(1, this.side / 36);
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

  /** Draws a path, skipping places that are not on the map. */
  path(places: readonly Place[], isSmoothed = false): string {
    return asMark('path', this.line(this.centresOf(isSmoothed ? this.smoothed(places) : places)));
  }

  /** A tour often returns the way it came, so its line keeps to the right and has arrowheads. */
  tour(places: readonly Place[]): string {
    const { side } = this;
    const points = keepingRight(this.centresOf(places), Math.max(0.2, side / 130));
    const heads = svgShape(arrowheads(points, side / 7, side / 120), `fill="${COLOURS.path}"`);
    return asMark('directedPath', this.line(points) + heads);
  }

  /**
   * Markers of one place stand side by side. With `joinsNeighbours`, so do markers that would hide each other on a
   * small screen. A page scales each `.marker` so that its text can be read at any width.
   */
  markers(markers: readonly Marker[], joinsNeighbours = false): string {
    const reach = joinsNeighbours ? this.side / 26 : 0;
    const groups: { centre: Cell; own: Marker[] }[] = [];
    for (const marker of markers) {
      const at = this.locate(marker.place);
      if (at === undefined) continue;
      const near = groups.find(({ centre }) => Math.hypot(centre[0] - at[0], centre[1] - at[1]) <= reach);
      if (near) near.own.push(marker);
      else groups.push({ centre: at, own: [marker] });
    }
    const rows = groups.map(({ centre, own }) => {
      // Near a side of the map, the row grows inward.
      const share = centre[0] / this.layout.width;
      const anchor = (own.length - 1) * (share < 0.15 ? 0 : share > 0.85 ? 1 : 0.5);
      const symbols = own.map(({ mark, text }, index) => {
        const across = SYMBOL_SIZE * (index - anchor);
        return asMark(mark, `<g transform="translate(${across} 0)">${symbolOf(mark, text)}</g>`);
      });
      return `<g transform="translate(${this.markerCentre(centre)})"><g class="marker" transform="scale(${(0.84 * this.unit) / SYMBOL_SIZE})">${symbols.join('')}</g></g>`;
    });
    return rows.join('');
  }

  protected markerCentre(centre: Cell): Cell {
    return centre;
  }

  protected smoothed(places: readonly Place[]): readonly Place[] {
    return places;
  }

  private centresOf(places: readonly Place[]): Cell[] {
    return places.map((place) => this.locate(place)).filter((centre) => centre !== undefined);
  }

  private line(points: readonly Cell[]): string {
    const style = `fill="none" stroke="${COLOURS.path}" stroke-width="${Math.max(0.2, 0.1 * this.unit)}" stroke-linejoin="round" stroke-linecap="round"`;
    return points.length === 0 ? '' : `<polyline class="path" ${style} points="${points.join(' ')}"/>`;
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
