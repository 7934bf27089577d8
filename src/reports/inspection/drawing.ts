// This file draws an inspected map, in characters or as an SVG.
import { ALL_MOVES } from '../../maps/directions.js';
import { footprintOf } from '../../maps/footprint.js';
import type { GridData } from '../../maps/grid-data.js';
import type { Stagger } from '../../maps/stagger.js';
import { listWalls, type Wall } from '../../maps/walls.js';
import { InputError, quote } from '../../util/errors.js';
import { escapeMarkup, visible } from '../document.js';
import { cellLines, WALL_KEY } from '../text-map.js';
import { layoutOf } from '../trace/layout.js';
import { COLOURS, Scene } from '../trace/scene.js';
import { plural } from '../units.js';
import { blockedLine, type Inspection, inspectionTitle } from './inspection.js';

/**
 * A cell is drawn in one of these styles. Where one character stands for several cells, a tie goes to the
 * earlier style.
 */
const CELL_STYLES = ['wall', 'too tight', 'unpainted', 'cut off', 'one-way', 'costly', 'floor'] as const;
type CellStyle = (typeof CELL_STYLES)[number];

/** Returns an index into `CELL_STYLES` for each cell, column by column. */
function cellStylesOf({ map, regions, unpainted }: Inspection, grid: GridData): Uint8Array {
  const { cells, terrains, height } = grid;
  const { levelCells } = footprintOf(grid);
  const { lanes } = map.features;
  const cheapest = cells.reduce((least, terrain) => Math.min(least, terrains[terrain].cost), Infinity);
  const nodeOf = (cell: number): number =>
    map.type === 'grid' ? cell : map.find([Math.floor(cell / height), cell % height]);
  // The main region has the most painted cells, however large the unpainted area round it is.
  const paintedSizes = new Int32Array(regions.sizes.length);
  cells.forEach((terrain, cell) => {
    if (terrain !== 0 && !unpainted?.[cell]) paintedSizes[regions.regionOf[nodeOf(cell)]]++;
  });
  const hasPaintedFloor = paintedSizes.some((size) => size > 0);
  const main = hasPaintedFloor
    ? paintedSizes.reduce((best, size, region) => (size > paintedSizes[best] ? region : best), 0)
    : regions.largest;
  const styleOf = (cell: number): CellStyle => {
    if (cells[cell] === 0) return levelCells[cell] === 0 ? 'wall' : 'too tight';
    if (hasPaintedFloor && unpainted?.[cell]) return 'unpainted';
    if (regions.regionOf[nodeOf(cell)] !== main) return 'cut off';
    const { cost, exits } = terrains[cells[cell]];
    return lanes && exits !== ALL_MOVES ? 'one-way' : cost > cheapest ? 'costly' : 'floor';
  };
  return new Uint8Array(cells.length).map((_, cell) => CELL_STYLES.indexOf(styleOf(cell)));
}

/** A drawing's key explains each style with these words. */
const KEY_LABELS: Record<CellStyle, string> = {
  wall: 'blocked',
  'too tight': 'no room for the unit',
  unpainted: 'walkable, with no tile',
  'cut off': 'cut off from the main region',
  'one-way': 'some ways out are closed',
  costly: 'costs more',
  floor: 'walkable',
};

const MARKS: Record<CellStyle, string> = {
  wall: '#',
  'too tight': ':',
  unpainted: '_',
  'cut off': 'o',
  'one-way': '>',
  costly: '~',
  floor: '.',
};
const MAX_LINES = 200;
const GRAPH_COLUMNS = 80;
const WALL_STYLE = CELL_STYLES.indexOf('wall');

/** Draws a map in characters, with a key, in at most that many columns. */
export function inspectionText(inspection: Inspection, columns: number): string[] {
  const { map, grid } = inspection;
  if (grid === undefined) return drawGraph(inspection, Math.min(columns, GRAPH_COLUMNS));
  const styles = cellStylesOf(inspection, grid);
  const key = CELL_STYLES.filter((_, style) => styles.includes(style)).map(
    (style) => `${MARKS[style]} ${KEY_LABELS[style]}`,
  );
  const stagger = map.type === 'graph' ? map.data.hexGrid?.stagger : undefined;
  const walls = listWalls({ ...grid, walls: footprintOf(grid).walls });
  const keyWith = (wallKey: string): string => [...key, ...(walls.length > 0 ? [wallKey] : [])].join('   ');
  if (2 * grid.width <= Math.max(2, columns) && grid.height <= MAX_LINES)
    return ['', ...drawInFull(styles, grid, stagger, walls), keyWith(WALL_KEY)];
  for (const [[x, y]] of walls) styles[x * grid.height + y] = WALL_STYLE;
  const scale = Math.ceil(Math.max(grid.width / columns, grid.height / (2 * MAX_LINES)));
  return [
    '',
    ...drawScaled(styles, grid, scale),
    keyWith(`${MARKS.wall} also walls between cells`),
    `A character is ${scale}×${2 * scale} cells; --out FILE.svg draws every one.`,
  ];
}

function drawInFull(
  styles: Uint8Array,
  { width, height }: GridData,
  stagger: Stagger | undefined,
  walls: readonly Wall[],
): string[] {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => MARKS[CELL_STYLES[styles[x * height + y]]]),
  );
  return cellLines(rows, stagger, walls);
}

