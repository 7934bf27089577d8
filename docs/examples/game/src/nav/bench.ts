import type { GridMap, Plugin } from 'petwars-bench';
import { findPath, type Point } from './astar';

export default {
  name: 'my-astar',
  guarantee: 'optimal',
  unsupported: ({ features }) =>
    (features.costs || features.walls || features.portals) && 'blocked cells and floor only',
  prepare(map) {
    const level = { width: map.width, isWall: (x: number, y: number) => map.cost(x, y) === Infinity };
    return {
      find: ([x, y], [toX, toY]) => findPath(level, { x, y }, { x: toX, y: toY }),
      read: (steps, start) => (steps ? [start, ...steps] : null),
    };
  },
} satisfies Plugin<GridMap, Point[] | undefined>;
