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
