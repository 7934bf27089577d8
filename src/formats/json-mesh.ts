import type { MeshDefinition } from '../maps/definition.js';
import { Mesh } from '../maps/mesh/mesh.js';
import { fromLists, type MeshLists, toLists } from '../maps/mesh/mesh-data.js';
import { meshFromOutlines } from './json-outlines.js';

export function meshFromDefinition(value: Record<string, unknown>, defaultName: string): Mesh {
  if (value.vertices === undefined) return meshFromOutlines(value, defaultName);
  const { name = defaultName, grid } = value as { name?: string; grid?: Mesh['data']['grid'] };
  return new Mesh({ ...fromLists(name, value as unknown as MeshLists), grid });
}

export function meshToDefinition({ name, data }: Mesh): MeshDefinition {
  return { type: 'mesh', name, ...toLists(data), ...(data.grid && { grid: data.grid }) };
}
