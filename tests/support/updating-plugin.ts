/**
 * The source of a Dijkstra that keeps its own table of moves, and a cache of paths. It is right unless one of its
 * parts is replaced.
 */
export const updatingPlugin = ({
  name = 'mine',
  cache = 'new Map()',
  clear = 'cache.clear()',
  repair = 'moves = new Map()',
  hasUpdate = true,
  unsupported = 'false',
}) => `
const shared = new Map();
const byMap = new WeakMap();
export default { name: '${name}', guarantee: 'optimal', unsupported: (map) => ${unsupported}, prepare(map) {
  const cache = ${cache};
  let moves = new Map();
  const movesFrom = (place) => moves.get(String(place)) ?? moves.set(String(place), map.neighbors(place)).get(String(place));
  const forgetAround = ([x, y]) => { for (const dx of [-1, 0, 1]) for (const dy of [-1, 0, 1]) moves.delete(String([x + dx, y + dy])); };
  function search(start, goal) {
    const [open, settled] = [[{ place: start, cost: 0 }], new Set()];
    const pathTo = ({ place, from }) => (from ? [...pathTo(from), place] : [place]);
    while (open.length > 0) {
      const [visit] = open.splice(open.reduce((best, { cost }, at) => (cost < open[best].cost ? at : best), 0), 1);
      if (String(visit.place) === String(goal)) return pathTo(visit);
      if (settled.has(String(visit.place))) continue;
      settled.add(String(visit.place));
      for (const [place, step] of movesFrom(visit.place)) if (!settled.has(String(place))) open.push({ place, from: visit, cost: visit.cost + step });
    }
    return null;
  }
  return {
    ${hasUpdate ? `update({ block, open }) { ${clear}; ${repair}; },` : ''}
    find(start, goal) {
      const key = start + ' ' + goal;
      if (!cache.has(key)) cache.set(key, search(start, goal));
      return cache.get(key);
    },
  };
} };`;
