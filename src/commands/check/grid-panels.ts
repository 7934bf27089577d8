import type { GridDefinition, HexGridDefinition } from '../../maps/definition.js';
import { cellLines, MAX_DRAWN_LINES, WALL_KEY } from '../../reports/text-map.js';
import type { Panel } from './test-cases.js';

const WIDTH = 100;
const GAP = 4;

/** Draws the panels side by side, in as many rows as they need. Returns `undefined` if the map is too large. */
export function drawGridPanels(
  map: GridDefinition & Partial<HexGridDefinition>,
  panels: readonly Panel[],
  key?: string,
): string[] | undefined {
  const { rows, stagger, walls = [], legend = {} } = map;
  if (rows.length > MAX_DRAWN_LINES || 2 * rows[0].length > WIDTH) return undefined;
  const pictures = panels.map(({ title, marks }) => {
    const byCell = new Map(marks.map(([place, mark]) => [`${place}`, mark]));
    const marked = rows.map((row, y) => [...row].map((symbol, x) => byCell.get(`${x},${y}`) ?? symbol));
    return [title, ...cellLines(marked, stagger, walls)];
  });
  const width = GAP + Math.max(...pictures.flat().map(({ length }) => length));
  const inRow = Math.max(1, Math.floor(WIDTH / width));
  const lines: string[] = [];
  for (let first = 0; first < pictures.length; first += inRow) {
    const row = pictures.slice(first, first + inRow);
    lines.push(...row[0].map((_, line) => row.map((picture) => picture[line].padEnd(width)).join('')), '');
  }
  if (key === undefined) return lines.slice(0, -1);
  const lanes = Object.entries(legend).flatMap(([symbol, entry]) =>
    typeof entry === 'object' && entry?.exits ? `${symbol} exits ${entry.exits.join(' ')}` : [],
  );
  return [...lines, `${[key, '# blocked', ...(walls.length > 0 ? [WALL_KEY] : []), ...lanes].join(', ')}.`];
}
