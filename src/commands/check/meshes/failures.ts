// This file draws and probes a failure on a mesh.
import { WALL } from '../../../maps/mesh/mesh-data.js';
import { formatPlace, type Point, samePlace } from '../../../maps/types.js';
import { distance } from '../../../problems/verify/mesh/polygons.js';
import { drawMesh } from '../../../reports/text-mesh.js';
import type { Failure } from '../failure.js';
import type { CaseType, Probe } from '../test-cases.js';
import type { MeshCaseMap } from './cases.js';
import { lastEnds, meshOf } from './ends.js';
import { meshSimplifications } from './simplifications.js';

const MAX_LISTED_POLYGONS = 12;

export const meshCaseType: CaseType<MeshCaseMap> = {
  simplifications: meshSimplifications,
  tidy: (map) => map,
  draw: (map, route, answers) => [...drawMesh(meshOf(map), route, answers), ...listPolygons(map)],
};

function listPolygons({ vertices, polygons, adjacent }: MeshCaseMap): string[] {
  if (polygons.length > MAX_LISTED_POLYGONS) return [];
  return polygons.map((ring, polygon) => {
    const corners = ring.map((vertex) => formatPlace(vertices[vertex])).join(' ');
    const others = [...new Set(adjacent[polygon])].filter((other) => other !== WALL);
    return `polygon ${polygon}: ${corners}${others.length > 0 ? `, adjacent to ${others.join(', ')}` : ''}`;
  });
}

/**
 * The closed mesh has only a small triangle at each end. A straight path gets no probe: it is the same on any
 * mesh, and a shrunk one shows its fault best.
 */
export function meshProbe({ definition, routes, places }: Failure): Probe | undefined {
  const [start, goal] = lastEnds(routes);
  if (definition === null || (places?.length ?? 0) <= 2 || samePlace(start, goal)) return undefined;
  const radius = distance(start, goal) / 10;
  const around = ([x, y]: Point): Point[] => [
    [x - radius, y - radius],
    [x + radius, y - radius],
    [x, y + radius],
  ];
  const trips = [{ start, goal }];
  return [
    { map: definition, routes: trips },
    {
      map: {
        type: 'mesh',
        vertices: [start, goal].flatMap(around),
        polygons: [
          [0, 1, 2],
          [3, 4, 5],
        ],
      },
      routes: trips,
    },
  ];
}
