// This file shrinks a failure on a mesh: to few polygons, few vertices, and short numbers.
import { type Edge, EditableMesh, isConvexRing, type Ring } from '../../../maps/generate/editable-mesh.js';
import { centreOf, fromLists } from '../../../maps/mesh/mesh-data.js';
import type { Place, Point } from '../../../maps/types.js';
import { between, distance } from '../../../problems/verify/mesh/polygons.js';
import type { Random } from '../../../util/random.js';
import { withPlacesMoved } from '../case-routes.js';
import { type MeshCase, type MeshCaseMap, type MeshSimplification, oneOf } from './cases.js';
import { carried, lastEnds, meshOf, positionOf, rounded } from './ends.js';
import { separateEnds, simplerEnds, wholeEnds, withOtherRoutes } from './route-simplifications.js';

export function meshSimplifications(random: Random): MeshSimplification[] {
  const onAnyRoute = (simplification: MeshSimplification): MeshSimplification[] => [
    simplification,
    withOtherRoutes(simplification, random),
  ];
  // Time may run out, so the ends and the numbers have their turn before the many small edits.
  return [
    farPolygons,
    withOtherRoutes(allButOnePart, random),
    withOtherRoutes(polygons, random),
    polygons,
    separateEnds(random),
    wholeEnds(random),
    simplerEnds,
    ...[smallerNumbers(random), fences, merges, collapses, wholeNumbers].flatMap(onAnyRoute),
  ];
}

/** Removes a run of the polygons, which are in the order of their centres' ranks. */
function withoutPolygons(
  { map, routes }: MeshCase,
  rank: (centre: Point) => number,
  first: number,
  count: number,
): MeshCase | undefined {
  if (count <= 0 || count === map.polygons.length) return undefined;
  const data = fromLists('', map);
  const ranks = map.polygons.map((_, polygon) => rank(centreOf(data, polygon)));
  const order = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const editable = EditableMesh.of(map);
  for (const polygon of order.slice(first, first + count)) editable.remove(map.polygons[polygon]);
  return { map: { ...map, ...editable.toLists() }, routes };
}

/** This simplification cuts a level down in a few attempts, by a share of the polygons that are furthest from the route. */
const farPolygons = oneOf(
  () => [7 / 8, 1 / 2],
  (testCase, share) => {
    const [start, goal] = lastEnds(testCase.routes);
    const count = Math.floor(share * testCase.map.polygons.length);
    return withoutPolygons(testCase, (centre) => -distance(start, centre) - distance(centre, goal), 0, count);
  },
);

/** Most faults are local. This simplification keeps only the polygons about one point between the route's ends. */
const allButOnePart = oneOf(
  () => [16, 64].flatMap((kept) => [0, 1, 0.5, 0.25, 0.75].map((share) => ({ kept, share }))),
  (testCase, { kept, share }) => {
    const point = between(...lastEnds(testCase.routes), share);
    return withoutPolygons(
      testCase,
      (centre) => -distance(point, centre),
      0,
      testCase.map.polygons.length - kept,
    );
  },
);

/** In the order of their distance from the start, a run of polygons is a stretch of the route. */
const polygons: MeshSimplification = {
  parts: ({ map }) => map.polygons.length,
  without(testCase, first, count) {
    const [start] = lastEnds(testCase.routes);
    return withoutPolygons(testCase, (centre) => distance(start, centre), first, count);
  },
};

function edgesWhere(
  isWanted: (editable: EditableMesh, edge: Edge) => unknown,
): (testCase: MeshCase) => Edge[] {
  return ({ map }) => {
    const editable = EditableMesh.of(map);
    return editable.edges.filter((edge) => isWanted(editable, edge));
  };
}

/** This simplification opens the walls that have no thickness. */
const fences = oneOf(
  edgesWhere(
    (editable, [from, to]) => from < to && editable.ownerOf([to, from]) && !editable.across([from, to]),
  ),
  ({ map, routes }, edge) => {
    const editable = EditableMesh.of(map);
    editable.removeWall(edge);
    return { map: { ...map, ...editable.toLists() }, routes };
  },
);

const merges = oneOf(
  edgesWhere((editable, [from, to]) => from < to && editable.across([from, to])),
  ({ map, routes }, edge) => {
    const editable = EditableMesh.of(map);
    return editable.mergeAcross(edge) ? { map: { ...map, ...editable.toLists() }, routes } : undefined;
  },
);

