// This file reads the JSON form of a mesh that gives only the outlines of its floor and its obstacles.

import { checkOutlineSize, MAX_OBSTACLE_REACH } from '../maps/limits.js';
import { meshDataFromOutlines } from '../maps/mesh/from-outlines.js';
import { Mesh } from '../maps/mesh/mesh.js';
import { whyNotRing } from '../maps/mesh/ring-check.js';
import { type Line, scaleOf } from '../maps/mesh/vertices.js';
import { DataError } from '../util/errors.js';
import { anyList, listOf, objectOf, oneOf, text, textOrDigits, withDefault } from '../util/fields.js';
import { meshPoint } from './mesh-point.js';

const outlineFields = objectOf({
  type: oneOf(['mesh']),
  name: withDefault(textOrDigits, undefined),
  description: withDefault(text, undefined),
  polygons: listOf(anyList),
  obstacles: withDefault(listOf(anyList), []),
});

export function meshFromOutlines(value: Record<string, unknown>, defaultName: string): Mesh {
  const { name = defaultName, polygons, obstacles } = outlineFields(value, []);
  if (polygons.length === 0) throw new DataError(['polygons'], 'must not be empty');
  checkOutlineSize([...polygons, ...obstacles].reduce((sum, { length }) => sum + length, 0));
  const floors = readRings(polygons, 'polygon');
  const walls = readRings(obstacles, 'obstacle', MAX_OBSTACLE_REACH * scaleOf(floors));
  return new Mesh(meshDataFromOutlines(name, { polygons: floors, obstacles: walls }));
}

function readRings(rings: readonly unknown[][], noun: 'polygon' | 'obstacle', reach = Infinity): Line[] {
  return rings.map((given, index) => {
    const at = [`${noun}s`, index];
    const ring = listOf(meshPoint)(given, at);
    const cause =
      scaleOf([ring]) > reach
        ? `is past the limit of ${MAX_OBSTACLE_REACH} times the polygons' largest coordinate`
        : whyNotRing(ring);
    if (cause !== undefined) throw new DataError([], `${noun} ${index} ${cause}`, at);
    return ring;
  });
}
