import { expect, test } from 'vitest';
import { mapFromDefinition, mapToDefinition } from '../../src/formats/json-map.js';
import { mapHash } from '../../src/maps/hash.js';
import { whyNotRing } from '../../src/maps/mesh/ring-check.js';
import { createPathfinder } from '../../src/mesh.js';
import { Random } from '../../src/util/random.js';
import { expectBadInput } from '../support/library.js';
import { brokenRule, edgesOf, measure } from '../support/mesh-rules.js';
import { levelOf } from '../support/samples.js';
import { points } from '../support/square-meshes.js';

const ROOM = '0,0 10,0 10,6 0,6';
const outlines = (polygons: string[], obstacles: string[] = []) => ({
  type: 'mesh',
  polygons: polygons.map(points),
  obstacles: obstacles.map(points),
});
const meshOf = (polygons: string[], obstacles?: string[]) => mapFromDefinition(outlines(polygons, obstacles));
const costOn = (mesh, ends: string) => createPathfinder('polyanya', mesh).cost(...points(ends));

test.each([
  ['an obstacle', [ROOM], ['4,1 6,1 6,5 4,5'], 52, 44],
  ['either winding', ['0,0 0,6 10,6 10,0'], ['4,1 4,5 6,5 6,1'], 52, 44],
  ['repeated and collinear points', ['0,0 5,0 10,0 10,0 10,6 0,6 0,0'], [], 60, 32],
  ['polygons that overlap, wound both ways', ['0,0 2,0 2,2 0,2', '1,1 1,3 3,3 3,1'], [], 7, 12],
  ['one polygon twice', [ROOM, ROOM], [], 60, 32],
  ['obstacles that overlap, and stick out', [ROOM], ['4,-9 6,-9 6,2 4,2', '5,1 7,1 7,3 5,3'], 53, 40],
  ['a hole that a seam leads to', ['0,0 6,0 6,6 0,6 0,0 2,2 2,4 4,4 4,2 2,2'], [], 32, 32],
  ['an obstacle with a spike', [ROOM], ['4,1 6,1 6,3 8,3 6,3 4,3'], 56, 44],
  ['a floor with a slit', ['0,0 10,0 10,6 5,6 5,3 6,3 5,3 5,6 0,6'], [], 60, 40],
  ['a floor that begins in its slit', ['5,1 5,6 0,6 0,0 10,0 10,6 5,6'], [], 60, 42],
  ['a floor with a spike outside it', ['0,0 10,0 10,6 5,6 5,9 5,6 0,6'], [], 60, 32],
])('outlines with %s give their area and walls', (_, polygons, obstacles, area, walls) => {
  const mesh = meshOf(polygons, obstacles);
  expect(brokenRule(mesh)).toBeUndefined();
  expect(measure(mesh)).toEqual({ area, walls });
});

test('the vertices come through exactly, and only those at corners', () => {
  const floor = '0.1,0.2 5,0.2 10.3,0.2 10.3,6.7 0.1,6.7';
  const { vertices } = meshOf([floor, '1,1 2,1 2,2'], ['4.1,1.3 6.7,1.9 5.3,4.9']);
  expect(vertices.map(String).sort().join(' ')).toBe(
    '0.1,0.2 0.1,6.7 10.3,0.2 10.3,6.7 4.1,1.3 5.3,4.9 6.7,1.9',
  );
});

test('a path does not squeeze between obstacles that touch, even on a slanted edge', () => {
  expect(costOn(meshOf([ROOM], ['4,0 6,0 5,3', '5,3 6,6 4,6']), '1,3 9,3')).toBeNull();
  // In binary, 0.1,0.3 is not on the line from 0,0 to 1,3.
  const touching = (tip: string) => meshOf(['0,0 2,0 2,3 0,3'], ['0,0 1,3 0,3', `${tip} 2,0.2 2,0.4`]);
  expect(costOn(touching('0.1,0.3'), '1,0.1 1.5,2')).toBeNull();
  expect(costOn(touching('0.1000001,0.3'), '1,0.1 1.5,2')).toBeGreaterThan(2);
});

test('polygons that share a part of a slanted edge are joined, and those that share a point are not', () => {
  expect(costOn(meshOf(['0,0 1,3 0,3', '0.1,0.3 2,1 0.7,2.1']), '0.1,1.5 1,1.5')).toBeCloseTo(0.9, 12);
  expect(costOn(meshOf(['0,0 1,3 0,3', '0.1,0.3 2,0 2,1']), '0.1,1.5 1.5,0.5')).toBeNull();
});

test('an end on a slanted edge is on the mesh, though a far larger obstacle cuts that edge', () => {
  const mesh = meshOf(['0,0 7,0 7,3 0,3'], ['-700001,-999998 700007,1000001 700007,-999998', '0,0 7,3 0,3']);
  const [x, y] = mesh.vertices.find(([, y]) => y > 0 && y < 3);
  expect(Math.abs(3 * x - 7 * y)).toBeLessThan(1e-14);
  expect(mesh.find([0.7, 0.3])).toBeGreaterThanOrEqual(0);
});

const isInRing = (ring, x, y) =>
  edgesOf(ring).filter(([a, b]) => a[0] > x !== b[0] > x && y < heightAt(a, b, x)).length % 2 === 1;
const heightAt = (a, b, x) => a[1] + ((b[1] - a[1]) * (x - a[0])) / (b[0] - a[0]);
const isWalkable = ({ polygons, obstacles }, x, y) =>
  polygons.some((ring) => isInRing(ring, x, y)) && !obstacles.some((ring) => isInRing(ring, x, y));

