// This file has the scenes of maps that are made of cells: squares, hexagons or diamonds.

import { ALL_MOVES, DX, DY, hasMove } from '../../maps/directions.js';
import { footprintOf } from '../../maps/footprint.js';
import type { Graph } from '../../maps/graph.js';
import { Grid } from '../../maps/grid.js';
import type { HexGrid } from '../../maps/grid-data.js';
import type { AnyMap } from '../../maps/map.js';
import { latticeSteps, type Stagger, shiftOf, toLattice } from '../../maps/stagger.js';
import { type Cell, type Place, samePlace } from '../../maps/types.js';
import { listWalls, type Wall } from '../../maps/walls.js';
import { linksOf, portalEnds } from '../portals.js';
import { round } from './lines.js';
import { asMark, COLOURS } from './marks.js';
import { type Layout, Scene, svgShape, type TextLayout } from './scene.js';

const MAX_DETAILED_CELLS = 128 * 128;
/** More arcs would hide the map, so a map with more portals shows only their ends. */
const MAX_LINKED_PORTALS = 48;

export abstract class CellScene<Map extends AnyMap = AnyMap> extends Scene<Map> {
  /** `grid` holds the terrain of the cells, whatever their shape. */
  constructor(
    map: Map,
    layout: Layout,
    readonly grid: Grid,
  ) {
    super(map, layout);
  }

  /** Draws the cells that `isIncluded` accepts, which may be blocked. Cells are numbered column by column. */
  abstract cells(isIncluded: (cell: number) => boolean, attributes: string): string;

  protected wallsAndCosts(): string {
    const { grid } = this;
    const { terrains, cells } = grid.data;
    const maxCost = grid.walkable.reduce((most, { cost }) => Math.max(most, cost), 0);
    const shadeOf = terrains.map(({ cost }, index) =>
      index === 0 || grid.isUniform
        ? 0
        : Math.ceil((4 * (cost - grid.minCellCost)) / (maxCost - grid.minCellCost)),
    );
    const shades = grid.isUniform
      ? []
      : [1, 2, 3, 4].map((shade) =>
          this.cells(
            (cell) => shadeOf[cells[cell]] === shade,
            `fill="${COLOURS.cost}" opacity="${shade / 10}"`,
          ),
        );
    const blocked = this.cells((cell) => cells[cell] === 0, `fill="${COLOURS.wall}"`);
    return asMark('blocked', blocked) + asMark('costly', shades.join(''));
  }
}

export class GridScene extends CellScene<Grid> {
  override readonly isRaster = true;

  constructor(grid: Grid) {
    const { width, height } = grid;
    const centreOf = (node: number): Cell => [Math.floor(node / height) + 0.5, (node % height) + 0.5];
    super(grid, { width, height, centreOf }, grid);
  }

  terrain(): string {
    const { grid } = this;
    const { terrains, cells } = grid.data;
    const { guards, walls } = footprintOf(grid.data);
    const arrows: string[] = [];
    for (let node = 0; node < grid.nodeCount && grid.nodeCount <= MAX_DETAILED_CELLS; node++) {
      const { exits } = terrains[cells[node]];
      for (let direction = 0; exits !== ALL_MOVES && direction < 8; direction++) {
        const [dx, dy] = [DX[direction] / 4, DY[direction] / 4];
        if (hasMove(exits, direction))
          arrows.push(
            `M${this.layout.centreOf(node)}m${-dy} ${dx}l${dx + dy} ${dy - dx}l${dy - dx} ${-dx - dy}`,
          );
      }
    }
    const guardMarks = guards.map((node) => `M${this.layout.centreOf(node)}m-.2-.2l.4.4m0-.4l-.4.4`);
    const style = `fill="none" stroke="${COLOURS.sign}" stroke-width=".07"`;
    return [
      this.wallsAndCosts(),
      asMark('exit', svgShape(arrows, style)),
      asMark('guard', svgShape(guardMarks, style)),
      asMark('wall', this.wallLines(listWalls({ walls, height: grid.height }))),
      this.portals(),
    ].join('');
  }

  nodes(isIncluded: (node: number) => boolean, attributes: string): string {
    return this.cells(isIncluded, attributes);
  }

