import { fromLattice, type Stagger } from '../../maps/stagger.js';
import type { Cell } from '../../maps/types.js';
import { InputError } from '../../util/errors.js';
import type { Outline } from './outlines.js';
import { cellContaining, type Vec2 } from './projection.js';

/** Receives the cells and moves that an outline blocks. */
export interface ShapeVisitor<Place> {
  cell(cell: Place): void;
  /** The outline crosses the line between the centres of these neighbours. */
  move(from: Place, to: Place): void;
}

/** An extent is a rectangle of cells, in the editor's coordinates. */
export interface Extent {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

type Edge = readonly [from: Vec2, to: Vec2];

/** The limit is on the cells that a map's shapes cover plus the rows that their edges cross. */
const MAX_SHAPE_STEPS = 2 ** 28;

/** Where the borders of cells are slanted, a line is sampled this many times in each lattice step. */
const SAMPLES_PER_STEP = 32;

// Each move on the lattice is listed in only one of its two directions.
const STRAIGHT_STEPS: readonly Cell[] = [
  [1, 0],
  [0, 1],
];
const DIAGONAL_STEPS: readonly Cell[] = [
  [1, 1],
  [1, -1],
];

/**
 * Finds the cells and moves that outlines on the lattice block. It may visit some twice, or beyond the
 * extent.
 */
export class Rasteriser {
  private steps = 0;

  constructor(private readonly stagger: Stagger | undefined) {}

  /**
   * An outline blocks each cell whose centre it covers, and each move over a side that it crosses.
   * It blocks diagonals only if it covers no centre, since the corner rule keeps them clear of blocked cells.
   * Staggered cells have no walls, so there a polyline blocks each cell that it passes through.
   */
  trace({ points, isClosed }: Outline, extent: Extent, visitor: ShapeVisitor<Cell>): void {
    const { stagger } = this;
    // Rounding must not decide which side of an edge a centre is on.
    const exact = points.map(([u, v]): Vec2 => [snapped(u), snapped(v)]);
    const ends = isClosed ? [...exact.slice(1), ...exact.slice(0, 1)] : exact.slice(1);
    const edges = ends.map((end, index): Edge => [exact[index], end]);
    const [low, high] = this.cornersOf(extent);
    let hasCell = false;
    const cover = (cell: Cell): void => {
      hasCell = true;
      visitor.cell(cell);
    };
    if (isClosed) this.fill(edges, low, high, cover);
    else for (const edge of edges) this.traceLine(edge, low, high, cover);
    if (stagger && hasCell) return;
    const hexagonal: Cell[] = stagger?.shape === 'hexagon' ? [stagger.axis === 'y' ? [2, 0] : [0, 2]] : [];
    const steps = stagger
      ? [...DIAGONAL_STEPS, ...hexagonal]
      : [...STRAIGHT_STEPS, ...(hasCell && isClosed ? [] : DIAGONAL_STEPS)];
    for (const step of steps) for (const edge of edges) this.findCrossedMoves(edge, step, low, high, visitor);
  }

  addSteps(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_SHAPE_STEPS)
      throw new InputError(`its shapes cover over the limit of ${MAX_SHAPE_STEPS} cells in all`);
  }

  private cornersOf({ left, top, width, height }: Extent): [Vec2, Vec2] {
    const across = this.stagger?.axis === 'y' ? 2 : 1;
    const down = this.stagger?.axis === 'x' ? 2 : 1;
    return [
      [across * left - 1, down * top - 1],
      [across * (left + width) + 1, down * (top + height) + 1],
    ];
  }

