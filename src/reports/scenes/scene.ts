// A scene draws the parts of a map's picture as SVG. Its unit is about one node's size, and y runs downward.
// The ground is light in both colour schemes.

import type { AnyMap } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import { escapeMarkup } from '../document.js';
import { arrow, arrowheads, bendOf, chevron, keepingRight, round, thinned } from './lines.js';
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

/** An arc is path data for a curve and for its arrowhead. */
interface Arc {
  readonly line: string;
  readonly head: string;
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
  /** Returns the position of any place, blocked or not, or `undefined` if it is not on the map. */
  locate(place: Place): Cell | undefined;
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
  readonly unit: number;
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
  abstract locate(place: Place): Cell | undefined;

  /** Where each node has a shape of its own, returns the corners of a node of the map that a search ran on. */
  outlineOf?(node: number, searched: Map): Cell[];

  /** Draws the names and weights, if the map shows any. They go on top of any path. */
  labels(): string {
    return '';
  }

  /** Tells whether a path goes through a portal from one place to the next. */
  isJump(_from: Place, _to: Place): boolean {
    return false;
  }

  /** Splits a path at its portals. */
  walksOf(places: readonly Place[]): Place[][] {
    const walks: Place[][] = [];
    for (const [step, place] of places.entries()) {
      if (step === 0 || this.isJump(places[step - 1], place)) walks.push([]);
      walks[walks.length - 1].push(place);
    }
    return walks;
  }

  /** Draws a path, skipping places that are not on the map. A path through a portal is never smoothed. */
  path(places: readonly Place[], isSmoothed = false, mark: 'path' | 'walked' = 'path'): string {
    const walks = this.walksOf(places);
    const lines = walks.map((walk) =>
      this.line(this.centresOf(isSmoothed && walks.length === 1 ? this.smoothed(walk) : walk), COLOURS[mark]),
    );
    return asMark(mark, lines.join('')) + this.jumps([walks]);
  }

  /** A tour often returns the way it came, so its line keeps to the right and has arrowheads. */
  tour(places: readonly Place[], mark: 'directedPath' | 'walked' = 'directedPath'): string {
    const { side } = this;
    const colour = mark === 'walked' ? COLOURS.walked : COLOURS.path;
    const walks = this.walksOf(places);
    const lines = walks.map((walk) => keepingRight(this.centresOf(walk), Math.max(0.2, side / 130)));
    const heads = svgShape(
      lines.flatMap((points) => arrowheads(points, side / 7, side / 120)),
      `fill="${colour}"`,
    );
    return (
      asMark(
        mark,
        lines.map((points) => this.line(points, colour, round(Math.max(0.08, side / 260)))).join('') + heads,
      ) + this.jumps([walks])
    );
  }

  /** Draws the steps between the walks of each path as dashed arcs, which no walk looks like. */
  jumps(paths: readonly (readonly (readonly Place[])[])[]): string {
    const arcs = paths.flatMap((walks) =>
      walks.slice(1).map(([to], index) => this.arc(walks[index].at(-1) as Place, to)),
    );
    const distinct = [...new Map(arcs.map((arc) => [arc.line, arc])).values()];
    return asMark('jump', this.arcs(distinct, COLOURS.path, 0.16));
  }

  /** Draws a dot at each place. Where dots would hide each other, one stands for them all. */
  dots(places: readonly Place[], colour: string): string {
    const pieces = this.spreadOut(this.centresOf(places).map((at) => this.markerCentre(at))).map(
      (centre) => `M${centre}h0`,
    );
    const layer = (stroke: string, width: number): string =>
      svgShape(
        pieces,
        `stroke="${stroke}" stroke-width="${round(width * this.unit)}" stroke-linecap="round"`,
      );
    return layer('#fff', 0.56) + layer(colour, 0.44);
  }

  crosses(centres: readonly Cell[], colour: string, scale = 1): string {
    const half = round(Math.max(this.crossSize, 0.26 * scale * this.unit));
    return svgShape(
      this.spreadOut(centres).map(
        (centre) =>
          `M${centre}m-${half}-${half}l${2 * half} ${2 * half}m0-${2 * half}l-${2 * half} ${2 * half}`,
      ),
      `fill="none" stroke="${colour}" stroke-width="${Math.max(0.16, round(0.15 * this.unit))}"`,
    );
  }

  /** At a scale of 1, a ring is about as wide as a cross. */
  rings(centres: readonly Cell[], colour: string, scale: number): string {
    const radius = round(Math.max(this.crossSize, 0.3 * scale * this.unit));
    const halfTurn = (across: number): string => `a${radius} ${radius} 0 1 0 ${across} 0`;
    return svgShape(
      this.spreadOut(centres).map(
        (centre) => `M${centre}m-${radius} 0${halfTurn(2 * radius)}${halfTurn(-2 * radius)}`,
      ),
      `fill="none" stroke="${colour}" stroke-width="${round(0.1 * scale * this.unit)}"`,
    );
  }

  /**
   * Markers of one place stand side by side. With `joinsNeighbours`, so do markers that would hide each other on a
   * small screen. A page scales each `.marker` so that its text can be read at any width. A small picture that
   * stands alone gives the least `size` of a marker.
   */
  markers(markers: readonly Marker[], joinsNeighbours = false, size = 0): string {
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
      return `<g transform="translate(${this.markerCentre(centre)})"><g class="marker" transform="scale(${Math.max(size, 0.84 * this.unit) / SYMBOL_SIZE})">${symbols.join('')}</g></g>`;
    });
    return rows.join('');
  }

  /** Returns path data for the arrow that points from one node's centre to another's. */
  stepArrow(from: Cell, to: Cell, length: number): string {
    return arrow(from, to, 0, length);
  }

  /** Each arm of a cross reaches this far along both axes. */
  protected get crossSize(): number {
    return 0.3;
  }

  protected spreadOut(centres: readonly Cell[]): Cell[] {
    return thinned(centres, (centre) => centre, this.unit / 3);
  }

  /** An arc bends towards the middle of the map, so that it stays in the picture. Its head stops short of its end. */
  protected arc(from: Place, to: Place): Arc {
    const { layout, unit } = this;
    const [start, end] = this.centresOf([from, to]);
    const [x, y] = bendOf(start, end, [layout.width / 2, layout.height / 2]);
    const bend: Cell = [Math.min(Math.max(x, 0), layout.width), Math.min(Math.max(y, 0), layout.height)];
    const ahead = Math.hypot(end[0] - bend[0], end[1] - bend[1]) - 0.45 * unit;
    return { line: `M${start}Q${bend} ${end}`, head: chevron(bend, end, ahead, 0.4 * unit) };
  }

  protected arcs(arcs: readonly Arc[], colour: string, width: number): string {
    const style = `fill="none" stroke="${colour}" stroke-width="${round(width * this.unit)}"`;
    const lines = arcs.flatMap(({ line }) => line || []);
    const heads = arcs.map(({ head }) => head);
    return (
      svgShape(lines, `${style} stroke-dasharray="${round(2.4 * width * this.unit)}"`) +
      svgShape(heads, style)
    );
  }

  protected markerCentre(centre: Cell): Cell {
    return centre;
  }

  protected smoothed(places: readonly Place[]): readonly Place[] {
    return places;
  }

  centresOf(places: readonly Place[]): Cell[] {
    return places.map((place) => this.locate(place)).filter((centre) => centre !== undefined);
  }

  private line(points: readonly Cell[], colour: string, width = Math.max(0.2, 0.1 * this.unit)): string {
    const style = `fill="none" stroke="${colour}" stroke-width="${width}" stroke-linejoin="round" stroke-linecap="round"`;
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