  /** Each run of cells down a column is one rectangle. */
  cells(isIncluded: (cell: number) => boolean, attributes: string): string {
    const { nodeCount, height } = this.grid;
    const pieces: string[] = [];
    for (let cell = 0; cell < nodeCount; cell++) {
      if (!isIncluded(cell)) continue;
      const [x, y] = this.grid.placeOf(cell);
      let run = 1;
      for (; (cell + 1) % height !== 0 && isIncluded(cell + 1); cell++) run++;
      pieces.push(`M${x} ${y}v${run}h1v-${run}z`);
    }
    return svgShape(pieces, attributes + (this.unit < 4 ? ' shape-rendering="crispEdges"' : ''));
  }

  textLayout(): TextLayout {
    return {
      ...this.layout,
      hasCells: true,
      joinsNodes: true,
      walls: this.grid.data.walls,
      locate: (place) => (this.grid.find(place) < 0 ? undefined : this.locate(place)),
    };
  }

  locate(place: Place): Cell | undefined {
    return typeof place === 'string' ? undefined : [place[0] + 0.5, place[1] + 0.5];
  }

  /** Where an ordinary move joins a portal's ends too, a path takes the cheaper of the two. */
  override isJump(from: Place, to: Place): boolean {
    const { grid } = this;
    const portal = grid.portalBetween(grid.find(from), grid.find(to));
    return (
      portal !== undefined &&
      grid.neighbors(from).every(([next, cost]) => !samePlace(next, to) || cost >= portal.cost)
    );
  }

  private portals(): string {
    const { grid, unit } = this;
    const links = linksOf(grid);
    const half = round(Math.max(0.44, 0.42 * unit));
    const ends = this.spreadOut(this.centresOf(portalEnds(links))).map(
      (centre) => `M${centre}m0-${half}l${half} ${half}l-${half} ${half}l-${half}-${half}z`,
    );
    const arcs = (links.length > MAX_LINKED_PORTALS ? [] : links).flatMap(({ from, to, twoWay }) => [
      this.arc(from, to),
      ...(twoWay ? [{ ...this.arc(to, from), line: '' }] : []),
    ]);
    const style = `fill="none" stroke="${COLOURS.portal}" stroke-width="${round(0.13 * unit)}"`;
    return (
      asMark('portalLink', this.arcs(arcs, COLOURS.portal, 0.08)) + asMark('portal', svgShape(ends, style))
    );
  }

  /** A curve could cross a wall between cells, so a grid with such walls keeps its paths as they are. */
  protected override smoothed(places: readonly Place[]): readonly Place[] {
    return this.grid.hasWalls ? places : smooth(this.grid, places as Cell[]);
  }

  /** Each wall is the top or the left side of its second cell. */
  private wallLines(walls: readonly Wall[]): string {
    const sides = walls.map(([[, firstY], [x, y]]) => `M${x} ${y}${y === firstY ? 'v' : 'h'}1`);
    const style = `fill="none" stroke="${COLOURS.wall}" stroke-width="${Math.min(0.5, 0.16 * this.unit)}" stroke-linecap="square"`;
    return svgShape(sides, `class="walls" ${style}`);
  }
}

const SMOOTHING_ROUNDS = 3;

/**
 * Smooths a path for drawing, by Chaikin's corner cutting with the ends fixed. A corner is kept if cutting it
 * would enter a wall. Every other piece lies along the path already, so the curve enters no wall.
 */
export function smooth(grid: Grid, path: readonly Cell[]): Cell[] {
  let points = [...path];
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    points = points.flatMap((point, index, all): Cell[] => {
      if (index === 0 || index === all.length - 1) return [point];
      const [before, after] = [all[index - 1], all[index + 1]];
      const isStraight =
        (point[0] - before[0]) * (after[1] - point[1]) === (point[1] - before[1]) * (after[0] - point[0]);
      const [from, to] = [before, after].map(
        ([x, y]): Cell => [0.75 * point[0] + 0.25 * x, 0.75 * point[1] + 0.25 * y],
      );
      return isStraight || entersWall(grid, from, to) ? [point] : [from, to];
    });
  }
  return points;
}

function entersWall(grid: Grid, [x0, y0]: Cell, [x1, y1]: Cell): boolean {
  const side = (x: number, y: number): number => Math.sign((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0));
  for (let x = Math.floor(Math.min(x0, x1) + 0.5); x <= Math.ceil(Math.max(x0, x1) - 0.5); x++) {
    for (let y = Math.floor(Math.min(y0, y1) + 0.5); y <= Math.ceil(Math.max(y0, y1) - 0.5); y++) {
      if (grid.cost(x, y) < Infinity) continue;
      const corners = [
        side(x - 0.5, y - 0.5),
        side(x + 0.5, y - 0.5),
        side(x - 0.5, y + 0.5),
        side(x + 0.5, y + 0.5),
      ];
      if (corners.includes(1) && corners.includes(-1)) return true;
    }
  }
  return false;
}

