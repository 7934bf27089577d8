// The rules of a JSON map written out again, straight from the manual, sharing nothing with src/.

const STEPS = {
  N: [0, -1],
  NE: [1, -1],
  E: [1, 0],
  SE: [1, 1],
  S: [0, 1],
  SW: [-1, 1],
  W: [-1, 0],
  NW: [-1, -1],
};
const STANDARD = {
  '.': 1,
  '#': null,
  '>': { exits: ['E'] },
  '<': { exits: ['W'] },
  '^': { exits: ['N'] },
  v: { exits: ['S'] },
};

export function placesOf(definition) {
  if (definition.type === 'graph')
    return [...new Set(definition.edges.flatMap(([from, to]) => [`${from}`, `${to}`]))];
  return definition.rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => (symbol === '#' ? [] : [[x, y]])),
  );
}

/** Every move, as [from, to, cost], with places as strings. */
export function edgesOf(definition) {
  if (definition.type === 'graph') {
    const edges = definition.edges.map(([from, to, cost]) => [`${from}`, `${to}`, cost]);
    return definition.directed === false
      ? [...edges, ...edges.map(([from, to, cost]) => [to, from, cost])]
      : edges;
  }
  const { orthogonal = 1, diagonal = Math.SQRT2, corners = 'no-cut' } = definition.movement ?? {};
  const legend = { ...STANDARD, ...definition.legend };
  const cell = (x, y) => {
    const entry = legend[definition.rows[y]?.[x]];
    return typeof entry === 'number' ? { cost: entry } : entry && { cost: 1, ...entry };
  };
  const guarded = (x, y) => definition.guards?.some((guard) => guard[0] === x && guard[1] === y);
  const walls = new Set(definition.walls?.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const isClear = (...way) => way.slice(1).every((place, index) => !walls.has(`${way[index]} ${place}`));
  return placesOf(definition).flatMap(([x, y]) =>
    (cell(x, y).exits ?? Object.keys(STEPS)).flatMap((direction) => {
      const [toX, toY] = [x + STEPS[direction][0], y + STEPS[direction][1]];
      if (!cell(toX, toY)) return [];
      if (!isClear([x, y], [toX, toY])) return [];
      if (direction.length === 2) {
        const clearWays = [
          [toX, y],
          [x, toY],
        ].filter((side) => isClear([x, y], side, [toX, toY])).length;
        if (clearWays < (corners === 'no-cut' ? 2 : 1)) return [];
        const freeSides = [cell(toX, y), cell(x, toY)].filter(Boolean).length;
        const needed = ['cut', 'no-squeeze', 'no-cut'].indexOf(corners);
        if (diagonal === null || freeSides < needed || guarded(toX, y) || guarded(x, toY)) return [];
      }
      return [
        [
          `${x},${y}`,
          `${toX},${toY}`,
          (direction.length === 2 ? diagonal : orthogonal) * cell(toX, toY).cost,
        ],
      ];
    }),
  );
}

/** The least cost to every reachable place, or null if the start reaches a negative cycle. */
export function distancesFrom(edges, start) {
  const distances = new Map([[`${start}`, 0]]);
  for (let pass = 0; pass <= edges.length + 1; pass++) {
    let changed = false;
    for (const [from, to, cost] of edges) {
      if (distances.get(from) + cost < (distances.get(to) ?? Infinity)) {
        distances.set(to, distances.get(from) + cost);
        changed = true;
      }
    }
    if (!changed) return distances;
  }
  return null;
}

/** Infinity if a step follows no edge. */
export function costOfPath(edges, path) {
  const step = (from, to) =>
    Math.min(...edges.filter(([a, b]) => a === `${from}` && b === `${to}`).map((edge) => edge[2]));
  return path.slice(1).reduce((sum, place, index) => sum + step(path[index], place), 0);
}

export function isClose(a: number, b: number) {
  return (
    Number.isFinite(a) && Number.isFinite(b) && Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b))
  );
}

/** The cost of straight lines between cell centres, by testing every wall and every corner; Infinity if one is illegal. */
export function costOfLines({ rows, legend, movement = {} }, path) {
  const { orthogonal = 1, diagonal, corners = 'no-cut' } = movement;
  const isWall = (x, y) => rows[y][x] === '#';
  const mostWalls = diagonal === null ? 0 : ['no-cut', 'no-squeeze', 'cut'].indexOf(corners);
  let length = 0;
  for (const [index, [x1, y1]] of path.slice(1).entries()) {
    const [x0, y0] = path[index];
    const side = (x, y) => Math.sign((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0));
    for (let x = Math.min(x0, x1); x <= Math.max(x0, x1); x++) {
      for (let y = Math.min(y0, y1); y <= Math.max(y0, y1); y++) {
        const sides = [-0.5, 0.5].flatMap((dx) => [-0.5, 0.5].map((dy) => side(x + dx, y + dy)));
        if (isWall(x, y) && sides.includes(1) && sides.includes(-1)) return Infinity;
        const meetsCorner = x < Math.max(x0, x1) && y < Math.max(y0, y1) && sides[3] === 0;
        if (
          meetsCorner &&
          [0, 1].flatMap((dx) => [0, 1].filter((dy) => isWall(x + dx, y + dy))).length > mostWalls
        )
          return Infinity;
      }
    }
    length += Math.hypot(x1 - x0, y1 - y0);
  }
  return length * orthogonal * (legend?.[rows[path[0][1]][path[0][0]]] ?? 1);
}
