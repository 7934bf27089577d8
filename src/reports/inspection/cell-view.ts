import { ALL_MOVES } from '../../maps/directions.js';
import { footprintOf } from '../../maps/footprint.js';
import type { GridData } from '../../maps/grid-data.js';
import { countOpenNodes } from '../../maps/map.js';
import type { Stagger } from '../../maps/stagger.js';
import { countWalls, listWalls, type Wall } from '../../maps/walls.js';
import { formatList } from '../../util/messages.js';
import { linksOf, portalEnds } from '../portals.js';
import type { CellScene } from '../scenes/cells.js';
import { cellLines, WALL_KEY } from '../text-map.js';
import { amount, plural, whole } from '../units.js';
import { type InspectedLevel, type MapView, STYLES, type Style } from './view.js';

const CELL_STYLES = Object.values(STYLES);
const WALL_STYLE = CELL_STYLES.indexOf(STYLES.wall);
const PORTAL_STYLE = CELL_STYLES.indexOf(STYLES.portal);
const MAX_LINES = 200;

const DRAWN_BY_SCENE = [STYLES.wall, STYLES.costly, STYLES.oneWay];

/** This view shows a map of cells, which are squares unless there is a `stagger`. */
export class CellView implements MapView {
  readonly size: string;
  readonly blockedCount: number;
  readonly wallCount: number;
  readonly ruleLines: string[];
  private readonly grid: GridData;

  constructor(
    private readonly level: InspectedLevel,
    private readonly scene: CellScene,
    private readonly stagger?: Stagger,
  ) {
    const { map, rules } = level;
    const grid = scene.grid.data;
    this.grid = grid;
    this.size = `${grid.width}×${grid.height} ${stagger ? `${stagger.shape}s, as a graph` : 'grid'}`;
    this.blockedCount = grid.cells.length - countOpenNodes(map);
    this.wallCount = countWalls(footprintOf(grid));
    const share = `${whole(this.blockedCount)} of ${plural(grid.cells.length, 'cell')}`;
    this.ruleLines = [`Blocked: ${share}${rules.length > 0 ? `, by ${rules.join('; ')}` : ''}`];
  }

  movesLine(): string {
    const { movement, terrains, cells } = this.grid;
    const { orthogonal, diagonal, corners } = movement;
    const isHexagonal = this.stagger?.shape === 'hexagon';
    const directions = isHexagonal ? 6 : diagonal === null ? 4 : 8;
    const costs = [
      ...new Set([...new Set(cells)].filter(Boolean).map((terrain) => terrains[terrain].cost)),
    ].sort((a, b) => a - b);
    const diagonals = directions === 8 ? ` and ${amount(diagonal)}, corners ${corners}` : '';
    const cellCosts = costs.some((cost) => cost !== 1) ? `; cells cost ${formatList(costs.map(amount))}` : '';
    return `Moves: ${directions} directions, costing ${amount(orthogonal)}${diagonals}${cellCosts}`;
  }

  drawText(columns: number): string[] {
    const { grid, stagger } = this;
    const styles = cellStylesOf(this.level, grid);
    for (const [x, y] of portalEnds(linksOf(this.level.map))) styles[x * grid.height + y] = PORTAL_STYLE;
    const key = stylesIn(styles).map(({ mark, label }) => `${mark} ${label}`);
    const walls = listWalls({ ...grid, walls: footprintOf(grid).walls });
    const keyWith = (wallKey: string): string => [...key, ...(walls.length > 0 ? [wallKey] : [])].join('   ');
    if (2 * grid.width <= Math.max(2, columns) && grid.height <= MAX_LINES)
      return ['', ...drawInFull(styles, grid, stagger, walls), keyWith(WALL_KEY)];
    for (const [[x, y]] of walls)
      if (styles[x * grid.height + y] !== PORTAL_STYLE) styles[x * grid.height + y] = WALL_STYLE;
    const scale = Math.ceil(Math.max(grid.width / columns, grid.height / (2 * MAX_LINES)));
    return [
      '',
      ...drawScaled(styles, grid, scale),
      keyWith(`${STYLES.wall.mark} also walls between cells`),
      `A character is ${scale}×${2 * scale} cells; --out FILE.svg draws every one.`,
    ];
  }

