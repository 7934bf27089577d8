import type { GridDefinition, LegendEntry } from '../maps/definition.js';
import { ALL_MOVES, DIRECTIONS, directionOf, hasMove, isDiagonal, maskOf } from '../maps/directions.js';
import { DEFAULT_MOVEMENT, Grid, isWithin, WALL } from '../maps/grid.js';
import type { GridData, PortalEdge, Terrain } from '../maps/grid-data.js';
import { graphOfHexGrid } from '../maps/hex-grid.js';
import { MAX_COST, MAX_TERRAINS, MIN_COST } from '../maps/limits.js';
import type { DiscreteMap } from '../maps/map.js';
import { STAGGER_AXES, STAGGER_INDEXES, STAGGER_SHAPES } from '../maps/stagger.js';
import { type Cell, CORNER_RULES, formatPlace } from '../maps/types.js';
import { addWall, listWalls } from '../maps/walls.js';
import { DataError, type DataPath } from '../util/errors.js';
import {
  anyObject,
  type Field,
  listOf,
  numberWithin,
  objectOf,
  oneOf,
  point,
  text,
  textOrDigits,
  truth,
  withDefault,
} from '../util/fields.js';
import { isRecord } from '../util/values.js';
import { BASIC_LEGEND, layOutRows } from './grid-rows.js';

const positiveCost = numberWithin(MIN_COST, MAX_COST);

const rowsField: Field<string[]> = (value, at) => {
  const rows = listOf(text)(value, at);
  if (rows.length === 0) throw new DataError(at, 'must not be empty');
  return rows;
};

const movementFields = objectOf({
  orthogonal: withDefault(positiveCost, DEFAULT_MOVEMENT.orthogonal),
  diagonal: withDefault(
    (value, at) => (value === null ? null : positiveCost(value, at)),
    DEFAULT_MOVEMENT.diagonal,
  ),
  corners: withDefault(oneOf(CORNER_RULES), DEFAULT_MOVEMENT.corners),
});

const staggerFields = objectOf({
  shape: oneOf(STAGGER_SHAPES),
  axis: oneOf(STAGGER_AXES),
  index: oneOf(STAGGER_INDEXES),
});

const portalFields = objectOf({
  from: point,
  to: point,
  cost: withDefault(numberWithin(0, MAX_COST), 1),
  twoWay: withDefault(truth, false),
});

const gridFields = objectOf({
  type: oneOf(['grid']),
  name: withDefault(textOrDigits, undefined),
  description: withDefault(text, undefined),
  rows: rowsField,
  legend: withDefault(anyObject, {}),
  movement: withDefault(movementFields, DEFAULT_MOVEMENT),
  guards: withDefault(listOf(point), []),
  walls: withDefault(listOf(listOf(point)), []),
  portals: withDefault(listOf(portalFields), []),
  stagger: withDefault(staggerFields, undefined),
});

const terrainFields = objectOf({
  cost: withDefault(positiveCost, 1),
  exits: withDefault(listOf(oneOf(DIRECTIONS)), undefined),
});

const STANDARD_LEGEND: ReadonlyMap<string, Terrain> = new Map([
  ...BASIC_LEGEND,
  ['>', { cost: 1, exits: maskOf(['E']) }],
  ['<', { cost: 1, exits: maskOf(['W']) }],
  ['^', { cost: 1, exits: maskOf(['N']) }],
  ['v', { cost: 1, exits: maskOf(['S']) }],
]);

export function gridFromDefinition(value: unknown, defaultName: string): DiscreteMap {
  const definition = gridFields(value, []);
  const legend = new Map(STANDARD_LEGEND);
  for (const [symbol, entry] of Object.entries(definition.legend))
    legend.set(symbol, readTerrain(symbol, entry));
  if (legend.size > MAX_TERRAINS)
    throw new DataError(['legend'], `is over the limit of ${MAX_TERRAINS} entries`);
  const layout = layOutRows(definition.rows, legend, (cause, y) => new DataError(['rows', y], cause));

  const guards = definition.guards.map((cell, index) => openNodeAt(layout, cell, ['guards', index]));
  const grid = new Grid({
    type: 'grid',
    name: definition.name ?? defaultName,
    ...layout,
    movement: definition.movement,
    guards: [...new Set(guards)].sort((a, b) => a - b),
    ...(definition.walls.length > 0 && { walls: readWalls(definition.walls, layout) }),
    ...(definition.portals.length > 0 && { portals: readPortals(definition.portals, layout) }),
  });
  const { stagger } = definition;
  if (stagger === undefined) return grid;
  if (grid.hasLanes || grid.hasWalls || grid.hasPortals || guards.length > 0)
    throw new DataError(['stagger'], 'one-way cells, walls, portals and guards are for square cells only');
  return graphOfHexGrid({ stagger, grid: grid.data });
}

