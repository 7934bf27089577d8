// This plug-in is `jps-plus` with no `update`, so it is prepared again after each change.
import { type Cell, type GridMap, jpsPlus, type Plugin } from '../dist/index.js';

export default {
  name: 'rebuilding',
  guarantee: 'optimal',
  prepare(map) {
    const finder = jpsPlus(map);
    return { find: (start, goal) => finder.find(start, goal).path as Cell[] | null };
  },
} satisfies Plugin<GridMap>;
