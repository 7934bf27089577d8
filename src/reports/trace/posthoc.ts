import type { Trace } from '../../algorithms/trace.js';
import { formatPlace } from '../../maps/types.js';
import { sceneOf } from '../scenes/lookup.js';
import { COLOURS } from '../scenes/marks.js';

/** Posthoc evaluates what stands in these braces for each event. */
const expression = (code: string): string => `\${{ ${code} }}`;

const FILLS = {
  source: '#14633f',
  destination: '#7a1f8f',
  generating: COLOURS.frontier,
  expanding: COLOURS.visited,
  solution: COLOURS.path,
};

/**
 * Yields the trace in the format of the Posthoc visualiser, version 1.4.0. Ids count from 1, because Posthoc
 * ends a path at 0.
 */
export function* posthocTrace(trace: Trace): Generator<string> {
  const { map } = trace;
  const scene = sceneOf(map);
  const event = (type: keyof typeof FILLS, node: number, parent = node, g?: number): string => {
    const [x, y] = scene?.layout.centreOf(node).map((centre) => centre - 0.5) ?? [node % 256, node >> 8];
    // In a raster, a node's position is its name.
    const label = scene?.isRaster ? undefined : formatPlace(map.placeOf(node));
    return JSON.stringify({ type, id: node + 1, pId: parent === node ? null : parent + 1, x, y, g, label });
  };
  const views = {
    main: Object.entries(FILLS).map(([type, fill]) => ({
      $: 'rect',
      $if: expression(`$.type === '${type}'`),
      x: expression('$.x'),
      y: expression('$.y'),
      width: 1,
      height: 1,
      fill,
    })),
  };
  const pivot = { x: expression('$.x + 0.5'), y: expression('$.y + 0.5'), scale: 1 };
  yield `{"version":"1.4.0",\n"views":${JSON.stringify(views)},\n"pivot":${JSON.stringify(pivot)},\n"events":[\n`;
  yield `${event('source', map.nodeAt(trace.start, ''))},\n${event('destination', map.nodeAt(trace.goal, ''))}`;
  for (const [index, node] of trace.nodes.entries()) {
    yield `,\n${event(trace.isSettling[index] ? 'expanding' : 'generating', node, trace.parents[index], trace.distances[index])}`;
  }
  const path = trace.pathNodes;
  for (const [index, node] of path.entries()) yield `,\n${event('solution', node, path[index - 1])}`;
  yield '\n]}\n';
}
