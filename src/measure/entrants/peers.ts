import { whyNotMesh } from '../../algorithms/mesh/pathfinder.js';
import { findAlgorithm } from '../../algorithms/pathfinders/registry.js';
import { type LoadedMeshPeer, loadMeshPeer, type MeshQuery } from '../../algorithms/peers/mesh/load.js';
import {
  installedVersion,
  loaderFor,
  moduleLoaderFor,
  type Peer,
  type PeerFinder,
  requireInstalled,
} from '../../algorithms/peers/peer.js';
import { MESH_PEERS, PEERS } from '../../algorithms/peers/registry.js';
import { type AnyMap, IS_MESH } from '../../maps/map.js';
import type { Trip, UnitGroup } from '../../maps/route.js';
import { type Guarantee, type Place, samePlace } from '../../maps/types.js';
import { type FieldAnswer, readField } from '../../problems/field/adapter.js';
import { readPath } from '../../problems/foreign-answers.js';
import type { Failed, PathAnswer, Solver } from '../../problems/solver.js';
import { hashOf } from '../../util/hash.js';
import type { EntrantSource } from './entrant.js';

const ALL_PEERS: readonly (Omit<Peer, 'summary' | 'unsupported' | 'prepare'> & Guarantee)[] = [
  ...PEERS.map((peer) => ({ ...peer, guarantee: 'optimal' as const })),
  ...MESH_PEERS.map((peer) => ({ ...peer, guarantee: 'valid' as const })),
];

export const peers: EntrantSource = {
  name: 'peers',
  module: import.meta.url,
  offered: (project) =>
    ALL_PEERS.map(({ id, guarantee, supports }) => ({
      id,
      source: peers.name,
      guarantee,
      ...(supports && { supports }),
      parameters: {},
      kind: 'trip',
      foreign: { location: project },
    })),
  requireLoadable: (chosen, project) =>
    requireInstalled(
      ALL_PEERS.filter((peer) => chosen.some(({ id }) => id === peer.id)),
      project,
    ),
  codeHashOf: ({ id, foreign }) =>
    hashOf(
      'c',
      findAlgorithm(id, ALL_PEERS).packages.map((name) =>
        installedVersion(name, foreign?.location as string),
      ),
    ),
  guaranteeOn: ({ id }, map) =>
    map.type === 'mesh' ? undefined : findAlgorithm(id, ALL_PEERS).guaranteeOn?.(map),
  listing: {
    title: 'Peers on npm (--algorithms); * where all moves cost the same, else fewest-steps',
    lines: () =>
      ALL_PEERS.map(({ id, needs, packages, guarantee, guaranteeOn }) => ({
        id,
        promise: guaranteeOn ? `${guarantee}*` : guarantee,
        needs,
        install: `npm i ${packages.join(' ')}`,
      })),
  },
  async load({ id, foreign }, map) {
    const project = foreign?.location as string;
    const meshPeer = MESH_PEERS.find((peer) => peer.id === id);
    if (meshPeer) {
      if (map.type !== 'mesh') return whyNotMesh(map) as string;
      const loaded = await loadMeshPeer(meshPeer, map, moduleLoaderFor(project));
      return typeof loaded === 'string'
        ? loaded
        : { open: () => meshPeerSolver(loaded, map), toQuery: loaded.toQuery };
    }
    if (map.type === 'mesh') return IS_MESH;
    const peer = findAlgorithm(id, PEERS);
    const load = loaderFor(project);
    // The packages are loaded here, so that loading them does not count as preparation.
    for (const name of peer.packages) load(name);
    return peer.unsupported(map) ?? { open: () => peerSolver(peer.prepare(map, load), map) };
  },
};

function peerSolver(finder: PeerFinder, map: AnyMap): Solver<Trip, PathAnswer> {
  const field: Solver<UnitGroup, FieldAnswer> = {
    reset: finder.reset,
    solve: ({ goal, starts }: UnitGroup): unknown => finder.field?.(goal, starts),
    read: (pathFrom: unknown, { starts }: UnitGroup): FieldAnswer | Failed =>
      readField(starts.map(pathFrom as (start: Place) => Place[]), undefined, map),
  };
  return {
    others: { field },
    reset: finder.reset,
    solve: ({ start, goal }: Trip): unknown => finder.find(start, goal),
    read(returned: unknown, { start, goal }: Trip): PathAnswer | Failed {
      const path = finder.toPath(returned);
      return readPath(path.length === 0 && samePlace(start, goal) ? [start] : path, map);
    },
  };
}

function meshPeerSolver(peer: LoadedMeshPeer, map: AnyMap): Solver<MeshQuery, PathAnswer> {
  const finder = peer.prepare();
  return {
    solve: ({ from, to }: MeshQuery): unknown => finder.find(from, to),
    read: (returned: unknown, query: MeshQuery): PathAnswer | Failed =>
      readPath(peer.toPath(finder, returned, query), map),
  };
}
