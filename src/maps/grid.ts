import { groupBy } from '../util/collections.js';
import { InputError, quote } from '../util/errors.js';
import type { BaseMap } from './base-map.js';
import { ALL_MOVES, DX, DY, hasMove, isDiagonal, ORTHOGONAL_MOVES } from './directions.js';
import { footprintOf } from './footprint.js';
import type { GridData, PortalEdge, Terrain } from './grid-data.js';
import type { CornerRule } from './types.js';
import {
  type Cell,
  formatPlace,
  type GridMap,
  type MapFeatures,
  type Movement,
  type Place,
  type Portal,
} from './types.js';
import { movesPastWalls } from './walls.js';

export const WALL: Terrain = { cost: Infinity, exits: 0 };
export const FLOOR: Terrain = { cost: 1, exits: ALL_MOVES };
export const DEFAULT_MOVEMENT: Movement = { orthogonal: 1, diagonal: Math.SQRT2, corners: 'no-cut' };

/** Cells are numbered column by column, so "the lower x, then the lower y" is the lower node. */
export class Grid implements BaseMap, GridMap {
  readonly type = 'grid';
  readonly hasNegativeEdges = false;
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  readonly nodeCount: number;
  /** A move in direction `d` adds `offsets[d]` to a node's number. */
  readonly offsets: Int32Array;
  /** A walkable terrain is listed only if it occurs on the map. */
  readonly walkable: readonly Terrain[];
  /** These two tables have the portals that leave a node, and those that enter it. */
  readonly portalsFrom: ReadonlyMap<number, readonly PortalEdge[]>;
  readonly portalsTo: ReadonlyMap<number, readonly PortalEdge[]>;
  #moves: Uint8Array | undefined;

  /** `moves` must be those of the data. Without them, the grid compiles its own when they are first read. */
  constructor(
    readonly data: GridData,
    moves?: Uint8Array,
  ) {
    this.#moves = moves;
    this.name = data.name;
    this.width = data.width;
    this.height = data.height;
    this.movement = Object.freeze({ ...data.movement });
    this.nodeCount = data.width * data.height;
    this.offsets = Int32Array.from(DX, (dx, direction) => dx * data.height + DY[direction]);
    const occurs = new Uint8Array(data.terrains.length);
    // A wall that opens can make room for a large unit on terrain that had none.
    const cells = data.openedWall === undefined ? data.cells : footprintOf(data).levelCells;
    for (let node = 0; node < cells.length; node++) occurs[cells[node]] = 1;
    occurs[data.openedWall ?? 0] = 1;
    this.walkable = data.terrains.filter((_, index) => index > 0 && occurs[index] === 1);
    this.portalsFrom = groupBy(data.portals ?? [], ({ from }) => from);
    this.portalsTo = groupBy(data.portals ?? [], ({ to }) => to);
    Object.freeze(this);
  }

  /** Each node has a mask of its legal moves. */
  get moves(): Uint8Array {
    this.#moves ??= compileMoves(this.data);
    return this.#moves;
  }

  get minCellCost(): number {
    return this.walkable.reduce((least, { cost }) => Math.min(least, cost), this.walkable[0]?.cost ?? 1);
  }

  get isUniform(): boolean {
    return this.walkable.every(({ cost }) => cost === this.walkable[0].cost);
  }

  get hasLanes(): boolean {
    const moves = this.movement.diagonal === null ? ORTHOGONAL_MOVES : ALL_MOVES;
    return this.walkable.some(({ exits }) => (exits & moves) !== moves);
  }

  get hasWalls(): boolean {
    return this.data.walls !== undefined;
  }

  get hasPortals(): boolean {
    return this.data.portals !== undefined;
  }

  get hasOneWayMoves(): boolean {
    const { portals = [] } = this.data;
    return this.hasLanes || portals.some(({ from, to }) => this.portalBetween(to, from) === undefined);
  }

  get portals(): Portal[] {
    return this.usable(this.data.portals).map(({ from, to, cost }) => ({
      from: this.placeOf(from),
      to: this.placeOf(to),
      cost,
    }));
  }

  get features(): MapFeatures {
    return {
      costs: !this.isUniform,
      lanes: this.hasLanes,
      walls: this.hasWalls,
      portals: this.hasPortals,
      guards: this.data.guards.length > 0,
      negative: false,
    };
  }

