// These generators make seeded meshes, and seeded ends on a mesh, with numbers that are short enough to read.

import type { Random } from '../../util/random.js';
import {
  centreOf,
  type MeshData,
  type MeshLists,
  pointOf,
  side,
  verticesOf,
  WALL,
} from '../mesh/mesh-data.js';
import type { Point } from '../types.js';

/** Each switch allows something that pathfinders get wrong. A small mesh may lack it all the same. */
export const MESH_SWITCHES = [
  /** The lattice's vertices are moved, so that few edges follow an axis. */
  'skewed',
  /** A polygon may have a vertex in the middle of a straight side. */
  'collinear',
  /** Two walls may touch at a vertex. */
  'touching',
  /** Some polygons are hundreds of times as long as they are wide. */
  'slivers',
  /** A wall may have a polygon on both sides. */
  'thinWalls',
  /** Some polygons may have no path to others. */
  'regions',
  /** Coordinates are tenths, which a float cannot hold exactly, and some are negative. */
  'fractional',
] as const;

export type MeshSwitches = { readonly [Name in (typeof MESH_SWITCHES)[number]]?: boolean };

/** A mesh is made of a lattice of this size, in which each cell is a quadrilateral or two triangles. */
export interface MeshRequest extends MeshSwitches {
  readonly columns: number;
  readonly rows: number;
  /** About this share of the polygons is removed, to make obstacles. */
  readonly density: number;
}

type Ring = number[];

/** The narrowest gap is over four times a vertex's move, so every cell stays convex. */
const GAPS = [6, 6, 8, 10];
const SLIVER_GAP = 2;
const SLIVER_CHANCE = 0.3;
const MERGE_CHANCE = 0.4;
const MIDPOINT_CHANCE = 0.15;
const THIN_WALL_CHANCE = 0.15;

const keyOf = (from: number, to: number): string => `${from} ${to}`;
const edgesOf = (ring: Ring): [from: number, to: number][] =>
  ring.map((vertex, index) => [vertex, ring[(index + 1) % ring.length]]);

/** Returns the lines of one axis. The two lines of a sliver have the same `leader`, and move together. */
function latticeLines(
  cells: number,
  unit: number,
  sliverChance: number,
  random: Random,
): { at: number; leader: number }[] {
  const lines = [{ at: 0, leader: 0 }];
  for (let index = 1; index <= cells; index++) {
    const { at, leader } = lines[index - 1];
    const isSliver = random.next() < sliverChance;
    lines.push(
      isSliver ? { at: at + SLIVER_GAP, leader } : { at: at + unit * random.pick(GAPS), leader: index },
    );
  }
  return lines;
}

/** A draft is a mesh whose polygons can still be added and removed. */
class Draft {
  readonly rings = new Set<Ring>();
  private readonly owners = new Map<string, Ring>();
  private readonly thinWalls = new Set<string>();

  constructor(
    /** These are whole numbers, which `place` turns into coordinates. */
    private readonly points: Point[],
    private readonly place: (point: Point) => Point,
  ) {}

  add(ring: Ring): void {
    this.rings.add(ring);
    for (const [from, to] of edgesOf(ring)) this.owners.set(keyOf(from, to), ring);
  }

  remove(ring: Ring): void {
    this.rings.delete(ring);
    for (const [from, to] of edgesOf(ring)) this.owners.delete(keyOf(from, to));
  }

  /** Removes about this share of the polygons, but never the last. */
  addObstacles(density: number, mayTouch: boolean, random: Random): void {
    const onWall = new Set([...this.rings].flatMap((ring) => this.wallsOf(ring).flat()));
    for (const ring of random.shuffle([...this.rings])) {
      if (this.rings.size === 1 || random.next() >= density) continue;
      const onOwnWall = this.wallsOf(ring).flat();
      if (!mayTouch && ring.some((vertex) => onWall.has(vertex) && !onOwnWall.includes(vertex))) continue;
      this.remove(ring);
      for (const vertex of ring) onWall.add(vertex);
    }
  }

  /** Merges polygons and splits edges, wherever the polygons stay convex. */
  addCollinearVertices(random: Random): void {
    for (const ring of [...this.rings]) {
      if (!this.rings.has(ring) || random.next() >= MERGE_CHANCE) continue;
      const [from, to] = random.pick(edgesOf(ring));
      const other = this.across(from, to);
      if (other)
        this.replace(
          [ring, other],
          [[...startAt(ring, to).slice(0, -1), ...startAt(other, from).slice(0, -1)]],
        );
    }
    for (const [from, to] of [...this.rings].flatMap(edgesOf)) {
      const ring = this.owners.get(keyOf(from, to));
      if (!ring || random.next() >= MIDPOINT_CHANCE) continue;
      const [a, b] = [from, to].map((vertex) => this.points[vertex]);
      const middle = this.points.push([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]) - 1;
      const other = this.across(from, to);
      const split = [...startAt(ring, to), middle];
      if (other) this.replace([ring, other], [split, [...startAt(other, from), middle]]);
      else this.replace([ring], [split]);
    }
  }

  addThinWalls(random: Random): void {
    for (const [from, to] of [...this.rings].flatMap(edgesOf))
      if (from < to && random.next() < THIN_WALL_CHANCE)
        this.thinWalls.add(keyOf(from, to)).add(keyOf(to, from));
  }

  keepLargestRegion(): void {
    const unvisited = new Set(this.rings);
    let largest = new Set<Ring>();
    for (const first of unvisited) {
      const region = new Set([first]);
      for (const ring of region) {
        unvisited.delete(ring);
        for (const [from, to] of edgesOf(ring)) region.add(this.across(from, to) ?? ring);
      }
      if (region.size > largest.size) largest = region;
    }
    for (const ring of this.rings) if (!largest.has(ring)) this.remove(ring);
  }

