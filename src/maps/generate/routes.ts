import { indexOfSorted } from '../../util/collections.js';
import { InputError, quote } from '../../util/errors.js';
import { Random } from '../../util/random.js';
import type { AnyMap } from '../map.js';
import type { Mesh } from '../mesh/mesh.js';
import { Regions } from '../regions.js';
import type { Named, Trip } from '../route.js';
import { samePlace } from '../types.js';
import { MeshPoints } from './mesh-points.js';

/**
 * Generates seeded routes that each have a path between two different places. The nodes of `region` must all
 * reach each other.
 */
export function randomRoutes(map: AnyMap, count: number, seed: number, region?: Int32Array): Named<Trip>[] {
  const random = new Random(seed);
  const draw =
    map.type === 'mesh' ? tripsBetweenPoints(map, random, region) : tripsBetweenNodes(map, random, region);
  return Array.from({ length: count }, (_, index) => ({ name: `random-${index + 1}`, ...draw() }));
}

function tripsBetweenPoints(mesh: Mesh, random: Random, among?: Int32Array): () => Trip {
  const points = new MeshPoints(mesh, among);
  return () => {
    const { point: start, region } = points.drawStart(random);
    let goal = start;
    while (samePlace(goal, start)) goal = points.drawIn(region, random);
    return { start, goal };
  };
}

function tripsBetweenNodes(map: AnyMap, random: Random, region?: Int32Array): () => Trip {
  const starts = region ?? nodesWithSuccessors(map);
  const reach = new Reachability(map);
  return () => {
    const start = random.pick(starts);
    const goals = region ?? reach.from(start);
    let goal = start;
    while (goal === start) goal = random.pick(goals);
    return { start: map.placeOf(start), goal: map.placeOf(goal) };
  };
}

export function nodesWithSuccessors(map: AnyMap): Int32Array {
  const nodes = new Int32Array(map.nodeCount);
  let count = 0;
  for (let node = 0; node < map.nodeCount; node++) {
    map.forEachSuccessor(node, (next) => {
      if (next !== node && (count === 0 || nodes[count - 1] !== node)) nodes[count++] = node;
    });
  }
  if (count === 0) throw new InputError(`map ${quote(map.name)} has no legal move, so it has no routes`);
  return nodes.subarray(0, count);
}

export function openNodes(map: AnyMap): Int32Array {
  return Int32Array.from({ length: map.nodeCount }, (_, node) => node).filter((node) => map.isOpen(node));
}

const [UNSEEN, AHEAD, BOTH_WAYS] = [0, 1, 2];

/** Finds the nodes that a start can reach. Starts that can reach each other share one flood fill. */
export class Reachability {
  private readonly marks: Uint8Array;
  private readonly queue: Int32Array;
  /** Maps a node to its index in `floods` plus one, or to 0. */
  private readonly floodOf: Int32Array;
  private readonly floods: Int32Array[] = [];

  /** With `isReversed`, it finds the nodes that can reach the start. */
  constructor(
    private readonly map: AnyMap,
    private readonly isReversed = false,
  ) {
    this.marks = new Uint8Array(map.nodeCount);
    this.queue = new Int32Array(map.nodeCount);
    this.floodOf = new Int32Array(map.nodeCount);
  }

  from(start: number): Int32Array {
    if (this.floodOf[start] > 0) return this.floods[this.floodOf[start] - 1];
    const steps = ['forEachSuccessor', 'forEachPredecessor'] as const;
    const [forward, back] = this.isReversed ? steps.toReversed() : steps;
    // The nodes are sorted, so that a seed picks the same routes under any rules that connect the same
    // places.
    const ahead = this.flood(start, forward, UNSEEN, AHEAD).toSorted();
    const bothWays = this.flood(start, back, AHEAD, BOTH_WAYS);
    // Keeping only floods that many starts share bounds the memory.
    if (bothWays.length > 1 && 8 * bothWays.length >= ahead.length) {
      this.floods.push(ahead);
      for (const node of bothWays) this.floodOf[node] = this.floods.length;
    }
    for (const node of ahead) this.marks[node] = UNSEEN;
    return ahead;
  }

