// This file chooses what `check` does on each type of map.
import type { MapDefinition } from '../../maps/definition.js';
import type { Failure } from './checker.js';
import { graphCases, graphCaseType, graphProbe } from './graph-cases.js';
import { gridCases, type Scope } from './grid-cases.js';
import { gridCaseType, gridProbe } from './grid-failures.js';
import type { CaseType, Probe, TestCaseFamily } from './test-cases.js';

/** Returns the families in the order in which they are tried. A flag that sets a grid's rules leaves out graphs. */
export function familiesFor(scope: Scope): TestCaseFamily[] {
  const setsGridRules = scope.plain || scope.corners || !scope.diagonal;
  return setsGridRules ? [gridCases(scope)] : [gridCases(scope), graphCases];
}

/** The definition decides, and not the map: hexagons load as a graph, but are written and shrunk as rows. */
export function caseTypeOf(definition: MapDefinition): CaseType {
  return definition.type === 'grid' ? gridCaseType : graphCaseType;
}

/** A grid can be probed even if it is too large to have a definition. */
export function probeFor({ map, definition, routes }: Failure): Probe | undefined {
  if (map.type === 'grid') return gridProbe(map);
  return definition?.type === 'graph' ? graphProbe(definition, routes) : undefined;
}