  toLists(): MeshLists {
    const rings = [...this.rings];
    const used = [...new Set(rings.flat())];
    const vertexIndices = new Map(used.map((vertex, index) => [vertex, index]));
    const ringIndices = new Map<Ring | undefined, number>(rings.map((ring, index) => [ring, index]));
    return {
      vertices: used.map((vertex) => this.place(this.points[vertex])),
      polygons: rings.map((ring) => ring.map((vertex) => vertexIndices.get(vertex) as number)),
      adjacent: rings.map((ring) =>
        edgesOf(ring).map(([from, to]) => ringIndices.get(this.across(from, to)) ?? WALL),
      ),
    };
  }

  private across(from: number, to: number): Ring | undefined {
    return this.thinWalls.has(keyOf(from, to)) ? undefined : this.owners.get(keyOf(to, from));
  }

  private wallsOf(ring: Ring): [number, number][] {
    return edgesOf(ring).filter(([from, to]) => !this.across(from, to));
  }

  /** Does nothing unless each new ring is convex. */
  private replace(old: Ring[], rings: Ring[]): void {
    if (!rings.every((ring) => this.isConvex(ring))) return;
    for (const ring of old) this.remove(ring);
    for (const ring of rings) this.add(ring);
  }

  private isConvex(ring: Ring): boolean {
    const at = (index: number): Point => this.place(this.points[ring[index % ring.length]]);
    return (
      new Set(ring).size === ring.length &&
      ring.every((_, index) => side(...at(index), ...at(index + 1), ...at(index + 2)) >= 0)
    );
  }
}

function startAt(ring: Ring, vertex: number): Ring {
  const index = ring.indexOf(vertex);
  return [...ring.slice(index), ...ring.slice(0, index)];
}

function draftLattice(request: MeshRequest, random: Random): Draft {
  const { columns, rows, slivers, collinear, skewed, fractional } = request;
  // An even unit keeps the middle of an edge on whole numbers.
  const unit = slivers ? 100 : collinear ? 2 : 1;
  const [xs, ys] = [columns, rows].map((cells) =>
    latticeLines(cells, unit, slivers ? SLIVER_CHANCE : 0, random),
  );
  const move = (): number => (skewed ? unit * random.below(3) : 0);
  const moves = ys.map(() => xs.map(() => [move(), move()]));
  const points = ys.flatMap((y) =>
    xs.map((x): Point => [x.at + moves[y.leader][x.leader][0], y.at + moves[y.leader][x.leader][1]]),
  );
  const draft = new Draft(points, ([x, y]) => (fractional ? [(7 * x - 31) / 10, (7 * y - 13) / 10] : [x, y]));
  const splitChance = random.pick([0, 0.5, 1]);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const first = row * xs.length + column;
      const cell = [first, first + 1, first + xs.length + 1, first + xs.length];
      const [a, b, c, d] = startAt(cell, random.pick(cell));
      const isSplit = random.next() < splitChance;
      draft.add(isSplit ? [a, b, c] : [a, b, c, d]);
      if (isSplit) draft.add([a, c, d]);
    }
  }
  return draft;
}

/** Returns an indexed definition that keeps the rules of `MeshData`. It has one polygon at least. */
export function generateMesh(request: MeshRequest, random: Random): { type: 'mesh' } & MeshLists {
  const draft = draftLattice(request, random);
  draft.addObstacles(request.density, request.touching ?? false, random);
  if (request.collinear) draft.addCollinearVertices(random);
  if (request.thinWalls) draft.addThinWalls(random);
  if (!request.regions) draft.keepLargestRegion();
  return { type: 'mesh', ...draft.toLists() };
}

/** Returns a request for a lattice with sides of at most this length. Each switch is on for a third of them. */
export function drawMeshRequest(longestSide: number, random: Random): MeshRequest {
  return {
    columns: 1 + random.below(longestSide),
    rows: 1 + random.below(longestSide),
    density: random.pick([0.1, 0.2, 0.3, 0.4]),
    ...Object.fromEntries(MESH_SWITCHES.map((name) => [name, random.below(3) === 0])),
  };
}

export const END_POSITIONS = ['interior', 'edge', 'vertex'] as const;
export type EndPosition = (typeof END_POSITIONS)[number];

/** Rounding to this many digits removes the noise of arithmetic, and moves a point by less than a mesh's tolerance. */
const FULL_DIGITS = 15;

/** Returns a point of a random polygon. A point on an edge is on it as nearly as floats allow. */
export function drawEnd(data: MeshData, position: EndPosition, random: Random): Point {
  const polygon = random.below(data.firstEdge.length - 1);
  const corners = Array.from(verticesOf(data, polygon), (vertex) => pointOf(data, vertex));
  const after = (index: number): Point => corners[(index + 1) % corners.length];
  const index = random.below(corners.length);
  if (position === 'vertex') return corners[index];
  if (position === 'edge')
    return withDigits(between(corners[index], after(index), random.pick([0.25, 0.5, 0.5])), FULL_DIGITS);
  const onEdge = between(corners[index], after(index), random.next());
  const inside = between(centreOf(data, polygon), onEdge, 0.9 * random.next());
  const isInside = (point: Point): boolean =>
    corners.every((corner, at) => side(...corner, ...after(at), ...point) > 0);
  for (let digits = 2; digits < FULL_DIGITS; digits++)
    if (isInside(withDigits(inside, digits))) return withDigits(inside, digits);
  return inside;
}

function between(from: Point, to: Point, share: number): Point {
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

function withDigits([x, y]: Point, digits: number): Point {
  return [Number(x.toPrecision(digits)), Number(y.toPrecision(digits))];
}
