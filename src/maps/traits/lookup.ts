import { formatCount } from '../../util/messages.js';
import type { AnyMap, DiscreteMap } from '../map.js';
import { GraphTraits, HexGridTraits } from './graph.js';
import { GridTraits } from './grid.js';
import { MeshTraits } from './mesh.js';
import type { DiscreteTraits, MapTraits } from './traits.js';

export function traitsOf(map: DiscreteMap): DiscreteTraits;
export function traitsOf(map: AnyMap): MapTraits;
export function traitsOf(map: AnyMap): MapTraits {
  if (map.type === 'mesh') return new MeshTraits(map);
  if (map.type === 'grid') return new GridTraits(map);
  return map.data.hexGrid ? new HexGridTraits(map, map.data.hexGrid) : new GraphTraits(map);
}

/** A run stores these facts of each map, even if the map is too large to store. */
interface MapFacts {
  readonly name: string;
  readonly type: AnyMap['type'];
  readonly width: number | null;
  readonly height: number | null;
  readonly nodes: number;
  readonly edges: number;
}

export function describeMap({ name, type, width, height, nodes, edges }: MapFacts): string {
  if (type === 'grid') return `${name} (${width}×${height} grid)`;
  if (type === 'mesh') return `${name} (mesh, ${formatCount(nodes, 'polygon')})`;
  const cells = width === null ? '' : ` of ${width}×${height} cells`;
  return `${name} (graph${cells}, ${formatCount(nodes, 'node')}, ${formatCount(edges, 'edge')})`;
}
