// This file holds Polyanya's search in one direction, which is A* over cones. A cone is what a root can see through an
// interval of an edge, and a root is the start or a corner at which a path turns.
//
// A cone's rays are vertices and not computed points, so every side test is exact. A corner that a cone sees is queued
// as a node of its own, so only the best path to the corner turns there.

import type { Mesh } from '../../maps/mesh/mesh.js';
import { centreOf, signOfSide, WALL } from '../../maps/mesh/mesh-data.js';
import type { Point } from '../../maps/types.js';
import { doubled, INITIAL_CAPACITY } from '../search/arrays.js';
import { BinaryHeap } from '../search/binary-heap.js';
import type { SearchStats } from '../search/search-state.js';
import { length } from './algorithm.js';
import { ConeGeometry, signOf, vertexOf } from './cones.js';
import { NONE, type Topology } from './topology.js';

const LEFT = 1;
const RIGHT = -1;

const CONE_SIZE = 4;

export class ConeSearch {
  /** While the search has more to do, no path is shorter than this. */
  bound = 0.5;
  private readonly mesh: Mesh;
  /** The points are the vertices, and after them the start. */
  private readonly points: Float64Array;
  private readonly start: number;
  private readonly origins: Int32Array;
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  private readonly twins: Int32Array;
  private readonly polygonOf: Int32Array;
  /** An edge has its twin here, or `WALL` if it leads into a dead end that does not hold the goal. */
  private readonly entries: Int32Array;
  private readonly exits: Int32Array;
  private readonly startsAtCorner: Uint8Array;
  private readonly firstEdge: Int32Array;
  private readonly lastEdge: Int32Array;
  private readonly holdsGoal: Uint8Array;
  private goalPolygons: readonly number[] = [];

  /** A corner that no path has reached has an infinite distance. */
  private readonly distance: Float64Array;
  private readonly parent: Int32Array;
  /** A corner that waits in the queue has the way that a path turns round it, and any other has 0. */
  private readonly turns: Int8Array;
  private readonly reached: Int32Array;
  private reachedCount = 0;

  /** The queue holds corners, and the complements of offsets into `cones`. */
  private readonly open = new BinaryHeap();
  private cones = new Int32Array(CONE_SIZE * INITIAL_CAPACITY);
  private conesEnd = 0;
  /** This node has left the queue, and is the next to be expanded. */
  private node = 0;
  private readonly geometry: ConeGeometry;
  private bestCost = Infinity;
  private bestRoot = NONE;

  constructor(
    { mesh, edges, corners, exits }: Topology,
    private readonly state: SearchStats,
  ) {
    const { data } = mesh;
    this.mesh = mesh;
    this.start = data.coordinates.length / 2;
    this.points = new Float64Array(data.coordinates.length + 2);
    this.points.set(data.coordinates);
    this.origins = data.origins;
    this.next = edges.next;
    this.previous = edges.previous;
    this.twins = edges.twins;
    this.polygonOf = edges.polygonOf;
    this.exits = exits;
    this.entries = edges.twins.slice();
    for (const exit of this.exits) if (exit !== NONE) this.entries[edges.twins[exit]] = WALL;
    this.startsAtCorner = corners.startsAtCorner;
    this.firstEdge = corners.firstEdge;
    this.lastEdge = corners.lastEdge;
    this.holdsGoal = new Uint8Array(this.mesh.nodeCount);
    this.distance = new Float64Array(this.start + 1).fill(Infinity);
    this.distance[this.start] = 0;
    this.geometry = new ConeGeometry(
      this.points,
      data.origins,
      edges.next,
      corners.startsAtCorner,
      this.distance,
    );
    this.parent = new Int32Array(this.start + 1);
    this.turns = new Int8Array(this.start);
    this.reached = new Int32Array(this.start);
  }

  get queued(): number {
    return this.open.size;
  }

