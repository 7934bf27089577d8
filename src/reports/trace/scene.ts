// A scene draws the parts of a map's picture as SVG, in a layout's units. The ground is light in both colour
// schemes.

import type { Trace } from '../../algorithms/trace.js';
import { FRONTIER, Playback, VISITED } from '../../algorithms/trace.js';
import { ALL_MOVES, DX, DY, hasMove } from '../../maps/directions.js';
import { footprintOf } from '../../maps/footprint.js';
import type { Graph } from '../../maps/graph.js';
import { Grid } from '../../maps/grid.js';
import type { GridData } from '../../maps/grid-data.js';
import { type AnyMap, cellsOf } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import { listWalls, type Wall } from '../../maps/walls.js';
import { escapeMarkup } from '../document.js';
import { MAX_LABELLED_NODES, type MapLayout } from './layout.js';
import { traceCounts, traceTitle } from './summary.js';
import type { GameTurn } from './turns.js';

/** The colours are those of the game's own demo. */
export const COLOURS = {
  visited: '#f5a04c',
  frontier: '#f7e25b',
  current: '#d7263d',
  path: '#1565d8',
  wall: '#3b4150',
  ground: '#f6f4ee',
};

const RING_LABELS: Record<string, string> = { S: 'start', G: 'goal' };
const MAX_DETAILED_CELLS = 128 * 128;

export class Scene {
  /** A mark of this length stays visible however large the map is. */
  readonly unit: number;

  constructor(
    readonly map: AnyMap,
    readonly layout: MapLayout,
  ) {
    this.unit = Math.max(1, Math.max(layout.width, layout.height) / 36);
  }

  /** Draws a grid's walls, costly cells, lanes and guards, or a graph's edges. */
  terrain(): string {
    if (this.map.type === 'grid') return this.gridTerrain(this.map);
    if (this.map.data.hexGrid) return this.boardTerrain(new Grid(this.map.data.hexGrid.grid));
    const lines = Array.from(this.edges(this.map), ([from, to]) => `M${from}L${to}`);
    return `<path fill="none" stroke="#8a909c" stroke-width="${0.05 * this.unit}" d="${lines.join('')}"/>`;
  }

  /** Draws the nodes that `isIncluded` accepts, as one shape. */
  nodes(isIncluded: (node: number) => boolean, attributes: string): string {
    const { map, layout } = this;
    if (map.type === 'grid') return this.cells(isIncluded, attributes);
    const pieces: string[] = [];
    for (let node = 0; node < map.nodeCount; node++) {
      if (!isIncluded(node)) continue;
      const centre = layout.centreOf(node);
      pieces.push(
        layout.hexGrid
          ? polygon(centre, layout.hexGrid.corners)
          : `M${centre}m-.6 0a.6 .6 0 1 0 1.2 0a.6 .6 0 1 0-1.2 0`,
      );
    }
    return pieces.length === 0 ? '' : `<path ${attributes} d="${pieces.join('')}"/>`;
  }

  /** Draws the cells that `isIncluded` accepts, which may be blocked. Cells are numbered column by column. */
  cells(isIncluded: (cell: number) => boolean, attributes: string): string {
    const { hexGrid } = this.layout;
    const { cells, height } = cellsOf(this.map) as GridData;
    const pieces: string[] = [];
    for (let cell = 0; cell < cells.length; cell++) {
      if (!isIncluded(cell)) continue;
      const x = Math.floor(cell / height);
      const y = cell % height;
      let run = 1;
      for (; !hexGrid && (cell + 1) % height !== 0 && isIncluded(cell + 1); cell++) run++;
      pieces.push(
        hexGrid ? polygon(hexGrid.centreAt([x, y]), hexGrid.corners) : `M${x} ${y}v${run}h1v-${run}z`,
      );
    }
    const crisp = !hexGrid && this.unit < 4 ? ' shape-rendering="crispEdges"' : '';
    return pieces.length === 0 ? '' : `<path ${attributes}${crisp} d="${pieces.join('')}"/>`;
  }

