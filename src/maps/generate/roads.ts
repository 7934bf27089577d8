// This file generates synthetic road networks of any size, as a graph or as DIMACS files.

import type { Random } from '../../util/random.js';
import { Graph, toAdjacency } from '../graph.js';

const NODES_PER_JUNCTION = 6;
const BLOCK_LENGTH = 1000;
const HIGHWAY_EVERY = 16;
const ONE_WAY_CHANCE = 0.2;
const MISSING_STREET_CHANCE = 0.1;

export const MIN_ROAD_NODES = 4;

/**
 * Coordinates are interleaved x and y. Each arc is three numbers: from, to and weight. Nodes count from 0.
 */
export interface RoadNetwork {
  readonly coordinates: Int32Array;
  readonly arcs: Int32Array;
}

/** A road crosses the whole lattice. `oneWay` is its direction, 1 or -1, or 0 if the road is two-way. */
interface Road {
  readonly oneWay: number;
  readonly slowness: number;
}

/**
 * Generates a jittered lattice of junctions, joined by streets that bend at the other nodes. Every east-west
 * road is unbroken and ends on the two-way ring road, so every node can reach every other.
 */
export function roadNetwork(nodeCount: number, random: Random): RoadNetwork {
  const side = Math.max(2, Math.floor(Math.sqrt(nodeCount / NODES_PER_JUNCTION)));
  const makeRoad = (_: unknown, index: number): Road => {
    if (index % HIGHWAY_EVERY === 0 || index === side - 1) return { oneWay: 0, slowness: 1 };
    return {
      oneWay: random.next() < ONE_WAY_CHANCE ? random.pick([1, -1]) : 0,
      slowness: 1 + random.below(5) / 10,
    };
  };
  const [rows, columns] = [Array.from({ length: side }, makeRoad), Array.from({ length: side }, makeRoad)];
  const streets: [from: number, to: number, road: Road][] = [];
  for (let junction = 0; junction < side * side; junction++) {
    const [column, row] = [junction % side, Math.floor(junction / side)];
    const mayLack =
      column > 0 && column < side - 1 && columns[column].oneWay === 0 && columns[column].slowness > 1;
    if (column < side - 1) streets.push([junction, junction + 1, rows[row]]);
    if (row < side - 1 && !(mayLack && random.next() < MISSING_STREET_CHANCE))
      streets.push([junction, junction + side, columns[column]]);
  }

  const coordinates = new Int32Array(2 * nodeCount);
  const jitter = (reach: number): number => random.below(2 * reach + 1) - reach;
  for (let junction = 0; junction < side * side; junction++) {
    coordinates[2 * junction] = BLOCK_LENGTH * (1 + (junction % side)) + jitter(BLOCK_LENGTH / 4);
    coordinates[2 * junction + 1] =
      BLOCK_LENGTH * (1 + Math.floor(junction / side)) + jitter(BLOCK_LENGTH / 4);
  }
  const arcs = new Int32Array(6 * (nodeCount + streets.length));
  let [used, placed] = [0, side * side];
  const addArcs = (from: number, to: number, { oneWay, slowness }: Road): void => {
    const [dx, dy] = [0, 1].map((axis) => coordinates[2 * to + axis] - coordinates[2 * from + axis]);
    const weight = Math.ceil(slowness * Math.sqrt(dx * dx + dy * dy));
    for (const [direction, tail, head] of [
      [1, from, to],
      [-1, to, from],
    ]) {
      if (oneWay === -direction) continue;
      arcs.set([tail, head, weight], used);
      used += 3;
    }
  };
  streets.forEach(([from, to, road], index) => {
    const bends = Math.floor(
      ((nodeCount - placed) / (streets.length - index)) *
        (index === streets.length - 1 ? 1 : 0.5 + random.next()) +
        0.5,
    );
    let previous = from;
    for (let bend = 1, count = Math.min(bends, nodeCount - placed); bend <= count; bend++) {
      for (const axis of [0, 1]) {
        const [a, b] = [coordinates[2 * from + axis], coordinates[2 * to + axis]];
        coordinates[2 * placed + axis] =
          Math.round(a + ((b - a) * bend) / (count + 1)) + jitter(BLOCK_LENGTH / 20);
      }
      addArcs(previous, placed, road);
      previous = placed++;
    }
    addArcs(previous, to, road);
  });
  return { coordinates, arcs: arcs.subarray(0, used) };
}

/** Returns the same graph as reading the network's files would give. */
export function roadGraph(name: string, { coordinates, arcs }: RoadNetwork): Graph {
  const column = (field: number): RoadNetwork['arcs'] => arcs.filter((_, index) => index % 3 === field);
  const from = column(0);
  const to = column(1);
  const costs = column(2);
  return new Graph({
    type: 'graph',
    name,
    directed: true,
    names: null,
    coordinates: Float64Array.from(coordinates),
    ...toAdjacency(coordinates.length / 2, from, to, costs),
  });
}

/** Returns the lines of the network's `.gr` and `.co` files. */
export function dimacsFiles(
  { coordinates, arcs }: RoadNetwork,
  comment: string,
): { gr: Iterable<string>; co: Iterable<string> } {
  function* gr(): Generator<string> {
    yield `c ${comment}\np sp ${coordinates.length / 2} ${arcs.length / 3}\n`;
    for (let at = 0; at < arcs.length; at += 3)
      yield `a ${arcs[at] + 1} ${arcs[at + 1] + 1} ${arcs[at + 2]}\n`;
  }
  function* co(): Generator<string> {
    yield `c ${comment}\np aux sp co ${coordinates.length / 2}\n`;
    for (let at = 0; at < coordinates.length; at += 2)
      yield `v ${at / 2 + 1} ${coordinates[at]} ${coordinates[at + 1]}\n`;
  }
  return { gr: { [Symbol.iterator]: gr }, co: { [Symbol.iterator]: co } };
}
