// This file chooses what `check` does on each type of map.
import type { AnyDefinition, MapDefinition } from '../../maps/definition.js';
import type { DiscreteMap } from '../../maps/map.js';
import { type ChangeTargets, cellTargets, edgeTargets } from './changes/targets.js';
import type { Failure } from './failure.js';
import { graphCaseType, graphProbe } from './graph-cases.js';
import type { Scope } from './grid-cases.js';
import { gridCaseType, gridProbe } from './grid-failures.js';
import { meshCaseType, meshProbe } from './meshes/failures.js';
import type { CaseType, DiscreteCaseType, Probe } from './test-cases.js';

/** Returns the types of discrete map in the order in which they are tried. A flag that sets a grid's rules leaves out graphs. */
export function typesFor(scope: Scope): MapDefinition['type'][] {
  const setsGridRules = scope.plain || scope.corners || !scope.diagonal;
  return setsGridRules ? ['grid'] : ['grid', 'graph'];
}

export function caseTypeOf(definition: AnyDefinition): CaseType {
  return definition.type === 'mesh' ? meshCaseType : discreteCaseTypeOf(definition);
}

/** The definition decides, and not the map: hexagons load as a graph, but are written and shrunk as rows. */
export function discreteCaseTypeOf(definition: MapDefinition): DiscreteCaseType {
  return definition.type === 'grid' ? gridCaseType : graphCaseType;
}

/** A grid can be probed even if it is too large to have a definition. */
export function probeFor(failure: Failure): Probe | undefined {
  const { map, definition, routes } = failure;
  if (map.type === 'mesh') return meshProbe(failure);
  if (map.type === 'grid') return gridProbe(map);
  return definition?.type === 'graph' ? graphProbe(definition, routes) : undefined;
}

export function changeTargetsOf(map: DiscreteMap): ChangeTargets {
  return map.type === 'grid' ? cellTargets(map) : edgeTargets(map);
}
