import type { Trace } from '../../algorithms/trace.js';
import { goalsOf, queryOf, startsOf } from '../../maps/route.js';
import { formatPlace, type Place } from '../../maps/types.js';
import { earlyEndOf, pathsOf, rangeTest, reachOf } from '../answers.js';
import { linksOf, portalEnds } from '../portals.js';
import { sceneOf } from '../scenes/lookup.js';
import { COLOURS } from '../scenes/marks.js';

/** Posthoc evaluates what stands in these braces for each event. */
const expression = (code: string): string => `\${{ ${code} }}`;

const FILLS = {
  source: COLOURS.start,
  destination: COLOURS.goal,
  range: COLOURS.range,
  avoided: COLOURS.avoided,
  portal: COLOURS.portal,
  generating: COLOURS.frontier,
  expanding: COLOURS.visited,
  solution: COLOURS.path,
  reach: COLOURS.reach,
  fallsShort: COLOURS.short,
  gaveUp: COLOURS.avoided,
};

/**
 * Yields the trace in the format of the Posthoc visualiser, version 1.4.0. Ids count from 1, because Posthoc
 * ends a path at 0.
 */
export function* posthocTrace(trace: Trace): Generator<string> {
  const { map, problem, answer } = trace;
  const scene = sceneOf(map);
  const event = (type: keyof typeof FILLS, node: number, parent = node, g?: number): string => {
    const [x, y] = scene?.layout.centreOf(node).map((centre) => centre - 0.5) ?? [node % 256, node >> 8];
    // In a raster, a node's position is its name.
    const label = scene?.isRaster ? undefined : formatPlace(map.placeOf(node));
    return JSON.stringify({ type, id: node + 1, pId: parent === node ? null : parent + 1, x, y, g, label });
  };
  // A blocked hexagon is no node, so it gets an id that no node has.
  let lastId = map.nodeCount;
  function* eventsAt(type: keyof typeof FILLS, places: readonly Place[]): Generator<string> {
    for (const place of places) {
      const node = map.find(place);
      const [x, y] = scene?.locate(place)?.map((centre) => centre - 0.5) ?? [];
      if (node >= 0) yield event(type, node);
      else if (x !== undefined)
        yield JSON.stringify({ type, id: ++lastId, pId: null, x, y, label: formatPlace(place) });
    }
  }
  function* events(): Generator<string> {
    yield* eventsAt('source', startsOf(problem));
    const isInRange = rangeTest(map, problem);
    for (let node = 0; isInRange && node < map.nodeCount; node++)
      if (isInRange(node)) yield event('range', node);
    yield* eventsAt('destination', goalsOf(problem));
    yield* eventsAt('avoided', queryOf(problem)?.avoid ?? []);
    yield* eventsAt('portal', portalEnds(linksOf(map)));
    for (const [index, node] of trace.nodes.entries())
      yield event(
        trace.isSettling[index] ? 'expanding' : 'generating',
        node,
        trace.parents[index],
        trace.distances[index],
      );
    yield* eventsAt('reach', reachOf(problem, answer));
    for (const places of pathsOf(problem, answer)) {
      const path = places.map((place) => map.find(place)).filter((node) => node >= 0);
      for (const [index, node] of path.entries()) yield event('solution', node, path[index - 1]);
    }
    const end = earlyEndOf(problem, answer);
    if (end) yield* eventsAt(end.mark, [end.place]);
  }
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
  let separator = '';
  for (const text of events()) {
    yield separator + text;
    separator = ',\n';
  }
  yield '\n]}\n';
}
