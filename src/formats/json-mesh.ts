import type { MeshDefinition } from '../maps/definition.js';
import { checkMeshSize, MAX_COORDINATE, MAX_MESH_ITEMS } from '../maps/limits.js';
import { assembleMesh } from '../maps/mesh/assemble.js';
import { Mesh } from '../maps/mesh/mesh.js';
import { fromLists, toLists, WALL } from '../maps/mesh/mesh-data.js';
import { DataError, quote } from '../util/errors.js';
import {
  anyList,
  type Field,
  listOf,
  numberWithin,
  objectOf,
  oneOf,
  text,
  textOrDigits,
  withDefault,
} from '../util/fields.js';
import { meshFromOutlines } from './json-outlines.js';
import { meshPoint } from './mesh-point.js';

function wholeWithin(min: number, max: number): Field<number> {
  const within = numberWithin(min, max);
  return (given, at) => {
    const value = within(given, at);
    if (Number.isInteger(value)) return value;
    throw new DataError(at, `expected a whole number, found ${quote(value)}`);
  };
}

const gridSide = wholeWithin(1, MAX_COORDINATE);

const indexedFields = objectOf({
  type: oneOf(['mesh']),
  name: withDefault(textOrDigits, undefined),
  description: withDefault(text, undefined),
  vertices: anyList,
  polygons: anyList,
  adjacent: withDefault(listOf(listOf(wholeWithin(WALL, MAX_MESH_ITEMS))), undefined),
  grid: withDefault(objectOf({ width: gridSide, height: gridSide }), undefined),
});

export function meshFromDefinition(value: Record<string, unknown>, defaultName: string): Mesh {
  return (value.vertices === undefined ? meshFromOutlines : meshFromIndexed)(value, defaultName);
}

function meshFromIndexed(value: Record<string, unknown>, defaultName: string): Mesh {
  const definition = indexedFields(value, []);
  const { adjacent, grid } = definition;
  checkMeshSize(definition.vertices.length, definition.polygons.length);
  const vertices = listOf(meshPoint)(definition.vertices, ['vertices']);
  const polygons = listOf(listOf(wholeWithin(0, MAX_MESH_ITEMS)))(definition.polygons, ['polygons']);
  if (polygons.length === 0) throw new DataError(['polygons'], 'must not be empty');
  if (adjacent !== undefined) checkShape(adjacent, polygons);
  const lists = fromLists(definition.name ?? defaultName, { vertices, polygons, adjacent: adjacent ?? [] });
  return new Mesh(
    assembleMesh(
      { ...lists, adjacent: adjacent && lists.adjacent, grid },
      {
        nameOf: (polygon) => `polygon ${polygon}`,
        fault: (polygon, cause) => new DataError([], cause, ['polygons', polygon]),
      },
    ),
  );
}

function checkShape(adjacent: readonly number[][], polygons: readonly number[][]): void {
  if (adjacent.length !== polygons.length)
    throw new DataError(
      ['adjacent'],
      `expected a list for each of the ${polygons.length} polygons, found ${adjacent.length}`,
    );
  for (const [polygon, { length }] of polygons.entries())
    if (adjacent[polygon].length !== length)
      throw new DataError(
        ['adjacent', polygon],
        `expected a neighbour or ${WALL} for each of the ${length} edges of polygon ${polygon}, found ${adjacent[polygon].length}`,
      );
}

export function meshToDefinition({ name, data }: Mesh): MeshDefinition {
  return { type: 'mesh', name, ...toLists(data), ...(data.grid && { grid: data.grid }) };
}
