import { readFileSync } from 'node:fs';
import { createMap } from '../../src/core.js';
import type { AnyMap } from '../../src/maps/map.js';
import type { Random } from '../../src/util/random.js';
import { publicFile } from './public-files.js';

/** A problem has agents on a map, whose legal moves are worked out here from the map's definition. */
export interface AgentsProblem {
  readonly map: AnyMap;
  readonly ends: { readonly starts: Int32Array; readonly goals: Int32Array };
  /** Maps each node to where an agent can be one time step later. */
  readonly steps: ReadonlyMap<number, readonly number[]>;
  /** The label goes into the message of a failure. */
  readonly label: string;
}

export type TestMap = Omit<AgentsProblem, 'ends'>;

const HEADINGS = { '>': [1, 0], '<': [-1, 0], v: [0, 1], '^': [0, -1] };
const LANES = { '>': { exits: ['E'] }, '<': { exits: ['W'] }, v: { exits: ['S'] }, '^': { exits: ['N'] } };

/** `#` is a wall, and an arrow is a cell that can be left only that way. The map itself allows diagonal moves. */
export function testGrid(rows: string[], walls: number[][][] = []): TestMap {
  const map = createMap({ type: 'grid', rows, legend: LANES, walls }) as AnyMap;
  const isOpen = (x: number, y: number) => (rows[y]?.[x] ?? '#') !== '#';
  const walled = new Set(walls.flatMap(([one, other]) => [`${one} ${other}`, `${other} ${one}`]));
  const steps = new Map<number, number[]>();
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < rows[y].length; x++) {
      if (!isOpen(x, y)) continue;
      const lane = HEADINGS[rows[y][x]];
      const reached = [[0, 0], ...(lane ? [lane] : Object.values(HEADINGS))]
        .filter(([dx, dy]) => isOpen(x + dx, y + dy))
        .filter(([dx, dy]) => !walled.has(`${[x, y]} ${[x + dx, y + dy]}`))
        .map(([dx, dy]) => map.find([x + dx, y + dy]));
      steps.set(map.find([x, y]), reached);
    }
  }
  return { map, steps, label: `${rows.join('/')} ${walls.join(' ')}`.trim() };
}

export function testGraph(pairs: number[][], directed: boolean): TestMap {
  const edges = pairs.map(([from, to]) => [`n${from}`, `n${to}`, 2.5]);
  const map = createMap({ type: 'graph', directed, edges }) as AnyMap;
  const steps = new Map(Array.from({ length: map.nodeCount }, (_, node) => [node, [node]]));
  for (const pair of pairs) {
    const [from, to] = pair.map((name) => map.find(`n${name}`));
    steps.get(from).push(to);
    if (!directed) steps.get(to).push(from);
  }
  return { map, steps, label: `${directed ? 'directed' : 'undirected'} ${pairs.join(' ')}` };
}

export function withAgents(
  testMap: TestMap,
  starts: Iterable<number>,
  goals: Iterable<number>,
): AgentsProblem {
  const ends = { starts: Int32Array.from(starts), goals: Int32Array.from(goals) };
  return { ...testMap, ends, label: `${testMap.label} from ${ends.starts} to ${ends.goals}` };
}

/** Adds as many agents as fit, up to `count`. */
export function withRandomAgents(testMap: TestMap, count: number, random: Random): AgentsProblem {
  const places = () => random.shuffle([...testMap.steps.keys()]).slice(0, count);
  return withAgents(testMap, places(), places());
}

export function randomGrid(random: Random, width: number, height: number, palette: string): TestMap {
  const row = (y: number) =>
    Array.from({ length: width }, (_, x) => (x + y === 0 ? '.' : random.pick(palette)));
  return testGrid(Array.from({ length: height }, (_, y) => row(y).join('')));
}

export function randomWalls(random: Random, side: number, count: number): TestMap {
  const wall = () => {
    const [along, across] = [random.below(side), random.below(side - 1)];
    const cells = [
      [along, across],
      [along, across + 1],
    ];
    return random.below(2) === 0 ? cells : cells.map((cell) => cell.toReversed());
  };
  return testGrid(Array(side).fill('.'.repeat(side)), Array.from({ length: count }, wall));
}

/** Makes a tree, with some more edges that may be loops or repeats. */
export function randomGraph(random: Random, size: number, directed: boolean): TestMap {
  const tree = Array.from({ length: size - 1 }, (_, node) => [random.below(node + 1), node + 1]);
  const count = directed ? size + random.below(2 * size) : random.below(4);
  const more = Array.from({ length: count }, () => [random.below(size), random.below(size)]);
  return testGraph([...tree, ...more], directed);
}

