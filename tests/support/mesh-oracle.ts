// This oracle for small meshes tries every pair of points, and shares no code with the product.

const NEAR = 1e-9;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const cross = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

function isOnSegment(point, a, b) {
  const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / distance(a, b) ** 2;
  const share = Math.min(1, Math.max(0, along || 0));
  return distance(point, [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])]) < NEAR;
}

const touch = (a, b, c, d) =>
  isOnSegment(a, c, d) ||
  isOnSegment(b, c, d) ||
  isOnSegment(c, a, b) ||
  isOnSegment(d, a, b) ||
  (cross(a, b, c) * cross(a, b, d) < -NEAR && cross(c, d, a) * cross(c, d, b) < -NEAR);

export function meshOracle({ vertices, polygons, adjacent }) {
  const edges = polygons.map((ring, polygon) =>
    ring.map((vertex, at) => [
      vertices[vertex],
      vertices[ring[(at + 1) % ring.length]],
      adjacent[polygon][at],
    ]),
  );
  const holds = (polygon, point) =>
    edges[polygon].every(([a, b]) => cross(a, b, point) > 0) ||
    edges[polygon].some(([a, b]) => isOnSegment(point, a, b));
  const polygonsAt = (point) => [...polygons.keys()].filter((polygon) => holds(polygon, point));

  /** The polygons that a walk from these can enter, through open edges that touch the segment. */
  function flood(first, from, to) {
    const seen = new Set(first);
    for (const polygon of seen)
      for (const [a, b, other] of edges[polygon])
        if (other >= 0 && !seen.has(other) && touch(from, to, a, b)) seen.add(other);
    return seen;
  }

  return {
    /** The length of a path, or `undefined` if it leaves the mesh or crosses a wall. */
    lengthOf(path) {
      let within = polygonsAt(path[0]);
      let length = 0;
      for (const [step, to] of path.slice(1).entries()) {
        within = [...flood(within, path[step], to)].filter((polygon) => holds(polygon, to));
        length += distance(path[step], to);
      }
      return within.length > 0 ? length : undefined;
    },
    /** Dijkstra's algorithm runs over each point on each side of any walls that meet there. */
    shortest(start, goal) {
      const stops = [{ point: start, within: polygonsAt(start), cost: 0 }];
      for (const point of [...vertices, goal]) {
        for (let left = polygonsAt(point); left.length > 0; ) {
          const side = flood([left[0]], point, point);
          stops.push({ point, within: [...side], cost: Infinity });
          left = left.filter((polygon) => !side.has(polygon));
        }
      }
      while (stops.length > 0) {
        const { point, within, cost } = stops.sort((a, b) => b.cost - a.cost).pop();
        if (point === goal || cost === Infinity) return cost;
        for (const stop of stops) {
          const through = cost + distance(point, stop.point);
          if (through < stop.cost && flood(within, point, stop.point).has(stop.within[0]))
            stop.cost = through;
        }
      }
    },
  };
}
