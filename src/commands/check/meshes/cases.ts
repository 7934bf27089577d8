// This file defines and generates test cases on meshes, and the routes for a user's own mesh.
import {
  drawEnd,
  drawMeshRequest,
  END_POSITIONS,
  type EndPosition,
  generateMesh,
} from '../../../maps/generate/meshes.js';
import type { Mesh } from '../../../maps/mesh/mesh.js';
import { fromLists, type MeshData, type MeshLists } from '../../../maps/mesh/mesh-data.js';
import type { Trip } from '../../../maps/route.js';
import type { Point } from '../../../maps/types.js';
import type { Random } from '../../../util/random.js';
import type { CaseRoute } from '../case-routes.js';
import { type Simplification, type TestCase, type TestCaseFamily, tripsAmong } from '../test-cases.js';

/** Every mesh that `check` generates, or copies from a level, has this form. */
export interface MeshCaseMap extends MeshLists {
  readonly type: 'mesh';
  readonly name?: string;
  readonly grid?: MeshData['grid'];
}

export type MeshCase = TestCase<MeshCaseMap>;
export type MeshSimplification = Simplification<MeshCaseMap>;

/** Makes a simplification of edits that are tried one at a time. */
export function oneOf<Edit>(
  listEdits: (testCase: MeshCase) => readonly Edit[],
  apply: (testCase: MeshCase, edit: Edit) => MeshCase | undefined,
): MeshSimplification {
  // Each failure has its own array of routes.
  const known = new WeakMap<readonly CaseRoute[], readonly Edit[]>();
  const editsOf = (testCase: MeshCase): readonly Edit[] => {
    const edits = known.get(testCase.routes) ?? listEdits(testCase);
    known.set(testCase.routes, edits);
    return edits;
  };
  return {
    parts: (testCase) => editsOf(testCase).length,
    without: (testCase, first, count) => (count > 1 ? undefined : apply(testCase, editsOf(testCase)[first])),
  };
}

/** Half of the ends are inside a polygon, as nearly all of a game's are. */
const END_MIX = ['interior', ...END_POSITIONS] as const;
const ENDS_IN_A_CASE = 18;
/** A plain visibility graph must be able to answer on the largest mesh within the time limit. */
const LONGEST_SIDE = 10;

export function tripsOn(data: MeshData, random: Random, positions: readonly EndPosition[] = END_MIX): Trip[] {
  const ends = Array.from({ length: ENDS_IN_A_CASE }, () => drawEnd(data, random.pick(positions), random));
  return tripsAmong(ends, random);
}

/** The size of a mesh case is the longest side that its lattice may have. A plug-in can see no rules to refuse. */
export const meshCases: TestCaseFamily<null, number, MeshCaseMap> = {
  type: 'mesh',
  randomSize: (nth, count) => 2 + Math.round(((LONGEST_SIDE - 2) * nth) / count),
  randomRules: () => null,
  generate(_, longestSide, random) {
    const map = generateMesh(drawMeshRequest(longestSide, random), random);
    return { map, routes: tripsOn(fromLists('', map), random) };
  },
  variant: () => undefined,
  placesIn: (longestSide) => longestSide,
  similarSizes: () => [],
};

/** One route in this many on a level has its ends moved. */
const ROUTES_PER_MOVED_ROUTE = 3;

/** Moves the ends of some trips to edges and vertices of the polygons that they are in. */
export function withEndsOnEdges(trips: readonly Trip[], mesh: Mesh, random: Random): Trip[] {
  const moved = (place: Trip['start']): Point =>
    drawEnd(mesh.data, random.pick(END_POSITIONS), random, mesh.find(place));
  return trips.map((trip, index) =>
    (index + 1) % ROUTES_PER_MOVED_ROUTE === 0 ? { start: moved(trip.start), goal: moved(trip.goal) } : trip,
  );
}
