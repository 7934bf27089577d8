// This file draws a mesh in characters, with a route and the answers to it.

import type { Mesh } from '../maps/mesh/mesh.js';
import { WALL } from '../maps/mesh/mesh-data.js';
import { formatPlace, type Place } from '../maps/types.js';
import { MeshRaster } from './scenes/mesh-raster.js';
import { type DrawnAnswer, type DrawnRoute, listPlaces, WIDTH } from './text-map.js';

/** A character is twice as high as it is wide. */
export const CHARACTER_TALLNESS = 2;
export const OFF_MESH_KEY = '# wall or off the mesh';
const GAP = 4;
const MAX_LINES = 24;
/** Smaller polygons would be hidden by their own edges. */
const MIN_SPOTS_A_POLYGON = 20;

/** Draws the mesh once for each answer, two side by side. The picture is coarse, so the paths' points are listed too. */
export function drawMesh(
  mesh: Mesh,
  { starts, goals }: Pick<DrawnRoute, 'starts' | 'goals'>,
  given: readonly DrawnAnswer[],
): string[] {
  const raster = new MeshRaster(mesh, (WIDTH - GAP) / 2, MAX_LINES, CHARACTER_TALLNESS);
  const ground: string[] = Array.from(raster.polygons, (polygon) => (polygon === WALL ? '#' : ' '));
  const hasEdges = ground.length >= MIN_SPOTS_A_POLYGON * mesh.nodeCount;
  for (const edge of hasEdges ? raster.edges(false) : [])
    for (const spot of raster.spotsAlong(edge)) if (ground[spot] === ' ') ground[spot] = '.';

  const panels = (given.length > 0 ? given : [{ title: 'the route', places: [] }]).map(
    ({ title, places }) => {
      const marks = [...ground];
      const put = (mark: string, at: readonly Place[]): void => {
        for (const spot of at.flatMap((place) => raster.spotOf(place) ?? [])) marks[spot] = mark;
      };
      for (const spot of raster.spotsAlong(places)) marks[spot] = '*';
      put('o', places);
      put('G', goals);
      put('S', starts);
      return [title, ...linesOf(marks, raster.width)];
    },
  );
  const lines: string[] = [];
  for (let first = 0; first < panels.length; first += 2) {
    const [left, right = []] = panels.slice(first, first + 2);
    const width = GAP + Math.max(raster.width, left[0].length);
    lines.push(...left.map((line, row) => (line.padEnd(width) + (right[row] ?? '')).trimEnd()), '');
  }
  const edgeKey = ground.includes('.') ? ', . edge between polygons' : '';
  return [
    ...lines,
    `S start, G goal, * path, o turning point, ${OFF_MESH_KEY}${edgeKey}.`,
    `The mesh reaches ${describeBounds(mesh)}.`,
    ...given.map(listPlaces),
  ];
}

export function linesOf(marks: readonly string[], width: number): string[] {
  return Array.from({ length: marks.length / width }, (_, row) =>
    marks.slice(row * width, (row + 1) * width).join(''),
  );
}

export function describeBounds({ boxes: { minX, minY, maxX, maxY } }: Mesh): string {
  return `from ${formatPlace([minX, minY])} at the top left to ${formatPlace([maxX, maxY])}`;
}
