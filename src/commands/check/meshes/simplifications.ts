// This file shrinks a failure on a mesh: to few polygons, few vertices, and short numbers.
import { type Edge, EditableMesh, isConvexRing, type Ring } from '../../../maps/generate/editable-mesh.js';
import { fromLists } from '../../../maps/mesh/mesh-data.js';
import type { Place, Point } from '../../../maps/types.js';
import { distance } from '../../../problems/verify/mesh/polygons.js';
import type { Random } from '../../../util/random.js';
import { withPlacesMoved } from '../case-routes.js';
import type { Simplification, TestCase } from '../test-cases.js';
import { type MeshCaseMap, tripsOn } from './cases.js';
import { carried, lastEnds, meshOf, rounded, simplerEnds } from './ends.js';

type MeshCase = TestCase<MeshCaseMap>;
type MeshSimplification = Simplification<MeshCaseMap>;

export function meshSimplifications(random: Random): MeshSimplification[] {
  const onAnyRoute = (simplification: MeshSimplification): MeshSimplification[] => [
    simplification,
    withOtherRoutes(simplification, random),
  ];
  const numbers = [...onAnyRoute(smallerNumbers(random)), simplerEnds];
  // A hang leaves time for few attempts, so the numbers have a turn before the many small edits.
  return [
    polygonsBy(nearnessToRoute),
    ...onAnyRoute(polygonsBy(distanceFromStart)),
    ...numbers,
    ...[thinWalls, merges, collapses, wholeNumbers].flatMap(onAnyRoute),
  ];
}

type Rank = (point: Point, start: Point, goal: Point) => number;

const nearnessToRoute: Rank = (point, start, goal) => -distance(start, point) - distance(point, goal);
const distanceFromStart: Rank = (point, start) => distance(start, point);

/** Removes polygons. They are in the order of their centres' ranks, so that a run of them is a part of the mesh. */
function polygonsBy(rank: Rank): MeshSimplification {
  return {
    parts: ({ map }) => map.polygons.length,
    without(testCase, first, count) {
      const { map, routes } = testCase;
      if (count === map.polygons.length) return undefined;
      const mesh = meshOf(map);
      const ends = lastEnds(testCase.routes);
      const ranks = map.polygons.map((_, polygon) => rank(mesh.placeOf(polygon), ...ends));
      const order = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
      const editable = EditableMesh.of(map);
      for (const polygon of order.slice(first, first + count)) editable.remove(map.polygons[polygon]);
      return { map: { ...map, ...editable.toLists() }, routes };
    },
  };
}

const OTHER_TRIP_SETS = 3;

/** A fault that a simpler mesh hides from the case's route may still show between other ends. */
function withOtherRoutes({ parts, without }: MeshSimplification, random: Random): MeshSimplification {
  return {
    parts,
    without(testCase, first, count) {
      const map = without(testCase, first, count)?.map;
      if (map === undefined) return undefined;
      const data = fromLists('', map);
      const [start, goal] = lastEnds(testCase.routes);
      const [one, other, ...rest] = Array.from({ length: OTHER_TRIP_SETS }, () => tripsOn(data, random));
      const routes = [
        ...one.map((trip) => ({ ...trip, start })),
        ...other.map((trip) => ({ ...trip, goal })),
      ];
      return { map, routes: [...rest.flat(), ...routes] };
    },
  };
}

/** Makes a simplification of edits that are tried one at a time. */
function oneOf<Edit>(
  editsOf: (map: MeshCaseMap) => readonly Edit[],
  apply: (testCase: MeshCase, edit: Edit) => MeshCase | undefined,
): MeshSimplification {
  return {
    parts: ({ map }) => editsOf(map).length,
    without: (testCase, first, count) =>
      count > 1 ? undefined : apply(testCase, editsOf(testCase.map)[first]),
  };
}

function edgesWhere(isWanted: (editable: EditableMesh, edge: Edge) => unknown): (map: MeshCaseMap) => Edge[] {
  return (map) => {
    const editable = EditableMesh.of(map);
    return editable.edges.filter((edge) => isWanted(editable, edge));
  };
}

/** This simplification opens the walls that have no thickness. */
const thinWalls = oneOf(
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

/** The routes' ends move with the vertices. A mesh whose vertices have moved is no longer made of a grid. */
function withVerticesMoved({ map, routes }: MeshCase, vertices: Point[]): MeshCase {
  const mesh = meshOf(map);
  const move = (place: Place): Point => carried(place as Point, mesh, vertices);
  return {
    map: { ...map, vertices, grid: undefined },
    routes: routes.map((route) => withPlacesMoved(route, move)),
  };
}

/** This simplification moves one vertex of an edge to the other. A triangle that had the edge is gone. */
const collapses = oneOf(
  (map) => {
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
  ({ vertices }) => [...vertices.keys()],
  (testCase, vertex) => {
    const { map } = testCase;
    const vertices = map.vertices.with(vertex, rounded(map.vertices[vertex], 0));
    return areSimpler(vertices, map) ? withVerticesMoved(testCase, vertices) : undefined;
  },
);