  /**
   * Draws a path, skipping places that are not on the map. A path on a grid is smoothed if asked, unless the
   * curve could cross a wall between cells.
   */
  path(places: readonly Place[], colour: string, isSmoothed: boolean): string {
    const { map } = this;
    const points =
      map.type === 'grid' && isSmoothed && !map.hasWalls
        ? smooth(map, places as Cell[]).map(([x, y]) => [x + 0.5, y + 0.5])
        : places.flatMap((place) => this.locate(place));
    const style = `fill="none" stroke="${colour}" stroke-width="${Math.max(0.2, 0.1 * this.unit)}" stroke-linejoin="round" stroke-linecap="round"`;
    return `<polyline class="path" ${style} points="${points.join(' ')}"/>`;
  }

  /** A small graph's nodes carry their names, so its markers are rings. */
  marker(place: Place, label: string, colour: string): string {
    const [centre] = this.locate(place);
    if (centre === undefined) return '';
    const [x, y] = centre;
    if (this.isLabelled)
      return `<circle cx="${x}" cy="${y}" r=".75" fill="none" stroke="${colour}" stroke-width=".14"/>${text(x, y + 1.1, 0.45, colour, RING_LABELS[label] ?? `turn ${label}`, true)}`;
    return `<circle cx="${x}" cy="${y}" r="${0.42 * this.unit}" fill="${colour}" stroke="#fff" stroke-width="${0.06 * this.unit}"/>${text(x, y, 0.5 * this.unit, '#fff', label)}`;
  }

  ends(start: Place, goal: Place | null): string {
    return this.marker(start, 'S', '#14633f') + (goal === null ? '' : this.marker(goal, 'G', '#7a1f8f'));
  }

  /** Draws a small graph's names and weights, which go on top of any path. */
  labels(): string {
    const { map, layout } = this;
    if (!this.isLabelled) return '';
    // A weight stands nearer its source, so that the two directions of a pair can be told apart.
    const weights = Array.from(this.edges(map as Graph), ([[x0, y0], [x1, y1], weight]) =>
      text(
        0.58 * x0 + 0.42 * x1,
        0.58 * y0 + 0.42 * y1,
        0.42,
        '#333',
        String(Number(weight.toPrecision(4))),
        true,
      ),
    );
    return (
      weights.join('') +
      Array.from({ length: map.nodeCount }, (_, node) => {
        const [x, y] = layout.centreOf(node);
        return `<circle cx="${x}" cy="${y}" r=".38" fill="#fff" stroke="${COLOURS.wall}" stroke-width=".04"/>${text(x, y, 0.48, '#111', String(map.placeOf(node)).slice(0, 12))}`;
      }).join('')
    );
  }

  private get isLabelled(): boolean {
    return cellsOf(this.map) === undefined && this.map.nodeCount <= MAX_LABELLED_NODES;
  }

  private locate(place: Place): Cell[] {
    const { map } = this;
    if (map.type === 'grid') return typeof place === 'string' ? [] : [[place[0] + 0.5, place[1] + 0.5]];
    if (this.layout.hexGrid) return typeof place === 'string' ? [] : [this.layout.hexGrid.centreAt(place)];
    return map.find(place) < 0 ? [] : [this.layout.centreOf(map.find(place))];
  }

  private boardTerrain(grid: Grid): string {
    const borders =
      grid.nodeCount > MAX_DETAILED_CELLS
        ? ''
        : this.cells(() => true, 'fill="none" stroke="#8a909c" stroke-width=".03"');
    return this.wallsAndCosts(grid) + borders;
  }