  drawSvg(): ReturnType<MapView['drawSvg']> {
    const { grid, scene } = this;
    const styles = cellStylesOf(this.level, grid);
    const fill = (style: Style): string =>
      scene.cells((cell) => CELL_STYLES[styles[cell]] === style, `fill="${style.fill}"`);
    return {
      layers: [fill(STYLES.unpainted), fill(STYLES.cutOff), scene.terrain(), fill(STYLES.tooTight)],
      styles: stylesIn(styles).filter((style) => !DRAWN_BY_SCENE.includes(style)),
    };
  }
}

/** Returns an index into `CELL_STYLES` for each cell, column by column. */
function cellStylesOf({ map, regions, unpainted }: InspectedLevel, grid: GridData): Uint8Array {
  const { cells, terrains, height } = grid;
  const { levelCells } = footprintOf(grid);
  const { lanes } = map.features;
  const cheapest = cells.reduce((least, terrain) => Math.min(least, terrains[terrain].cost), Infinity);
  const nodeOf = (cell: number): number => map.find([Math.floor(cell / height), cell % height]);
  // The main region has the most painted cells, however large the unpainted area round it is.
  const paintedSizes = new Int32Array(regions.sizes.length);
  cells.forEach((terrain, cell) => {
    if (terrain !== 0 && !unpainted?.[cell]) paintedSizes[regions.regionOf[nodeOf(cell)]]++;
  });
  const hasPaintedFloor = paintedSizes.some((size) => size > 0);
  const main = hasPaintedFloor
    ? paintedSizes.reduce((best, size, region) => (size > paintedSizes[best] ? region : best), 0)
    : regions.largest;
  const styleOf = (cell: number): Style => {
    if (cells[cell] === 0) return levelCells[cell] === 0 ? STYLES.wall : STYLES.tooTight;
    if (hasPaintedFloor && unpainted?.[cell]) return STYLES.unpainted;
    if (regions.regionOf[nodeOf(cell)] !== main) return STYLES.cutOff;
    const { cost, exits } = terrains[cells[cell]];
    return lanes && exits !== ALL_MOVES ? STYLES.oneWay : cost > cheapest ? STYLES.costly : STYLES.floor;
  };
  return new Uint8Array(cells.length).map((_, cell) => CELL_STYLES.indexOf(styleOf(cell)));
}

function stylesIn(styles: Uint8Array): Style[] {
  return CELL_STYLES.filter((_, index) => styles.includes(index));
}

function drawInFull(
  styles: Uint8Array,
  { width, height }: GridData,
  stagger: Stagger | undefined,
  walls: readonly Wall[],
): string[] {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => CELL_STYLES[styles[x * height + y]].mark),
  );
  return cellLines(rows, stagger, walls);
}

/**
 * A character is twice as high as it is wide. It shows its cells' commonest style, but walls count extra, so
 * that a wall one cell thick does not vanish. A portal always shows.
 */
function drawScaled(styles: Uint8Array, { width, height }: GridData, scale: number): string[] {
  const markAt = (left: number, top: number): string => {
    const counts = CELL_STYLES.map(() => 0);
    for (let x = left; x < Math.min(width, left + scale); x++)
      for (let y = top; y < Math.min(height, top + 2 * scale); y++) counts[styles[x * height + y]]++;
    if (counts[PORTAL_STYLE] > 0) return STYLES.portal.mark;
    counts[WALL_STYLE] *= Math.min(3, 2 * scale);
    return CELL_STYLES[counts.indexOf(Math.max(...counts))].mark;
  };
  return Array.from({ length: Math.ceil(height / (2 * scale)) }, (_, row) =>
    Array.from({ length: Math.ceil(width / scale) }, (_, column) =>
      markAt(column * scale, 2 * row * scale),
    ).join(''),
  );
}
