import type { MeshSearch } from '../../algorithms/mesh/algorithm.js';
import { whyNotMesh } from '../../algorithms/mesh/pathfinder.js';
import { MESH_PATHFINDERS, prepareMeshSearch } from '../../algorithms/mesh/registry.js';
import { DESCRIPTIONS } from '../../algorithms/pathfinders/descriptions.js';
import type { Trip } from '../../maps/route.js';
import type { Answer } from '../../maps/types.js';
import type { PathAnswer, Solver } from '../../problems/solver.js';
import type { EntrantSource } from './entrant.js';

export const meshPathfinders: EntrantSource = {
  name: 'mesh-algorithms',
  module: import.meta.url,
  offered: () =>
    MESH_PATHFINDERS.map(({ id, guarantee }) => ({
      id,
      source: meshPathfinders.name,
      guarantee,
      parameters: {},
      kind: 'trip',
      isDefault: 'mesh',
    })),
  listing: {
    title: 'Algorithms for navigation meshes (--algorithms)',
    lines: () =>
      MESH_PATHFINDERS.map(({ id, guarantee }) => ({
        id,
        promise: guarantee,
        needs: DESCRIPTIONS[id].needs,
        what: DESCRIPTIONS[id].what,
      })),
  },
  load: async ({ id }, map) => whyNotMesh(map) ?? { open: () => meshSolver(prepareMeshSearch(id, map)) },
};

function meshSolver(search: MeshSearch): Solver<Trip, PathAnswer> {
  return {
    solve: ({ start, goal }: Trip): Answer => search.find(start, goal),
    read: (returned: unknown): PathAnswer => returned as Answer,
  };
}
