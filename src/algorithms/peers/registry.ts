import { easystar } from './easystar.js';
import { l1 } from './l1.js';
import { navcat } from './mesh/navcat.js';
import type { MeshPeer } from './mesh/peer.js';
import { recast } from './mesh/recast.js';
import { threePathfinding } from './mesh/three-pathfinding.js';
import { yuka } from './mesh/yuka.js';
import { ngraph } from './ngraph.js';
import { pathfindingJs } from './pathfinding.js';
import type { Peer } from './peer.js';
import { rotAstar, rotDijkstra } from './rot.js';

export const PEERS: readonly Peer[] = [
  pathfindingJs('pathfinding/astar', 'AStarFinder'),
  pathfindingJs('pathfinding/jps', 'JumpPointFinder'),
  ngraph('ngraph/astar', 'aStar'),
  ngraph('ngraph/nba', 'nba'),
  easystar,
  l1,
  rotAstar,
  rotDijkstra,
];

export const MESH_PEERS: readonly MeshPeer[] = [recast, navcat, threePathfinding, yuka];
