// This file lists every mark that a picture of a map can have. A picture names its marks as it draws them, and its key
// is read off the picture, so a key has no more and no less than is drawn.
import { escapeMarkup } from '../document.js';

/** The colours are those of the game's own demo. */
export const COLOURS = {
  visited: '#f5a04c',
  frontier: '#f7e25b',
  current: '#d7263d',
  path: '#1565d8',
  wall: '#3b4150',
  ground: '#f6f4ee',
  cost: '#2a7f62',
  line: '#8a909c',
  sign: '#555',
  start: '#14633f',
  goal: '#7a1f8f',
  range: '#c58be0',
  reach: '#9cc4f7',
  avoided: '#c1121f',
  short: '#b23c00',
  unitPath: '#6aa5f5',
  portal: '#00909e',
  arrow: '#2b303b',
  walked: '#1b8a4b',
  closed: '#ff2e43',
  opened: '#00a8b8',
  earlier: '#e9dcc8',
  pickup: '#ffd166',
  delivery: '#b23c00',
  agent: '#b31a1a',
  fault: '#e600c8',
  cone: '#00a8b8',
};

/** A symbol is drawn in pixels, in a square of this side that is centred on the origin. */
export const SYMBOL_SIZE = 20;

/** The area round a goal lets the search show through. */
export const AREA_OPACITY = 0.6;

export const CONE_STYLE = `fill="${COLOURS.cone}" fill-opacity=".45" stroke="${COLOURS.cone}" vector-effect="non-scaling-stroke"`;

interface Mark {
  readonly label: string;
  /** Draws the mark for the key, or at a place. A mark that has a text takes `text` in place of its usual one. */
  symbol(text?: string): string;
}

const SQUARE = 'M-9-9h18v18h-18z';
const CROSS = 'M-6-6l12 12m0-12l-12 12';
const RING = 'M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0';
const DISC = 'M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0';

export const filled =
  (colour: string, opacity = 1): Mark['symbol'] =>
  () =>
    `<path d="M-10-10h20v20h-20z" fill="${colour}" opacity="${opacity}"/>`;

