// These are the texts of plug-ins for meshes, as a game's programmer might write them. Each is right, unless one of
// its parts is replaced.

const GEOMETRY = `
const cross = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const dist = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const same = (a, b) => dist(a, b) < 1e-9;
const leftBy = (a, b, p) => cross(a, b, p) / dist(a, b);
const edgesOf = (map) => map.polygons.map((ring, p) => ring.map((v, i) =>
  ({ a: map.vertices[v], b: map.vertices[ring[(i + 1) % ring.length]], next: map.adjacent[p][i] })));
const cheapest = (open) => open.splice(open.reduce((best, { cost }, at) => (cost < open[best].cost ? at : best), 0), 1)[0];`;

/** This plug-in searches the polygons, and then pulls the string. */
export const funnelPlugin = ({
  guarantee = 'valid',
  isInside = 'leftBy(a, b, p) > -1e-9',
  narrows = 'cross(apex, left, l) <= 0',
  first = '',
  noPath = 'return null',
  result = 'path',
} = {}): string => `${GEOMETRY}
function pull(start, goal, portals) {
  portals.push([goal, goal]);
  const path = [start];
  for (let from = 0; ; ) {
    const apex = path.at(-1);
    const holdsApex = ([l, r]) => dist(l, apex) + dist(apex, r) - dist(l, r) < 1e-12;
    while (from < portals.length - 1 && holdsApex(portals[from])) from++;
    let [leftAt, rightAt, turn] = [from, from];
    for (let i = from + 1; i < portals.length && !turn; i++) {
      const [l, r] = portals[i];
      const [left, right] = [portals[leftAt][0], portals[rightAt][1]];
      if (cross(apex, left, r) > 1e-9) [turn, from] = [left, leftAt + 1];
      else if (cross(apex, right, l) < -1e-9) [turn, from] = [right, rightAt + 1];
      else {
        if (${narrows}) leftAt = i;
        if (cross(apex, right, r) >= 0) rightAt = i;
      }
    }
    if (!turn) return [...path, goal];
    path.push(turn);
  }
}
export default { name: 'mine', guarantee: '${guarantee}', unsupported: (map) => map.type !== 'mesh' && 'it needs a mesh', prepare(map) {
  const edges = edgesOf(map);
  const locate = (p) => [...edges.keys()].filter((at) => edges[at].every(({ a, b }) => ${isInside}));
  return { find(start, goal) {
    ${first};
    const [open, goals, seen] = [locate(start).map((at) => ({ at, point: start, cost: 0 })), locate(goal), new Set()];
    while (open.length > 0) {
      const visit = cheapest(open);
      if (goals.includes(visit.at)) {
        const portals = [];
        for (let step = visit; step.from; step = step.from) portals.unshift(step.portal);
        const path = pull(start, goal, portals);
        return ${result};
      }
      if (seen.has(visit.at)) continue;
      seen.add(visit.at);
      for (const { a, b, next } of edges[visit.at].filter(({ next }) => next >= 0)) {
        const point = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
        open.push({ at: next, point, from: visit, portal: [b, a], cost: visit.cost + dist(visit.point, point) });
      }
    }
    ${noPath};
  } };
} };`;

/** This plug-in searches a visibility graph. It follows each line through the polygons that the line touches. */
export const visibilityPlugin = ({
  neighbours = 'edges[at].filter(({ a, b, next }) => next >= 0 && meets(a, b)).map(({ next }) => next)',
  result = 'path',
} = {}): string => `${GEOMETRY}
const isOn = (a, b, p) => Math.abs(leftBy(a, b, p)) < 1e-9 && Math.max(dist(a, p), dist(b, p)) < dist(a, b) + 1e-9;
export default { name: 'mine', guarantee: 'optimal', unsupported: (map) => map.type !== 'mesh' && 'it needs a mesh', prepare(map) {
  const edges = edgesOf(map);
  const holds = (at, p) => edges[at].every(({ a, b }) => leftBy(a, b, p) > -1e-9);
  const reached = (first, from, to) => {
    const meets = (a, b) => isOn(a, b, from) || isOn(a, b, to) || (!same(from, to) && (isOn(from, to, a) || isOn(from, to, b) ||
      (cross(a, b, from) * cross(a, b, to) < 0 && cross(from, to, a) * cross(from, to, b) < 0)));
    const entered = new Set([first]);
    for (const at of entered) for (const next of ${neighbours}) entered.add(next);
    return [...entered].filter((at) => holds(at, to));
  };
  const corners = [...new Set(edges.flat().filter(({ next }) => next < 0).map(({ a }) => a))];
  return { find(start, goal) {
    const open = [...edges.keys()].filter((at) => holds(at, start)).map((at) => ({ at, path: [start], cost: 0 }));
    const seen = new Set();
    while (open.length > 0) {
      const { at, path, cost } = cheapest(open);
      const point = path.at(-1);
      if (point === goal) return ${result};
      if (seen.has(at + ' ' + point)) continue;
      for (const other of reached(at, point, point)) seen.add(other + ' ' + point);
      for (const next of [goal, ...corners])
        for (const other of reached(at, point, next))
          if (next === goal || !seen.has(other + ' ' + next)) open.push({ at: other, path: [...path, next], cost: cost + dist(point, next) });
    }
    return null;
  } };
} };`;

export const AS_FLOAT32 = 'path.map((point) => point.map(Math.fround))';

export const FAULTY_MESH_PLUGINS = {
  'claims-optimal': funnelPlugin({ guarantee: 'optimal' }),
  'flipped-sign': funnelPlugin({ narrows: 'cross(apex, left, l) >= 0' }),
  'strictly-inside': funnelPlugin({ isInside: 'cross(a, b, p) > 0' }),
  'straight-line': funnelPlugin({ result: '[start, goal]' }),
  'same-ends': funnelPlugin({ first: "if (same(start, goal)) throw new Error('no direction')" }),
  hang: funnelPlugin({ noPath: 'for (;;)' }),
  squeezes: visibilityPlugin({
    neighbours: `[...edges[at].filter(({ a, b, next }) => next >= 0 && meets(a, b)).map(({ next }) => next),
      ...edges[at].filter(({ a }) => !same(from, to) && isOn(from, to, a)).flatMap(({ a }) => [...edges.keys()].filter((other) => holds(other, a)))]`,
  }),
  'thin-walls': visibilityPlugin({
    neighbours: `edges[at].filter(({ a, b }) => meets(a, b))
      .map(({ a, b }) => edges.findIndex((other) => other.some((edge) => edge.a === b && edge.b === a))).filter((next) => next >= 0)`,
  }),
};
