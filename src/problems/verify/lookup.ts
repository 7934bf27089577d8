// The verifier has its own rules for each type of map. They are not among the map's traits, so that they
// share no code with the moves that searches use.
import type { AnyMap, DiscreteMap } from '../../maps/map.js';
import type { MeshData } from '../../maps/mesh/mesh-data.js';
import { updatesBetween } from '../../maps/route.js';
import type { Update } from '../../maps/types.js';
import { ChangedGraph, GraphRules } from './graph-rules.js';
import { ChangedGrid, GridRules } from './grid-rules.js';
import type { ChangedMap, Rules } from './rules.js';

/** A mesh has no moves to list, so it has a verifier of its own, which is given only its raw data. */
export function chooseVerifier<Verifier>(
  map: AnyMap,
  create: { forMoves(map: DiscreteMap): Verifier; forMesh(data: MeshData): Verifier },
): Verifier {
  return map.type === 'mesh' ? create.forMesh(map.data) : create.forMoves(map);
}

export function rulesOf(map: DiscreteMap): Rules {
  return map.type === 'grid' ? new GridRules(map.data) : new GraphRules(map, map.data.hexGrid);
}

export function trackChanges(map: DiscreteMap): ChangedMap {
  return map.type === 'grid' ? new ChangedGrid(map) : new ChangedGraph(map);
}

/** Builds the map of any epoch of a scenario. Epochs that follow each other are the quickest to build. */
export class EpochMaps {
  private readonly changed: ChangedMap;
  private epoch = 0;

  constructor(
    map: DiscreteMap,
    private readonly updates: readonly Update[],
  ) {
    this.changed = trackChanges(map);
  }

  at(epoch: number): DiscreteMap {
    for (const update of updatesBetween(this.updates, this.epoch, epoch)) this.changed.apply(update);
    this.epoch = epoch;
    return this.changed.build();
  }
}
