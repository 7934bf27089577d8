import { InputError } from '../util/errors.js';

/** Searches pack a cell's number and a direction into 31 bits. */
const MAX_CELLS = 8192 * 8192;
export const MAX_TERRAINS = 65_535;

/** Within these limits, no sum or product of costs overflows or vanishes. */
export const MIN_COST = 1e-50;
export const MAX_COST = 1e50;

export function checkGridSize(width: number, height: number): void {
  if (width * height > MAX_CELLS) {
    throw new InputError(`a grid of ${width}×${height} is over the limit of ${MAX_CELLS} cells (8192×8192)`);
  }
}

export const MAX_NODES = 30_000_000;
const MAX_EDGES = 100_000_000;

export function checkGraphSize(nodes: number, edges: number): void {
  if (nodes > MAX_NODES || edges > MAX_EDGES) {
    throw new InputError(`the graph is over the limit of ${MAX_NODES} nodes and ${MAX_EDGES} edges`);
  }
}

/** A mesh may have this many vertices, and as many polygons. */
export const MAX_MESH_ITEMS = 10_000_000;
const MAX_MESH_EDGES = 40_000_000;
/** The time to split a concave polygon grows with the square of its vertices. */
export const MAX_CONCAVE_VERTICES = 2000;
/** Within these limits, no product of coordinates overflows or vanishes, so `side` is exact. */
export const MAX_COORDINATE = 1e15;
export const MIN_COORDINATE = 1e-100;

export function checkMeshSize(vertices: number, polygons: number, edges = 0): void {
  const counts = [
    [vertices, MAX_MESH_ITEMS, 'vertices'],
    [polygons, MAX_MESH_ITEMS, 'polygons'],
    [edges, MAX_MESH_EDGES, 'edges'],
  ] as const;
  for (const [count, limit, noun] of counts)
    if (count > limit) throw new InputError(`a mesh of ${count} ${noun} is over the limit of ${limit}`);
}

/** The points at which outlines cross count as vertices too. */
export const MAX_OUTLINE_VERTICES = 1_000_000;
/** Long slanted edges can all be near each other, and each such pair must be compared. */
export const MAX_OUTLINE_PAIRS = 20_000_000;
/** An obstacle may lie this many times as far from 0 as the floor does. Past that, its rounding would show in the floor. */
export const MAX_OBSTACLE_REACH = 1_000_000;

export function checkOutlineSize(vertices: number): void {
  if (vertices > MAX_OUTLINE_VERTICES)
    throw new InputError(`the outlines are over the limit of ${MAX_OUTLINE_VERTICES} vertices and crossings`);
}
