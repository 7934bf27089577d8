// These generators make the seeded grids of the `generate` command.

import type { Random } from '../../util/random.js';

interface MapRequest {
  readonly width: number;
  readonly height: number;
  /** The `random` generator blocks this share of the cells. */
  readonly density: number;
  readonly random: Random;
}

interface GeneratedGrid {
  readonly rows: string[];
  readonly legend?: Record<string, { exits: string[] }>;
  readonly movement?: { diagonal: null };
}

/**
 * A generator may use only `random` and exact arithmetic, so that a seed gives the same map on every machine.
 */
interface MapGenerator {
  readonly summary: string;
  readonly smallestSide: number;
  generate(request: MapRequest): GeneratedGrid;
}

export function buildRows(
  width: number,
  height: number,
  symbolAt: (x: number, y: number) => string,
): string[] {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => symbolAt(x, y)).join(''),
  );
}

/**
 * Returns positions from 0 to `last`. Each gap is at least `minGap` and, except for the last gap, under
 * `minGap + spread`.
 */
function randomLines(last: number, minGap: number, spread: number, random: Random): number[] {
  const lines = [0];
  for (let next = minGap + random.below(spread); next + minGap <= last; next += minGap + random.below(spread))
    lines.push(next);
  return [...lines, last];
}

const randomMap: MapGenerator = {
  summary: 'single obstacles scattered evenly (--density)',
  smallestSide: 1,
  generate({ width, height, density, random }: MapRequest): GeneratedGrid {
    // Selection sampling places the exact number of obstacles, and makes every choice of cells equally
    // likely.
    let cellsLeft = width * height;
    let obstaclesLeft = Math.round(density * cellsLeft);
    const rows = buildRows(width, height, () => {
      if (random.below(cellsLeft--) >= obstaclesLeft) return '.';
      obstaclesLeft--;
      return '#';
    });
    return { rows };
  },
};

export const [OPEN_EAST, OPEN_SOUTH] = [1, 2];

/** Carves a random spanning tree of a lattice, depth first, and returns each node's openings, row by row. */
function spanningTree(columns: number, rows: number, random: Random): Uint8Array {
  const openings = new Uint8Array(columns * rows);
  const isVisited = new Uint8Array(columns * rows);
  const stack = [0];
  isVisited[0] = 1;
  while (stack.length > 0) {
    const node = stack[stack.length - 1];
    const column = node % columns;
    const around = [
      node - columns,
      node + columns,
      column > 0 ? node - 1 : -1,
      column < columns - 1 ? node + 1 : -1,
    ];
    const choices = around.filter((next) => isVisited[next] === 0);
    if (choices.length === 0) {
      stack.pop();
      continue;
    }
    const next = random.pick(choices);
    openings[Math.min(node, next)] |= Math.abs(next - node) === columns ? OPEN_SOUTH : OPEN_EAST;
    isVisited[next] = 1;
    stack.push(next);
  }
  return openings;
}

const maze: MapGenerator = {
  summary: 'corridors one cell wide, with one way between any two places',
  smallestSide: 3,
  generate({ width, height, random }: MapRequest): GeneratedGrid {
    const [columns, rows] = [Math.ceil(width / 2), Math.ceil(height / 2)];
    const openings = spanningTree(columns, rows, random);
    const isOpen = (x: number, y: number): boolean => {
      const opening = openings[(y >> 1) * columns + (x >> 1)];
      if (x % 2 === 1) return y % 2 === 0 && (opening & OPEN_EAST) !== 0;
      return y % 2 === 0 || (opening & OPEN_SOUTH) !== 0;
    };
    return { rows: buildRows(width, height, (x, y) => (isOpen(x, y) ? '.' : '#')) };
  },
};

const EXTRA_DOOR_CHANCE = 0.5;

const rooms: MapGenerator = {
  summary: 'rooms of mixed sizes, all joined by doors',
  smallestSide: 3,
  generate({ width, height, random }: MapRequest): GeneratedGrid {
    const [xs, ys] = [width, height].map((side) => randomLines(side - 1, 5, 8, random));
    const [columns, rows] = [xs.length - 1, ys.length - 1];
    const needed = spanningTree(columns, rows, random);
    const between = (lines: number[], index: number): number =>
      lines[index] + 1 + random.below(lines[index + 1] - lines[index] - 1);
    const doors = new Set<number>();
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const hasDoor = (side: number): boolean =>
          (needed[row * columns + column] & side) !== 0 || random.next() < EXTRA_DOOR_CHANCE;
        if (column < columns - 1 && hasDoor(OPEN_EAST)) doors.add(between(ys, row) * width + xs[column + 1]);
        if (row < rows - 1 && hasDoor(OPEN_SOUTH)) doors.add(ys[row + 1] * width + between(xs, column));
      }
    }
    const [wallXs, wallYs] = [new Set(xs), new Set(ys)];
    const isWall = (x: number, y: number): boolean =>
      (wallXs.has(x) || wallYs.has(y)) && !doors.has(y * width + x);
    return { rows: buildRows(width, height, (x, y) => (isWall(x, y) ? '#' : '.')) };
  },
};

/**
 * A symbol is indexed by the lane of the east-west street, then by the lane of the north-south street. Lane 2
 * means no street. Traffic keeps right.
 */
const SYMBOLS = ['ab<', 'cd>', 'v^#'];

/**
 * A crossing's four cells form a roundabout, and every street ends in a crossing, so every road reaches every
 * other.
 */
const CROSSING_LEGEND = {
  a: { exits: ['W', 'S'] },
  b: { exits: ['W', 'N'] },
  c: { exits: ['E', 'S'] },
  d: { exits: ['E', 'N'] },
};

const city: MapGenerator = {
  summary: 'blocks between streets of two one-way lanes; four directions',
  smallestSide: 5,
  generate({ width, height, random }: MapRequest): GeneratedGrid {
    const [laneOfX, laneOfY] = [width, height].map((side) => {
      const lanes = new Uint8Array(side).fill(2);
      for (const street of randomLines(side - 2, 5, 6, random)) lanes.set([0, 1], street);
      return lanes;
    });
    const rows = buildRows(width, height, (x, y) => SYMBOLS[laneOfY[y]][laneOfX[x]]);
    return { movement: { diagonal: null }, legend: CROSSING_LEGEND, rows };
  },
};

export const GRID_GENERATORS: Readonly<Record<string, MapGenerator>> = {
  random: randomMap,
  maze,
  rooms,
  city,
};