/**
 * A character is twice as high as it is wide. It shows its cells' commonest style, but walls count extra, so
 * that a wall one cell thick does not vanish.
 */
function drawScaled(styles: Uint8Array, { width, height }: GridData, scale: number): string[] {
  const markAt = (left: number, top: number): string => {
    const counts = CELL_STYLES.map(() => 0);
    for (let x = left; x < Math.min(width, left + scale); x++)
      for (let y = top; y < Math.min(height, top + 2 * scale); y++) counts[styles[x * height + y]]++;
    counts[WALL_STYLE] *= Math.min(3, 2 * scale);
    return MARKS[CELL_STYLES[counts.indexOf(Math.max(...counts))]];
  };
  return Array.from({ length: Math.ceil(height / (2 * scale)) }, (_, row) =>
    Array.from({ length: Math.ceil(width / scale) }, (_, column) =>
      markAt(column * scale, 2 * row * scale),
    ).join(''),
  );
}

function drawGraph({ map, regions }: Inspection, columns: number): string[] {
  const layout = map.type === 'graph' && map.data.coordinates ? layoutOf(map) : undefined;
  if (layout === undefined) return [];
  const scale = Math.max(layout.width, layout.height) / columns;
  const lines = Array.from({ length: Math.ceil(layout.height / (2 * scale)) }, () =>
    Array<string>(columns).fill(' '),
  );
  const { largest } = regions;
  for (let node = 0; node < map.nodeCount; node++) {
    const [x, y] = layout.centreOf(node);
    const line = lines[Math.floor(y / (2 * scale))];
    const column = Math.floor(x / scale);
    if (line[column] !== MARKS.floor)
      line[column] = regions.regionOf[node] === largest ? MARKS.floor : MARKS['cut off'];
  }
  const key = `${MARKS.floor} nodes${regions.sizes.length > 1 ? `   ${MARKS['cut off']} ${KEY_LABELS['cut off']}` : ''}`;
  return ['', ...lines.map((line) => line.join('').trimEnd()), key];
}

const SVG_WIDTH = 760;
const MARGIN = 20;
const HEADER_HEIGHT = 80;
const KEY_COLUMNS = 3;
const MAX_LINE_LENGTH = 100;

/** The scene draws its terrain over these fills, with its walls, costs and arrows. */
const FILLS: Record<CellStyle, string> = {
  wall: COLOURS.wall,
  'too tight': '#b9bdc7',
  unpainted: '#cfe0f2',
  'cut off': '#f2b8a0',
  'one-way': COLOURS.ground,
  costly: '#a4c5b6',
  floor: COLOURS.ground,
};
const BACKGROUND_STYLES: readonly CellStyle[] = ['unpainted', 'cut off'];

export function inspectionSvg(inspection: Inspection): string {
  const { map, grid, regions } = inspection;
  const layout = layoutOf(map);
  if (layout === undefined)
    throw new InputError(`graph ${quote(map.name)} is too large to draw without coordinates`);
  const scene = new Scene(map, layout);
  const { largest } = regions;
  const styles = grid && cellStylesOf(inspection, grid);
  const fillCells = (style: CellStyle): string =>
    styles ? scene.cells((cell) => CELL_STYLES[styles[cell]] === style, `fill="${FILLS[style]}"`) : '';
  const drawing = styles
    ? [...BACKGROUND_STYLES.map(fillCells), scene.terrain(), fillCells('too tight')]
    : [
        scene.nodes((node) => regions.regionOf[node] !== largest, `fill="${FILLS['cut off']}"`),
        scene.terrain(),
        scene.labels(),
      ];
  const shown = CELL_STYLES.filter((style, index) =>
    styles ? style !== 'one-way' && styles.includes(index) : style === 'cut off' && regions.sizes.length > 1,
  );

  const scale = (SVG_WIDTH - 2 * MARGIN) / Math.max(layout.width, layout.height, 10);
  const bottom = HEADER_HEIGHT + Math.ceil(layout.height * scale);
  const height = bottom + 20 + 22 * Math.ceil(shown.length / KEY_COLUMNS);
  const key = shown.map(
    (style, index) =>
      `<g transform="translate(${MARGIN + 240 * (index % KEY_COLUMNS)} ${bottom + 14 + 22 * Math.floor(index / KEY_COLUMNS)})"><rect width="14" height="14" fill="${FILLS[style]}" stroke="#8a909c"/><text x="20" y="12">${KEY_LABELS[style]}</text></g>`,
  );
  const line = (text: string): string =>
    escapeMarkup(visible(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text));
  const title = line(inspectionTitle(inspection));
  const walls = grid?.walls ? `; dark lines are walls between cells` : '';
  const facts = [...blockedLine(inspection), plural(regions.sizes.length, 'region') + walls];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${SVG_WIDTH}" height="${height}" viewBox="0 0 ${SVG_WIDTH} ${height}" font-family="sans-serif" font-size="13" role="img">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="17" font-weight="600">${title}</text>`,
    ...facts.map((fact, index) => `<text x="${MARGIN}" y="${47 + 19 * index}">${line(fact)}</text>`),
    `<g transform="translate(${MARGIN} ${HEADER_HEIGHT}) scale(${scale})"><rect width="${layout.width}" height="${layout.height}" fill="${COLOURS.ground}"/>`,
    ...drawing,
    `</g>${key.join('')}</svg>\n`,
  ].join('\n');
}
