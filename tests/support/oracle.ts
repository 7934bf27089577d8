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
  if (definition.stagger) return staggeredEdges(definition, cell);
  const portals = (definition.portals ?? [])
    .filter(({ from, to }) => cell(...from) && cell(...to))
    .flatMap(({ from, to, cost = 1, twoWay }) => [
      [`${from}`, `${to}`, cost],
      ...(twoWay ? [[`${to}`, `${from}`, cost]] : []),
    ]);
  const guarded = (x, y) => definition.guards?.some((guard) => guard[0] === x && guard[1] === y);
  const walls = new Set(definition.walls?.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const isClear = (...way) => way.slice(1).every((place, index) => !walls.has(`${way[index]} ${place}`));
  const steps = placesOf(definition).flatMap(([x, y]) =>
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
  return [...steps, ...portals];
}

/** Cells that share an edge are 1 apart. Diamonds that share a corner are √2 apart, with two cells beside them. */
function staggeredEdges(definition, cell) {
  const { orthogonal = 1, diagonal = Math.SQRT2, corners = 'no-cut' } = definition.movement ?? {};
  const places = placesOf(definition);
  const areApart = (a, b, length) => isClose(distanceBetween(definition, a, b, 'euclidean'), length);
  return places.flatMap((from) =>
    places.flatMap((to) => {
      const move = (cost) => [[`${from}`, `${to}`, cost * cell(...to).cost]];
      if (areApart(from, to, 1)) return move(orthogonal);
      if (diagonal === null || !areApart(from, to, Math.SQRT2)) return [];
      const freeSides = places.filter((side) => areApart(from, side, 1) && areApart(side, to, 1)).length;
      return freeSides < ['cut', 'no-squeeze', 'no-cut'].indexOf(corners) ? [] : move(diagonal);
    }),
  );
}

/** A graph without coordinates has no positions. */
export function positionOf({ type, nodes, stagger }, place) {
  if (type === 'graph') return nodes?.[place];
  if (!stagger) return place;
  const [along, line] = stagger.axis === 'y' ? place : place.toReversed();
  const shift = line % 2 === Number(stagger.index === 'odd') ? 0.5 : 0;
  const [pitch, gap] = stagger.shape === 'hexagon' ? [1, Math.sqrt(0.75)] : [Math.SQRT2, Math.SQRT1_2];
  const position = [(along + shift) * pitch, line * gap];
  return stagger.axis === 'y' ? position : position.toReversed();
}

function distanceBetween(definition, a, b, distance) {
  const [[ax, ay], [bx, by]] = [positionOf(definition, a), positionOf(definition, b)];
  const [dx, dy] = [Math.abs(ax - bx), Math.abs(ay - by)];
  return { chebyshev: Math.max(dx, dy), manhattan: dx + dy, euclidean: Math.hypot(dx, dy) }[distance];
}

/** Returns the map on which a unit of this size is one cell: it has a wall wherever the unit's square does not fit. */
export function narrowed(definition, size) {
  const { rows } = definition;
  const steps = [...Array(size).keys()];
  const fits = (x, y) => steps.every((dy) => steps.every((dx) => (rows[y + dy]?.[x + dx] ?? '#') !== '#'));
  return {
    ...definition,
    rows: rows.map((row, y) => [...row].map((symbol, x) => (fits(x, y) ? symbol : '#')).join('')),
  };
}

/** Returns the map with these places blocked. */
function blocking(definition, places) {
  const blocked = new Set(places.map(String));
  if (definition.type === 'graph')
    return {
      ...definition,
      edges: definition.edges.filter(([from, to]) => !blocked.has(`${from}`) && !blocked.has(`${to}`)),
    };
  const rows = definition.rows.map((row, y) =>
    [...row].map((symbol, x) => (blocked.has(`${x},${y}`) ? '#' : symbol)).join(''),
  );
  return { ...definition, rows };
}

/**
 * Answers a query by looking at every place. A right path ends at one of `ends`, which are `shortBy` from being in
 * range. `costs` is `null` if the start reaches a negative cycle.
 */
export function solve(definition, start, { goals, range = 0, closest = false, distance, avoid = [] }) {
  const hasSquares = definition.type === 'grid' && !definition.stagger;
  const onSquares = definition.movement?.diagonal === null ? 'manhattan' : 'chebyshev';
  const measure = distance ?? (hasSquares ? onSquares : 'euclidean');
  const open = blocking(
    definition,
    avoid.filter((place) => `${place}` !== `${start}`),
  );
  const edges = edgesOf(open);
  const steps = stepsFrom(edges, start);
  const reached = placesOf(definition).filter((place) => steps.has(`${place}`));
  const gapOf = (place) =>
    Math.min(...goals.map((goal) => distanceBetween(definition, place, goal, measure)));
  const within = (most) => reached.filter((place) => gapOf(place) <= most || isClose(gapOf(place), most));
  // Two nodes may have the same coordinates, and without a range only the goal itself will do.
  const arrived =
    range > 0 ? within(range) : reached.filter((place) => goals.map(String).includes(`${place}`));
  const truth = {
    open,
    edges,
    steps,
    costs: distancesFrom(edges, start),
    reached,
    arrives: arrived.length > 0,
  };
  if (truth.arrives || !closest) return { ...truth, ends: arrived, shortBy: 0 };
  const least = Math.min(...reached.map(gapOf));
  return { ...truth, ends: within(least), shortBy: least - range };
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
    edges.reduce(
      (least, edge) => (edge[0] === from && edge[1] === to ? Math.min(least, edge[2]) : least),
      Infinity,
    );
  return path.slice(1).reduce((sum, place, index) => sum + step(`${path[index]}`, `${place}`), 0);
}

export function stepsFrom(edges, start) {
  return distancesFrom(
    edges.map(([from, to]) => [from, to, 1]),
    start,
  );
}

/** Returns a shortest path to each place that the start can reach. It must reach no negative cycle. */
export function pathsFrom(edges, start, places) {
  const costs = distancesFrom(edges, start);
  const named = new Map(places.map((place) => [`${place}`, place]));
  const paths = new Map([[`${start}`, [start]]]);
  for (const [here, path] of paths)
    for (const [from, to, cost] of edges)
      if (from === here && !paths.has(to) && costs.get(from) + cost === costs.get(to))
        paths.set(to, [...path, named.get(to)]);
  return paths;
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
