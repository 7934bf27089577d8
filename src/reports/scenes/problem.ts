// This file draws a problem, and an answer to it, on any scene.

import { goalsOf, queryOf, type SearchProblem } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { evenlySpaced } from '../../util/collections.js';
import {
  earlyEndOf,
  pathsOf,
  rangeTest,
  reachOf,
  type ShownAnswer,
  stepsOf,
  strandedOf,
} from '../answers.js';
import { cornersOfLine, round, thinned } from './lines.js';
import { AREA_OPACITY, asMark, COLOURS, type MarkName } from './marks.js';
import { type Marker, type Scene, svgShape } from './scene.js';

/** More markers would hide the map, so more goals are drawn as dots. */
const MAX_GOAL_MARKERS = 20;
/** The paths of more units would hide the arrows, and swell the page. */
const MAX_UNIT_PATHS = 20;

/** A larger picture has one arrow for each square of several cells. */
const MAX_ARROWS_ACROSS = 30;

/** A picture has its layers in this order. The terrain lies on the areas, and a graph's labels lie on the crosses. */
export interface Layers {
  readonly areas?: string;
  readonly lines?: string;
  readonly crosses?: string;
  readonly dots: string;
  readonly markers: readonly Marker[];
  readonly onMarkers?: string;
}

export function problemLayers(scene: Scene, problem: SearchProblem): Layers {
  const goals = goalsOf(problem);
  const isInRange = rangeTest(scene.map, problem);
  const hasManyGoals = goals.length > MAX_GOAL_MARKERS;
  const starts: Marker[] = 'starts' in problem ? [] : [{ mark: 'start', place: problem.start }];
  return {
    areas: isInRange
      ? asMark('range', scene.nodes(isInRange, `fill="${COLOURS.range}" opacity="${AREA_OPACITY}"`))
      : '',
    crosses: asMark(
      'avoided',
      scene.crosses(scene.centresOf(queryOf(problem)?.avoid ?? []), COLOURS.avoided),
    ),
    dots:
      asMark('goals', scene.dots(hasManyGoals ? goals : [], COLOURS.goal)) +
      asMark('unit', scene.dots('starts' in problem ? problem.starts : [], COLOURS.start)),
    markers: [...starts, ...(hasManyGoals ? [] : goals).map((place): Marker => ({ mark: 'goal', place }))],
  };
}

/** A curve could cut the corner of an avoided cell, so such a path is never smoothed. */
export function answerLayers(
  scene: Scene,
  problem: SearchProblem,
  answer: ShownAnswer,
  isSmoothed = false,
): Layers {
  const reached = new Set(reachOf(problem, answer).map((place) => scene.map.find(place)));
  const paths = pathsOf(problem, answer);
  const steps = stepsOf(scene.map, problem, answer);
  const end = earlyEndOf(problem, answer);
  return {
    areas:
      reached.size > 0
        ? asMark(
            'reach',
            scene.nodes((node) => reached.has(node), `fill="${COLOURS.reach}"`),
          )
        : '',
    lines: steps
      ? unitPaths(scene, paths) + arrows(scene, steps)
      : scene.path(paths[0] ?? [], isSmoothed && !queryOf(problem)?.avoid.length),
    dots: asMark('stranded', scene.dots(strandedOf(problem, answer), COLOURS.avoided)),
    markers: end ? [end] : [],
  };
}

/** A drawing has what goes under the terrain and what goes over it. */
export type Drawing = Readonly<Record<'under' | 'over', string>>;

/** Markers of one place stand side by side. */
export function stack(scene: Scene, layers: readonly Layers[], markerSize?: number): Drawing {
  const all = (name: Exclude<keyof Layers, 'markers'>): string =>
    layers.map((own) => own[name] ?? '').join('');
  const markers = scene.markers(
    layers.flatMap((own) => own.markers),
    false,
    markerSize,
  );
  return {
    under: all('areas'),
    over: all('lines') + all('crosses') + scene.labels() + all('dots') + markers + all('onMarkers'),
  };
}

/** The marks name all the paths, and some of them. */
export function unitPaths(
  scene: Scene,
  paths: readonly (readonly Place[])[],
  [all, some]: readonly MarkName[] = ['unitPath', 'someUnitPaths'],
): string {
  const found = paths.filter(({ length }) => length > 1);
  const shown = evenlySpaced(found, MAX_UNIT_PATHS).map((path) => scene.walksOf(path));
  const lines = shown.flat().flatMap((walk) => {
    const corners = cornersOfLine(scene.centresOf(walk));
    return corners.length > 1 ? `M${corners.join('L')}` : [];
  });
  const style = `class="path" fill="none" stroke="${COLOURS.unitPath}" stroke-width="${Math.max(0.2, round(0.1 * scene.unit))}" stroke-linejoin="round"`;
  return asMark(shown.length < found.length ? some : all, svgShape(lines, style)) + scene.jumps(shown);
}

function arrows(scene: Scene, steps: Int32Array): string {
  const { map, layout } = scene;
  const hasPortals = map.features.portals;
  const nodes = [...steps.keys()].filter(
    (node) => steps[node] >= 0 && !(hasPortals && scene.isJump(map.placeOf(node), map.placeOf(steps[node]))),
  );
  const side = Math.ceil(Math.max(layout.width, layout.height) / MAX_ARROWS_ACROSS);
  const pieces = (side > 1 ? thinned(nodes, layout.centreOf, side) : nodes).map((node) =>
    scene.stepArrow(layout.centreOf(node), layout.centreOf(steps[node]), 0.66 * side),
  );
  const style = `fill="none" stroke="${COLOURS.arrow}" stroke-width="${round(0.08 * side)}" stroke-linejoin="round"`;
  return asMark('arrow', svgShape(pieces, style));
}
