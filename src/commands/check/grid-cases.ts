import type { GridDefinition } from '../../maps/definition.js';
import { buildRows } from '../../maps/generate/grids.js';
import type { MovementFlags } from '../../maps/movement-rules.js';
import type { Trip } from '../../maps/route.js';
import { type Cell, CORNER_RULES, type CornerRule, type Distance, type Movement } from '../../maps/types.js';
import type { Wall } from '../../maps/walls.js';
import type { Random } from '../../util/random.js';
import { withPortals } from './portal-cases.js';
import { openCells, type PlainCase, type TestCaseFamily, tripsAmong } from './test-cases.js';

/** A scope holds the rules of the user's game, as far as flags give them. */
export interface Scope extends MovementFlags {
  /** The maps are meshes, to which none of the other rules apply. */
  readonly hasMeshes: boolean;
  /** A plain map has only walls and floor, with moves that cost 1 and √2. */
  readonly plain: boolean;
  /** Every `range` and `closest` measures in this way. */
  readonly distance: Distance | undefined;
}

interface GridCaseRules {
  readonly movement: Movement;
  /** The map has these symbols beside wall and floor. */
  readonly extras: string;
  readonly hasGuards: boolean;
  readonly hasWalls: boolean;
}

/**
 * A `field` is wide and fairly open. Paths across a field differ by little, so a heuristic that is a few
 * percent too high goes wrong on one route in ten. A `strip` is long and thin, and cheaply exceeds limits
 * such as 32, 128 or 256 cells.
 */
interface GridSize {
  readonly shape: 'small' | 'field' | 'strip';
  readonly width: number;
  readonly height: number;
}

type CostPair = readonly [orthogonal: number, diagonal: number | null];

const OCTILE: CostPair = [1, Math.SQRT2];
const PLAIN_COSTS: readonly CostPair[] = [OCTILE, OCTILE, OCTILE, [1, null], [1, null]];
const ALL_COSTS: readonly CostPair[] = [
  ...PLAIN_COSTS,
  [1, 1.4],
  [2, 3],
  [1, 1],
  [3, null],
  [1, 2.5],
  [3, 2],
];
export const LANES = '><^v';
const EXTRAS = ['', '', '', '', '~', '=~', `${LANES}+`];
const LEGEND = { '~': 3, '=': 0.5, '+': { exits: ['N', 'E', 'SW'] } } as const;

/**
 * A heuristic that is slightly too high was measured to fail most often with these shares of blocked cells.
 */
const FIELD_BLOCKED_SHARE: Record<CornerRule, number> = { 'no-cut': 0.08, 'no-squeeze': 0.2, cut: 0.24 };
const STRIP_BLOCKED_SHARE = 0.02;
/** One small grid in this many has portals. The large ones are left to the faults that they are made for. */
const GRIDS_PER_PORTAL_GRID = 5;
export const CROSSING_ROUTE_COUNT = 9;

export function gridCases(scope: Scope): TestCaseFamily<GridCaseRules, GridSize, GridDefinition> {
  return {
    type: 'grid',
    caveat: 'graphs were not tried',
    randomSize: randomGridSize,
    randomRules: (size, random) => randomGridRules(scope, size, random),
    generate: generateGridCase,
    variant: ({ map, routes }, { shape }, _, random) =>
      !scope.plain && shape === 'small' && random.below(GRIDS_PER_PORTAL_GRID) === 0
        ? withPortals(map, routes, random)
        : undefined,
    placesIn: ({ width, height }) => width * height,
    similarSizes({ shape, width, height }) {
      const side = Math.min(width, height);
      return width === height ? [] : [{ shape, width: side, height: side }];
    },
  };
}

