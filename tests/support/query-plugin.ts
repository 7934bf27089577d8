const MENDED = {
  supports: "['goals', 'range', 'closest', 'avoid', 'reach', 'field']",
  declarations: '',
  goals: 'query.goals',
  avoided: 'new Set()',
  isFree: '!avoided.has(String(next)) && !cutsAvoided(place, next, step)',
  estimate: 'map.features.portals ? 0 : stepsTo(next, query.range)',
  nearness: 'distanceOf(visit.place)',
  isInReach: 'visit.cost <= cost + 1e-9',
  movesInto: 'into.get(String(place)) ?? []',
  moves: 'map.neighbors(place)',
  answer: 'path',
};

/** An A* that answers every query correctly, unless one of its parts is replaced. */
export function queryPlugin(faults = {}) {
  const part = { ...MENDED, ...faults };
  return `
const LENGTHS = { chebyshev: (x, y) => Math.max(x, y), manhattan: (x, y) => x + y, euclidean: Math.hypot };
const pathTo = ({ place, from }) => (from ? [...pathTo(from), place] : [place]);
const turnsOf = (path) => path.filter(([x, y], at) => {
  const [before, after] = [path[at - 1], path[at + 1]];
  return !before || !after || before[0] + after[0] !== 2 * x || before[1] + after[1] !== 2 * y;
});

function* search(start, movesFrom, estimate = () => 0) {
  const [open, settled] = [[{ place: start, cost: 0, key: 0 }], new Set()];
  while (open.length > 0) {
    const [visit] = open.splice(open.reduce((best, { key }, at) => (key <= open[best].key ? at : best), 0), 1);
    if (settled.has(String(visit.place))) continue;
    settled.add(String(visit.place));
    yield visit;
    for (const [place, step] of movesFrom(visit.place)) {
      const cost = visit.cost + step;
      if (!settled.has(String(place))) open.push({ place, from: visit, cost, key: cost + estimate(place) });
    }
  }
}

export default { name: 'mine', guarantee: 'optimal', supports: ${part.supports}, ${part.declarations} prepare(map) {
  const isGrid = map.type === 'grid';
  const kept = new Set();
  const into = new Map();
  for (let x = 0; x < map.width; x++)
    for (let y = 0; y < map.height; y++)
      for (const [next, step] of map.cost(x, y) < Infinity ? map.neighbors([x, y]) : [])
        into.set(String(next), [...(into.get(String(next)) ?? []), [[x, y], step]]);
  const leastStep = isGrid ? Math.min(map.movement.orthogonal, map.movement.diagonal ?? Infinity) * (map.features.costs ? 0.5 : 1) : 0;
  const between = (distance, ...places) => {
    const [[x, y], [toX, toY]] = places.map((place) => (isGrid ? place : map.position(place) ?? [0, 0]));
    return LENGTHS[distance](Math.abs(x - toX), Math.abs(y - toY));
  };
  return {
    find(start, goal, query = { goals: [goal], range: 0, distance: 'chebyshev', avoid: [] }) {
      const goals = ${part.goals};
      const avoided = ${part.avoided};
      for (const place of query.avoid) avoided.add(String(place));
      const distanceOf = (place, distance = query.distance) => Math.min(...goals.map((other) => between(distance, place, other)));
      const stepsTo = (place, range) => leastStep * Math.max(0, distanceOf(place, 'chebyshev') - range);
      const cutsAvoided = ([x, y], [toX, toY], step) => {
        if (!isGrid || x === toX || y === toY || map.portals.some((portal) => String([portal.from, portal.to, portal.cost]) === String([x, y, toX, toY, step]))) return false;
        const free = [[x, toY], [toX, y]].filter((side) => map.cost(...side) < Infinity && !avoided.has(String(side)));
        return free.length < { cut: 0, 'no-squeeze': 1, 'no-cut': 2 }[map.movement.corners];
      };
      const movesFrom = (place) => ${part.moves}.filter(([next, step]) => ${part.isFree});
      let [end, least] = [undefined, Infinity];
      for (const visit of search(start, movesFrom, (next) => ${part.estimate})) {
        const hasArrived = query.range > 0 ? distanceOf(visit.place) <= query.range : goals.map(String).includes(String(visit.place));
        if (hasArrived || (query.closest && ${part.nearness} < least)) [end, least] = [visit, ${part.nearness}];
        if (hasArrived) break;
      }
      const path = end ? pathTo(end) : null;
      return ${part.answer};
    },
    reach: (start, cost) => [...search(start, map.neighbors)].filter((visit) => ${part.isInReach}).map(({ place }) => place),
    field(goal) {
      const visits = new Map([...search(goal, (place) => ${part.movesInto})].map((visit) => [String(visit.place), visit]));
      return { path: (start) => (visits.has(String(start)) ? pathTo(visits.get(String(start))).reverse() : null) };
    },
  };
} };`;
}
