// These checks of `MeshData`'s rules try every pair, and share nothing with the loader but the exact `side`.
import { side, toLists } from '../../src/maps/mesh/mesh-data.js';

export const edgesOf = (ring) => ring.map((from, at) => [from, ring[(at + 1) % ring.length]]);

export const ringsOf = ({ vertices, polygons }) =>
  polygons.map((polygon) => polygon.map((vertex) => vertices[vertex]));

export const areaOf = (ring) => edgesOf(ring).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0) / 2;

const isBeside = (ring, other) =>
  edgesOf(ring).some(([a, b]) => other.every((point) => side(...a, ...b, ...point) <= 0));

/** Both rings must be convex and counter-clockwise. */
export const overlap = (ring, other) => !isBeside(ring, other) && !isBeside(other, ring);

export function brokenRule({ data }) {
  const lists = toLists(data);
  const rings = ringsOf(lists);
  for (const [polygon, ring] of rings.entries()) {
    const sides = edgesOf(ring).map(([a, b]) => ring.map((point) => side(...a, ...b, ...point)));
    if (!sides.every((values) => Math.min(...values) === 0 && Math.max(...values) > 0))
      return `polygon ${polygon} is not convex`;
    if (rings.slice(0, polygon).some((other) => overlap(ring, other))) return `polygon ${polygon} overlaps`;
    for (const [at, [from, to]] of edgesOf(lists.polygons[polygon]).entries()) {
      const other = lists.adjacent[polygon][at];
      const pointsBack = ([a, b], edge) => a === to && b === from && lists.adjacent[other][edge] === polygon;
      if (other >= 0 && !edgesOf(lists.polygons[other]).some(pointsBack))
        return `polygon ${other} does not point back`;
    }
  }
  return undefined;
}

/** A crack between two polygons would add to the length of the walls. */
export function measure({ data }) {
  const lists = toLists(data);
  const rings = ringsOf(lists);
  const walls = rings.flatMap((ring, polygon) =>
    edgesOf(ring).filter((_, at) => lists.adjacent[polygon][at] < 0),
  );
  return {
    area: rings.reduce((sum, ring) => sum + areaOf(ring), 0),
    walls: walls.reduce((sum, [a, b]) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0),
  };
}