  /** Returns whether a fair share of the nodes that the start can reach can also reach the start. */
  isWellConnected(start: number): boolean {
    if (this.floodOf[start] === 0) this.from(start);
    return this.floodOf[start] > 0;
  }

  /** The start must be well connected. */
  areMutuallyReachable(start: number, node: number): boolean {
    return this.floodOf[start] === this.floodOf[node];
  }

  private flood(
    start: number,
    step: 'forEachSuccessor' | 'forEachPredecessor',
    from: number,
    to: number,
  ): Int32Array {
    const { map, marks, queue } = this;
    let size = 0;
    const visit = (node: number): void => {
      if (marks[node] !== from) return;
      marks[node] = to;
      queue[size++] = node;
    };
    visit(start);
    const forEachNeighbor = map[step].bind(map);
    for (let head = 0; head < size; head++) forEachNeighbor(queue[head], visit);
    return queue.subarray(0, size);
  }
}

/**
 * Gives `count` of the trips, evenly spread, a goal that their start cannot reach, and leaves the rest as
 * they are. Where moves go one way, a start may reach every place; then `mayMoveStart` lets it go to a region
 * with no way out.
 */
export function withUnreachableGoals(
  map: AnyMap,
  trips: readonly Named<Trip>[],
  count: number,
  seed: number,
  mayMoveStart: boolean,
): Named<Trip>[] {
  const random = new Random(seed + 1);
  const cutOff =
    map.type === 'mesh' ? unreachablePoints(map, random) : unreachableNodes(map, random, mayMoveStart);
  return trips.map((trip, index) => {
    if (Math.floor(((index + 1) * count) / trips.length) === Math.floor((index * count) / trips.length))
      return trip;
    const ends = cutOff(trip);
    if (ends === undefined)
      throw new InputError(
        `--unreachable: on map ${quote(map.name)}, every walkable place can be reached, so no route lacks a path`,
      );
    return { name: `unreachable-${index + 1}`, ...ends };
  });
}

/** The function gives a trip a goal that cannot be reached, or returns `undefined` if there is none. */
type CutOff = (trip: Trip) => Trip | undefined;

function unreachablePoints(mesh: Mesh, random: Random): CutOff {
  const points = new MeshPoints(mesh);
  return ({ start }) =>
    points.hasOneRegion ? undefined : { start, goal: points.drawApartFrom(mesh.find(start), random) };
}

function unreachableNodes(map: AnyMap, random: Random, mayMoveStart: boolean): CutOff {
  const reach = new Reachability(map);
  const open = openNodes(map);
  let deadEnd: Int32Array | undefined;
  return (trip) => {
    let start = map.find(trip.start);
    if (mayMoveStart && reach.from(start).length === open.length) {
      deadEnd ??= regionWithNoWayOut(map);
      start = random.pick(deadEnd);
    }
    const reached = reach.from(start);
    if (reached.length === open.length) return undefined;
    const goal = nthMissing(open, reached, random.below(open.length - reached.length));
    return { start: map.placeOf(start), goal: map.placeOf(goal) };
  };
}

function regionWithNoWayOut(map: AnyMap): Int32Array {
  const regions = new Regions(map);
  return regions.nodesOf(regions.sizes.length - 1);
}

/**
 * Returns the `n`th element of `all`, counted from 0, that is not in `some`. Both arrays are in ascending
 * order.
 */
export function nthMissing(all: Int32Array, some: Int32Array, n: number): number {
  // The binary search counts the elements of `some` that have at most `n` missing elements before them.
  let low = 0;
  let high = some.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (indexOfSorted(all, some[middle]) - middle <= n) low = middle + 1;
    else high = middle;
  }
  return all[n + low];
}