/** Reads the first agents of a map's first random scenario. */
export function publicProblem(name: string, count: number): AgentsProblem {
  const linesOf = (file: string) => readFileSync(publicFile('data/mapf', file), 'utf8').trim().split(/\r?\n/);
  const rows = linesOf(`${name}.map`).slice(4);
  const testMap = { ...testGrid(rows.map((row) => row.replace(/[^.]/g, '#'))), label: name };
  const agents = linesOf(`${name}-random-1.scen`)
    .slice(1, count + 1)
    .map((line) => line.split('\t').slice(4, 8).map(Number));
  return withAgents(
    testMap,
    agents.map(([x, y]) => testMap.map.find([x, y])),
    agents.map(([, , x, y]) => testMap.map.find([x, y])),
  );
}

export const sumOfCosts = (paths: readonly ArrayLike<number>[]) =>
  paths.reduce((sum, path) => sum + path.length - 1, 0);

/** Returns the first rule that a plan breaks, if any. */
export function faultOf(
  { ends, steps }: AgentsProblem,
  paths: readonly ArrayLike<number>[],
): string | undefined {
  if (paths.length !== ends.starts.length) return 'not one path for each agent';
  for (const [agent, path] of paths.entries()) {
    if (path[0] !== ends.starts[agent]) return `${agent} starts elsewhere`;
    if (path[path.length - 1] !== ends.goals[agent]) return `${agent} ends elsewhere`;
    if (path[path.length - 2] === ends.goals[agent]) return `${agent} ends with a wait`;
  }
  const end = paths.reduce((longest, path) => Math.max(longest, path.length), 0);
  const at = (agent: number, time: number) => paths[agent][Math.min(time, paths[agent].length - 1)];
  for (let time = 1; time < end; time++) {
    const cameFrom = new Map<number, number>();
    for (let agent = 0; agent < paths.length; agent++) {
      const from = at(agent, time - 1);
      const to = at(agent, time);
      if (!steps.get(from)?.includes(to)) return `${agent} makes an illegal move at ${time}`;
      if (cameFrom.has(to)) return `${agent} shares a place at ${time}`;
      if (cameFrom.get(from) === to) return `${agent} swaps places at ${time}`;
      cameFrom.set(to, from);
    }
  }
  return undefined;
}

/**
 * Finds the least sum of costs, or `undefined` if there is no plan, by Dijkstra's algorithm over all the agents at once.
 * An agent at its goal may retire: it then never moves again, and stops paying.
 */
export function leastSumOfCosts({ ends: { starts, goals }, steps, map }: AgentsProblem): number | undefined {
  const everyone = 2 ** starts.length - 1;
  const settled = new Set<number>();
  const byCost = [[{ places: [...starts], retired: 0 }]];
  const keyOf = (places: number[], retired: number) =>
    places.reduce((key, place) => key * map.nodeCount + place, retired);

  for (let cost = 0; cost < byCost.length; cost++) {
    for (const { places, retired } of byCost[cost] ?? []) {
      if (retired === everyone) return cost;
      if (settled.has(keyOf(places, retired))) continue;
      settled.add(keyOf(places, retired));
      const isActive = (agent: number) => (retired & (1 << agent)) === 0;
      const active = [...places.keys()].filter(isActive);
      for (const agent of active) {
        if (places[agent] === goals[agent]) byCost[cost].push({ places, retired: retired | (1 << agent) });
      }
      const options = places.map((place, agent) => (isActive(agent) ? steps.get(place) : [place]));
      for (const next of jointMoves(places, options)) {
        if (settled.has(keyOf(next, retired))) continue;
        byCost[cost + active.length] ??= [];
        byCost[cost + active.length].push({ places: next, retired });
      }
    }
  }
  return undefined;
}

function jointMoves(places: number[], options: (readonly number[])[]): number[][] {
  let moves: number[][] = [[]];
  for (const [agent, own] of options.entries()) {
    const fits = (earlier: number[], to: number) =>
      earlier.every((taken, other) => taken !== to && !(taken === places[agent] && places[other] === to));
    const longer: number[][] = [];
    for (const earlier of moves) for (const to of own) if (fits(earlier, to)) longer.push([...earlier, to]);
    moves = longer;
  }
  return moves;
}