export class HexGridScene extends CellScene<Graph> {
  override readonly corners: readonly Cell[];
  private readonly stagger: Stagger;
  /** Returns the centre of any cell, blocked or not. */
  private readonly centreAt: (cell: Cell) => Cell;

  constructor(graph: Graph, { stagger, grid }: HexGrid) {
    const corners = cornersOf(stagger);
    const [across, down] = latticeSteps(stagger);
    const [halfWidth, halfHeight] = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])));
    const centreAt = ([x, y]: Cell): Cell => {
      const [u, v] = toLattice(stagger, x, y);
      return [round(halfWidth + u * across), round(halfHeight + v * down)];
    };
    const lastU = stagger.axis === 'y' ? 2 * grid.width - 1 : grid.width - 1;
    const lastV = stagger.axis === 'x' ? 2 * grid.height - 1 : grid.height - 1;
    const layout = {
      width: round(2 * halfWidth + lastU * across),
      height: round(2 * halfHeight + lastV * down),
      centreOf: (node: number): Cell => centreAt(graph.placeOf(node) as Cell),
    };
    super(graph, layout, new Grid(grid));
    this.corners = corners;
    this.stagger = stagger;
    this.centreAt = centreAt;
  }

  terrain(): string {
    const borders =
      this.grid.nodeCount > MAX_DETAILED_CELLS
        ? ''
        : this.cells(() => true, `fill="none" stroke="${COLOURS.line}" stroke-width=".03"`);
    return this.wallsAndCosts() + borders;
  }

  nodes(isIncluded: (node: number) => boolean, attributes: string): string {
    const { grid, map } = this;
    return this.cells((cell) => grid.isOpen(cell) && isIncluded(map.find(grid.placeOf(cell))), attributes);
  }

  cells(isIncluded: (cell: number) => boolean, attributes: string): string {
    const pieces: string[] = [];
    for (let cell = 0; cell < this.grid.nodeCount; cell++)
      if (isIncluded(cell)) pieces.push(polygon(this.centreAt(this.grid.placeOf(cell)), this.corners));
    return svgShape(pieces, attributes);
  }

  /** Shifted rows are indented by one character, and shifted columns get lines of their own. */
  textLayout(): TextLayout {
    const { map, grid, stagger } = this;
    const hasShiftedRows = stagger.axis === 'y';
    const positionOf = ([x, y]: Cell): Cell => (hasShiftedRows ? [x, y] : toLattice(stagger, x, y));
    return {
      // The extra column makes room for the indent.
      width: grid.width + Number(hasShiftedRows),
      height: grid.height * (hasShiftedRows ? 1 : 2),
      centreOf: (node) => positionOf(map.placeOf(node) as Cell),
      hasCells: true,
      joinsNodes: false,
      locate: (place) => (map.position(place) ? positionOf(place as Cell) : undefined),
      *blockedCells() {
        for (let cell = 0; cell < grid.nodeCount; cell++)
          if (!grid.isOpen(cell)) yield positionOf(grid.placeOf(cell));
      },
      indentOf: (row) => (hasShiftedRows ? shiftOf(stagger, row) : 0),
    };
  }

  locate(place: Place): Cell | undefined {
    return typeof place === 'string' ? undefined : this.centreAt(place);
  }
}

function cornersOf(stagger: Stagger): Cell[] {
  const sides = stagger.shape === 'hexagon' ? 6 : 4;
  const radius = 1 / (2 * Math.cos(Math.PI / sides));
  return Array.from({ length: sides }, (_, corner): Cell => {
    const angle = (2 * Math.PI * corner) / sides + (stagger.axis === 'y' ? Math.PI / 2 : 0);
    return [round(radius * Math.cos(angle)), round(radius * Math.sin(angle))];
  });
}

function polygon([x, y]: Cell, corners: readonly Cell[]): string {
  return `M${corners.map(([dx, dy]) => `${+(x + dx).toFixed(2)} ${+(y + dy).toFixed(2)}`).join('L')}z`;
}
