// This file traces one search on a mesh, where a place is a point and a node is a polygon.

import { Trace } from '../../algorithms/trace.js';
import type { Mesh } from '../../maps/mesh/mesh.js';
import type { SearchProblem } from '../../maps/route.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { type Failed, isFailed } from '../../problems/solver.js';
import { meshPosthocTrace } from '../../reports/trace/mesh-posthoc.js';
import { coneTable, polygonName, relaxationTable } from '../../reports/trace/text.js';
import { plural, whole } from '../../reports/units.js';
import { InputError, quote } from '../../util/errors.js';
import type { Display, TraceSettings } from './display.js';
import { displayOf, traceOwnCode } from './search.js';

export function requireFlagsForMesh(
  { name }: Mesh,
  { distances, movementPoints }: { distances?: string; movementPoints?: number },
): void {
  if (distances !== undefined)
    throw new InputError(`--distances needs a grid's cells, and map ${quote(name)} is a mesh`);
  if (movementPoints !== undefined)
    throw new InputError(`--movement-points needs a path of moves, and map ${quote(name)} is a mesh`);
}

export async function displayMeshSearch(
  mesh: Mesh,
  problem: SearchProblem,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<Display | Failed> {
  const trace = entrant.foreign
    ? await traceOwnCode(mesh, problem, entrant, settings)
    : new Trace(mesh, entrant.id, problem);
  if (isFailed(trace)) return trace;
  const searched = trace.map as Mesh;
  const merged = `${entrant.id} merges the ${whole(mesh.nodeCount)} polygons into ${plural(searched.nodeCount, 'larger one')}, which the trace shows.`;
  return {
    ...displayOf(trace, []),
    table: () => (trace.cones.size > 0 ? coneTable(trace) : relaxationTable(trace, polygonName)),
    posthoc: () => meshPosthocTrace(searched, trace),
    notes: () => (searched.nodeCount < mesh.nodeCount ? [merged] : []),
  };
}
