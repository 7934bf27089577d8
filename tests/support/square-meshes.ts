// These small meshes are made of unit squares, so that a test can draw one in a line.

import { fromLists } from '../../src/maps/mesh/mesh-data.js';

/** Reads points such as `0,0 1.5,2`. */
export const points = (text: string) => text.split(' ').map((point) => point.split(',').map(Number));

/** Each `.` is a square. A fence names the two squares that it stands between, and `place` moves each vertex. */
export function squares(rows: string[], { fences = [], place = (point) => point } = {}) {
  const cells = rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === '.' ? [[x, y]] : [])));
  const stride = rows[0].length + 1;
  const across = (cell, other) =>
    fences.includes(`${cell} ${other}`) || fences.includes(`${other} ${cell}`)
      ? -1
      : cells.map(String).indexOf(String(other));
  const around = ([x, y], steps: string) => points(steps).map(([dx, dy]) => [x + dx, y + dy]);
  return fromLists('squares', {
    vertices: Array.from({ length: stride * (rows.length + 1) }, (_, vertex) =>
      place([vertex % stride, Math.floor(vertex / stride)]),
    ),
    polygons: cells.map((cell) => around(cell, '0,0 1,0 1,1 0,1').map(([x, y]) => y * stride + x)),
    adjacent: cells.map((cell) => around(cell, '0,-1 1,0 0,1 -1,0').map((other) => across(cell, other))),
  });
}