  /**
   * Fills a polygon by scanlines. A centre on a left or top edge is inside, and a centre on a right or bottom
   * edge is outside.
   */
  private fill(edges: readonly Edge[], low: Vec2, high: Vec2, cover: (cell: Cell) => void): void {
    const crossings = new Map<number, number[]>();
    for (const [[u0, v0], [u1, v1]] of edges) {
      const first = Math.max(low[1], Math.ceil(Math.min(v0, v1)));
      const end = Math.min(high[1], Math.max(v0, v1));
      this.addSteps(16 * Math.max(0, end - first));
      for (let v = first; v < end; v++) {
        const u = u0 + ((u1 - u0) * (v - v0)) / (v1 - v0);
        if (!crossings.get(v)?.push(u)) crossings.set(v, [u]);
      }
    }
    for (const [v, row] of crossings) {
      row.sort((a, b) => a - b);
      for (let pair = 0; pair < row.length; pair += 2) {
        const first = Math.max(low[0], Math.ceil(row[pair]));
        const end = Math.min(high[0], row[pair + 1]);
        this.addSteps(Math.max(0, end - first));
        for (let u = first; u < end; u++) {
          const cell = this.cellAt([u, v]);
          if (cell) cover(cell);
        }
      }
    }
  }

  /** The moves by `step` lie end to end on parallel lines, which are numbered by the whole numbers. */
  private findCrossedMoves(edge: Edge, step: Cell, low: Vec2, high: Vec2, visitor: ShapeVisitor<Cell>): void {
    const axis = step[0] === 0 ? 1 : 0;
    const slope = step[1 - axis] / step[axis];
    const lineOf = (point: Vec2): number => point[1 - axis] - slope * point[axis];
    const [from, to] = edge.toSorted((a, b) => lineOf(a) - lineOf(b));
    const bounds = [low, high, [low[0], high[1]] as const, [high[0], low[1]] as const].map(lineOf);
    const first = Math.max(Math.min(...bounds), Math.ceil(lineOf(from)));
    const end = Math.min(Math.max(...bounds), lineOf(to));
    this.addSteps(16 * Math.max(0, end - first));
    for (let line = first; line < end; line++) {
      const at = from[axis] + ((to[axis] - from[axis]) * (line - lineOf(from))) / (lineOf(to) - lineOf(from));
      // An edge through a centre passes on the side that `fill` takes it to, or the shape would have a gap.
      const before = axis === 1 && to[1] > from[1] ? Math.floor(at) : Math.ceil(at) - 1;
      const cellOn = (along: number): Cell | undefined =>
        this.cellAt(axis === 0 ? [along, line + slope * along] : [line, along]);
      const start = cellOn(before) ? before : before - 1;
      const [a, b] = [cellOn(start), cellOn(start + step[axis])];
      if (a && b) visitor.move(a, b);
    }
  }

  private cellAt([u, v]: Vec2): Cell | undefined {
    return this.stagger ? fromLattice(this.stagger, u, v) : [u, v];
  }

  /** Cuts the line wherever it may meet a centre or, on a staggered map, enter another cell. */
  private traceLine([from, to]: Edge, low: Vec2, high: Vec2, cover: (cell: Cell) => void): void {
    const spacing = this.stagger ? 1 / SAMPLES_PER_STEP : 1;
    const cuts = [0, 1];
    for (const axis of [0, 1]) {
      const first = Math.floor(Math.max(low[axis], Math.min(from[axis], to[axis])) / spacing) + 1;
      const end = Math.min(high[axis], Math.max(from[axis], to[axis])) / spacing;
      this.addSteps(16 * Math.max(0, end - first));
      for (let line = first; line < end; line++)
        cuts.push((line * spacing - from[axis]) / (to[axis] - from[axis]));
    }
    const pointAt = (share: number): Vec2 => [
      from[0] + share * (to[0] - from[0]),
      from[1] + share * (to[1] - from[1]),
    ];
    if (this.stagger === undefined) {
      for (const [u, v] of cuts.map(pointAt))
        if (snapped(u) % 1 === 0 && snapped(v) % 1 === 0) cover([snapped(u), snapped(v)]);
      return;
    }
    cuts.sort((a, b) => a - b);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    for (let cut = 1; cut < cuts.length; cut++) {
      if ((cuts[cut] - cuts[cut - 1]) * length < 1e-6) continue;
      cover(cellContaining(pointAt((cuts[cut - 1] + cuts[cut]) / 2), this.stagger));
    }
  }
}

function snapped(coordinate: number): number {
  return Math.round(coordinate * 2 ** 24) / 2 ** 24;
}
