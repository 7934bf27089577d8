import { queriesAmong, type TestCaseFamily } from './test-cases.js';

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
