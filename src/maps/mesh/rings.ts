// This file checks the rings of outlines, and has Clipper work out the area that they enclose.

import { difference, FillRule, type Path64 } from 'clipper2-ts';
import { formatPlace } from '../types.js';
import { CROSSES_ITSELF } from './convex-pieces.js';
import { addJunctions, findCrossing } from './junctions.js';
import { type Chain, type Line, Vertices } from './vertices.js';

/** Clipper works in whole numbers. Scaled up to this, vertices that do not touch are still many units apart. */
const CLIPPER_RANGE = 2 ** 50;
/** Two sums of the same area differ by less than this share. */
const SAME_AREA = 1e-9;

/** Returns the reason, if a ring does not go once around an area. It may touch itself. */
export function whyNotRing(line: Line): string | undefined {
  const vertices = new Vertices([line]);
  const given = vertices.ringOf(line);
  const count = new Set(given).size;
  if (count < 3) return `needs at least 3 different points, and has ${count}`;
  const crossing = findCrossing(vertices, given);
  if (crossing !== undefined) return `${CROSSES_ITSELF} at ${formatPlace(crossing)}`;
  const [ring] = addJunctions(vertices, [given]);
  if (isSimple(ring)) return undefined;
  // If the ring crosses itself at a vertex, it goes round some part twice or the other way.
  const wound = Math.abs(signedAreaOf(vertices, ring));
  const filled = fillOf(vertices, ring).reduce((sum, part) => sum + signedAreaOf(vertices, part), 0);
  if (filled === 0 && wound <= vertices.tolerance * vertices.scale) return 'has no area';
  return Math.abs(wound - filled) > SAME_AREA * filled ? CROSSES_ITSELF : undefined;
}

/** A ring that has its junctions is simple if it passes no vertex twice. */
export function isSimple(ring: Chain): boolean {
  return ring.length > 3 && new Set(ring).size === ring.length - 1;
}

/** Returns rings that have the inside of this one on their left. */
export function fillOf(vertices: Vertices, ring: Chain): Chain[] {
  if (!isSimple(ring)) return subtract(vertices, [ring], [], FillRule.EvenOdd);
  return [signedAreaOf(vertices, ring) < 0 ? ring.toReversed() : ring];
}

function signedAreaOf(vertices: Vertices, ring: Chain): number {
  let sum = 0;
  for (let at = 2; at < ring.length; at++) sum += vertices.cross(ring[0], ring[at - 1], ring[at]);
  return sum / 2;
}

/** The rings have their junctions already, so each point that Clipper rounds and returns is one of the vertices. */
export function subtract(
  vertices: Vertices,
  polygons: readonly Chain[],
  obstacles: readonly Chain[],
  rule = FillRule.NonZero,
): Chain[] {
  const factor = CLIPPER_RANGE / 2 ** Math.ceil(Math.log2(vertices.scale));
  const toPath = (ring: Chain): Path64 =>
    ring.map((vertex) => {
      const [x, y] = vertices.pointOf(vertex);
      return { x: Math.round(x * factor), y: Math.round(y * factor) };
    });
  return difference(polygons.map(toPath), obstacles.map(toPath), rule).map((path) =>
    vertices.ringOf(path.map(({ x, y }) => [x / factor, y / factor])),
  );
}
