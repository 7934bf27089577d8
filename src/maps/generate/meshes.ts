// These generators make seeded meshes, and seeded ends on a mesh, with numbers that are short enough to read.

import type { Random } from '../../util/random.js';
import { centreOf, type MeshData, type MeshLists, pointOf, side, verticesOf } from '../mesh/mesh-data.js';
import type { Point } from '../types.js';
import { type Edge, EditableMesh, edgesOf, type Ring, startAt } from './editable-mesh.js';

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
  'fences',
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

/** The narrowest gap is over four times a vertex's move, so every cell stays convex. */
const GAPS = [6, 6, 8, 10];
const SLIVER_GAP = 2;
const SLIVER_CHANCE = 0.3;
const MERGE_CHANCE = 0.4;
const MIDPOINT_CHANCE = 0.15;
const FENCE_CHANCE = 0.15;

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

/** Returns the lattice's vertices row by row, in whole numbers. */
function latticePoints({ columns, rows, slivers, collinear, skewed }: MeshRequest, random: Random): Point[] {
  // An even unit keeps the middle of an edge on whole numbers.
  const unit = slivers ? 100 : collinear ? 2 : 1;
  const [xs, ys] = [columns, rows].map((cells) =>
    latticeLines(cells, unit, slivers ? SLIVER_CHANCE : 0, random),
  );
  const move = (): number => (skewed ? unit * random.below(3) : 0);
  const moves = ys.map(() => xs.map(() => [move(), move()]));
  return ys.flatMap((y) =>
    xs.map((x): Point => [x.at + moves[y.leader][x.leader][0], y.at + moves[y.leader][x.leader][1]]),
  );
}

/** With `regions`, the last column but one stays empty, since obstacles alone seldom cut a mesh in two. */
function addCells(mesh: EditableMesh, { columns, rows, regions }: MeshRequest, random: Random): void {
  const splitChance = random.pick([0, 0.5, 1]);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (regions && column > 0 && column === columns - 2) continue;
      const first = row * (columns + 1) + column;
      const cell = [first, first + 1, first + columns + 2, first + columns + 1];
      const [a, b, c, d] = startAt(cell, random.pick(cell));
      const isSplit = random.next() < splitChance;
      mesh.add(isSplit ? [a, b, c] : [a, b, c, d]);
      if (isSplit) mesh.add([a, c, d]);
    }
  }
}

/** Removes polygons, but never the last. */
function addObstacles(mesh: EditableMesh, { density, touching }: MeshRequest, random: Random): void {
  const verticesOnWalls = (ring: Ring): number[] =>
    edgesOf(ring).flatMap((edge) => (mesh.across(edge) ? [] : edge));
  const onWall = new Set([...mesh.rings].flatMap(verticesOnWalls));
  for (const ring of random.shuffle([...mesh.rings])) {
    if (mesh.rings.size === 1 || random.next() >= density) continue;
    const onOwnWall = verticesOnWalls(ring);
    if (!touching && ring.some((vertex) => onWall.has(vertex) && !onOwnWall.includes(vertex))) continue;
    mesh.remove(ring);
    for (const vertex of ring) onWall.add(vertex);
  }
}

/** Merges polygons and splits edges, wherever the polygons stay convex. */
function addCollinearVertices(mesh: EditableMesh, addMiddle: (edge: Edge) => number, random: Random): void {
  for (const ring of [...mesh.rings])
    if (mesh.rings.has(ring) && random.next() < MERGE_CHANCE) mesh.mergeAcross(random.pick(edgesOf(ring)));
  for (const edge of mesh.edges) {
    const ring = mesh.ownerOf(edge);
    if (!ring || random.next() >= MIDPOINT_CHANCE) continue;
    const [from, to] = edge;
    const middle = addMiddle(edge);
    const other = mesh.across(edge);
    const split = [...startAt(ring, to), middle];
    if (other) mesh.replace([ring, other], [split, [...startAt(other, from), middle]]);
    else mesh.replace([ring], [split]);
  }
}

function addFences(mesh: EditableMesh, random: Random): void {
  for (const [from, to] of mesh.edges)
    if (from < to && random.next() < FENCE_CHANCE) mesh.addWall([from, to]);
}

function keepLargestRegion(mesh: EditableMesh): void {
  const unvisited = new Set(mesh.rings);
  let largest = new Set<Ring>();
  for (const first of unvisited) {
    const region = new Set([first]);
    for (const ring of region) {
      unvisited.delete(ring);
      for (const edge of edgesOf(ring)) region.add(mesh.across(edge) ?? ring);
    }
    if (region.size > largest.size) largest = region;
  }
  for (const ring of mesh.rings) if (!largest.has(ring)) mesh.remove(ring);
}

/** Returns an indexed definition that keeps the rules of `MeshData`. It has one polygon at least. */
export function generateMesh(request: MeshRequest, random: Random): { type: 'mesh' } & MeshLists {
  const place = ([x, y]: Point): Point =>
    request.fractional ? [(7 * x - 31) / 10, (7 * y - 13) / 10] : [x, y];
  const points = latticePoints(request, random);
  const vertices = points.map(place);
  const addMiddle = ([from, to]: Edge): number => {
    const middle = between(points[from], points[to], 0.5);
    return vertices.push(place(middle)) - 1;
  };
  const mesh = new EditableMesh(vertices);
  addCells(mesh, request, random);
  addObstacles(mesh, request, random);
  if (request.collinear) addCollinearVertices(mesh, addMiddle, random);
  if (request.fences) addFences(mesh, random);
  if (!request.regions) keepLargestRegion(mesh);
  return { type: 'mesh', ...mesh.toLists() };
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

/** Returns a point of the polygon, or of a random one. A point on an edge is on it as nearly as floats allow. */
export function drawEnd(
  data: MeshData,
  position: EndPosition,
  random: Random,
  polygon = random.below(data.firstEdge.length - 1),
): Point {
  const corners = Array.from(verticesOf(data, polygon), (vertex) => pointOf(data, vertex));
  const after = (index: number): Point => corners[(index + 1) % corners.length];
  const index = random.below(corners.length);
  if (position === 'vertex') return corners[index];
  if (position === 'edge')
    return withDigits(between(corners[index], after(index), random.pick([0.25, 0.5, 0.5])));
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

export function withDigits([x, y]: Point, digits = FULL_DIGITS): Point {
  return [Number(x.toPrecision(digits)), Number(y.toPrecision(digits))];
}
