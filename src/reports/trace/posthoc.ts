import type { Events, Trace } from '../../algorithms/trace.js';
import type { AnyMap } from '../../maps/map.js';
import { goalsOf, queryOf, startsOf } from '../../maps/route.js';
import { formatPlace, type Place } from '../../maps/types.js';
import { earlyEndOf, pathsOf, rangeTest, reachOf } from '../answers.js';
import { linksOf, portalEnds } from '../portals.js';
import { sceneOf } from '../scenes/lookup.js';
import { COLOURS } from '../scenes/marks.js';
import type { Scene } from '../scenes/scene.js';

/** Posthoc evaluates what stands in these braces for each event. */
export const expression = (code: string): string => `\${{ ${code} }}`;

type SearchType = 'expanding' | 'generating';

export const FILLS = {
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

/** This class writes the events of one map, each as JSON. Ids count from 1, because Posthoc ends a path at 0. */
export class PosthocEvents<Type extends string> {
  private readonly scene: Scene | undefined;
  /** A blocked hexagon is no node, so it gets an id that no node has. */
  private lastId: number;

  constructor(private readonly map: AnyMap) {
    this.scene = sceneOf(map);
    this.lastId = map.nodeCount;
  }

  one(type: Type | SearchType, node: number, parent = node, g?: number): string {
    const { map, scene } = this;
    const [x, y] = scene?.layout.centreOf(node).map((centre) => centre - 0.5) ?? [node % 256, node >> 8];
    // In a raster, a node's position is its name.
    const label = scene?.isRaster ? undefined : formatPlace(map.placeOf(node));
    return JSON.stringify({ type, id: node + 1, pId: parent === node ? null : parent + 1, x, y, g, label });
  }

  *at(type: Type, places: readonly Place[]): Generator<string> {
    for (const place of places) {
      const node = this.map.find(place);
      const [x, y] = this.scene?.locate(place)?.map((centre) => centre - 0.5) ?? [];
      if (node >= 0) yield this.one(type, node);
      else if (x !== undefined)
        yield JSON.stringify({ type, id: ++this.lastId, pId: null, x, y, label: formatPlace(place) });
    }
  }

  *along(type: Type, places: readonly Place[]): Generator<string> {
    const path = places.map((place) => this.map.find(place)).filter((node) => node >= 0);
    for (const [index, node] of path.entries()) yield this.one(type, node, path[index - 1]);
  }

  *of({ nodes, isSettling, parents, distances }: Events): Generator<string> {
    for (const [index, node] of nodes.entries())
      yield this.one(isSettling[index] ? 'expanding' : 'generating', node, parents[index], distances[index]);
  }
}

export function posthocTrace(trace: Trace): Generator<string> {
  const { map, problem, answer } = trace;
  const write = new PosthocEvents<keyof typeof FILLS>(map);
  function* events(): Generator<string> {
    yield* write.at('source', startsOf(problem));
    const isInRange = rangeTest(map, problem);
    for (let node = 0; isInRange && node < map.nodeCount; node++)
      if (isInRange(node)) yield write.one('range', node);
    yield* write.at('destination', goalsOf(problem));
    yield* write.at('avoided', queryOf(problem)?.avoid ?? []);
    yield* write.at('portal', portalEnds(linksOf(map)));
    yield* write.of(trace);
    yield* write.at('reach', reachOf(problem, answer));
    for (const places of pathsOf(problem, answer)) yield* write.along('solution', places);
    const end = earlyEndOf(problem, answer);
    if (end) yield* write.at(end.mark, [end.place]);
  }
  return posthocFile(FILLS, events());
}

/** Draws each event as a square. `fills` has a colour for each type of event. */
export function posthocFile(
  fills: Readonly<Record<string, string>>,
  events: Iterable<string>,
): Generator<string> {
  const views = Object.entries(fills).map(([type, fill]) => ({
    $: 'rect',
    $if: expression(`$.type === '${type}'`),
    x: expression('$.x'),
    y: expression('$.y'),
    width: 1,
    height: 1,
    fill,
  }));
  return posthocText(views, { x: expression('$.x + 0.5'), y: expression('$.y + 0.5'), scale: 1 }, events);
}

/** Yields a file in the format of the Posthoc visualiser, version 1.4.0. */
export function* posthocText(
  main: readonly object[],
  pivot: object,
  events: Iterable<string>,
): Generator<string> {
  yield `{"version":"1.4.0",\n"views":${JSON.stringify({ main })},\n"pivot":${JSON.stringify(pivot)},\n"events":[\n`;
  let separator = '';
  for (const text of events) {
    yield separator + text;
    separator = ',\n';
  }
  yield '\n]}\n';
}
