import { expect, test } from 'vitest';
import { Frame } from '../src/algorithms/peers/mesh/frame.js';
import { splitPolygons } from '../src/algorithms/peers/mesh/split.js';
import { drawMeshRequest, generateMesh } from '../src/maps/generate/meshes.js';
import { mergePolygons } from '../src/maps/mesh/merge.js';
import { fromLists, toLists } from '../src/maps/mesh/mesh-data.js';
import { Random } from '../src/util/random.js';
import { brokenRule, measure } from './support/mesh-rules.js';

const meshOf = (lists) => ({ data: fromLists('m', lists) });

test.each([3, 6])('pieces of at most %i vertices keep the area, the walls and the rules', (most) => {
  let added = 0;
  for (let seed = 0; seed < 30; seed++) {
    const random = new Random(seed);
    const request = { ...drawMeshRequest(4, random), collinear: true };
    const whole = toLists(mergePolygons(fromLists('m', generateMesh(request, random))));
    const pieces = splitPolygons(whole, most);
    added += pieces.polygons.length - whole.polygons.length;
    expect(Math.max(...pieces.polygons.map(({ length }) => length))).toBeLessThanOrEqual(most);
    expect(brokenRule(meshOf(pieces))).toBeUndefined();
    const { area, walls } = measure(meshOf(whole));
    expect(measure(meshOf(pieces))).toEqual({ area: expect.closeTo(area), walls: expect.closeTo(walls) });
  }
  expect(added).toBeGreaterThan(10);
});

test.each([
  [0.1, 100.3],
  [-7.7, 0.3],
  [5_000_000.1, 5_000_100.7],
  [-13.4001, -13.4],
  [1e9 / 3, 1e12],
])('a frame brings a mesh from %d to %d near the origin, and rounds no vertex', (low, high) => {
  const vertices = [
    [low, low],
    [high, low],
    [(low + high) / 2, high],
  ];
  const frame = new Frame(fromLists('m', { vertices, polygons: [[0, 1, 2]], adjacent: [[-1, -1, -1]] }));
  const moved = frame.meshFor(3);
  expect(moved.vertices.map((vertex) => frame.fromPeer(vertex))).toEqual(vertices);
  expect(moved.extent).toBeGreaterThanOrEqual(16);
  expect(moved.extent).toBeLessThanOrEqual(65_536);
  expect(Math.max(...moved.vertices.flat().map(Math.abs))).toBeLessThanOrEqual(2 * moved.extent);
});
