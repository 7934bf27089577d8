/** @type {import('petwars-bench').Plugin<import('petwars-bench').MeshMap>} */
export default {
  name: 'my-walker',
  guarantee: 'valid',
  unsupported: ({ type }) => type !== 'mesh' && 'meshes only',
  prepare({ vertices, polygons, adjacent }) {
    const edgesOf = (ring) => ring.map((from, i) => [vertices[from], vertices[ring[(i + 1) % ring.length]]]);
    const edges = polygons.map(edgesOf);
    const locate = ([x, y]) =>
      edges.findIndex((own) =>
        own.every(([[ax, ay], [bx, by]]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax) >= -1e-9),
      );
    return {
      // A breadth-first search over the polygons, which crosses each edge at its middle.
      find(start, goal) {
        const last = locate(goal);
        const paths = new Map([[locate(start), [start]]]);
        for (const [polygon, path] of paths) {
          if (polygon === last) return [...path, goal];
          for (const [i, next] of adjacent[polygon].entries()) {
            const [[ax, ay], [bx, by]] = edges[polygon][i];
            if (next >= 0 && !paths.has(next)) paths.set(next, [...path, [(ax + bx) / 2, (ay + by) / 2]]);
          }
        }
        return null;
      },
    };
  },
};