function randomGridSize(nth: number, count: number, random: Random): GridSize {
  const isLate = nth >= count / 3;
  if (isLate && nth % 10 === 5)
    return { shape: 'field', width: 34 + random.below(10), height: 34 + random.below(10) };
  if (isLate && nth % 10 === 2) {
    const [width, height] = random.shuffle([random.pick([70, 140, 300]), 3 + random.below(2)]);
    return { shape: 'strip', width, height };
  }
  const side = (): number => 1 + random.below(4 + Math.round((20 * nth) / count));
  return { shape: 'small', width: side(), height: side() };
}

function randomGridRules(
  { plain, corners, diagonal }: Scope,
  { shape }: GridSize,
  random: Random,
): GridCaseRules {
  // Fields are few, so most of them get the commonest rules.
  const isCommon = shape === 'field' && random.below(4) > 0;
  const isPlain = plain || isCommon;
  // A user who gives a corner rule has a game with diagonals.
  const fits = ([, cost]: CostPair): boolean =>
    diagonal ? cost !== null || (corners === undefined && !isCommon) : cost === null;
  const costs = random.pick((isPlain ? PLAIN_COSTS : ALL_COSTS).filter(fits));
  return {
    movement: { orthogonal: costs[0], diagonal: costs[1], corners: corners ?? random.pick(CORNER_RULES) },
    extras: isPlain ? '' : random.pick(EXTRAS),
    hasGuards: !isPlain && random.below(8) === 0,
    hasWalls: !isPlain && random.below(6) === 0,
  };
}

function generateGridCase(
  { movement, extras, hasGuards, hasWalls }: GridCaseRules,
  size: GridSize,
  random: Random,
): PlainCase<GridDefinition> {
  const { shape, height } = size;
  // The map needs room for a cell of floor and for one extra symbol or wall.
  const width = size.width * height === 1 && (extras !== '' || hasWalls) ? 2 : size.width;
  const floor = random.below(width * height);
  const extra = (floor + 1) % (width * height);
  const blockedShare = {
    small: random.pick([0, 0.1, 0.2, 0.3, 0.45]),
    field: FIELD_BLOCKED_SHARE[movement.corners],
    strip: STRIP_BLOCKED_SHARE,
  }[shape];
  const rows = buildRows(width, height, (x, y) => {
    if (y * width + x === floor) return '.';
    if (y * width + x === extra && extras !== '') return extras[0];
    if (random.next() < blockedShare) return '#';
    return extras !== '' && random.next() < 0.25 ? random.pick(extras) : '.';
  });
  const cells = openCells(rows);
  const guards = Array.from({ length: hasGuards ? 1 + (cells.length >> 3) : 0 }, () => random.pick(cells));
  return {
    map: {
      type: 'grid',
      legend: LEGEND,
      movement,
      guards,
      ...(hasWalls && { walls: randomWalls(width, height, random) }),
      rows,
    },
    routes: tripsAmong(
      cells,
      random,
      crossingRoutes(cells, shape === 'small' ? 0 : CROSSING_ROUTE_COUNT, random),
    ),
  };
}

/** Returns about one wall for every four cells, and at least one. */
function randomWalls(width: number, height: number, random: Random): Wall[] {
  return Array.from({ length: Math.ceil((width * height) / 4) }, (): Wall => {
    const dx = height === 1 || (width > 1 && random.below(2) === 0) ? 1 : 0;
    const dy = 1 - dx;
    const x = random.below(width - dx);
    const y = random.below(height - dy);
    return [
      [x, y],
      [x + dx, y + dy],
    ];
  });
}

/** Returns routes from near one corner to near the opposite corner. */
export function crossingRoutes(cells: readonly Cell[], count: number, random: Random): Trip[] {
  return Array.from({ length: count }, () => {
    const alongX = random.pick([-1, 1]);
    const alongY = random.pick([-1, 1]);
    const reach = ([x, y]: Cell): number => alongX * x + alongY * y;
    const sample = Array.from({ length: 40 }, () => random.pick(cells)).sort((a, b) => reach(a) - reach(b));
    return { start: sample[0], goal: sample[sample.length - 1] };
  });
}
