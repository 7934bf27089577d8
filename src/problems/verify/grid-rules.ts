import { DIRECTIONS, DX, DY, directionOf } from '../../maps/directions.js';
import { footprintOf, unitCovers, withUnitSize } from '../../maps/footprint.js';
import { FLOOR, Grid } from '../../maps/grid.js';
import type { GridData, PortalEdge } from '../../maps/grid-data.js';
import type { Cell, Movement, Place, Update } from '../../maps/types.js';
import { groupBy } from '../../util/collections.js';
import { type ChangedMap, JUMPS, type Moves, type Rules } from './rules.js';

const KNOWN = 1 << 8;

export class GridRules implements Rules {
  readonly nodeCount: number;
  readonly targets: Int32Array;
  readonly costs: Float64Array;
  private readonly portalsFrom: ReadonlyMap<number, PortalEdge[]>;
  private avoided: ReadonlySet<number> = new Set();
  private readonly guards: ReadonlySet<number>;
  /** Each visited cell has a cached mask of its legal directions, with the `KNOWN` bit set. */
  private readonly legal: Uint16Array;
  /**
   * These are the level's own cells. The verifier does not trust the places that algorithms are given for a
   * large unit.
   */
  private readonly levelCells: Uint16Array;
  private readonly walls: Uint8Array | undefined;
  private readonly unitSize: number;

  constructor(private readonly grid: GridData) {
    const { size, levelCells, guards, walls } = footprintOf(grid);
    this.nodeCount = grid.width * grid.height;
    this.levelCells = levelCells;
    this.walls = walls;
    this.unitSize = size;
    this.guards = new Set(guards);
    this.legal = new Uint16Array(this.nodeCount);
    this.portalsFrom = groupBy(grid.portals ?? [], ({ from }) => from);
    this.targets = new Int32Array(8 + (grid.portals?.length ?? 0));
    this.costs = new Float64Array(this.targets.length);
  }

  avoid(places: readonly Place[]): void {
    const { height } = this.grid;
    const nodes = (places as Cell[]).map(([x, y]) => x * height + y);
    // Forgetting the masks of a few cells too many, beyond the top or the bottom row, does no harm.
    for (const node of [...this.avoided, ...nodes])
      for (const column of [node - height, node, node + height])
        this.legal.fill(0, Math.max(0, column - 1), Math.max(0, column + 2));
    this.avoided = new Set(nodes);
  }

  locate(place: Place): number | string {
    if (typeof place === 'string' || !place.every(Number.isInteger)) return 'is not a cell';
    const [x, y] = place;
    if (!this.isInside(x, y)) return 'is off the map';
    const node = x * this.grid.height + y;
    if (this.isFree(x, y)) return node;
    if (this.avoided.has(node)) return 'is to be avoided';
    return this.levelCells[node] === 0
      ? 'is blocked'
      : `has no room for a unit of ${this.unitSize}×${this.unitSize}`;
  }

  /** Where a portal joins two cells that touch, a path takes the cheaper way. */
  moveCost(from: number, to: number): number | string {
    const step = this.stepBetween(from, to);
    const portal = this.portalsFrom.get(from)?.find((other) => other.to === to);
    return portal === undefined ? step : Math.min(portal.cost, typeof step === 'number' ? step : Infinity);
  }

  private stepBetween(from: number, to: number): number | string {
    const { height } = this.grid;
    const [x, y] = [Math.floor(from / height), from % height];
    const direction = directionOf(Math.floor(to / height) - x, (to % height) - y);
    if (direction < 0) return from === to ? 'stands still' : JUMPS;
    return this.whyMoveIsIllegal(x, y, direction) ?? this.stepCost(direction, to);
  }

  lineCost(from: number, to: number): number | string {
    const [a, b] = [from, to].map(
      (node): Cell => [Math.floor(node / this.grid.height), node % this.grid.height],
    );
    const isWall = (x: number, y: number): boolean => !this.isFree(x, y);
    return (
      whyLineIsIllegal(isWall, this.grid.movement, a, b) ??
      Math.hypot(b[0] - a[0], b[1] - a[1]) * this.stepCost(0, to)
    );
  }

