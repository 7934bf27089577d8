import { type DiscreteMap, refusePortals } from '../../maps/map.js';
import type { Place } from '../../maps/types.js';
import { refuseNegativeEdges } from '../pathfinders/algorithm.js';
import { directHeuristic } from '../search/heuristics.js';
import { type Network, networkOf } from '../search/network.js';
import type { PackageLoader, Peer, PeerFinder } from './peer.js';

interface Node {
  id: number;
}

interface Link {
  data: number;
}

type CreateGraph = () => { addNode(id: number): void; addLink(from: number, to: number, cost: number): void };
type CreateFinder = (graph: unknown, options: object) => { find(from: number, to: number): Node[] };

/**
 * The package is given numbers as ids, the heuristic of our own A*, and one link for both directions where
 * the map allows.
 */
export function ngraph(id: string, kind: 'aStar' | 'nba'): Peer {
  return {
    id,
    needs: 'no negative edges or portals',
    summary: `ngraph.path's ${kind}`,
    packages: ['ngraph.path', 'ngraph.graph'],
    unsupported: (map: DiscreteMap): string | undefined => refuseNegativeEdges(map) ?? refusePortals(map),
    prepare(map: DiscreteMap, load: PackageLoader): PeerFinder<Node[]> {
      const graphModule = load('ngraph.graph') as CreateGraph & { default?: CreateGraph };
      const graph = (graphModule.default ?? graphModule)();
      const oriented = map.type === 'graph' ? map.data.directed : map.hasLanes || !map.isUniform;
      const network = networkOf(map);
      for (let node = 0; node < map.nodeCount; node++) {
        if (!map.isOpen(node)) continue;
        graph.addNode(node);
        for (const [next, cost] of cheapestEdges(network, node))
          if (oriented || node < next) graph.addLink(node, next, cost);
      }
      const heuristic = directHeuristic(map);
      let currentGoal = -1;
      const finder = (load('ngraph.path') as Record<string, CreateFinder>)[kind](graph, {
        oriented,
        distance: (_from: Node, _to: Node, link: Link): number => link.data,
        heuristic(from: Node, to: Node): number {
          if (to.id !== currentGoal) heuristic.setGoal(to.id);
          currentGoal = to.id;
          return heuristic.estimate(from.id);
        },
      });
      return {
        find: (start: Place, goal: Place): Node[] =>
          finder.find(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal')),
        toPath: (nodes: Node[]): Place[] => nodes.map((node) => map.placeOf(node.id)).reverse(),
      };
    },
  };
}

/** ngraph keeps only one link between two nodes. */
function cheapestEdges(network: Network, node: number): Map<number, number> {
  const edges = new Map<number, number>();
  for (let edge = network.firstEdge(node); edge < network.endEdge(node); edge++) {
    const next = network.target(node, edge);
    if (next !== node) edges.set(next, Math.min(network.cost(edge, next), edges.get(next) ?? Infinity));
  }
  return edges;
}