/** Upright lines through every vertex and crossing cut the floor into trapezia. Returns the area and middle of each. */
function trapeziaOf(definition) {
  const edges = [...definition.polygons, ...definition.obstacles]
    .flatMap(edgesOf)
    .filter(([a, b]) => a[0] !== b[0]);
  const crossings = edges.flatMap(([a, b], at) =>
    edges.slice(at).map(([c, d]) => {
      const [first, second] = [0, 1].map((x) => heightAt(a, b, x) - heightAt(c, d, x));
      return first / (first - second);
    }),
  );
  const xs = [...new Set([...edges.map(([[x]]) => x), ...edges.map(([, [x]]) => x), ...crossings])]
    .filter((x) => x >= 0 && x <= 6)
    .sort((a, b) => a - b);
  return xs.slice(1).flatMap((right, at) => {
    const x = (xs[at] + right) / 2;
    const ys = edges
      .filter(([a, b]) => a[0] > x !== b[0] > x)
      .map(([a, b]) => heightAt(a, b, x))
      .sort((a, b) => a - b);
    return ys
      .slice(1)
      .map((top, row) => ({ area: (right - xs[at]) * (top - ys[row]), middle: [x, (top + ys[row]) / 2] }));
  });
}

/** On so small a lattice, the rings often touch and share parts of their edges. */
function seededOutlines(random: Random) {
  const ring = () => {
    const made = Array.from({ length: 3 + random.below(3) }, () => [random.below(7), random.below(7)]);
    return whyNotRing(made) === undefined ? made : ring();
  };
  const rings = (count: number) => Array.from({ length: count }, ring);
  return { type: 'mesh', polygons: rings(2 + random.below(3)), obstacles: rings(random.below(3)) };
}

const moved = ({ polygons, obstacles }, move) =>
  mapFromDefinition({
    type: 'mesh',
    polygons: polygons.map((ring) => ring.map(move)),
    obstacles: obstacles.map((ring) => ring.map(move)),
  });

test('seeded outlines give the right area, and turning them opens and closes nothing', () => {
  const random = new Random(1);
  for (let count = 0; count < 25; count++) {
    const definition = seededOutlines(random);
    const mesh = mapFromDefinition(definition);
    const scale = random.pick([1e-30, 0.1, 1e9]);
    const turn = ([x, y]) => [scale * (0.6 * x - 0.8 * y + 0.1), scale * (0.8 * x + 0.6 * y)];
    const turned = moved(definition, turn);
    const trapezia = trapeziaOf(definition).filter(({ area }) => area > 1e-12);
    const floor = trapezia.filter(({ middle }) => isWalkable(definition, ...middle));
    expect(trapezia.filter(({ middle }) => turned.find(turn(middle)) >= 0)).toEqual(floor);
    expect(measure(mesh).area).toBeCloseTo(
      floor.reduce((sum, { area }) => sum + area, 0),
      8,
    );
    expect(measure(turned).walls / scale).toBeCloseTo(measure(mesh).walls, 8);
    const onEdges = [...definition.polygons, ...definition.obstacles]
      .flatMap(edgesOf)
      .flatMap(([a, b]) => [a, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]]);
    expect(onEdges.map((point) => turned.sidesAt(turn(point)).length)).toEqual(
      onEdges.map((point) => mesh.sidesAt(point).length),
    );
    expect(brokenRule(turned)).toBeUndefined();
    expect(mapHash(mapFromDefinition(mapToDefinition(turned)))).toBe(mapHash(turned));
  }
});

test('vertices that nearly coincide give a mesh that keeps the rules', () => {
  const random = new Random(2);
  const squares = Array.from({ length: 16 }, (_, at) =>
    points('0,0 1,0 1,1 0,1').map(([x, y]) => [x + (at % 4), y + (at >> 2)]),
  );
  for (const noise of [1e-8, 1e-10, 1e-12, 2e-13]) {
    const mesh = moved({ polygons: squares, obstacles: [] }, (point) =>
      point.map((value) => value + noise * random.next()),
    );
    expect(brokenRule(mesh)).toBeUndefined();
    expect(measure(mesh).area).toBeCloseTo(16, 5);
  }
});

test.each([
  [outlines([ROOM, '0,0 2,2 2,0 0,2']), /m\.json:\d+.*: polygon 1 crosses itself at \[1,1\]$/],
  [outlines([ROOM], ['1,1 2,2 4,4 4,0 2,2 1,3']), /obstacle 0 crosses itself$/],
  [outlines([`${ROOM} ${ROOM}`]), /polygon 0 crosses itself$/],
  [outlines([ROOM], ['1,1 2,2 1,1']), /obstacle 0 needs at least 3 different points, and has 2$/],
  [outlines(['0,0 0.1,0.3 1,3']), /polygon 0 has no area$/],
  [outlines([ROOM], ['-1,-1 30,0 0,30']), /m\.json.*nothing is walkable/],
  [outlines([]), /polygons: must not be empty$/],
  [outlines(['0,0 1e16,0 0,1']), /polygons\[0\]\[1\]: must be at most/],
  [outlines([ROOM], ['5,5 1e9,5 5,1e9']), /obstacle 0 is past the limit of 1000000 times/],
  [{ type: 'mesh', polygons: [[0, 1, 2]] }, /polygons\[0\]\[0\]: expected \[x, y\], found 0$/],
  [{ ...outlines([ROOM]), holes: [] }, /unknown key "holes"/],
])('bad outlines get one error: %#', async (definition, message) => {
  await expectBadInput(levelOf({ 'm.json': definition }), message);
});

test('outlines past the limit are refused before their points are read', () => {
  expect(() => mapFromDefinition({ type: 'mesh', polygons: [new Array(1_000_001)] })).toThrow(
    'over the limit of 1000000 vertices',
  );
});
