import { expect, test } from 'vitest';
import { mapFromDefinition, mapToDefinition } from '../../src/formats/json-map.js';
import { drawMeshRequest, generateMesh } from '../../src/maps/generate/meshes.js';
import { mapHash } from '../../src/maps/hash.js';
import { side } from '../../src/maps/mesh/mesh-data.js';
import { Random } from '../../src/util/random.js';
import { SEEDED } from '../support/arbitrary-maps.js';
import { areaOf, brokenRule, edgesOf, measure, overlap, ringsOf } from '../support/mesh-rules.js';
import { load } from '../support/samples.js';

const meshOf = (lists) => mapFromDefinition({ type: 'mesh', ...lists });

/** Gives each ring vertices of its own. */
function fromRings(rings) {
  let count = 0;
  return { vertices: rings.flat(), polygons: rings.map((ring) => ring.map(() => count++)) };
}

/** Reads rings that are written as `0,0 4,0 0,3 | ...`. */
const drawn = (text) =>
  fromRings(text.split(' | ').map((ring) => ring.split(' ').map((point) => point.split(',').map(Number))));

function forSeeds(check, times = 0.5) {
  const random = new Random(SEEDED.seed);
  for (let round = 0; round < times * SEEDED.numRuns; round++) check(random);
}

const seededMesh = (random, switches = {}) =>
  generateMesh({ ...drawMeshRequest(4, random), ...switches }, random);

function expectShape(lists, { area, walls }, digits = 6) {
  const label = JSON.stringify(lists);
  let mesh: object;
  expect(() => {
    mesh = meshOf(lists);
  }, label).not.toThrow();
  expect(brokenRule(mesh), label).toBeUndefined();
  expect(measure(mesh), label).toEqual({
    area: expect.closeTo(area, digits),
    walls: expect.closeTo(walls, digits),
  });
  expect(mapHash(mapFromDefinition(JSON.parse(JSON.stringify(mapToDefinition(mesh))))), label).toBe(
    mapHash(mesh),
  );
}

test('a good mesh keeps its polygons, their order and the numbers of its vertices', () =>
  forSeeds((random) => {
    const definition = { ...seededMesh(random), name: 'm', grid: { width: 3, height: 2 } };
    expect(JSON.stringify(mapToDefinition(meshOf(definition)), Object.keys(definition))).toBe(
      JSON.stringify(definition, Object.keys(definition)),
    );
    expect(meshOf(definition).data.grid).toEqual(definition.grid);
  }));

/** Puts a polygon with no area on an open edge. The polygon on one side gets a vertex that the other lacks. */
function addFlatPolygon({ vertices, polygons, adjacent }, random) {
  const polygon = random.below(polygons.length);
  const at = random.below(polygons[polygon].length);
  const other = adjacent[polygon][at];
  if (other < 0) return;
  const [from, to] = edgesOf(polygons[polygon])[at];
  const back = edgesOf(polygons[other]).findIndex(([a, b]) => a === to && b === from);
  const middle = vertices.push(vertices[from].map((value, axis) => (value + vertices[to][axis]) / 2)) - 1;
  const flat = polygons.push([from, to, middle]) - 1;
  adjacent.push([other, polygon, polygon]);
  adjacent[other][back] = flat;
  polygons[polygon].splice(at + 1, 0, middle);
  adjacent[polygon].splice(at, 1, flat, flat);
}

function turned({ vertices }, random) {
  const angle = random.next() * 7;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return vertices.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos].map(Math.fround));
}

test('winding, repeated vertices, flat polygons and rounding change neither the area nor the walls', () =>
  forSeeds((random) => {
    const lists = seededMesh(random);
    const shape = measure(meshOf(lists));
    for (let count = random.below(8); count > 0; count--) addFlatPolygon(lists, random);
    for (const [polygon, ring] of lists.polygons.entries()) {
      const neighbours = lists.adjacent[polygon];
      if (random.below(4) === 0) {
        ring.unshift(ring[0]);
        neighbours.unshift(-1);
      }
      if (random.below(2) === 0) {
        ring.push(...ring.splice(1).reverse());
        neighbours.reverse();
      }
    }
    expectShape(lists, shape);
    expectShape(
      { ...lists, vertices: turned(lists, random) },
      shape,
      -Math.log10(shape.area + shape.walls) + 4,
    );
  }));

