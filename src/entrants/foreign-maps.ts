import { whyNoFloorplan } from '../agents/floorplan.js';
import { Graph } from '../model/graph.js';
import { Grid } from '../model/grid.js';
import { type AnyMap, whyNotPlainGrid } from '../model/map.js';
import { withMovement } from '../model/movement-rules.js';
import type { Entrant } from './entrant.js';

/** The map that a plug-in or a program is given, or why no answer of its could be verified there. */
export function mapFor({ solves, guarantee }: Entrant, map: AnyMap): AnyMap | string {
  if (solves === 'agents') return whyNoFloorplan(map) ?? mapForAgents(map);
  return (guarantee === 'any-angle' ? whyNotPlainGrid(map) : undefined) ?? map;
}

/** A map of one cost as agents cross it: in four directions, each move costing 1. Its nodes keep their numbers. */
function mapForAgents(map: AnyMap): AnyMap {
  const { data } = withMovement(map, { diagonal: false });
  if (data.type === 'graph') return new Graph({ ...data, weights: data.weights.map(() => 1) });
  const terrains = data.terrains.map((terrain, index) => (index === 0 ? terrain : { ...terrain, cost: 1 }));
  return new Grid({ ...data, terrains, movement: { ...data.movement, orthogonal: 1 } });
}
