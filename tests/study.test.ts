import { expect, test } from 'vitest';
import { createMap, createPathfinder } from '../src/core.js';
import { readMap } from '../src/formats/registry.js';
import { countEdges, countOpenNodes } from '../src/maps/map.js';

const petwars = await readMap('petwars');

test('the PetWars map has 59 cells and 168 edges', () => {
  expect([countOpenNodes(petwars), countEdges(petwars)]).toEqual([59, 168]);
});

test.each([
  ['short', [1, 8], [3, 3], 16, 14, 9],
  ['medium', [1, 8], [10, 2], 30, 37, 19],
  ['long', [1, 8], [13, 4], 38, 56, 28],
  ['random-1', [10, 9], [3, 3], 25, 35, 15],
  ['random-2', [13, 5], [0, 2], 29, 47, 14],
  ['far-base', [1, 8], [12, 1], 35, 48, 22],
  ['crossing', [0, 2], [13, 2], 28, 51, 16],
])("the %s route has the study's cost and counts", (_, start, goal, cost, dijkstra, astar) => {
  const find = (id) => createPathfinder(id, petwars).find(start, goal);
  expect(find('dijkstra')).toMatchObject({ cost, expanded: dijkstra });
  expect(find('astar')).toMatchObject({ cost, expanded: astar });
  expect(find('bellman-ford')).toMatchObject({ cost, expanded: null });
});

test("A* requeues an improved vertex, which the game's own does not", () => {
  expect(createPathfinder('astar', petwars).find([8, 7], [9, 1]).cost).toBe(18);
});

test('the worked example goes from A to H for 11', async () => {
  const answer = createPathfinder('dijkstra', await readMap('example-graph')).find('A', 'H');
  // Every edge from both ends, less the two that leave H.
  expect(answer).toEqual({ status: 'ok', cost: 11, path: [...'ACDEGFH'], expanded: 8, relaxations: 26 });
});

test('on a graph, ties go to the node named first', () => {
  const edges = [
    ['s', 'z', 1],
    ['s', 'a', 1],
    ['a', 'g', 1],
    ['z', 'g', 1],
  ];
  expect(createPathfinder('dijkstra', createMap({ type: 'graph', edges })).find('s', 'g').path).toEqual([
    's',
    'z',
    'g',
  ]);
});
