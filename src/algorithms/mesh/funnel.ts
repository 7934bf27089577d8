// Most game engines search a mesh in this way: A* finds a corridor of polygons, measured between the middles of their
// edges, and the funnel algorithm then pulls the path taut within it. A shorter path may lie in another corridor.

import { linkEdges } from '../../maps/mesh/half-edges.js';
import type { Mesh } from '../../maps/mesh/mesh.js';
import { pointOf, side, WALL } from '../../maps/mesh/mesh-data.js';
import { type Answer, type Place, type Point, samePlace } from '../../maps/types.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { SearchState } from '../search/search-state.js';
import { answerThrough, length, type MeshAlgorithm, type MeshSearch } from './algorithm.js';

/** A portal is an edge that a corridor crosses, with its right end first. */
type Portal = readonly [right: Point, left: Point];

class Funnel implements MeshSearch {
  readonly state: SearchState;
  private readonly open = new BinaryHeap();
  private readonly next: Int32Array;
  /** A polygon was entered by this edge of its parent. */
  private readonly entries: Int32Array;
  /** A polygon's distance is measured to this x and y: the middle of that edge, or the start. */
  private readonly points: Float64Array;

  constructor(readonly mesh: Mesh) {
    mesh.withBoxes();
    this.state = new SearchState(mesh);
    this.next = linkEdges(mesh.data).next;
    this.entries = new Int32Array(mesh.nodeCount);
    this.points = new Float64Array(2 * mesh.nodeCount);
  }

  find(start: Place, goal: Place): Answer {
    const sources = this.mesh.requireSides(start, 'start').flat();
    const targets = this.mesh.requireSides(goal, 'goal').flat();
    const from: Point = [(start as Point)[0], (start as Point)[1]];
    const to: Point = [(goal as Point)[0], (goal as Point)[1]];
    const last = this.findCorridor(from, sources, to, targets);
    return answerThrough(last < 0 ? null : pullString(from, this.portalsTo(last, to)), this.state);
  }

  /** Returns the polygon in which the corridor ends, or -1 if there is none. */
  private findCorridor(start: Point, sources: number[], [goalX, goalY]: Point, targets: number[]): number {
    const { state, open, next, entries, points } = this;
    const { coordinates, firstEdge, origins, adjacent } = this.mesh.data;
    state.begin(sources[0]);
    open.clear();
    for (const source of sources) {
      state.distance[source] = 0;
      state.reach(source, source);
      points.set(start, 2 * source);
      open.push(source, 0);
    }
    while (open.size > 0) {
      const polygon = open.pop();
      if (state.isSettled(polygon)) continue;
      state.settle(polygon);
      if (targets.includes(polygon)) return polygon;
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const other = adjacent[edge];
        if (other === WALL || state.isSettled(other)) continue;
        state.relaxations++;
        const x = (coordinates[2 * origins[edge]] + coordinates[2 * origins[next[edge]]]) / 2;
        const y = (coordinates[2 * origins[edge] + 1] + coordinates[2 * origins[next[edge]] + 1]) / 2;
        const distance =
          state.distance[polygon] + length(x - points[2 * polygon], y - points[2 * polygon + 1]);
        if (!state.improves(other, distance)) continue;
        state.distance[other] = distance;
        state.reach(other, polygon);
        entries[other] = edge;
        points[2 * other] = x;
        points[2 * other + 1] = y;
        open.push(other, distance + length(goalX - x, goalY - y));
      }
    }
    return -1;
  }

  /** The goal is the last portal. */
  private portalsTo(last: number, goal: Point): Portal[] {
    const { data } = this.mesh;
    const { parent } = this.state;
    const portals: Portal[] = [[goal, goal]];
    for (let polygon = last; parent[polygon] !== polygon; polygon = parent[polygon]) {
      const edge = this.entries[polygon];
      portals.push([pointOf(data, data.origins[edge]), pointOf(data, data.origins[this.next[edge]])]);
    }
    return portals.reverse();
  }
}

/** Returns the shortest path through the portals. */
function pullString(start: Point, portals: readonly Portal[]): Point[] {
  const path = [start];
  for (let first = 0; first < portals.length; ) {
    const [portal, end] = nextTurn(path[path.length - 1], portals, first);
    path.push(portals[portal][end]);
    first = portal + 1;
  }
  return path;
}

/**
 * Narrows a funnel from the apex through the portals until one of its sides meets the other. Returns the portal and
 * its end at which the path turns. A side that is at the apex is wide open.
 */
function nextTurn(apex: Point, portals: readonly Portal[], first: number): [portal: number, end: number] {
  const [x, y] = apex;
  const sides = [apex, apex];
  const portalOfSide = [first, first];
  for (let portal = first; portal < portals.length; portal++) {
    for (let end = 0; end < 2; end++) {
      const point = portals[portal][end];
      const own = sides[end];
      const other = sides[1 - end];
      const inward = end === 0 ? 1 : -1;
      if (inward * side(x, y, own[0], own[1], point[0], point[1]) < 0) continue;
      if (!samePlace(other, apex)) {
        const past = inward * side(x, y, other[0], other[1], point[0], point[1]);
        const along = (other[0] - x) * (point[0] - x) + (other[1] - y) * (point[1] - y);
        const isNearer = along < (other[0] - x) ** 2 + (other[1] - y) ** 2;
        if (past === 0 && along > 0 && isNearer) return [portal, end];
        if (past > 0 || (past === 0 && along > 0)) return [portalOfSide[1 - end], 1 - end];
      }
      sides[end] = point;
      portalOfSide[end] = portal;
    }
  }
  return [portals.length - 1, 0];
}

export const funnel: MeshAlgorithm = {
  id: 'funnel',
  guarantee: 'valid',
  open: (mesh: Mesh): MeshSearch => new Funnel(mesh),
};
