// This file generates test cases on graphs, and shrinks, draws and probes a failure on one.
import type { GraphDefinition } from '../../maps/definition.js';
import type { Trip } from '../../maps/route.js';
import { samePlace } from '../../maps/types.js';
import { MAX_DRAWN_LINES } from '../../reports/text-map.js';
import {
  type CaseType,
  type Probe,
  queriesAmong,
  type Simplification,
  type TestCaseFamily,
} from './test-cases.js';

interface GraphCaseRules {
  readonly directed: boolean;
  readonly hasCosts: boolean;
}

/** The size of a graph case is the most nodes that it may have. */
export const graphCases: TestCaseFamily<GraphCaseRules, number> = {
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
    return { map: { type: 'graph', directed, edges }, routes: queriesAmong(names, random) };
  },
  placesIn: (nodeCount) => nodeCount,
  similarSizes: () => [],
};

const edgeRemoval: Simplification<GraphDefinition> = {
  parts: ({ map }) => map.edges.length,
  without({ map, routes }, first, count) {
    const left = map.edges.toSpliced(first, count);
    const names = new Set<unknown>(left.flatMap((edge) => [edge[0], edge[1]]));
    if (!routes.every(({ start, goal }) => names.has(start) && names.has(goal))) return undefined;
    const nodes =
      map.nodes && Object.fromEntries(Object.entries(map.nodes).filter(([name]) => names.has(name)));
    return { map: { ...map, edges: left, nodes }, routes };
  },
};

export const graphCaseType: CaseType<GraphDefinition> = {
  simplifications: () => [edgeRemoval],
  tidy: (map) => map,
  draw({ edges, directed }, _, paths) {
    if (edges.length > MAX_DRAWN_LINES) return undefined;
    return [
      ...edges.map(([from, to, cost]) => `${from} ${directed ? '→' : '↔'} ${to}, cost ${cost}`),
      ...paths.map(({ title, path }) => `${title}: ${path.join(' ')}`),
    ];
  },
};

const MAX_PROBE_ROUTES = 16;

/** The closed graph keeps every node, by turning each edge into a loop at either end. */
export function graphProbe(map: GraphDefinition, asked: readonly Trip[]): Probe {
  const routes = asked.filter(({ start, goal }) => !samePlace(start, goal)).slice(-MAX_PROBE_ROUTES);
  const loops = map.edges.flatMap(([from, to, cost]): typeof map.edges => [
    [from, from, Math.abs(cost)],
    [to, to, Math.abs(cost)],
  ]);
  return [
    { map, routes },
    { map: { ...map, edges: loops }, routes },
  ];
}