  cost(x: number, y: number): number {
    return this.contains(x, y) ? this.entryCost(x * this.height + y) : Infinity;
  }

  entryCost(node: number): number {
    return this.data.terrains[this.data.cells[node]].cost;
  }

  isOpen(node: number): boolean {
    return this.data.cells[node] !== 0;
  }

  contains(x: number, y: number): boolean {
    return x >>> 0 === x && y >>> 0 === y && x < this.width && y < this.height;
  }

  neighbors(place: Place): [Cell, number][] {
    const found: [Cell, number][] = [];
    if (typeof place === 'string' || !this.contains(place[0], place[1])) return found;
    const [x, y] = place;
    const node = x * this.height + y;
    const mask = this.moves[node];
    const { orthogonal, diagonal } = this.movement;
    for (let direction = 0; direction < 8; direction++) {
      if (!hasMove(mask, direction)) continue;
      const base = isDiagonal(direction) ? (diagonal as number) : orthogonal;
      found.push([
        [x + DX[direction], y + DY[direction]],
        base * this.entryCost(node + this.offsets[direction]),
      ]);
    }
    if (this.hasPortals)
      for (const { to, cost } of this.usable(this.portalsFrom.get(node)))
        found.push([this.placeOf(to), cost]);
    return found;
  }

  position(place: Place): Cell | undefined {
    return this.find(place) < 0 ? undefined : (place as Cell);
  }

  portalBetween(from: number, to: number): PortalEdge | undefined {
    return this.portalsFrom.get(from)?.find((portal) => portal.to === to);
  }

  private usable(portals: readonly PortalEdge[] = []): PortalEdge[] {
    return portals.filter(({ from, to }) => this.isOpen(from) && this.isOpen(to));
  }

  forEachSuccessor(node: number, visit: (next: number) => void): void {
    const mask = this.moves[node];
    for (let direction = 0; direction < 8; direction++) {
      if (hasMove(mask, direction)) visit(node + this.offsets[direction]);
    }
    if (this.hasPortals) for (const { to } of this.usable(this.portalsFrom.get(node))) visit(to);
  }

  forEachPredecessor(node: number, visit: (previous: number) => void): void {
    const { moves } = this;
    for (let direction = 0; direction < 8; direction++) {
      const previous = node - this.offsets[direction];
      if (previous >= 0 && previous < moves.length && hasMove(moves[previous], direction)) visit(previous);
    }
    if (this.hasPortals) for (const { from } of this.usable(this.portalsTo.get(node))) visit(from);
  }

  placeOf(node: number): Cell {
    const x = (node / this.height) | 0;
    return [x, node - x * this.height];
  }

  find(place: Place): number {
    return typeof place !== 'string' && this.contains(place[0], place[1])
      ? place[0] * this.height + place[1]
      : -1;
  }

  nodeAt(place: Place, role: string): number {
    if (Array.isArray(place) && this.contains(place[0], place[1])) {
      const node = place[0] * this.height + place[1];
      if (this.isOpen(node)) return node;
    }
    throw new InputError(`${role} ${whyNotWalkable(this.data, place)}`);
  }
}

export function isWithin(
  { width, height }: Pick<GridData, 'width' | 'height'>,
  x: number,
  y: number,
): boolean {
  return x >>> 0 === x && y >>> 0 === y && x < width && y < height;
}

export function whyNotWalkable(grid: GridData, place: Place): string {
  if (!Array.isArray(place) || !Number.isInteger(place[0]) || !Number.isInteger(place[1])) {
    return `${quote(place)} is not a cell: on a grid, a place is [x, y] in whole numbers`;
  }
  const { name, width, height, cells } = grid;
  const { size, levelCells } = footprintOf(grid);
  const contains = (x: number, y: number): boolean => isWithin(grid, x, y);
  const [x, y] = place;
  if (contains(x, y) && levelCells[x * height + y] !== 0)
    return `${formatPlace(place)} has no room for a unit of ${size}×${size} on map ${quote(name)}`;
  const cause = contains(x, y)
    ? `is blocked on map ${quote(name)}`
    : `is off map ${quote(name)}, which is ${width} wide and ${height} high`;
  const isWalkableSwapped = contains(y, x) && cells[y * height + x] !== 0;
  const hint = isWalkableSwapped ? `; ${formatPlace([y, x])} is walkable: are x and y swapped?` : '';
  return `${formatPlace(place)} ${cause}${hint}`;
}