type Layout = Pick<GridData, 'width' | 'height' | 'cells'>;

function openNodeAt(layout: Layout, [x, y]: Cell, at: DataPath): number {
  const isInside = isWithin(layout, x, y);
  const node = x * layout.height + y;
  if (isInside && layout.cells[node] !== 0) return node;
  throw new DataError(at, `${formatPlace([x, y])} is ${isInside ? 'blocked' : 'off the map'}`);
}

/** Of several portals with the same ends, only the cheapest would be taken. */
function readPortals(given: readonly ReturnType<typeof portalFields>[], layout: Layout): PortalEdge[] {
  return given
    .flatMap((portal, index) => {
      const from = openNodeAt(layout, portal.from, ['portals', index, 'from']);
      const to = openNodeAt(layout, portal.to, ['portals', index, 'to']);
      if (from === to) throw new DataError(['portals', index], 'leads to its own cell');
      const { cost, twoWay } = portal;
      return [{ from, to, cost }, ...(twoWay ? [{ from: to, to: from, cost }] : [])];
    })
    .sort((a, b) => a.from - b.from || a.to - b.to || a.cost - b.cost)
    .filter(({ from, to }, index, all) => from !== all[index - 1]?.from || to !== all[index - 1].to);
}

function readWalls(pairs: readonly Cell[][], layout: Layout): Uint8Array {
  const { width, height } = layout;
  const walls = new Uint8Array(width * height);
  for (const [index, pair] of pairs.entries()) {
    const fault = (cause: string): Error => new DataError(['walls', index], cause);
    if (pair.length !== 2) throw fault('expected two cells, as in [[1, 0], [2, 0]]');
    const outside = pair.find((cell) => !isWithin(layout, ...cell));
    if (outside) throw fault(`${formatPlace(outside)} is off the map`);
    const [[x, y], [otherX, otherY]] = pair;
    const direction = directionOf(otherX - x, otherY - y);
    if (direction < 0 || isDiagonal(direction))
      throw fault(`${pair.map(formatPlace).join(' and ')} share no side`);
    addWall(walls, height, x * height + y, direction);
  }
  return walls;
}

function readTerrain(symbol: string, entry: unknown): Terrain {
  const at = ['legend', symbol];
  if ([...symbol].length !== 1) throw new DataError(at, 'a key of the legend must be one character');
  if (entry === null) return WALL;
  if (!isRecord(entry)) return { cost: positiveCost(entry, at), exits: ALL_MOVES };
  const { cost, exits } = terrainFields(entry, at);
  return { cost, exits: exits === undefined ? ALL_MOVES : maskOf(exits) };
}

/** This is the inverse of `gridFromDefinition`, up to the choice of symbols. */
export function gridToDefinition(grid: Grid): GridDefinition {
  const { terrains, cells, guards } = grid.data;
  const legend: Record<string, LegendEntry> = {};
  let invented = 0;
  const symbols = terrains.map(({ cost, exits }) => {
    for (const [symbol, known] of STANDARD_LEGEND)
      if (known.cost === cost && known.exits === exits) return symbol;
    const symbol = '~+=%&*abcdefghijklmnopqrstuwxyz'[invented++] ?? String.fromCodePoint(0x20000 + invented);
    legend[symbol] =
      exits === ALL_MOVES ? cost : { cost, exits: DIRECTIONS.filter((_, d) => hasMove(exits, d)) };
    return symbol;
  });
  const row = (y: number): string =>
    Array.from({ length: grid.width }, (_, x) => symbols[cells[x * grid.height + y]]).join('');
  return {
    type: 'grid',
    name: grid.name,
    movement: grid.movement,
    ...(invented > 0 && { legend }),
    ...(guards.length > 0 && { guards: guards.map((node) => grid.placeOf(node)) }),
    ...(grid.hasWalls && { walls: listWalls(grid.data) }),
    ...(grid.hasPortals && { portals: grid.portals }),
    rows: Array.from({ length: grid.height }, (_, y) => row(y)),
  };
}
