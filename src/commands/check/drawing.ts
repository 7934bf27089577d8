// This file draws a failure in characters, with the pathfinder's answer beside a right one.
import { preparePathfinder } from '../../algorithms/pathfinders/registry.js';
import type { AnyMap } from '../../maps/map.js';
import type { Place } from '../../maps/types.js';
import { abilitiesAsked, type CaseRoute, goalsOf, startsOf } from './case-routes.js';
import type { Failure } from './checker.js';
import { caseTypeOf } from './lookup.js';

export function drawFailure({ map, definition, routes, places }: Failure): string[] {
  if (definition === null) return [];
  const route = routes[routes.length - 1];
  const [ownTitle, rightTitle] = titlesFor(route);
  const answers = [
    { title: ownTitle, places: places ?? [] },
    { title: rightTitle, places: rightPlaces(route, map) },
  ].filter((answer) => answer.places.length > 0);
  const marks = {
    starts: startsOf(route),
    goals: goalsOf(route),
    avoid: route.avoid ?? [],
    isRange: route.reach !== undefined,
  };
  const { draw, tidy } = caseTypeOf(definition);
  const lines = draw(tidy(definition), marks, answers) ?? [
    'It is too large to draw here; "trace" can draw it.',
  ];
  return [...lines.map((line) => `  ${line}`.trimEnd()), ''];
}

function titlesFor(route: CaseRoute): [own: string, right: string] {
  if (route.reach !== undefined) return ['its range', 'the right range'];
  if (startsOf(route).length > 1) return ['its paths', 'shortest paths'];
  return ['its path', route.closest ? 'a right path' : 'a shortest path'];
}

function rightPlaces(route: CaseRoute, map: AnyMap): Place[] {
  const { start: _start, goal: _goal, starts: _starts, reach, ...query } = route;
  const { negative } = map.features;
  // The only pathfinder for negative edges does not take every query.
  if (negative && abilitiesAsked(route).some((ability) => ability !== 'goals')) return [];
  const finder = preparePathfinder(negative ? 'bellman-ford' : 'dijkstra', map);
  return startsOf(route).flatMap((start) =>
    reach === undefined
      ? (finder.find(start, goalsOf(route)[0], query).path ?? [])
      : finder.reach(start, reach).places,
  );
}
