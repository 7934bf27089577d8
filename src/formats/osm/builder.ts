// This file builds a road graph from OpenStreetMap's elements, whether they come from XML or from PBF.

import { Graph, type GraphData, toAdjacency } from '../../maps/graph.js';
import { checkGraphSize } from '../../maps/limits.js';
import { snapFor } from '../../maps/snap.js';
import { getOrCreate, indexOfSorted } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import type { Level } from '../level.js';
import {
  ACCESS_KEYS,
  BACKWARD,
  carDirections,
  FORWARD,
  firstValue,
  fittingDirections,
  isConditional,
  isImpassable,
  onewayDirections,
  permittedDirections,
  stopsCars,
  type Tags,
} from './car-profile.js';

/** Collects a file's elements in any order, and makes the level of its drivable roads. */
export class RoadBuilder {
  /** Each node takes three items: its id, longitude and latitude. */
  private readonly nodes = new Float64List();
  /** Each arc takes two items: the ids of its ends, in the direction of travel. */
  private readonly arcs = new Float64List();
  private readonly barriers = new Set<number>();
  private readonly counts = {
    denied: 0,
    impassable: 0,
    small: 0,
    reversible: 0,
    conditional: 0,
    ferries: 0,
    restrictions: 0,
  };

  addNode(id: number, lon: number, lat: number): void {
    if (!Number.isSafeInteger(id) || !isValidLonLat(lon, lat)) {
      throw new InputError(`node ${id} needs a whole id, a lon within ±180 and a lat within ±90`);
    }
    this.nodes.push(id);
    // OpenStreetMap keeps seven decimals; rounding makes XML and PBF agree to the bit.
    this.nodes.push(Math.round(lon * 1e7) / 1e7 + 0);
    this.nodes.push(Math.round(lat * 1e7) / 1e7 + 0);
  }

  tagNode(id: number, tags: Tags): void {
    if (stopsCars(tags)) this.barriers.add(id);
    if (tags.barrier !== undefined && isConditional(tags)) this.counts.conditional++;
  }

  /** Returns whether a car can drive along the way. */
  addWay(ids: readonly number[], tags: Tags): boolean {
    const meant = carDirections(tags);
    if (meant === 0) {
      if (tags.route === 'ferry' && firstValue(tags, ACCESS_KEYS) === undefined) this.counts.ferries++;
      return false;
    }
    if (isConditional(tags)) this.counts.conditional++;
    const flow = onewayDirections(tags);
    const permitted = flow & meant & permittedDirections(tags);
    const directions = isImpassable(tags) ? 0 : permitted & fittingDirections(tags);
    if (directions === 0) {
      if (flow === 0) this.counts.reversible++;
      else if (permitted === 0) this.counts.denied++;
      else this.counts[isImpassable(tags) ? 'impassable' : 'small']++;
      return false;
    }
    if (!ids.every(Number.isSafeInteger))
      throw new InputError("a way's node references must be whole numbers");
    for (let index = 1; index < ids.length; index++) {
      if (ids[index - 1] === ids[index]) continue;
      if (directions & FORWARD) this.addArc(ids[index - 1], ids[index]);
      if (directions & BACKWARD) this.addArc(ids[index], ids[index - 1]);
    }
    return true;
  }

  addRelation(tags: Tags): void {
    if (tags.type?.startsWith('restriction')) this.counts.restrictions++;
  }

  /** Building overwrites the collected arcs, so it can be done only once. */
  build(name: string): Level {
    const { denied, impassable, small, reversible, conditional, ferries, restrictions } = this.counts;
    const located = locatedArcs(this.arcs.all, this.nodes.all);
    const unlocated = countPhrase((this.arcs.length - located.length) / 2, 'edge', 'edges').map(
      (edges) => `${edges} with a node that the file lacks`,
    );
    const { ends, closed } = closeBarriers(located, this.barriers);
    const rules = [
      ...countPhrase(denied, 'way', 'ways').map((ways) => `access tags close ${ways}`),
      ...countPhrase(impassable, 'impassable way', 'impassable ways'),
      ...countPhrase(small, 'way', 'ways').map((ways) => `limits of size or weight close ${ways}`),
      ...countPhrase(reversible, 'reversible way', 'reversible ways'),
      ...countPhrase(closed, 'barrier', 'barriers'),
    ];
    if (ends.length === 0)
      throw new InputError(['it holds no drivable road', ...rules, ...unlocated].join('; '));
    const ignored = [
      ...countPhrase(restrictions, 'turn restriction', 'turn restrictions'),
      ...countPhrase(conditional, 'way or barrier', 'ways or barriers').map(
        (all) => `conditional access on ${all}`,
      ),
      ...countPhrase(ferries, 'ferry', 'ferries').map((all) => `${all} not tagged for cars`),
      ...unlocated,
    ];
    return {
      map: roadGraph(name, ends, this.nodes.all),
      rules,
      ignored: ignored.map((what) => ({ what })),
    };
  }

  private addArc(from: number, to: number): void {
    this.arcs.push(from);
    this.arcs.push(to);
    checkGraphSize(0, this.arcs.length / 2);
  }
}

export function isValidLonLat(lon: number, lat: number): boolean {
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90;
}

/** Returns a list of one phrase, or an empty list for a count of 0. */
function countPhrase(count: number, one: string, many: string): string[] {
  return count === 0 ? [] : [`${count} ${count === 1 ? one : many}`];
}

/** A history file is refused, since it would lay every road that ever existed over today's. */
export function historyCause(sign: string): string {
  return `${sign}, so this is a history file, with old and deleted roads; "osmium time-filter" makes a map of it`;
}