  /** The start lies in these polygons, which no wall divides. Returns whether the search has more to do. */
  begin(from: Point, polygons: readonly number[], goal: Point, goalPolygons: readonly number[]): boolean {
    const { start, distance, reached, origins, next } = this;
    while (this.reachedCount > 0) distance[reached[--this.reachedCount]] = Infinity;
    this.markGoal(false);
    this.goalPolygons = goalPolygons;
    this.markGoal(true);
    this.geometry.goalX = goal[0];
    this.geometry.goalY = goal[1];
    this.open.clear();
    this.conesEnd = 0;
    this.bestCost = Infinity;
    this.bestRoot = NONE;

    const polygon = this.placeStart(from, polygons);
    const { firstEdge } = this.mesh.data;
    this.state.observer?.reached(polygon, polygon, 0);
    this.enter(polygon, start);
    if (this.bestRoot !== NONE) return false;
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      this.seeCorner(start, edge);
      this.lookThrough(edge, start, origins[edge], origins[next[edge]]);
    }
    return this.takeNext();
  }

  /** Expands one node, and returns whether the search has more to do. */
  step(): boolean {
    const { node } = this;
    if (node < 0) this.expandCone(~node);
    else if (this.turns[node] !== 0) this.turnRound(node);
    return this.takeNext();
  }

  /** Returns the corners of the path that was found, from the goal back to the start, or `null` if there is none. */
  cornersFromGoal(): Point[] | null {
    const { points, parent } = this;
    if (this.bestRoot === NONE) return null;
    const corners: Point[] = [];
    for (let root = this.bestRoot; root !== this.start; root = parent[root])
      corners.push([points[2 * root], points[2 * root + 1]]);
    return corners;
  }

  private takeNext(): boolean {
    const { open } = this;
    if (open.size === 0) return false;
    this.node = open.pop();
    this.bound = open.poppedKey;
    return this.bound < this.bestCost;
  }

  /** Marks the goal's polygons and opens the dead ends on the way to them, or undoes both. */
  private markGoal(isOn: boolean): void {
    const { exits, entries, twins, polygonOf } = this;
    for (const polygon of this.goalPolygons) {
      this.holdsGoal[polygon] = Number(isOn);
      for (let exit = exits[polygon]; exit !== NONE; exit = exits[polygonOf[twins[exit]]])
        entries[twins[exit]] = isOn ? exit : WALL;
    }
  }

  /**
   * A start on an edge or a vertex is moved a hair into one of its polygons, so that it faces every edge of that
   * polygon. Returns the polygon.
   */
  private placeStart([x, y]: Point, polygons: readonly number[]): number {
    const { points, start, mesh } = this;
    for (let share = 0; share < 1; share = share * 16 || 2 ** -48) {
      for (const polygon of polygons) {
        const centre = centreOf(mesh.data, polygon);
        points[2 * start] = x + share * (centre[0] - x);
        points[2 * start + 1] = y + share * (centre[1] - y);
        if (this.isStartInside(polygon)) return polygon;
      }
    }
    // The polygons are too thin to hold any point.
    points[2 * start] = x;
    points[2 * start + 1] = y;
    return polygons[0];
  }

  private isStartInside(polygon: number): boolean {
    const { firstEdge } = this.mesh.data;
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++)
      if (this.side(this.start, this.origins[edge], this.origins[this.next[edge]]) <= 0) return false;
    return true;
  }

  /** Expands a cone and, while it has only one successor, that successor, which need not wait in the queue. */
  private expandCone(cone: number): void {
    const { points, origins, next, entries, startsAtCorner, state } = this;
    let entry = this.cones[cone];
    const root = this.cones[cone + 1];
    let right = this.cones[cone + 2];
    let left = this.cones[cone + 3];
    while (!this.geometry.isDominated(entry, root, right, left)) {
      state.expanded++;
      if (state.observer !== null) this.reportCone(entry, root, right, left);
      if (this.holdsGoal[this.polygonOf[entry]] && this.seesGoal(entry, root, right, left)) {
        this.reachGoal(root);
        return;
      }

      // The polygon's other edges run from right to left, as the root sees them.
      let edge = next[entry];
      let edgeRight = right;
      for (let after = next[edge]; after !== entry; after = next[edge]) {
        const turn = Math.imul(signOf(right), signOfSide(points, root, vertexOf(right), origins[after]));
        if (turn > 0) break;
        if (turn === 0 && startsAtCorner[after]) this.seeCorner(root, after);
        edge = after;
      }

      let successors = 0;
      let onlyEntry = 0;
      let onlyRight = 0;
      let onlyLeft = 0;
      for (let turn = -1; turn < 0; ) {
        const after = next[edge];
        const vertex = origins[after];
        turn =
          after === entry ? 1 : Math.imul(signOf(left), signOfSide(points, root, vertexOf(left), vertex));
        if (entries[edge] !== WALL) {
          if (successors++ > 0) this.push(onlyEntry, root, onlyRight, onlyLeft);
          onlyEntry = entries[edge];
          onlyRight = edgeRight;
          onlyLeft = turn > 0 ? left : vertex;
        }
        if (turn <= 0 && startsAtCorner[after]) this.seeCorner(root, after);
        if (turn === 0) this.seeAlongRay(root, after, entry, left);
        edgeRight = vertex;
        edge = after;
      }
      if (successors > 1) this.push(onlyEntry, root, onlyRight, onlyLeft);
      if (successors !== 1) return;
      state.relaxations++;
      entry = onlyEntry;
      right = onlyRight;
      left = onlyLeft;
    }
  }

  /** A left ray may run along several edges, and then sees all their ends. */
  private seeAlongRay(root: number, first: number, entry: number, left: number): void {
    const { next, origins } = this;
    for (let edge = next[first]; edge !== entry; edge = next[edge]) {
      if (this.side(root, vertexOf(left), origins[edge]) !== 0) return;
      this.seeCorner(root, edge);
    }
  }

  /** Notes a path from the root to the vertex at which the edge starts, if that vertex is a corner. */
  private seeCorner(root: number, edge: number): void {
    const { points, distance, origins } = this;
    if (!this.startsAtCorner[edge]) return;
    const corner = origins[edge];
    const x = points[2 * corner];
    const y = points[2 * corner + 1];
    const cost = distance[root] + length(x - points[2 * root], y - points[2 * root + 1]);
    if (cost >= distance[corner]) return;
    if (distance[corner] === Infinity) this.reached[this.reachedCount++] = corner;
    distance[corner] = cost;
    this.parent[corner] = root;

    // A shortest path turns only toward the obstacle, and only if the obstacle is all on one side of it.
    const first = this.firstEdge[corner];
    const toFirst = this.side(root, corner, origins[this.next[first]]);
    const toLast = this.side(root, corner, origins[this.previous[this.lastEdge[corner]]]);
    let turn = 0;
    if (toLast > 0) turn = toFirst >= 0 ? LEFT : 0;
    else if (toFirst < 0) turn = RIGHT;
    else if (toFirst === 0 && toLast === 0) turn = edge === first ? LEFT : RIGHT;
    this.turns[corner] = turn;
    if (turn === 0) return;
    this.state.relaxations++;
    this.open.push(corner, cost + length(this.geometry.goalX - x, this.geometry.goalY - y));
  }

  /** Looks into what the corner hides from its parent, one polygon at a time, from the wall to the line of sight. */
  private turnRound(corner: number): void {
    const { origins, next, previous, twins } = this;
    const turn = this.turns[corner];
    const from = this.parent[corner];
    this.turns[corner] = 0;
    for (let first = turn === LEFT ? this.lastEdge[corner] : this.firstEdge[corner]; ; ) {
      this.enter(this.polygonOf[first], corner);
      const last = previous[first];
      // A vertex's depth is positive if the corner hides it.
      const firstDepth = Math.imul(turn, this.side(from, corner, origins[next[first]]));
      let depth = firstDepth;
      for (let edge = next[first]; ; edge = next[edge]) {
        if (depth >= 0) this.seeCorner(corner, edge);
        if (edge === last) break;
        const vertex = origins[next[edge]];
        const nextDepth = Math.imul(turn, this.side(from, corner, vertex));
        if (depth > 0 || nextDepth > 0)
          this.lookThrough(edge, corner, depth < 0 ? ~from : origins[edge], nextDepth < 0 ? ~from : vertex);
        depth = nextDepth;
      }
      const twin = twins[turn === LEFT ? first : last];
      if ((turn === LEFT ? firstDepth : depth) <= 0 || twin === WALL) return;
      first = turn === LEFT ? next[twin] : twin;
    }
  }

  /** A root sees all of a polygon that it lies in. */
  private enter(polygon: number, root: number): void {
    this.state.expanded++;
    this.state.observer?.settled(polygon);
    if (this.holdsGoal[polygon]) this.reachGoal(root);
  }

  /** Queues a cone through an edge of the root's own polygon, unless the root is in line with that edge. */
  private lookThrough(edge: number, root: number, right: number, left: number): void {
    const { entries, origins } = this;
    if (entries[edge] !== WALL && this.side(root, origins[edge], origins[this.next[edge]]) > 0)
      this.push(entries[edge], root, right, left);
  }

  private push(entry: number, root: number, right: number, left: number): void {
    if (this.conesEnd === this.cones.length) this.cones = doubled(this.cones);
    const { cones, conesEnd } = this;
    cones[conesEnd] = entry;
    cones[conesEnd + 1] = root;
    cones[conesEnd + 2] = right;
    cones[conesEnd + 3] = left;
    this.conesEnd += CONE_SIZE;
    this.state.relaxations++;

    this.geometry.estimate(entry, root, right, left);
    this.open.incomingKey = this.distance[root] + this.geometry.estimated;
    this.open.place(~conesEnd);
    this.state.observer?.reached(
      this.polygonOf[entry],
      this.polygonOf[this.twins[entry]],
      this.distance[root],
    );
  }

  private seesGoal(entry: number, root: number, right: number, left: number): boolean {
    return this.isGoalOnSide(LEFT, entry, root, right) && this.isGoalOnSide(RIGHT, entry, root, left);
  }

  /**
   * A goal on a wall may be outside its polygon by a rounding error, and so outside a ray along that wall. It is excused
   * only beyond the interval, since a ray may also run along the near side of a wall with no thickness.
   */
  private isGoalOnSide(side: number, entry: number, root: number, ray: number): boolean {
    const { tolerance } = this.mesh;
    const offset = side * this.geometry.goalOffset(root, ray);
    return offset >= 0 || (offset >= -tolerance && this.geometry.goalDepth(entry, root, ray) >= -tolerance);
  }

  private reachGoal(root: number): void {
    const { points } = this;
    const cost =
      this.distance[root] +
      length(this.geometry.goalX - points[2 * root], this.geometry.goalY - points[2 * root + 1]);
    if (cost >= this.bestCost) return;
    this.bestCost = cost;
    this.bestRoot = root;
  }

  private side(a: number, b: number, point: number): number {
    return signOfSide(this.points, a, b, point);
  }

  private reportCone(entry: number, root: number, right: number, left: number): void {
    const { observer } = this.state;
    const [x, y] = this.points.subarray(2 * root);
    observer?.saw?.(
      x,
      y,
      ...this.geometry.endOf(entry, root, right),
      ...this.geometry.endOf(entry, root, left),
    );
    observer?.settled(this.polygonOf[entry]);
  }
}
