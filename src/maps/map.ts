import { InputError, quote } from '../util/errors.js';
import { Graph, type GraphData, type Snap } from './graph.js';
import { Grid } from './grid.js';
import type { GridData } from './grid-data.js';
import { Mesh } from './mesh/mesh.js';
import { type MeshData, toLists, WALL } from './mesh/mesh-data.js';
import { snapFor } from './snap.js';
import type { Cell, MeshMap, PathMap, Place, Position } from './types.js';

/** On a discrete map, every place is a node, and a path is a series of moves between nodes. */
export type DiscreteMap = Grid | Graph;
/** Our own code sees a map as one of these classes. Users see the narrower `PathMap` and `MeshMap`. */
export type AnyMap = DiscreteMap | Mesh;
export type DiscreteData = GridData | GraphData;
export type MapData = DiscreteData | MeshData;

export function discreteFromData(data: DiscreteData): DiscreteMap {
  return data.type === 'grid' ? new Grid(data) : new Graph(data, snapFor(data));
}

export function mapFromData(data: MapData): AnyMap {
  return data.type === 'mesh' ? new Mesh(data) : discreteFromData(data);
}

export function isMap(value: unknown): value is AnyMap {
  return value instanceof Grid || value instanceof Graph || value instanceof Mesh;
}

export const IS_MESH = 'the map is a mesh';

/** A message goes on with these words after the key or the flag that asks for more than a plain route. */
export function needsDiscreteMap({ name }: Mesh): string {
  return `needs a grid or a graph; a route on mesh ${quote(name)} has only a start and a goal`;
}

/** Returns a map that cannot be a mesh, because its routes ask what no route on a mesh may. */
export function discrete(map: AnyMap): DiscreteMap {
  if (map.type === 'mesh')
    throw new InputError(`map ${quote(map.name)} is a mesh, which takes only plain routes`);
  return map;
}

/**
 * Under this key, a read-only view has a function that copies its map's data. The symbol is global, since a
 * plug-in may import another copy of this package.
 */
const COPY_DATA = Symbol.for('petwars-bench.copyData');
/** Under this key, the view of a road map lends its `snap` to the copy. */
const SNAP = Symbol.for('petwars-bench.snap');

const NOT_A_MAP = 'expected a map made by createMap or loadMap, or the one that a plug-in is given';

type View = { type?: string; [COPY_DATA]?: () => MapData; [SNAP]?: Snap } | undefined;

export function requireMap(value: unknown): AnyMap {
  if (value instanceof Mesh) return value;
  const view = value as View;
  if (view?.type !== 'mesh') return requireDiscreteMap(value);
  const data = view[COPY_DATA]?.();
  if (data === undefined) throw new InputError(NOT_A_MAP);
  return new Mesh(data as MeshData);
}

/** This function does not name `Mesh`, so that a game that has no meshes does not bundle the class. */
export function requireDiscreteMap(value: unknown): DiscreteMap {
  if (value instanceof Grid || value instanceof Graph) return value;
  const view = value as View;
  const data = view?.[COPY_DATA]?.();
  if (data && data.type !== 'mesh')
    return data.type === 'grid' ? new Grid(data) : new Graph(data, view?.[SNAP]);
  if (view?.type === 'mesh') throw new InputError(`${IS_MESH}; use polyanya or funnel`);
  throw new InputError(NOT_A_MAP);
}

/** Returns the cells of a map whose places are `[x, y]`, or `undefined` for any other map. */
export function cellsOf(map: AnyMap): GridData | undefined {
  if (map.type === 'mesh') return undefined;
  return map.type === 'grid' ? map.data : map.data.hexGrid?.grid;
}

export function isOpenPlace(map: AnyMap, place: Place): boolean {
  const node = map.find(place);
  return node >= 0 && map.isOpen(node);
}