const END_DECIMALS = 2;

/** The routes' ends move with the vertices. A mesh whose vertices have moved is no longer made of a grid. */
function withVerticesMoved({ map, routes }: MeshCase, vertices: Point[]): MeshCase {
  const mesh = meshOf(map);
  const moved = meshOf({ ...map, vertices });
  const move = (place: Place): Point => {
    const exact = carried(place as Point, mesh, vertices);
    const short = rounded(exact, END_DECIMALS);
    return positionOf(place as Point, mesh) === 'interior' && moved.find(short) === mesh.find(place)
      ? short
      : exact;
  };
  return {
    map: { ...map, vertices, grid: undefined },
    routes: routes.map((route) => withPlacesMoved(route, move)),
  };
}

/** This simplification moves one vertex of an edge to the other. A triangle that had the edge is gone. */
const collapses = oneOf(
  ({ map }) => {
    const editable = EditableMesh.of(map);
    return editable.edges.flatMap(([from, to]): Edge[] =>
      editable.ownerOf([to, from])
        ? [[from, to]]
        : [
            [from, to],
            [to, from],
          ],
    );
  },
  (testCase, [from, to]) => {
    const { vertices, polygons } = testCase.map;
    const old = polygons.filter((ring) => ring.includes(from));
    const collapsed = (ring: Ring): Ring =>
      ring.includes(to) ? ring.filter((vertex) => vertex !== from) : ring.with(ring.indexOf(from), to);
    const editable = EditableMesh.of(testCase.map);
    const rings = old.map(collapsed).filter(({ length }) => length > 2);
    if (!editable.replace(old, rings) || editable.rings.size === 0) return undefined;
    const { map, routes } = withVerticesMoved(testCase, vertices.with(from, vertices[to]));
    return { map: { ...map, ...editable.toLists() }, routes };
  },
);

/** Tells whether these vertices have fewer digits than the map's own, and keep every polygon convex. */
function areSimpler(vertices: readonly Point[], map: MeshCaseMap): boolean {
  return (
    `${vertices}`.length < `${map.vertices}`.length &&
    map.polygons.every((ring) => isConvexRing(ring, vertices))
  );
}

/** The smallest square still has whole points inside its polygons, for the ends. */
const EXTENTS = [9, 20, 99, 999, 9999];
const SHAPES = ['same', 'stretched', 'shaken', 'shaken', 'shaken'] as const;
/** A sliver has no area once it is rounded. Shaking may give it one, if the mesh has few vertices. */
const SHAKES = 50;
const MAX_SHAKEN_VERTICES = 30;

/** This simplification fits the mesh to a square of whole numbers that starts at 0. */
function smallerNumbers(random: Random): MeshSimplification {
  return oneOf(
    () => EXTENTS.flatMap((extent) => SHAPES.map((shape) => ({ extent, shape }))),
    (testCase, { extent, shape }) => {
      const { map } = testCase;
      const { minX, minY, maxX, maxY } = meshOf(map).boxes;
      const sides = [maxX - minX, maxY - minY];
      const [scaleX, scaleY] = sides.map(
        (length) => extent / (shape === 'same' ? Math.max(...sides) : length),
      );
      const isShaken = shape === 'shaken' && map.vertices.length <= MAX_SHAKEN_VERTICES;
      const shaken = (value: number): number =>
        isShaken ? Math.max(0, Math.min(extent, value + 2 * (2 * random.next() - 1))) : value;
      const fit = ([x, y]: Point): Point =>
        rounded([shaken((x - minX) * scaleX), shaken((y - minY) * scaleY)], 0);
      const vertices = Array.from({ length: isShaken ? SHAKES : 1 }, () => map.vertices.map(fit)).find(
        (fitted) => areSimpler(fitted, map),
      );
      return vertices && withVerticesMoved(testCase, vertices);
    },
  );
}

/** A fault that needs numbers which a float cannot hold may not need them at every vertex. */
const wholeNumbers = oneOf(
  ({ map }) => [...map.vertices.keys()],
  (testCase, vertex) => {
    const { map } = testCase;
    const vertices = map.vertices.with(vertex, rounded(map.vertices[vertex], 0));
    return areSimpler(vertices, map) ? withVerticesMoved(testCase, vertices) : undefined;
  },
);
