import type { Mesh } from '../../maps/mesh/mesh.js';
import { side } from '../../maps/mesh/mesh-data.js';
import { type Answer, type GuaranteeKind, type Place, type Point, samePlace } from '../../maps/types.js';
import type { SearchCounts } from '../search/path.js';
import type { SearchStats } from '../search/search-state.js';

/** A search is an algorithm prepared for one mesh. It owns its state, and answers any number of queries. */
export interface MeshSearch {
  readonly state: SearchStats;
  /** The nodes that an observer is told of are this mesh's polygons. It covers the same area as the given mesh. */
  readonly mesh: Mesh;
  /** Throws an `InputError` if an end is off the mesh. */
  find(start: Place, goal: Place): Answer;
}

export interface MeshAlgorithm {
  readonly id: string;
  readonly guarantee: GuaranteeKind;
  open(mesh: Mesh): MeshSearch;
}

/** Makes an answer of the points that a path passes, and leaves out those at which it does not turn. */
export function answerThrough(
  points: readonly Point[] | null,
  { expanded, relaxations }: SearchCounts,
): Answer {
  if (points === null) return { status: 'no-path', cost: null, path: null, expanded, relaxations };
  const path: Point[] = [];
  for (const point of points) {
    const last = path.length - 1;
    if (last >= 0 && samePlace(path[last], point)) continue;
    if (last >= 1 && goesStraight(path[last - 1], path[last], point)) path.pop();
    path.push(point);
  }
  let cost = 0;
  for (let step = 1; step < path.length; step++)
    cost += length(path[step][0] - path[step - 1][0], path[step][1] - path[step - 1][1]);
  return { status: 'ok', cost, path, expanded, relaxations };
}

/** A path that goes round the end of a wall without thickness turns back along the same line. */
function goesStraight(a: Point, b: Point, c: Point): boolean {
  return (
    side(a[0], a[1], b[0], b[1], c[0], c[1]) === 0 &&
    (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) > 0
  );
}

/** `Math.hypot` is many times slower. */
export function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}
