import { meshDataFromOutlines } from '../maps/mesh/from-outlines.js';
import { Mesh } from '../maps/mesh/mesh.js';
import { listOf, objectOf, oneOf, point, text, textOrDigits, withDefault } from '../util/fields.js';

const rings = listOf(listOf(point));

const outlineFields = objectOf({
  type: oneOf(['mesh']),
  name: withDefault(textOrDigits, undefined),
  description: withDefault(text, undefined),
  polygons: rings,
  obstacles: withDefault(rings, []),
});

export function meshFromOutlines(value: unknown, defaultName: string): Mesh {
  const { name = defaultName, polygons, obstacles } = outlineFields(value, []);
  return new Mesh(meshDataFromOutlines(name, { polygons, obstacles }));
}
