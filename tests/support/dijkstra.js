// A plain search for the programs and entries that tests enter.

/** `moves(place)` gives `[place, cost]` pairs. */
export function shortestPath(moves, start, goal) {
  const open = [{ path: [start], cost: 0 }];
  const settled = new Set();
  while (open.length > 0) {
    const { path, cost } = open.sort((a, b) => b.cost - a.cost).pop();
    const place = path.at(-1);
    if (String(place) === String(goal)) return path;
    if (settled.has(String(place))) continue;
    settled.add(String(place));
    for (const [next, step] of moves(place)) open.push({ path: [...path, next], cost: cost + step });
  }
  return null;
}

/** Lists the cheapest path to each place that the start can reach, from the cheapest on. */
export function allPaths(moves, start, avoid = []) {
  const open = [{ path: [start], cost: 0 }];
  const settled = new Set(avoid.map(String));
  const found = [];
  while (open.length > 0) {
    const { path, cost } = open.sort((a, b) => b.cost - a.cost).pop();
    const end = path.at(-1);
    if (settled.has(String(end))) continue;
    settled.add(String(end));
    found.push({ path, cost, end });
    for (const [next, step] of moves(end)) open.push({ path: [...path, next], cost: cost + step });
  }
  return found;
}

/** The grid must let corners be cut, and the query must measure by `chebyshev`. */
export function pathForQuery(moves, start, { goals, range, closest, avoid }) {
  const gapOf = ({ end: [x, y] }) =>
    Math.max(range, Math.min(...goals.map((goal) => Math.max(Math.abs(goal[0] - x), Math.abs(goal[1] - y)))));
  const [best] = allPaths(moves, start, avoid).sort((a, b) => gapOf(a) - gapOf(b));
  return closest || gapOf(best) === range ? best.path : null;
}

export const placesWithin = (moves, start, budget) =>
  allPaths(moves, start).flatMap(({ end, cost }) => (cost <= budget ? [end] : []));

/** Keeps the cells at which a path turns, and both ends of a portal. */
export const turnsOf = (path) =>
  path?.filter((cell, at) =>
    [0, 1].some((axis) => {
      const step = cell[axis] - path[at - 1]?.[axis];
      return step !== path[at + 1]?.[axis] - cell[axis] || Math.abs(step) > 1;
    }),
  ) ?? null;

export const STEPS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

/** Eight directions, with at most `walls` of the two cells beside a diagonal blocked. */
export const octileMoves =
  (isOpen, walls) =>
  ([x, y]) =>
    STEPS.filter(
      ([dx, dy]) => isOpen(x + dx, y + dy) && !isOpen(x + dx, y) + !isOpen(x, y + dy) <= walls,
    ).map(([dx, dy]) => [[x + dx, y + dy], Math.hypot(dx, dy)]);