  private legalDirections(node: number): number {
    const { height } = this.grid;
    if (this.legal[node] === 0) {
      const x = Math.floor(node / height);
      this.legal[node] = KNOWN;
      for (let direction = 0; direction < 8; direction++) {
        if (this.whyMoveIsIllegal(x, node - x * height, direction) === undefined)
          this.legal[node] |= 1 << direction;
      }
    }
    return this.legal[node];
  }

  listMoves(node: number): number {
    const { height } = this.grid;
    const legal = this.legalDirections(node);
    let count = 0;
    for (let direction = 0; direction < 8; direction++) {
      if ((legal & (1 << direction)) === 0) continue;
      const next = node + DX[direction] * height + DY[direction];
      this.targets[count] = next;
      this.costs[count++] = this.stepCost(direction, next);
    }
    if (this.portalsFrom.size === 0) return count;
    for (const { to, cost } of this.portalsFrom.get(node) ?? []) {
      if (!this.isFree(Math.floor(to / height), to % height)) continue;
      this.targets[count] = to;
      this.costs[count++] = cost;
    }
    return count;
  }

  reversed(): Moves {
    const { nodeCount, grid } = this;
    const portalsTo = groupBy(grid.portals ?? [], ({ to }) => to);
    const targets = new Int32Array(this.targets.length);
    const costs = new Float64Array(targets.length);
    const listMoves = (node: number): number => {
      const [x, y] = [Math.floor(node / grid.height), node % grid.height];
      let count = 0;
      for (let direction = 0; direction < 8; direction++) {
        const [fromX, fromY] = [x - DX[direction], y - DY[direction]];
        const from = fromX * grid.height + fromY;
        if (!this.isFree(fromX, fromY) || (this.legalDirections(from) & (1 << direction)) === 0) continue;
        targets[count] = from;
        costs[count++] = this.stepCost(direction, node);
      }
      for (const { from, cost } of portalsTo.get(node) ?? []) {
        if (!this.isFree(Math.floor(from / grid.height), from % grid.height)) continue;
        targets[count] = from;
        costs[count++] = cost;
      }
      return count;
    };
    return { nodeCount, targets, costs, listMoves };
  }

  private stepCost(direction: number, to: number): number {
    const { movement, terrains } = this.grid;
    return (
      (direction % 2 === 0 ? movement.orthogonal : (movement.diagonal as number)) *
      terrains[this.levelCells[to]].cost
    );
  }

  private whyMoveIsIllegal(x: number, y: number, direction: number): string | undefined {
    const { movement, terrains, height } = this.grid;
    const toX = x + DX[direction];
    const toY = y + DY[direction];
    if (!this.isFree(toX, toY)) return 'enters a blocked cell';
    if ((terrains[this.levelCells[x * height + y]].exits & (1 << direction)) === 0) {
      return `leaves a one-way cell heading ${DIRECTIONS[direction]}`;
    }
    if (toX === x || toY === y) return this.crossesWall(x, y, toX, toY) ? 'crosses a wall' : undefined;
    if (movement.diagonal === null) return 'is diagonal on a four-direction map';
    if (this.guards.size > 0 && (this.coversGuard(toX, y) || this.coversGuard(x, toY))) {
      return 'slips past a guard';
    }
    const walledWays =
      Number(this.crossesWall(x, y, toX, y) || this.crossesWall(toX, y, toX, toY)) +
      Number(this.crossesWall(x, y, x, toY) || this.crossesWall(x, toY, toX, toY));
    if (walledWays > 1) return 'crosses a wall';
    if (movement.corners === 'no-cut' && walledWays > 0) return 'cuts round the end of a wall';
    const blockedSides = Number(!this.isFree(toX, y)) + Number(!this.isFree(x, toY));
    if (movement.corners === 'no-cut' && blockedSides > 0) return 'cuts a corner';
    if (movement.corners === 'no-squeeze' && blockedSides > 1) return 'squeezes between two walls';
    return undefined;
  }

  /**
   * The move must be straight. A larger unit that crossed a wall would straddle it, which `isFree` rules out.
   */
  private crossesWall(x: number, y: number, toX: number, toY: number): boolean {
    return this.unitSize === 1 && this.hasWall(x, y, toX - x, toY - y);
  }

