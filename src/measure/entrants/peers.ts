import { findAlgorithm } from '../../algorithms/pathfinders/registry.js';
import {
  installedVersion,
  loaderFor,
  type PeerFinder,
  requireInstalled,
} from '../../algorithms/peers/peer.js';
import { PEERS } from '../../algorithms/peers/registry.js';
import { type AnyMap, IS_MESH } from '../../maps/map.js';
import type { Trip, UnitGroup } from '../../maps/route.js';
import { type Place, samePlace } from '../../maps/types.js';
import { type FieldAnswer, readField } from '../../problems/field/adapter.js';
import { readPath } from '../../problems/foreign-answers.js';
import type { Failed, PathAnswer, Solver } from '../../problems/solver.js';
import { hashOf } from '../../util/hash.js';
import type { EntrantSource } from './entrant.js';

export const peers: EntrantSource = {
  name: 'peers',
  module: import.meta.url,
  offered: (project) =>
    PEERS.map(({ id, supports }) => ({
      id,
      source: peers.name,
      guarantee: 'optimal',
      ...(supports && { supports }),
      parameters: {},
      kind: 'trip',
      foreign: { location: project },
    })),
  requireLoadable: (chosen, project) =>
    requireInstalled(
      PEERS.filter((peer) => chosen.some(({ id }) => id === peer.id)),
      project,
    ),
  codeHashOf: ({ id, foreign }) =>
    hashOf(
      'c',
      findAlgorithm(id, PEERS).packages.map((name) => installedVersion(name, foreign?.location as string)),
    ),
  guaranteeOn: ({ id }, map) =>
    map.type === 'mesh' ? undefined : findAlgorithm(id, PEERS).guaranteeOn?.(map),
  listing: {
    title: 'Peers on npm (--algorithms); * where all moves cost the same, else fewest-steps',
    lines: () =>
      PEERS.map(({ id, needs, packages, guaranteeOn }) => ({
        id,
        promise: guaranteeOn ? 'optimal*' : 'optimal',
        needs,
        install: `npm i ${packages.join(' ')}`,
      })),
  },
  async load({ id, foreign }, map) {
    if (map.type === 'mesh') return IS_MESH;
    const peer = findAlgorithm(id, PEERS);
    const load = loaderFor(foreign?.location as string);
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
