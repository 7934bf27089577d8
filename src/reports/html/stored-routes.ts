// This file finds the routes whose answers a report can draw, each with the scene of its map.

import { mapFromDefinition } from '../../formats/json-map.js';
import type { SearchProblem } from '../../maps/route.js';
import type { Kind } from '../../problems/kind.js';
import { kindCalled } from '../../problems/kinds.js';
import { pathKey } from '../../results/routes.js';
import type { Results, Row, StoredMap, StoredPath } from '../../results/schema.js';
import { problemOf, routeKey } from '../../results/stored-queries.js';
import { evenlySpaced, groupBy } from '../../util/collections.js';
import { type Paragraph, text } from '../document.js';
import { routeTitle } from '../route-tables.js';
import { sceneOf } from '../scenes/lookup.js';
import { plural, whole } from '../units.js';
import { Backdrop } from './backdrop.js';

const MAX_ROUTES = 6;

export interface Answer {
  readonly row: Row;
  /** A run stores only so many paths, and a row without an answer has none. */
  readonly stored: StoredPath | undefined;
}

export interface DrawnRoute {
  readonly title: string;
  readonly map: StoredMap;
  readonly backdrop: Backdrop;
  /** The run does not hold the whole problem of a tour, of agents, of a route with changes, or of a query that it had no room for. */
  readonly problem: SearchProblem | undefined;
  /** Each algorithm has one answer, from the first run that stored its path. */
  readonly answers: readonly Answer[];
}

interface DrawnRoutes {
  /** Each answer to these routes is one picture. */
  readonly single: readonly DrawnRoute[];
  /** Each answer to these routes is a plan for many agents. */
  readonly planned: readonly DrawnRoute[];
  /** These lines name the maps that cannot be drawn. */
  readonly omissions: readonly Paragraph[];
}

/** Each agent has ends of its own, so a route for many agents has none. */
export function hasPlans({ ends }: Kind): boolean {
  return ends.length === 0;
}

export function drawnRoutes(runs: readonly Results[]): DrawnRoutes {
  const maps = new Map(
    runs.toReversed().flatMap((run) => run.maps.toReversed().map((map) => [map.hash, map])),
  );
  const queries = new Map(runs.flatMap((run) => run.queries ?? []).map((query) => [routeKey(query), query]));
  const stored = answersByRoute(runs);
  const answered = stored.filter(([{ row }]) => !row.epoch);
  const backdrops = new Map(
    [...maps.values()]
      .filter(
        ({ hash, definition }) => definition === null || answered.some(([{ row }]) => row.mapHash === hash),
      )
      .map((map, index) => [map.hash, backdropOf(map, `terrain-${index}`)]),
  );
  const routes = answered.flatMap((answers): DrawnRoute[] => {
    const [{ row }] = answers;
    const [map, backdrop] = [maps.get(row.mapHash), backdrops.get(row.mapHash)];
    return map && backdrop instanceof Backdrop
      ? [
          {
            title: routeTitle(row, maps.size > 1),
            map,
            backdrop,
            problem: problemOf(row, queries.get(routeKey(row))),
            answers,
          },
        ]
      : [];
  });
  const isPlanned = ({ answers: [{ row }] }: DrawnRoute): boolean => hasPlans(kindCalled(row.kind));
  const reasons = [...backdrops].flatMap(([hash, reason]) =>
    typeof reason === 'string' ? [`Map ${maps.get(hash)?.name} is left out: ${reason}.`] : [],
  );
  const omissions =
    reasons.length > MAX_ROUTES
      ? [`${plural(reasons.length, 'map')} are left out: there is no room to embed or draw them all.`]
      : reasons;
  if (answered.length < stored.length)
    omissions.push(
      'Routes after an update are left out, since a run stores the map only as it began; trace draws them.',
    );
  return {
    single: evenlySpaced(
      routes.filter((route) => !isPlanned(route)),
      MAX_ROUTES,
    ),
    planned: evenlySpaced(routes.filter(isPlanned), MAX_ROUTES),
    omissions: omissions.map((line) => text(line, 'quiet')),
  };
}

/** A section that has only some of the routes says so. */
export function extentNote(shown: number, total: number): Paragraph[] {
  return shown < total
    ? [text(`This section shows ${whole(shown)} of the ${plural(total, 'route')}.`, 'quiet')]
    : [];
}

/** Returns the map's backdrop, or the reason why it cannot be drawn. */
function backdropOf({ definition }: StoredMap, id: string): Backdrop | string {
  if (definition === null) return 'it is too large to embed';
  const scene = sceneOf(mapFromDefinition(definition));
  return scene ? new Backdrop(scene, id) : 'it is a large graph without coordinates';
}

/** Returns the answers to each route that has a stored path. */
function answersByRoute(runs: readonly Results[]): Answer[][] {
  const all = runs.flatMap(({ rows, paths }) => {
    const pathOf = new Map(paths.map((stored) => [pathKey(stored), stored]));
    return rows.map((row): Answer => ({ row, stored: pathOf.get(pathKey(row)) }));
  });
  const distinct = [...groupBy(all, ({ row }) => pathKey(row)).values()].map(
    (alike) => alike.find(({ stored }) => stored) ?? alike[0],
  );
  return [...groupBy(distinct, ({ row }) => routeKey(row)).values()].filter((answers) =>
    answers.some(({ stored }) => stored),
  );
}
