import type { Cell, Place } from '../model/contracts.js';
import { DIRECTIONS, DX, DY, directionOf } from '../model/directions.js';
import { footprintOf } from '../model/footprint.js';
import type { GridData } from '../model/grid-data.js';
import type { Rules } from './rules.js';
import { objectionToLine } from './sight.js';

const KNOWN = 1 << 8;

export class GridRules implements Rules {
  readonly nodeCount: number;
  readonly targets = new Int32Array(8);
  readonly costs = new Float64Array(8);
  private readonly guards: ReadonlySet<number>;
  /** The verdicts of `objection` for each cell visited so far, a bit a direction. */
  private readonly legal: Uint16Array;
  /** The level's own cells: the places that algorithms are given for a large unit are not trusted. */
  private readonly ground: Uint16Array;
  private readonly walls: Uint8Array | undefined;
  private readonly unitSize: number;

  constructor(private readonly grid: GridData) {
    const { size, ground, guards, walls } = footprintOf(grid);
    this.nodeCount = grid.width * grid.height;
    this.ground = ground;
    this.walls = walls;
    this.unitSize = size;
    this.guards = new Set(guards);
    this.legal = new Uint16Array(this.nodeCount);
  }

  locate(place: Place): number | string {
    if (typeof place === 'string' || !place.every(Number.isInteger)) return 'is not a cell';
    const [x, y] = place;
    if (!this.isInside(x, y)) return 'is off the map';
    const node = x * this.grid.height + y;
    if (this.isFree(x, y)) return node;
    return this.ground[node] === 0
      ? 'is blocked'
      : `has no room for a unit of ${this.unitSize}×${this.unitSize}`;
  }

  moveCost(from: number, to: number): number | string {
    const { height } = this.grid;
    const [x, y] = [Math.floor(from / height), from % height];
    const direction = directionOf(Math.floor(to / height) - x, (to % height) - y);
    if (direction < 0) return from === to ? 'stands still' : 'jumps between cells that do not touch';
    return this.objection(x, y, direction) ?? this.price(direction, to);
  }

  lineCost(from: number, to: number): number | string {
    const [a, b] = [from, to].map(
      (node): Cell => [Math.floor(node / this.grid.height), node % this.grid.height],
    );
    const isWall = (x: number, y: number): boolean => !this.isFree(x, y);
    return (
      objectionToLine(isWall, this.grid.movement, a, b) ??
      Math.hypot(b[0] - a[0], b[1] - a[1]) * this.price(0, to)
    );
  }

  listMoves(node: number): number {
    const { height } = this.grid;
    if (this.legal[node] === 0) {
      const x = Math.floor(node / height);
      this.legal[node] = KNOWN;
      for (let direction = 0; direction < 8; direction++) {
        if (this.objection(x, node - x * height, direction) === undefined) this.legal[node] |= 1 << direction;
      }
    }
    const legal = this.legal[node];
    let count = 0;
    for (let direction = 0; direction < 8; direction++) {
      if ((legal & (1 << direction)) === 0) continue;
      const next = node + DX[direction] * height + DY[direction];
      this.targets[count] = next;
      this.costs[count++] = this.price(direction, next);
    }
    return count;
  }

  private price(direction: number, to: number): number {
    const { movement, terrains } = this.grid;
    return (
      (direction % 2 === 0 ? movement.orthogonal : (movement.diagonal as number)) *
      terrains[this.ground[to]].cost
    );
  }

  private objection(x: number, y: number, direction: number): string | undefined {
    const { movement, terrains, height } = this.grid;
    const toX = x + DX[direction];
    const toY = y + DY[direction];
    if (!this.isFree(toX, toY)) return 'enters a blocked cell';
    if ((terrains[this.ground[x * height + y]].exits & (1 << direction)) === 0) {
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

  /** For a straight move. A larger unit that crossed a wall would straddle it, which `isFree` rules out. */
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
    const { ground, unitSize } = this;
    if (!this.isInside(x, y) || !this.isInside(x + unitSize - 1, y + unitSize - 1)) return false;
    for (let column = x; column < x + unitSize; column++) {
      for (let row = y; row < y + unitSize; row++) {
        if (ground[column * this.grid.height + row] === 0) return false;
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
