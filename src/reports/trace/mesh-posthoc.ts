// This file writes a search on a mesh for Posthoc. It keeps the mesh's own coordinates, so that the two can be overlaid.

import type { Trace } from '../../algorithms/trace.js';
import type { Mesh } from '../../maps/mesh/mesh.js';
import { pointOf, verticesOf } from '../../maps/mesh/mesh-data.js';
import { goalsOf, startsOf } from '../../maps/route.js';
import type { Point } from '../../maps/types.js';
import { COLOURS } from '../scenes/marks.js';
import { asPoints } from '../scenes/mesh.js';
import { expression, FILLS, posthocText } from './posthoc.js';

/** A line is this share of the mesh's longer side wide. */
const LINE_SHARE = 1 / 400;

const asObject = ([x, y]: Point): { x: number; y: number } => ({ x, y });

/** `mesh` is the trace's map. The ends and the turning points are no polygons, so their ids follow the polygons'. */
export function meshPosthocTrace(mesh: Mesh, trace: Trace): Generator<string> {
  const { problem, answer, nodes, isSettling, parents, distances, cones } = trace;
  let lastId = mesh.nodeCount;
  const atPoint = (type: string, point: Point, before?: Point): object => {
    const pId = before ? lastId : null;
    return { type, id: ++lastId, pId, ...asObject(point), points: [before ?? point, point].map(asObject) };
  };
  function* events(): Generator<string> {
    for (const start of asPoints(startsOf(problem))) yield JSON.stringify(atPoint('source', start));
    for (const goal of asPoints(goalsOf(problem))) yield JSON.stringify(atPoint('destination', goal));
    for (const [event, polygon] of nodes.entries()) {
      yield JSON.stringify({
        type: isSettling[event] ? 'expanding' : 'generating',
        id: polygon + 1,
        pId: parents[event] === polygon ? null : parents[event] + 1,
        ...asObject(mesh.placeOf(polygon)),
        // A cone need not be the one that last reached its polygon, so that distance is not its own.
        g: cones.has(event) ? undefined : distances[event],
        points: Array.from(verticesOf(mesh.data, polygon), (vertex) => asObject(pointOf(mesh.data, vertex))),
        cone: cones.get(event)?.map(asObject),
      });
    }
    const path = asPoints(answer.path ?? []);
    for (const [step, point] of path.entries())
      yield JSON.stringify(atPoint('solution', point, path[step - 1]));
  }

  const { minX, minY, maxX, maxY } = mesh.boxes;
  const lineWidth = LINE_SHARE * Math.max(maxX - minX, maxY - minY);
  const view = (shape: string, type: keyof typeof FILLS, more: object = {}): object => ({
    $: shape,
    $if: expression(`$.type === '${type}'`),
    points: expression('$.points'),
    fill: FILLS[type],
    ...more,
  });
  const centre = { x: expression('$.x'), y: expression('$.y') };
  const disc = { ...centre, radius: 4 * lineWidth };
  const views = [
    view('polygon', 'generating'),
    view('polygon', 'expanding'),
    {
      $: 'polygon',
      $if: expression('!!$.cone'),
      points: expression('$.cone'),
      fill: COLOURS.current,
      clear: true,
    },
    view('path', 'solution', { 'line-width': lineWidth }),
    view('circle', 'source', disc),
    view('circle', 'destination', disc),
  ];
  return posthocText(views, { ...centre, scale: 1 }, events());
}