  private wallsAndCosts(grid: Grid): string {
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
          this.cells((cell) => shadeOf[cells[cell]] === shade, `fill="#2a7f62" opacity="${shade / 10}"`),
        );
    return this.cells((cell) => cells[cell] === 0, `fill="${COLOURS.wall}"`) + shades.join('');
  }

  private gridTerrain(grid: Grid): string {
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
    const strokes = `<path fill="none" stroke="#555" stroke-width=".07" d="${[...arrows, ...guardMarks].join('')}"/>`;
    return this.wallsAndCosts(grid) + strokes + this.wallLines(listWalls({ walls, height: grid.height }));
  }

  /** Each wall is the top or the left side of its second cell. */
  private wallLines(walls: readonly Wall[]): string {
    const sides = walls.map(([[, firstY], [x, y]]) => `M${x} ${y}${y === firstY ? 'v' : 'h'}1`);
    const style = `fill="none" stroke="${COLOURS.wall}" stroke-width="${Math.min(0.5, 0.16 * this.unit)}" stroke-linecap="square"`;
    return sides.length === 0 ? '' : `<path class="walls" ${style} d="${sides.join('')}"/>`;
  }

  /** Yields each edge's two ends and its weight. An undirected edge is yielded once. */
  private *edges({
    data: { firstEdge, targets, weights, directed },
    nodeCount,
  }: Graph): Generator<[Cell, Cell, number]> {
    for (let node = 0; node < nodeCount; node++) {
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (directed || targets[edge] >= node)
          yield [this.layout.centreOf(node), this.layout.centreOf(targets[edge]), weights[edge]];
      }
    }
  }
}

function polygon([x, y]: Cell, corners: readonly Cell[]): string {
  return `M${corners.map(([dx, dy]) => `${+(x + dx).toFixed(2)} ${+(y + dy).toFixed(2)}`).join('L')}z`;
}

function text(x: number, y: number, size: number, colour: string, content: string, hasHalo = false): string {
  // Browsers mangle font sizes below one unit, so the text is set larger and scaled down.
  const halo = hasHalo ? ` stroke="${COLOURS.ground}" stroke-width="7" paint-order="stroke"` : '';
  return `<text transform="translate(${x} ${y}) scale(${size / 16})" y="5.5" font-size="16" font-family="sans-serif" font-weight="600" text-anchor="middle" fill="${colour}"${halo}>${escapeMarkup(content)}</text>`;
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

const [WIDTH, MARGIN, HEAD, FOOT] = [760, 20, 60, 40];

export function turnMarkers(scene: Scene, turns: readonly GameTurn[]): string {
  return turns
    .slice(0, -1)
    .map(({ end }, index) => scene.marker(end, String(index + 1), COLOURS.path))
    .join('');
}

/** Draws the last frame of a search as a standalone picture. */
export function traceSvg(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  const { width, height } = scene.layout;
  const { states } = new Playback(trace).advance(Infinity);
  const scale = (WIDTH - 2 * MARGIN) / Math.max(width, height, 10);
  const bottom = HEAD + Math.ceil(height * scale);
  const legend = (['visited', 'frontier', 'path'] as const).map(
    (name, index) =>
      `<g transform="translate(${MARGIN + 100 * index} ${bottom + 14})"><rect width="14" height="14" fill="${COLOURS[name]}"/><text x="20" y="12">${name}</text></g>`,
  );
  const grid = cellsOf(trace.map);
  const key =
    grid === undefined
      ? ''
      : `S start, G goal${turns.length > 1 ? ', numbers: ends of turns' : ''}${grid.guards.length > 0 ? ', × guard' : ''}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + FOOT}" viewBox="0 0 ${WIDTH} ${bottom + FOOT}" font-family="sans-serif" font-size="14" role="img">`,
    `<title>${escapeMarkup(traceTitle(trace))}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="17" font-weight="600">${escapeMarkup(traceTitle(trace))}</text>`,
    `<text x="${MARGIN}" y="47">${traceCounts(trace)}${turns.length > 0 ? `, turns ${turns.length}` : ''}</text>`,
    `<g transform="translate(${MARGIN} ${HEAD}) scale(${scale})"><rect width="${width}" height="${height}" fill="${COLOURS.ground}"/>`,
    scene.nodes((node) => states[node] === VISITED, `fill="${COLOURS.visited}"`),
    scene.nodes((node) => states[node] === FRONTIER, `fill="${COLOURS.frontier}"`),
    scene.terrain(),
    scene.path(trace.answer.path ?? [], COLOURS.path, trace.isDrawnSmooth),
    `${scene.labels()}${turnMarkers(scene, turns)}${scene.ends(trace.start, trace.goal)}</g>`,
    `${legend.join('')}<text x="${MARGIN + 290}" y="${bottom + 26}">${key}</text></svg>\n`,
  ].join('\n');
}
