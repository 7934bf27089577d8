// This plug-in calls `jps-bounds` as a game would: through `findInto`, with no pairs built.
import { type Cell, createPathfinder, type GridMap, type Plugin } from '../dist/index.js';

export default {
  name: 'jps-bounds-into',
  guarantee: 'optimal',
  prepare(map) {
    const finder = createPathfinder('jps-bounds', map);
    const buffer = new Int32Array(2 * map.width * map.height);
    return {
      find: (start, goal) => finder.findInto(start, goal, buffer),
      read: (cells) =>
        cells === 0
          ? null
          : Array.from({ length: cells }, (_, at): Cell => [buffer[2 * at], buffer[2 * at + 1]]),
    };
  },
} satisfies Plugin<GridMap, number>;
