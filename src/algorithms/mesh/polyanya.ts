// Polyanya (Cui, Harabor and Grastien, 2017) finds the shortest path on a mesh. Its work can differ many times over
// between the two directions of a route, so this file races a search from each end.

import type { Mesh } from '../../maps/mesh/mesh.js';
import { Regions } from '../../maps/regions.js';
import type { Answer, Place, Point } from '../../maps/types.js';
import { SearchStats } from '../search/search-state.js';
import { answerThrough, length, type MeshAlgorithm, type MeshSearch } from './algorithm.js';
import { ConeSearch } from './cone-search.js';
import { topologyOf } from './topology.js';

/** A bound's rise is counted from just under the straight line, so that a search that has not risen yet gets a turn. */
const RISE_FROM = 0.997;

class Polyanya implements MeshSearch {
  readonly state = new SearchStats();
  readonly mesh: Mesh;
  private readonly regionOf: Int32Array;
  private readonly forward: ConeSearch;
  private readonly backward: ConeSearch;

  constructor(private readonly given: Mesh) {
    const topology = topologyOf(given);
    this.mesh = topology.mesh;
    this.regionOf = new Regions(this.mesh).regionOf;
    this.forward = new ConeSearch(topology, this.state);
    this.backward = new ConeSearch(topology, this.state);
  }

  find(start: Place, goal: Place): Answer {
    const { state, regionOf } = this;
    const startSides = this.sidesAt(start, 'start');
    const goalSides = this.sidesAt(goal, 'goal');
    const from: Point = [(start as Point)[0], (start as Point)[1]];
    const to: Point = [(goal as Point)[0], (goal as Point)[1]];
    state.expanded = 0;
    state.relaxations = 0;
    let best: Answer | undefined;
    for (const startSide of startSides) {
      for (const goalSide of goalSides) {
        if (regionOf[startSide[0]] !== regionOf[goalSide[0]]) continue;
        const corners = this.race(from, startSide, to, goalSide);
        const answer = answerThrough(corners && [from, ...corners, to], state);
        if (best === undefined || (answer.cost ?? Infinity) < (best.cost ?? Infinity)) best = answer;
        best.expanded = state.expanded;
        best.relaxations = state.relaxations;
      }
    }
    return best ?? answerThrough(null, state);
  }

  /** The error for an end off the mesh names a polygon that the user knows. */
  private sidesAt(place: Place, role: string): number[][] {
    const sides = this.mesh.sidesAt(place);
    return sides.length > 0 ? sides : this.given.requireSides(place, role);
  }

  /**
   * Returns the corners of the shortest path. Both bounds must rise to its length, so the search whose bound has
   * risen more for each node in its queue takes the next step.
   */
  private race(start: Point, startSide: number[], goal: Point, goalSide: number[]): Point[] | null {
    const { forward, backward } = this;
    const floor = RISE_FROM * length(goal[0] - start[0], goal[1] - start[1]);
    let isForwardOn = forward.begin(start, startSide, goal, goalSide);
    let isBackwardOn = isForwardOn && backward.begin(goal, goalSide, start, startSide);
    while (isForwardOn && isBackwardOn) {
      if ((forward.bound - floor) * (backward.queued + 1) >= (backward.bound - floor) * (forward.queued + 1))
        isForwardOn = forward.step();
      else isBackwardOn = backward.step();
    }
    return isForwardOn ? backward.cornersFromGoal() : (forward.cornersFromGoal()?.reverse() ?? null);
  }
}

export const polyanya: MeshAlgorithm = {
  id: 'polyanya',
  guarantee: 'optimal',
  open: (mesh: Mesh): MeshSearch => new Polyanya(mesh),
};
