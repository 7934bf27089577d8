// This file chooses what `check` does on each type of map.
import type { AnyDefinition, MapDefinition } from '../../maps/definition.js';
import type { Graph } from '../../maps/graph.js';
import type { AnyMap } from '../../maps/map.js';
import { type ChangeTargets, cellTargets, edgeTargets } from './changes/targets.js';
import type { Failure } from './failure.js';
import { graphCaseType, graphProbe } from './graph-cases.js';
import type { Scope } from './grid-cases.js';
import { gridCaseType, gridProbe } from './grid-failures.js';
import type { CaseType, Probe } from './test-cases.js';

/** Returns the types of generated map in the order in which they are tried. A flag that sets a grid's rules leaves out graphs. */
export function typesFor(scope: Scope): MapDefinition['type'][] {
  const setsGridRules = scope.plain || scope.corners || !scope.diagonal;
  return setsGridRules ? ['grid'] : ['grid', 'graph'];
}

/** The definition decides, and not the map: hexagons load as a graph, but are written and shrunk as rows. */
export function caseTypeOf(definition: AnyDefinition): CaseType {
  return definition.type === 'grid' ? gridCaseType : graphCaseType;
}

/** A grid can be probed even if it is too large to have a definition. */
export function probeFor({ map, definition, routes }: Failure): Probe | undefined {
  if (map.type === 'grid') return gridProbe(map);
  return definition?.type === 'graph' ? graphProbe(definition, routes) : undefined;
}

export function changeTargetsOf(map: AnyMap): ChangeTargets {
  return map.type === 'grid' ? cellTargets(map) : edgeTargets(map as Graph);
}
