import { isDeepStrictEqual } from 'node:util';
import type { PathSearch } from '../../algorithms/pathfinders/algorithm.js';
import { DESCRIPTIONS } from '../../algorithms/pathfinders/descriptions.js';
import { findAlgorithm, PATHFINDERS } from '../../algorithms/pathfinders/registry.js';
import { type TourSearch, toTourQuery } from '../../algorithms/planners/planner.js';
import { PLANNERS } from '../../algorithms/planners/registry.js';
import type { AnyMap } from '../../maps/map.js';
import type { Tour, Trip } from '../../maps/route.js';
import type { Answer } from '../../maps/types.js';
import type { PathAnswer, Solver } from '../../problems/solver.js';
import { withoutDoneQuests } from '../../problems/tour/walker.js';
import type { Params } from '../../util/parameters.js';
import type { Entrant, EntrantSource } from './entrant.js';

/** The study's three algorithms run by default, and `dstar-lite` joins them on routes with changes. */
const DEFAULT_PATHFINDERS: Record<string, Entrant['isDefault']> = {
  dijkstra: true,
  astar: true,
  'bellman-ford': true,
  'dstar-lite': 'with changes',
};

export const pathfinders: EntrantSource = {
  name: 'algorithms',
  module: import.meta.url,
  offered: () =>
    PATHFINDERS.map(({ id, guarantee, parameters = {} }) => ({
      id,
      source: pathfinders.name,
      guarantee,
      parameters: Object.fromEntries(
        Object.entries(parameters).map(([name, parameter]) => [
          name,
          { ...parameter, help: DESCRIPTIONS[id].help?.[name] },
        ]),
      ),
      kind: 'trip',
      isDefault: DEFAULT_PATHFINDERS[id],
    })),
  guaranteeOn: ({ id }, map) => findAlgorithm(id, PATHFINDERS).guaranteeOn?.(map),
  listing: {
    title: 'Algorithms (--algorithms); * where the heuristic is admissible, else valid',
    lines: () =>
      PATHFINDERS.map(({ id, guarantee, guaranteeOn }) => ({
        id,
        promise: guaranteeOn ? `${guarantee}*` : guarantee,
        needs: DESCRIPTIONS[id].needs,
        what: DESCRIPTIONS[id].what,
      })),
  },
  async load({ id, params }, map) {
    const numbers = params as Params<number>;
    const { unsupported, build, open, followsChanges } = findAlgorithm(id, PATHFINDERS);
    return (
      unsupported(map) ?? {
        build: build && ((onProgress) => build(map, onProgress, numbers)),
        open: (index) => tripSolver(open(map, index, numbers), map, followsChanges),
      }
    );
  },
};

export const planners: EntrantSource = {
  name: 'planners',
  module: import.meta.url,
  offered: () =>
    PLANNERS.map(({ id, guarantee, parameters, maxQuests }) => ({
      id,
      source: planners.name,
      guarantee,
      parameters,
      kind: 'tour',
      maxSize: maxQuests,
      // ch-tour prepares for up to minutes, which nobody should wait for unasked.
      isDefault: id !== 'ch-tour',
    })),
  listing: {
    title: 'Quest planners (--algorithms); none takes negative edges',
    lines: () =>
      PLANNERS.map(({ id, guarantee, maxQuests, summary }) => ({
        id,
        promise: guarantee,
        needs: maxQuests < Infinity ? `up to ${maxQuests} quests` : 'quests',
        what: summary,
      })),
  },
  async load({ id, params }, map) {
    const numbers = params as Params<number>;
    const { unsupported, build, open } = findAlgorithm(id, PLANNERS);
    return (
      unsupported(map) ?? {
        build: build && ((onProgress) => build(map, onProgress, numbers)),
        open: (index) => tourSolver(open(map, index, numbers), map, build === undefined),
        toQuery: (problem) => withoutDoneQuests(problem as Tour),
      }
    );
  },
};

const read = (returned: unknown): PathAnswer => returned as Answer;

function tripSolver(search: PathSearch, map: AnyMap, followsChanges?: boolean): Solver<Trip, PathAnswer> {
  return {
    followsChanges,
    solve({ start, goal }: Trip, touched?: readonly number[]): Answer {
      const from = map.nodeAt(start, 'start');
      return touched && search.repair
        ? search.repair(from, touched)
        : search.find(from, map.nodeAt(goal, 'goal'));
    },
    read,
  };
}

function tourSolver(search: TourSearch, map: AnyMap, followsChanges: boolean): Solver<Tour, PathAnswer> {
  return {
    followsChanges,
    solve: (tour: Tour): Answer => search.plan(toTourQuery(tour, map)),
    read,
    isSame: isDeepStrictEqual,
  };
}