const stroked =
  (outline: string, colour: string, width: number): Mark['symbol'] =>
  () =>
    `<path d="${outline}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

const badge =
  (outline: string, fill: string, usualText: string, ink = '#fff'): Mark['symbol'] =>
  (text = usualText) =>
    `<path d="${outline}" fill="${fill}" stroke="${ink}"/><text y="4.2" font-size="12" font-family="sans-serif" font-weight="600" letter-spacing="-.6" text-anchor="middle" fill="${ink}">${escapeMarkup(text)}</text>`;

const dot =
  (colour: string): Mark['symbol'] =>
  () =>
    `<circle r="5.5" fill="${colour}" stroke="#fff"/>`;

/** A key lists its marks in this order. */
const MARKS = {
  start: { label: 'start', symbol: badge(DISC, COLOURS.start, 'S') },
  unit: { label: 'unit', symbol: dot(COLOURS.start) },
  stranded: { label: 'unit that does not arrive', symbol: dot(COLOURS.avoided) },
  goal: { label: 'goal', symbol: badge(DISC, COLOURS.goal, 'G') },
  goals: { label: 'one of many goals', symbol: dot(COLOURS.goal) },
  range: { label: 'within range of a goal', symbol: filled(COLOURS.range, AREA_OPACITY) },
  avoided: { label: 'avoided', symbol: stroked(CROSS, COLOURS.avoided, 3.5) },
  fallsShort: { label: 'end, short of the goal', symbol: badge(DISC, COLOURS.short, 'E') },
  gaveUp: { label: 'gave up here', symbol: badge(DISC, COLOURS.avoided, '!') },
  reach: { label: 'movement range', symbol: filled(COLOURS.reach) },
  arrow: { label: 'next step to the goal', symbol: stroked('M-7 0h14m-5-4l5 4l-5 4', COLOURS.arrow, 1.5) },
  pickup: { label: 'pickup, numbered in order', symbol: badge(DISC, COLOURS.pickup, '1', '#1c2028') },
  delivery: { label: 'delivery', symbol: badge(SQUARE, COLOURS.delivery, '2') },
  waitingPickup: { label: 'pickup, waiting', symbol: badge(DISC, '#fff', 'p', '#1c2028') },
  dueDelivery: { label: 'delivery of a carried quest', symbol: badge(SQUARE, '#fff', 'D', COLOURS.delivery) },
  waitingDelivery: { label: 'delivery, not yet picked up', symbol: badge(SQUARE, '#fff', 'd', COLOURS.sign) },
  servedStops: { label: 'one of many stops, served', symbol: dot(COLOURS.delivery) },
  waitingStops: { label: 'one of many stops, waiting', symbol: dot(COLOURS.sign) },
  here: { label: 'where the unit stands', symbol: badge(DISC, COLOURS.walked, 'U') },
  justClosed: { label: 'just closed', symbol: stroked(CROSS, COLOURS.closed, 3.5) },
  justOpened: { label: 'just opened', symbol: stroked(RING, COLOURS.opened, 3) },
  closedEdge: { label: 'edge that closed earlier', symbol: stroked(CROSS, COLOURS.wall, 3.5) },
  end: { label: 'end', symbol: badge(DISC, COLOURS.goal, 'E') },
  turn: { label: 'end of a turn', symbol: badge(DISC, COLOURS.path, '1') },
  agent: { label: 'agent', symbol: badge(DISC, COLOURS.agent, '1') },
  agentGoal: { label: "that agent's goal", symbol: badge(SQUARE, '#fff', '1', COLOURS.agent) },
  agentDots: { label: 'one of many agents', symbol: dot(COLOURS.agent) },
  fault: { label: 'where the plan is wrong', symbol: stroked(RING, COLOURS.fault, 3) },
  path: { label: 'path', symbol: stroked('M-10 0h20', COLOURS.path, 3) },
  turningPoint: { label: 'turning point', symbol: dot(COLOURS.path) },
  unitPath: { label: 'path of a unit', symbol: stroked('M-10 0h20', COLOURS.unitPath, 3) },
  someUnitPaths: { label: 'paths of some of the units', symbol: stroked('M-10 0h20', COLOURS.unitPath, 3) },
  agentPath: { label: 'way that an agent has come', symbol: stroked('M-10 0h20', COLOURS.unitPath, 3) },
  someAgentPaths: { label: 'ways of some of the agents', symbol: stroked('M-10 0h20', COLOURS.unitPath, 3) },
  jump: { label: 'step through a portal', symbol: stroked('M-10 0h5m3 0h4m3 0h5', COLOURS.path, 3) },
  directedPath: {
    label: 'tour, keeping to the right',
    symbol: stroked('M-10 0h20M-3-5l5 5l-5 5', COLOURS.path, 2),
  },
  walked: { label: 'walked', symbol: stroked('M-10 0h20', COLOURS.walked, 3) },
  visited: { label: 'visited', symbol: filled(COLOURS.visited) },
  frontier: { label: 'frontier', symbol: filled(COLOURS.frontier) },
  current: { label: 'current', symbol: filled(COLOURS.current) },
  cone: {
    label: 'cone, from a root to its interval',
    symbol: () => `<path d="M-9 0l18-7v14z" ${CONE_STYLE}/>`,
  },
  blocked: { label: 'blocked', symbol: filled(COLOURS.wall) },
  offMesh: { label: 'off the mesh', symbol: filled(COLOURS.wall) },
  meshWall: { label: 'wall', symbol: stroked('M-10 6l20-12', COLOURS.wall, 3) },
  polygonEdge: { label: 'edge between polygons', symbol: stroked('M-10 6l20-12', COLOURS.line, 1) },
  costly: { label: 'darker costs more', symbol: filled(COLOURS.cost, 0.4) },
  wall: { label: 'wall between cells', symbol: stroked('M0-10v20', COLOURS.wall, 3) },
  exit: { label: 'way out of a one-way cell', symbol: stroked('M-3-5l5 5l-5 5', COLOURS.sign, 1.5) },
  guard: { label: 'guard: no diagonal passes it', symbol: stroked('M-4-4l8 8m0-8l-8 8', COLOURS.sign, 1.5) },
  portal: { label: 'end of a portal', symbol: stroked('M0-8l8 8l-8 8l-8-8z', COLOURS.portal, 2.5) },
  portalLink: {
    label: 'where a portal leads',
    symbol: stroked('M-10 0h2m2 0h2m2 0h2m2 0h2m-1-4l5 4l-5 4', COLOURS.portal, 1.5),
  },
  edge: { label: 'edge', symbol: stroked('M-10 6l20-12', COLOURS.line, 1.5) },
  edgeDirection: {
    label: 'direction of an edge',
    symbol: stroked('M-10 0h18m-6-4l6 4l-6 4', COLOURS.line, 1.5),
  },
  weight: { label: 'cost of an edge', symbol: badge('', 'none', '3', '#333') },
} satisfies Record<string, Mark>;

export type MarkName = keyof typeof MARKS;

export function symbolOf(name: MarkName, text?: string): string {
  return MARKS[name].symbol(text);
}

/** Names what a piece of SVG shows. An empty piece stays empty, and so gets no entry in the key. */
export function asMark(name: MarkName, svg: string): string {
  return svg && `<g data-mark="${name}">${svg}</g>`;
}

/** Returns the marks in a picture. `painted` adds those that a script paints on a canvas. */
export function marksIn(svg: string, painted: readonly MarkName[] = []): Mark[] {
  const drawn = new Set([
    ...painted,
    ...Array.from(svg.matchAll(/<g data-mark="(\w+)">/g), ([, name]) => name),
  ]);
  return Object.entries(MARKS).flatMap(([name, mark]) => (drawn.has(name) ? [mark] : []));
}

/** A mark stands on the map's ground in a key too, so that it looks the same on any page. */
const swatch = ({ symbol }: Mark): string =>
  `<path d="M-11-11h22v22h-22z" fill="${COLOURS.ground}" stroke="${COLOURS.line}" stroke-width=".5"/>${symbol()}`;

export function htmlKey(marks: readonly Mark[]): string {
  const entries = marks.map(
    (mark) =>
      `<li><svg viewBox="-11 -11 22 22" aria-hidden="true">${swatch(mark)}</svg><span>${mark.label}</span></li>`,
  );
  return `<ul class="key" aria-label="Key">${entries.join('')}</ul>`;
}

const [KEY_COLUMNS, KEY_COLUMN_WIDTH, KEY_LINE] = [3, 244, 28];

/** Draws the key of a standalone picture, with its top left corner at that point. */
export function svgKey(marks: readonly Mark[], left: number, top: number): { svg: string; height: number } {
  const entries = marks.map((mark, index) => {
    const x = left + 11 + KEY_COLUMN_WIDTH * (index % KEY_COLUMNS);
    const y = top + 11 + KEY_LINE * Math.floor(index / KEY_COLUMNS);
    return `<g transform="translate(${x} ${y})">${swatch(mark)}<text x="18" y="4.5" font-size="13">${mark.label}</text></g>`;
  });
  return { svg: entries.join(''), height: KEY_LINE * Math.ceil(marks.length / KEY_COLUMNS) };
}
