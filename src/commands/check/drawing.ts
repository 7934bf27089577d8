// This file draws a failure in characters, with the pathfinder's answer beside a right one.
import { prepareForAnyMap } from '../../algorithms/any-map.js';
import type { AnyMap } from '../../maps/map.js';
import type { Pathfinder, Place } from '../../maps/types.js';
import { abilitiesAsked, type CaseRoute, goalsOf, startsOf } from './case-routes.js';
import { type Failure, failedRoute } from './failure.js';
import { caseTypeOf } from './lookup.js';

export function drawAnswers(failure: Failure): string[] | undefined {
  const { map, definition, places } = failure;
  if (definition === null) return undefined;
  const route = failedRoute(failure);
  const { titles, isRange } = drawingOf(route);
  const answers = [
    { title: titles[0], places: places ?? [] },
    { title: titles[1], places: rightPlaces(route, map) },
  ].filter((answer) => answer.places.length > 0);
  const marks = { starts: startsOf(route), goals: goalsOf(route), avoid: route.avoid ?? [], isRange };
  const { draw, tidy } = caseTypeOf(definition);
  return draw(tidy(definition), marks, answers);
}

function drawingOf(route: CaseRoute): { titles: [own: string, right: string]; isRange: boolean } {
  if (route.reach !== undefined) return { titles: ['its range', 'the right range'], isRange: true };
  if (startsOf(route).length > 1) return { titles: ['its paths', 'shortest paths'], isRange: false };
  return { titles: ['its path', route.closest ? 'a right path' : 'a shortest path'], isRange: false };
}

export function exactPathfinder(map: AnyMap): Pathfinder {
  if (map.type === 'mesh') return prepareForAnyMap('polyanya', map);
  return prepareForAnyMap(map.features.negative ? 'bellman-ford' : 'dijkstra', map);
}

function rightPlaces(route: CaseRoute, map: AnyMap): Place[] {
  const { start: _start, goal: _goal, starts: _starts, update: _update, reach, ...query } = route;
  const { negative } = map.features;
  // The only pathfinder for negative edges does not take every query.
  if (negative && abilitiesAsked(route).some((ability) => ability !== 'goals')) return [];
  const finder = exactPathfinder(map);
  return startsOf(route).flatMap((start) =>
    reach === undefined
      ? (finder.find(start, goalsOf(route)[0], query).path ?? [])
      : finder.reach(start, reach).places,
  );
}