  private hasWall(x: number, y: number, dx: number, dy: number): boolean {
    const { walls } = this;
    return walls !== undefined && (walls[x * this.grid.height + y] & (1 << directionOf(dx, dy))) !== 0;
  }

  private isInside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.grid.width && y < this.grid.height;
  }

  private isFree(x: number, y: number): boolean {
    const { levelCells, unitSize } = this;
    if (!this.isInside(x, y) || !this.isInside(x + unitSize - 1, y + unitSize - 1)) return false;
    if (this.avoided.size > 0 && this.avoided.has(x * this.grid.height + y)) return false;
    for (let column = x; column < x + unitSize; column++) {
      for (let row = y; row < y + unitSize; row++) {
        if (levelCells[column * this.grid.height + row] === 0) return false;
        if (column > x && this.hasWall(column, row, -1, 0)) return false;
        if (row > y && this.hasWall(column, row, 0, -1)) return false;
      }
    }
    return true;
  }

  private coversGuard(x: number, y: number): boolean {
    for (let column = x; column < x + this.unitSize; column++) {
      for (let row = y; row < y + this.unitSize; row++)
        if (this.guards.has(column * this.grid.height + row)) return true;
    }
    return false;
  }
}

/**
 * Returns why a straight line between two cell centres is illegal, or `undefined` if it is legal. The test
 * goes column by column in whole numbers: coordinates are doubled, so centres are even and cell borders odd.
 */
function whyLineIsIllegal(
  isWall: (x: number, y: number) => boolean,
  movement: Movement,
  from: Cell,
  to: Cell,
): string | undefined {
  const [[x0, y0], [x1, y1]] = from[0] <= to[0] ? [from, to] : [to, from];
  const [dx, dy] = [x1 - x0, y1 - y0];
  const corners = movement.diagonal === null ? 'no-cut' : movement.corners;
  /** Returns the line's y, times `2 * dx`, at a doubled x. */
  const heightAt = (doubledX: number): number =>
    2 * dx * y0 + dy * (Math.max(2 * x0, Math.min(2 * x1, doubledX)) - 2 * x0);

  for (let x = x0; x <= x1; x++) {
    const ends =
      dx === 0 ? [y0, y1] : [heightAt(2 * x - 1), heightAt(2 * x + 1)].map((height) => height / (2 * dx));
    // The loop visits each row whose interior the line enters in this column.
    for (let y = Math.floor(Math.min(...ends) + 0.5); y <= Math.ceil(Math.max(...ends) - 0.5); y++) {
      if (isWall(x, y)) return `passes through the wall at [${x},${y}]`;
    }
    const leavesAtCorner = x < x1 && ends[1] % 1 === 0.5;
    if (!leavesAtCorner) continue;
    const [before, after] = [ends[1] - Math.sign(dy) / 2, ends[1] + Math.sign(dy) / 2];
    const walls = Number(isWall(x, after)) + Number(isWall(x + 1, before));
    if (walls > 0 && corners === 'no-cut') return 'cuts a corner';
    if (walls > 1 && corners === 'no-squeeze') return 'squeezes between two walls';
  }
  return undefined;
}

export class ChangedGrid implements ChangedMap {
  /** Maps each cell that a change has named to whether the cell is now open. */
  private readonly changed = new Map<number, boolean>();

  constructor(private readonly original: Grid) {}

  apply({ block, open }: Update, agent?: Place): void {
    const { data } = this.original;
    for (const [x, y] of block as Cell[])
      if (!(agent && unitCovers(data, agent as Cell, [x, y]))) this.changed.set(x * data.height + y, false);
    for (const [x, y] of open as Cell[]) this.changed.set(x * data.height + y, true);
  }

  build(): Grid {
    if (this.changed.size === 0) return this.original;
    const { data } = this.original;
    const { size, levelCells, guards, walls } = footprintOf(data);
    const cells = levelCells.slice();
    for (const [cell, isOpen] of this.changed)
      cells[cell] = isOpen ? levelCells[cell] || data.terrains.length : 0;
    const level = { ...data, cells, guards, walls, terrains: [...data.terrains, FLOOR] };
    return new Grid(data.footprint ? withUnitSize(level, size) : level);
  }
}