test('without a list of neighbours, polygons are joined wherever their edges run together', () =>
  forSeeds((random) => {
    const lists = seededMesh(random, { fences: false, regions: false });
    const shape = measure(meshOf(lists));
    const flatFrom = lists.polygons.length;
    for (let count = random.below(8); count > 0; count--) addFlatPolygon(lists, random);
    const loose = fromRings(ringsOf(lists).slice(0, random.pick([flatFrom, undefined])));
    expectShape(loose, shape);
    expectShape(
      { ...loose, vertices: turned(loose, random) },
      shape,
      -Math.log10(shape.area + shape.walls) + 4,
    );
  }));

test('triangles are refused just if two of them overlap, and those two are named', () =>
  forSeeds((random) => {
    const rings = [];
    const isSpoilt = random.below(2) === 0;
    for (let tries = 0; tries < 30; tries++) {
      const ring = [0, 1, 2].map(() => [random.below(5), random.below(5)]);
      const mayOverlap = isSpoilt && tries > 24;
      if (areaOf(ring) > 0 && (mayOverlap || !rings.some((other) => overlap(ring, other)))) rings.push(ring);
    }
    const lists = { ...fromRings(rings), adjacent: rings.map(() => [-1, -1, -1]) };
    let named = [];
    try {
      expect(brokenRule(meshOf(lists))).toBeUndefined();
    } catch (error) {
      expect(error.message).toMatch(/^polygon.* overlap/);
      named = [...error.message.matchAll(/polygon (\d+)/g)].map(([, polygon]) => rings[polygon]);
      expect(named.some((ring, at) => named.slice(0, at).some((other) => overlap(ring, other)))).toBe(true);
    }
  }, 2));

test('a ring is split if it is simple, and refused if its edges cross', () =>
  forSeeds((random) => {
    const ring = Array.from({ length: 4 + random.below(4) }, () => [random.next(), random.next()]);
    const parts = ([a, b], [c, d]) => side(...a, ...b, ...c) * side(...a, ...b, ...d) < 0;
    const edges = edgesOf(ring);
    const walls = edges.reduce((sum, [a, b]) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0);
    if (edges.some((edge) => edges.some((other) => parts(edge, other) && parts(other, edge))))
      expect(() => meshOf(fromRings([ring]))).toThrow('polygon 0 crosses itself');
    else expectShape(fromRings([ring]), { area: Math.abs(areaOf(ring)), walls });
  }, 2));

test.each([
  ['a ring that reaches a hole by a bridge', '0,0 6,0 6,6 0,6 0,0 2,2 2,4 4,4 4,2 2,2', 32, 32],
  ['a spike', '0,0 4,0 9,0 4,0 4,4 0,4', 16, 16],
  [
    'a flat polygon between edges that are split apart',
    '0,0 4,0 4,2 4,4 0,4 | 4,0 4,2 4,4 4,1 | 4,0 8,0 8,4 4,4 4,1',
    32,
    24,
  ],
  ['two vertices at one point', '0,0 4,0 4,0 4,4 0,4 0,0', 16, 16],
  [
    'a mesh that is far from the origin',
    '5e6,0 5000001,0 5000001,1 5e6,1 | 5000001.5,0 5000002,0 5000002,1 5000001.5,1',
    1.5,
    7,
  ],
])('%s loads', (_, text, area, walls) => expectShape(drawn(text), { area, walls }));

test('a wall that juts into its own polygon stays', () => {
  const lists = drawn('0,0 2,0 2,3 2,0 4,0 4,4 0,4');
  expectShape({ ...lists, adjacent: [Array(7).fill(-1)] }, { area: 16, walls: 22 });
});

