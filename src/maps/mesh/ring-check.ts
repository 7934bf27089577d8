import { formatPlace } from '../types.js';
import { CROSSES_ITSELF } from './convex-pieces.js';
import { boundaryOf } from './from-outlines.js';
import { addJunctions, findCrossing } from './junctions.js';
import { areaOf, sideOfVertices } from './mesh-data.js';
import { triangulate } from './triangulate.js';
import { type Chain, type Line, Vertices } from './vertices.js';

/** Returns the reason, if a ring does not go once around an area. It may touch itself. */
export function whyNotRing(line: Line): string | undefined {
  const vertices = new Vertices([line]);
  const given = vertices.ringOf(line);
  const count = new Set(given).size;
  if (count < 3) return `needs at least 3 different points, and has ${count}`;
  const crossing = findCrossing(vertices, given);
  if (crossing !== undefined) return `${CROSSES_ITSELF} at ${formatPlace(crossing)}`;
  const [ring] = addJunctions(vertices, [given]);
  if (new Set(ring).size === ring.length - 1) return undefined;
  // A ring that crosses itself at a vertex goes round some part twice, or the other way.
  const wound = Math.abs(signedAreaOf(vertices, ring));
  const filled = filledAreaOf(line);
  if (Math.abs(wound - filled) > vertices.tolerance * vertices.scale * ring.length) return CROSSES_ITSELF;
  return filled === 0 ? 'has no area' : undefined;
}

function signedAreaOf(vertices: Vertices, ring: Chain): number {
  let sum = 0;
  for (let at = 2; at < ring.length; at++)
    sum += sideOfVertices(vertices.coordinates, ring[0], ring[at - 1], ring[at]);
  return sum / 2;
}

function filledAreaOf(line: Line): number {
  const boundary = boundaryOf({ polygons: [line], obstacles: [] });
  if (boundary.borders.length === 0) return 0;
  const triangles = triangulate('', boundary);
  let sum = 0;
  for (let polygon = 0; polygon < triangles.firstEdge.length - 1; polygon++)
    sum += areaOf(triangles, polygon);
  return sum;
}