export const FREE_SIDES_NEEDED: Record<CornerRule, number> = { cut: 0, 'no-squeeze': 1, 'no-cut': 2 };

/** Applies every movement rule once, giving each cell a byte of legal moves. No move leaves the map. */
export function compileMoves(grid: GridData): Uint8Array {
  const { width, height, cells, terrains } = grid;
  const legalByWindow = legalMovesByFreeNeighbors(grid);
  const exits = Uint8Array.from(terrains, (terrain) => terrain.exits);
  const moves = new Uint8Array(cells.length);
  const free = (x: number, y: number): number =>
    x >= 0 && x < width && y < height && cells[x * height + y] !== 0 ? 1 : 0;
  const freeInRow = (x: number, y: number): number =>
    free(x - 1, y) | (free(x, y) << 1) | (free(x + 1, y) << 2);

  for (let x = 0; x < width; x++) {
    // The 3×3 window slides down the column, three bits a row.
    let window = freeInRow(x, 0) << 6;
    for (let y = 0; y < height; y++) {
      window = (window >> 3) | (freeInRow(x, y + 1) << 6);
      moves[x * height + y] = legalByWindow[window] & exits[cells[x * height + y]];
    }
  }
  return heedingWallsAndGuards(grid, moves);
}

/** Returns a function that gives a node's legal moves, as the grid's cells stand at the time of the call. */
export function moveCompiler(grid: GridData): (node: number) => number {
  const { height, cells, terrains } = grid;
  const legalByWindow = legalMovesByFreeNeighbors(grid);
  const allowed =
    grid.walls || grid.guards.length > 0
      ? heedingWallsAndGuards(grid, new Uint8Array(cells.length).fill(ALL_MOVES))
      : undefined;
  const free = (node: number): number => (node >= 0 && node < cells.length && cells[node] !== 0 ? 1 : 0);
  const freeInRow = (node: number): number =>
    free(node - height) | (free(node) << 1) | (free(node + height) << 2);
  return (node: number): number => {
    const y = node % height;
    const above = y > 0 ? freeInRow(node - 1) : 0;
    const below = y < height - 1 ? freeInRow(node + 1) : 0;
    const window = above | (freeInRow(node) << 3) | (below << 6);
    return legalByWindow[window] & terrains[cells[node]].exits & (allowed ? allowed[node] : ALL_MOVES);
  };
}

function heedingWallsAndGuards(grid: GridData, moves: Uint8Array): Uint8Array {
  if (grid.walls) for (let node = 0; node < moves.length; node++) moves[node] &= movesPastWalls(grid, node);
  for (const guard of grid.guards) forbidDiagonalsPast(guard, grid, moves);
  return moves;
}

/** Returns the legal moves from the centre of a 3×3 window, for each of the 512 patterns of free cells. */
function legalMovesByFreeNeighbors({ movement }: GridData): Uint8Array {
  return Uint8Array.from({ length: 512 }, (_, window) => {
    let free = 0;
    for (let direction = 0; direction < 8; direction++) {
      free |= ((window >> (3 * (DY[direction] + 1) + DX[direction] + 1)) & 1) << direction;
    }
    let legal = free & ORTHOGONAL_MOVES;
    if (movement.diagonal === null) return legal;
    for (let diagonal = 1; diagonal < 8; diagonal += 2) {
      const freeSides = Number(hasMove(free, diagonal - 1)) + Number(hasMove(free, (diagonal + 1) & 7));
      if (freeSides >= FREE_SIDES_NEEDED[movement.corners]) legal |= free & (1 << diagonal);
    }
    return legal;
  });
}

function forbidDiagonalsPast(guard: number, { width, height }: GridData, moves: Uint8Array): void {
  for (let toGuard = 0; toGuard < 8; toGuard += 2) {
    const x = Math.floor(guard / height) - DX[toGuard];
    const y = (guard % height) - DY[toGuard];
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    moves[x * height + y] &= ~((1 << (toGuard + 1)) | (1 << ((toGuard + 7) & 7)));
  }
}