/** Refuses a second version of an element. A history file lists versions consecutively, so only the last is remembered. */
export class VersionCheck {
  private kind = '';
  private id = Number.NaN;
  private version = Number.NaN;

  /** Versions count from 1; anything else means that the file does not say. */
  check(kind: string, id: number, version: number): void {
    if (!(version > 0)) return;
    if (id === this.id && kind === this.kind && version !== this.version)
      throw new InputError(historyCause(`${kind} ${id} has versions ${this.version} and ${version}`));
    this.kind = kind;
    this.id = id;
    this.version = version;
  }
}

/** This list keeps its numbers outside the JavaScript heap. Doubles hold ids far past 2³² exactly. */
class Float64List {
  length = 0;
  private items = new Float64Array(1024);

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  get all(): Float64Array {
    return this.items.subarray(0, this.length);
  }
}

// Below, `ends` holds the ids of each arc's two ends, and `nodes` holds an id, a longitude and a latitude for each
// node.

const EARTH_RADIUS_METRES = 6_371_008.8;
const METRES_PER_DEGREE = Math.round((EARTH_RADIUS_METRES * Math.PI) / 180);
const RADIANS = Math.PI / 180;

/** An extract cuts ways off at its border, so an arc is kept only if the file has both its ends. */
function locatedArcs(ends: Float64Array, nodes: Float64Array): Float64Array {
  const mentioned = distinct(ends);
  const places = locate(mentioned, nodes);
  const isKnown = (id: number): boolean => !Number.isNaN(places[2 * indexOfSorted(mentioned, id)]);
  return keepArcs(ends, (from, to) => isKnown(from) && isKnown(to));
}

/**
 * Drops each arc by which a car could leave a barrier on another side than it came from. So a barrier can always
 * be reached, and one at a dead end changes nothing. `closed` counts the barriers that lost an arc.
 */
function closeBarriers(
  ends: Float64Array,
  barriers: ReadonlySet<number>,
): { ends: Float64Array; closed: number } {
  const approaches = new Map<number, Set<number>>();
  for (let at = 0; at < ends.length; at += 2) {
    if (barriers.has(ends[at + 1])) getOrCreate(approaches, ends[at + 1], () => new Set()).add(ends[at]);
  }
  const closed = new Set<number>();
  const kept = keepArcs(ends, (from, to) => {
    const sides = approaches.get(from);
    if (sides === undefined || (sides.size === 1 && sides.has(to))) return true;
    closed.add(from);
    return false;
  });
  return { ends: kept, closed: closed.size };
}

/** Filters the arcs in place, since a country's arcs fill gigabytes. */
function keepArcs(ends: Float64Array, isKept: (from: number, to: number) => boolean): Float64Array {
  let length = 0;
  for (let at = 0; at < ends.length; at += 2) {
    if (!isKept(ends[at], ends[at + 1])) continue;
    ends[length++] = ends[at];
    ends[length++] = ends[at + 1];
  }
  return ends.subarray(0, length);
}

/** Builds the graph of these arcs, with costs and coordinates in metres. */
function roadGraph(name: string, ends: Float64Array, nodes: Float64Array): Graph {
  const ids = distinct(ends);
  const degrees = locate(ids, nodes);
  const nodesAt = (side: number): Int32Array =>
    new Int32Array(ends.length / 2).map((_, arc) => indexOfSorted(ids, ends[2 * arc + side]));
  const from = nodesAt(0);
  const to = nodesAt(1);
  const lengths = new Float64Array(from.length).map((_, arc) => metresBetween(degrees, from[arc], to[arc]));

  // The projection makes a degree of longitude as long as it is at the roads' mean latitude.
  const meanLat = degrees.reduce((sum, value, index) => sum + value * (index % 2), 0) / ids.length;
  const metresPerDegree = [
    Math.max(1, Math.round(METRES_PER_DEGREE * Math.cos(meanLat * RADIANS))),
    METRES_PER_DEGREE,
  ] as const;
  const coordinates = degrees.map((value, index) => value * metresPerDegree[index % 2]);
  const data: GraphData = {
    type: 'graph',
    name,
    directed: true,
    names: ids,
    coordinates,
    metresPerDegree,
    ...toAdjacency(ids.length, from, to, lengths),
  };
  return new Graph(data, snapFor(data));
}

/** Returns the longitude and latitude of each id, or NaN where the file lacks the node. */
function locate(ids: Float64Array, nodes: Float64Array): Float64Array {
  checkGraphSize(ids.length, 0);
  const places = new Float64Array(2 * ids.length).fill(Number.NaN);
  for (let at = 0; at < nodes.length; at += 3) {
    const index = indexOfSorted(ids, nodes[at]);
    if (index >= 0) places.set(nodes.subarray(at + 1, at + 3), 2 * index);
  }
  return places;
}

function distinct(values: Float64Array): Float64Array {
  const sorted = values.toSorted();
  let count = 0;
  for (const value of sorted) if (count === 0 || value !== sorted[count - 1]) sorted[count++] = value;
  return sorted.slice(0, count);
}

/** The haversine distance is rounded up to a millimetre, so that it does not depend on the last bit of a sine. */
function metresBetween(degrees: Float64Array, a: number, b: number): number {
  const lonA = degrees[2 * a];
  const latA = degrees[2 * a + 1];
  const lonB = degrees[2 * b];
  const latB = degrees[2 * b + 1];
  const haversine = (angle: number): number => Math.sin((angle * RADIANS) / 2) ** 2;
  const central =
    haversine(latB - latA) + Math.cos(latA * RADIANS) * Math.cos(latB * RADIANS) * haversine(lonB - lonA);
  return Math.ceil(2000 * EARTH_RADIUS_METRES * Math.asin(Math.min(1, Math.sqrt(central)))) / 1000;
}
