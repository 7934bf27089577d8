// The library exports each pathfinder under its id in camelCase. This file must not import the registry, so that a
// game's bundle holds only the pathfinders that the game imports.

import { requireDiscreteMap, requireMap } from '../../maps/map.js';
import type { Cell, GraphMap, MeshMap, Pathfinder, PathMap } from '../../maps/types.js';
import { anyObject } from '../../util/fields.js';
import type { MeshAlgorithm } from '../mesh/algorithm.js';
import { funnel as FUNNEL } from '../mesh/funnel.js';
import { MeshPathfinder, prepareOnMesh } from '../mesh/pathfinder.js';
import { polyanya as POLYANYA } from '../mesh/polyanya.js';
import type { Algorithm } from './algorithm.js';
import {
  astar as ASTAR,
  astarChebyshev as ASTAR_CHEBYSHEV,
  astarEuclidean as ASTAR_EUCLIDEAN,
  astarManhattan as ASTAR_MANHATTAN,
  astarOctile as ASTAR_OCTILE,
  traffic as TRAFFIC,
} from './astar.js';
import { bellmanFord as BELLMAN_FORD } from './bellman-ford.js';
import { bestFirst as BEST_FIRST } from './best-first.js';
import { bfs as BFS } from './bfs.js';
import { dfs as DFS } from './dfs.js';
import { dijkstra as DIJKSTRA } from './dijkstra.js';
import { dstarLite as DSTAR_LITE } from './dstar-lite.js';
import { astarFast as ASTAR_FAST } from './fast/astar-fast.js';
import { dijkstraFast as DIJKSTRA_FAST } from './fast/dijkstra-fast.js';
import { flowField as FLOW_FIELD } from './flow-field.js';
import { ch as CH } from './hierarchy/ch.js';
import {
  jps as JPS,
  jpsBounds as JPS_BOUNDS,
  jpsLandmarks as JPS_LANDMARKS,
  jpsPlus as JPS_PLUS,
} from './jps/jps.js';
import { alt as ALT } from './landmarks/alt.js';
import { navgraph as NAVGRAPH } from './navgraph/navgraph.js';
import { PlacePathfinder, prepare } from './pathfinder.js';
import { rtaa as RTAA } from './real-time/rtaa.js';
import { subgoalCh as SUBGOAL_CH } from './subgoal-ch.js';
import { theta as THETA } from './theta.js';

/** Prepares one algorithm for a map, as `createPathfinder` does. `Name` lists the algorithm's parameters. */
type Create<Name extends string = never> = (
  map: PathMap | GraphMap<Cell>,
  params?: [Name] extends [never] ? Record<string, never> : { readonly [Key in Name]?: number },
) => Pathfinder;

/** The parameters are written into an id, so that they get the checks and the messages of an id's. */
function create(algorithm: Algorithm, map: unknown, params: unknown = {}): Pathfinder {
  const given = Object.entries(anyObject(params, ['parameters'])).filter(([, value]) => value !== undefined);
  const id = [algorithm.id, ...given.map(([name, value]) => `${name}=${value}`)].join(':');
  return new PlacePathfinder(prepare(algorithm, id, requireDiscreteMap(map)));
}

function createForMesh(algorithm: MeshAlgorithm, map: unknown): Pathfinder {
  return new MeshPathfinder(prepareOnMesh(algorithm, algorithm.id, requireMap(map)));
}

export const dijkstra: Create<'limit'> = (map, params) => create(DIJKSTRA, map, params);
export const astar: Create<'weight' | 'limit'> = (map, params) => create(ASTAR, map, params);
export const bellmanFord: Create = (map, params) => create(BELLMAN_FORD, map, params);
export const dijkstraFast: Create<'limit'> = (map, params) => create(DIJKSTRA_FAST, map, params);
export const astarFast: Create<'limit'> = (map, params) => create(ASTAR_FAST, map, params);
export const astarOctile: Create = (map, params) => create(ASTAR_OCTILE, map, params);
export const astarEuclidean: Create = (map, params) => create(ASTAR_EUCLIDEAN, map, params);
export const astarManhattan: Create = (map, params) => create(ASTAR_MANHATTAN, map, params);
export const astarChebyshev: Create = (map, params) => create(ASTAR_CHEBYSHEV, map, params);
export const bfs: Create<'limit'> = (map, params) => create(BFS, map, params);
export const dfs: Create = (map, params) => create(DFS, map, params);
export const bestFirst: Create = (map, params) => create(BEST_FIRST, map, params);
export const jps: Create = (map, params) => create(JPS, map, params);
export const jpsPlus: Create = (map, params) => create(JPS_PLUS, map, params);
export const jpsLandmarks: Create<'landmarks' | 'active'> = (map, params) =>
  create(JPS_LANDMARKS, map, params);
export const jpsBounds: Create = (map, params) => create(JPS_BOUNDS, map, params);
export const alt: Create<'landmarks' | 'limit'> = (map, params) => create(ALT, map, params);
export const ch: Create = (map, params) => create(CH, map, params);
export const subgoalCh: Create = (map, params) => create(SUBGOAL_CH, map, params);
export const theta: Create = (map, params) => create(THETA, map, params);
export const traffic: Create = (map, params) => create(TRAFFIC, map, params);
export const navgraph: Create<'spacing'> = (map, params) => create(NAVGRAPH, map, params);
export const dstarLite: Create = (map, params) => create(DSTAR_LITE, map, params);
export const rtaa: Create<'lookahead'> = (map, params) => create(RTAA, map, params);
export const flowField: Create = (map, params) => create(FLOW_FIELD, map, params);
export const polyanya = (map: MeshMap): Pathfinder => createForMesh(POLYANYA, map);
export const funnel = (map: MeshMap): Pathfinder => createForMesh(FUNNEL, map);
