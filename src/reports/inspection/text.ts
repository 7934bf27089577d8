import { footprintOf } from '../../model/footprint.js';
import type { GridData } from '../../model/grid-data.js';
import type { Stagger } from '../../model/stagger.js';
import { listWalls, type Wall } from '../../model/walls.js';
import { cellLines, WALL_KEY } from '../cell-lines.js';
import { layoutOf } from '../trace/layout.js';
import { type Inspection, LOOKS, type Look, looksOf, MEANINGS } from './inspection.js';

const MARKS: Record<Look, string> = {
  wall: '#',
  'too tight': ':',
  unpainted: '_',
  'cut off': 'o',
  'one-way': '>',
  dearer: '~',
  floor: '.',
};
const MOST_LINES = 200;
const GRAPH_COLUMNS = 80;
const WALL = LOOKS.indexOf('wall');

/** A map in characters, with a key. It fits that many columns. */
export function drawInText(inspection: Inspection, columns: number): string[] {
  const { map, grid } = inspection;
  if (grid === undefined) return drawGraph(inspection, Math.min(columns, GRAPH_COLUMNS));
  const looks = looksOf(inspection, grid);
  const key = LOOKS.filter((_, look) => looks.includes(look)).map(
    (look) => `${MARKS[look]} ${MEANINGS[look]}`,
  );
  const stagger = map.type === 'graph' ? map.data.board?.stagger : undefined;
  const walls = listWalls({ ...grid, walls: footprintOf(grid).walls });
  const keyWith = (wallKey: string): string => [...key, ...(walls.length > 0 ? [wallKey] : [])].join('   ');
  if (2 * grid.width <= Math.max(2, columns) && grid.height <= MOST_LINES)
    return ['', ...drawInFull(looks, grid, stagger, walls), keyWith(WALL_KEY)];
  for (const [[x, y]] of walls) looks[x * grid.height + y] = WALL;
  const scale = Math.ceil(Math.max(grid.width / columns, grid.height / (2 * MOST_LINES)));
  return [
    '',
    ...drawScaled(looks, grid, scale),
    keyWith(`${MARKS.wall} also walls between cells`),
    `A character is ${scale}×${2 * scale} cells; --out FILE.svg draws every one.`,
  ];
}

function drawInFull(
  looks: Uint8Array,
  { width, height }: GridData,
  stagger: Stagger | undefined,
  walls: readonly Wall[],
): string[] {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => MARKS[LOOKS[looks[x * height + y]]]),
  );
  return cellLines(rows, stagger, walls);
}

/** A character is twice as high as it is wide. It shows the commonest look, but a wall one cell thick must not vanish. */
function drawScaled(looks: Uint8Array, { width, height }: GridData, scale: number): string[] {
  const markAt = (left: number, top: number): string => {
    const counts = LOOKS.map(() => 0);
    for (let x = left; x < Math.min(width, left + scale); x++)
      for (let y = top; y < Math.min(height, top + 2 * scale); y++) counts[looks[x * height + y]]++;
    counts[WALL] *= Math.min(3, 2 * scale);
    return MARKS[LOOKS[counts.indexOf(Math.max(...counts))]];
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
  const key = `${MARKS.floor} nodes${regions.sizes.length > 1 ? `   ${MARKS['cut off']} ${MEANINGS['cut off']}` : ''}`;
  return ['', ...lines.map((line) => line.join('').trimEnd()), key];
}