test('a fan of long, thin triangles loads quickly', () => {
  const count = 12_000;
  const rim = Array.from({ length: count + 1 }, (_, at) => [count - at, at]);
  const polygons = rim.slice(1).map((_, at) => [count + 1, at, at + 1]);
  const adjacent = polygons.map(() => [-1, -1, -1]);
  const before = process.cpuUsage().user;
  expect(meshOf({ vertices: [...rim, [0, 0]], polygons, adjacent }).nodeCount).toBe(count);
  expect(process.cpuUsage().user - before).toBeLessThan(3e6);
});

const PAIR = {
  vertices: drawn('0,0 4,0 4,4 0,4 9,2').vertices,
  polygons: [
    [0, 1, 2],
    [0, 2, 3],
  ],
};
const zigzag = Array.from({ length: 2000 }, (_, at) => [at, at % 2]);

test.each([
  [drawn('0,0 1,0 0,1 | 5,0 9,4 9,0 5,4'), 'polygon 1 crosses itself'],
  [drawn('0,3 6,3 1,0 3,5 5,0'), 'polygon 0 crosses itself'],
  [drawn('0,0 9,0 0,9 | 1,1 2,1 1,2'), 'polygon 1 overlaps polygon 0'],
  [drawn('0,0 9,0 0,9 | 0,0 9,0 0,9'), 'polygon 1 overlaps polygon 0'],
  [drawn('0,0 1,1 2,2'), 'polygon 0 has no area, and nor has any other'],
  [
    { ...PAIR, polygons: [...PAIR.polygons, [0, 4, 2]] },
    'polygon 2 shares the edge from [4,4] to [0,0] with both polygon 0 and polygon 1',
  ],
  [
    {
      ...PAIR,
      adjacent: [
        [-1, -1, 1],
        [-1, -1, -1],
      ],
    },
    'polygon 0 has polygon 1 across the edge from [4,4] to [0,0], but that one does not point back',
  ],
  [
    {
      ...PAIR,
      adjacent: [
        [1, -1, 1],
        [0, -1, -1],
      ],
    },
    'from [0,0] to [4,0], but that one has no such edge',
  ],
  [
    {
      ...PAIR,
      adjacent: [
        [-1, -1, 2],
        [0, -1, -1],
      ],
    },
    'polygon 0 has neighbour 2, but the mesh has 2 polygons',
  ],
  [{ ...PAIR, adjacent: [[-1, -1, 1]] }, 'adjacent: expected a list for each of the 2 polygons, found 1'],
  [{ ...PAIR, adjacent: [[-1, -1, 1], [0]] }, 'each of the 3 edges of polygon 1, found 1'],
  [{ ...PAIR, polygons: [[0, 1, 5]] }, 'polygon 0 has vertex 5, but the mesh has 5'],
  [{ ...PAIR, polygons: [[0, 1, 2 ** 32 + 2]] }, 'polygons[0][2]: must be at most'],
  [{ ...PAIR, polygons: [[0, 1, 1.5]] }, 'polygons[0][2]: expected a whole number'],
  [{ ...PAIR, polygons: [[0, 1]] }, 'polygon 0 needs at least 3 vertices, and has 2'],
  [{ ...PAIR, polygons: [] }, 'polygons: must not be empty'],
  [{ ...PAIR, vertices: [[0, Infinity]] }, 'vertices[0]: expected [x, y]'],
  [{ ...PAIR, vertices: [[0, 1e300]] }, 'vertices[0]: must be at most'],
  [{ ...PAIR, vertices: new Array(10_000_001) }, 'a mesh of 10000001 vertices is over the limit of 10000000'],
  [fromRings([[...zigzag, [0, 9]]]), 'polygon 0 has 2001 vertices, which is over the limit of 2000'],
])('bad mesh %# is refused', (lists, message) => expect(() => meshOf(lists)).toThrow(message));

test("an error gives the polygon's line", async () => {
  const text = `{ "type": "mesh", "vertices": ${JSON.stringify(PAIR.vertices)}, "polygons": [\n[0, 1, 2],\n[0, 1, 3]\n] }`;
  await expect(load({ 'm.json': text })).rejects.toThrow(/m\.json:3:1: polygon 1 overlaps polygon 0$/);
});
