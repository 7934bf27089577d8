// This file generates test cases on graphs, and shrinks, draws and probes a failure on one.
import type { GraphDefinition } from '../../maps/definition.js';
import type { Trip } from '../../maps/route.js';
import { formatPlace, type Position, samePlace } from '../../maps/types.js';
import { MAX_DRAWN_LINES } from '../../reports/text-map.js';
import type { Random } from '../../util/random.js';
import { type CaseRoute, goalsOf, startsOf } from './case-routes.js';
import { measuresDistances } from './query-cases.js';
import {
  type DiscreteCaseType,
  type Probe,
  type Simplification,
  type TestCaseFamily,
  tripsAmong,
} from './test-cases.js';

interface GraphCaseRules {
  readonly directed: boolean;
  readonly hasCosts: boolean;
}

/** The size of a graph case is the most nodes that it may have. */
export const graphCases: TestCaseFamily<GraphCaseRules, number, GraphDefinition> = {
  type: 'graph',
  randomSize: (nth, count, random) => 2 + random.below(3 + Math.round((15 * nth) / count)),
  randomRules: (_, random) => ({ directed: random.below(2) === 0, hasCosts: random.below(5) > 0 }),
  generate({ directed, hasCosts }, nodeCount, random) {
    const node = (): string => `n${random.below(nodeCount)}`;
    // The first two edges always differ in cost, so a case whose rules name costs has them.
    const cost = (edge: number): number => (hasCosts ? (edge < 2 ? 1 + edge : random.below(20) / 2) : 1);
    const edges = Array.from(
      { length: 2 + random.below(3 * nodeCount) },
      (_, edge) => [node(), node(), cost(edge)] as const,
    );
    const names = [...new Set(edges.flatMap((edge) => [edge[0], edge[1]]))];
    return { map: { type: 'graph', directed, edges }, routes: tripsAmong(names, random) };
  },
  variant: ({ map }, _, abilities, random) =>
    abilities.some(measuresDistances) && random.below(3) > 0 ? withCoordinates(map, random) : undefined,
  placesIn: (nodeCount) => nodeCount,
  similarSizes: () => [],
};

const COORDINATE_COUNT = 7;

/** No edge costs less than any distance between its ends, so an estimate from the coordinates is never too high. */
function withCoordinates(map: GraphDefinition, random: Random): GraphDefinition {
  const position = (): Position => [random.below(COORDINATE_COUNT), random.below(COORDINATE_COUNT)];
  const nodes = Object.fromEntries(
    map.edges.flatMap(([from, to]) => [from, to].map((name) => [name, position()])),
  );
  const edges = map.edges.map(([from, to, cost]) => {
    const [[x, y], [toX, toY]] = [nodes[from], nodes[to]];
    return [from, to, cost + Math.abs(toX - x) + Math.abs(toY - y)] as const;
  });
  return { ...map, edges, nodes };
}

const coordinateRemoval: Simplification<GraphDefinition> = {
  parts: ({ map }) => Number(map.nodes !== undefined),
  without: ({ map, routes }) => ({ map: { ...map, nodes: undefined }, routes }),
};

const edgeRemoval: Simplification<GraphDefinition> = {
  parts: ({ map }) => map.edges.length,
  without({ map, routes }, first, count) {
    const left = map.edges.toSpliced(first, count);
    if (left.length === 0) return undefined;
    const names = new Set<unknown>(left.flatMap((edge) => [edge[0], edge[1]]));
    const nodes =
      map.nodes && Object.fromEntries(Object.entries(map.nodes).filter(([name]) => names.has(name)));
    return { map: { ...map, edges: left, nodes }, routes };
  },
};

export const graphCaseType: DiscreteCaseType<GraphDefinition> = {
  simplifications: () => [edgeRemoval, coordinateRemoval],
  tidy: (map) => map,
  asChanged: (map, changed) => ({
    ...map,
    edges: map.edges.filter(([from, to]) => changed.neighbors(`${from}`).some(([next]) => next === `${to}`)),
  }),
  draw: (map, _, answers) =>
    listGraph(map)?.concat(answers.map(({ title, places }) => `${title}: ${places.join(' ')}`)),
  drawPanels: listGraph,
};

function listGraph({ edges, directed, nodes = {} }: GraphDefinition): string[] | undefined {
  if (edges.length > MAX_DRAWN_LINES) return undefined;
  return [
    ...edges.map(([from, to, cost]) => `${from} ${directed ? '→' : '↔'} ${to}, cost ${cost}`),
    ...Object.entries(nodes).map(([name, position]) => `${name} is at ${formatPlace(position)}`),
  ];
}

const MAX_PROBE_ROUTES = 16;

/** The closed graph keeps every node, by turning each edge into a loop at either end. */
export function graphProbe(map: GraphDefinition, asked: readonly CaseRoute[]): Probe {
  const routes = asked
    .flatMap((route) => goalsOf(route).map((goal): Trip => ({ start: startsOf(route)[0], goal })))
    .filter(({ start, goal }) => !samePlace(start, goal))
    .slice(-MAX_PROBE_ROUTES);
  const loops = map.edges.flatMap(([from, to, cost]): typeof map.edges => [
    [from, from, Math.abs(cost)],
    [to, to, Math.abs(cost)],
  ]);
  return [
    { map, routes },
    { map: { ...map, edges: loops }, routes },
  ];
}