export function countOpenNodes(map: AnyMap): number {
  let count = 0;
  for (let node = 0; node < map.nodeCount; node++) count += Number(map.isOpen(node));
  return count;
}

export function countEdges(map: AnyMap): number {
  if (map.type === 'graph') return map.data.targets.length;
  if (map.type === 'mesh') return map.data.adjacent.filter((polygon) => polygon !== WALL).length;
  const { moves } = map;
  let count = 0;
  for (let node = 0; node < moves.length; node++) {
    for (let mask = moves[node]; mask !== 0; mask &= mask - 1) count++;
  }
  return count + map.portals.length;
}

/** Returns the map as a plug-in sees it. Nothing in the view leads to the data that other algorithms read. */
export function readOnlyView(map: AnyMap): PathMap | MeshMap {
  return Object.freeze(
    Object.defineProperties(publicPartOf(map), {
      // A plug-in sees a large unit's places as the cells, so its updates must mean those in the copy too.
      [COPY_DATA]: { value: () => structuredClone({ ...map.data, footprint: undefined }) },
      [SNAP]: { value: map.type === 'graph' ? map.snap : undefined },
    }),
  );
}

function publicPartOf(map: AnyMap): PathMap | MeshMap {
  const { name } = map;
  const features = Object.freeze(map.features);
  if (map.type === 'mesh') {
    const lists = toLists(map.data);
    // A plug-in may be prepared several times with one view, so it must not edit even its own lists.
    for (const list of Object.values(lists)) Object.freeze(list).forEach(Object.freeze);
    return { type: 'mesh', name, features, ...lists };
  }
  if (map.type === 'graph')
    return {
      type: 'graph',
      name,
      features,
      neighbors: (place: Place) => map.neighbors(place) as [string, number][],
      position: (place: Place): Position | undefined => map.position(place),
    };
  return {
    type: 'grid',
    name,
    features,
    width: map.width,
    height: map.height,
    movement: map.movement,
    portals: map.portals,
    cost: (x: number, y: number): number => map.cost(x, y),
    neighbors: (place: Place): [Cell, number][] => map.neighbors(place),
  };
}

/**
 * A plug-in gets a copy of a cell, so that moving it as a cursor cannot change the next call's route. On a
 * graph it gets the node's own place, unless the place is a blocked hexagon. This function runs while the clock
 * does, so it is not among the traits.
 */
export function placeForPlugin(place: Place, map: AnyMap): Place {
  if (typeof place === 'string') return place;
  const node = map.type === 'graph' ? map.find(place) : -1;
  return node < 0 ? [place[0], place[1]] : map.placeOf(node);
}

/** Returns the reason, if a map is not a grid of one cell cost whose moves all go both ways. */
export function whyNotUniformGrid(map: AnyMap): string | undefined {
  if (map.type !== 'grid') return `the map is a ${map.type}, not a grid`;
  if (!map.isUniform) return 'the grid has cells of differing cost';
  return whyMovesAreIrregular(map);
}

/** Returns the reason, if which cells are open does not settle which straight moves are legal. */
export function whyMovesAreIrregular(grid: Grid): string | undefined {
  if (grid.hasLanes) return 'the grid has one-way cells';
  return grid.hasWalls ? 'the grid has walls between cells' : refusePortals(grid);
}

/** Returns the reason, if the map has portals. */
export function refusePortals(map: AnyMap): string | undefined {
  return map.type === 'grid' && map.hasPortals ? 'the grid has portals' : undefined;
}

/** Returns the reason, if a map has more than blocked cells and floor. */
export function whyNotPlainGrid(map: AnyMap): string | undefined {
  return whyNotUniformGrid(map) ?? (map.features.guards ? 'the grid has guards' : undefined);
}

/** Returns the map if it has only blocked cells and floor, and otherwise what else it has. */
export function asPlainGrid(map: AnyMap): Grid | string {
  return whyNotPlainGrid(map) ?? (map as Grid);
}
