import { isDeepStrictEqual } from 'node:util';
import { abilitiesOf } from '../../algorithms/pathfinders/algorithm.js';
import { DESCRIPTIONS } from '../../algorithms/pathfinders/descriptions.js';
import { QuerySearch } from '../../algorithms/pathfinders/query-search.js';
import { findAlgorithm, PATHFINDERS } from '../../algorithms/pathfinders/registry.js';
import { type TourSearch, toTourQuery } from '../../algorithms/planners/planner.js';
import { PLANNERS } from '../../algorithms/planners/registry.js';
import { type DiscreteMap, IS_MESH } from '../../maps/map.js';
import type { QueriedTrip, Reach, Tour, UnitGroup } from '../../maps/route.js';
import type { Answer, FlowField } from '../../maps/types.js';
import type { FieldAnswer } from '../../problems/field/adapter.js';
import type { RangeAnswer } from '../../problems/reach/adapter.js';
import type { Difference, PathAnswer, Solver } from '../../problems/solver.js';
import { withoutDoneQuests } from '../../problems/tour/walker.js';
import { hashOf } from '../../util/hash.js';
import type { Params } from '../../util/parameters.js';
import type { Entrant, EntrantSource } from './entrant.js';

/** The study's three algorithms run by default, and two more join them on the routes that those are made for. */
const DEFAULT_PATHFINDERS: Record<string, Entrant['isDefault']> = {
  dijkstra: true,
  astar: true,
  'bellman-ford': true,
  'dstar-lite': 'changes',
  'flow-field': 'field',
};

/** An algorithm whose speed has changed since a release has a revision, so that `--resume` does not mix its old and new times. */
const REVISIONS: Record<string, number> = { 'subgoal-ch': 2 };

export const pathfinders: EntrantSource = {
  name: 'algorithms',
  module: import.meta.url,
  offered: () =>
    PATHFINDERS.map(({ id, guarantee, parameters = {}, ...rest }) => ({
      id,
      source: pathfinders.name,
      guarantee,
      supports: abilitiesOf(rest),
      parameters: Object.fromEntries(
        Object.entries(parameters).map(([name, parameter]) => [
          name,
          { ...parameter, help: DESCRIPTIONS[id].help?.[name] },
        ]),
      ),
      kind: 'trip',
      isDefault: DEFAULT_PATHFINDERS[id],
    })),
  codeHashOf: ({ id }) => (REVISIONS[id] ? hashOf('c', [id, REVISIONS[id]]) : undefined),
  guaranteeOn: ({ id }, map) =>
    map.type === 'mesh' ? undefined : findAlgorithm(id, PATHFINDERS).guaranteeOn?.(map),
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
    if (map.type === 'mesh') return IS_MESH;
    const numbers = params as Params<number>;
    const algorithm = findAlgorithm(id, PATHFINDERS);
    const { unsupported, build, open } = algorithm;
    return (
      unsupported(map) ?? {
        build: build && ((onProgress) => build(map, onProgress, numbers)),
        open: (index) =>
          pathSolver(new QuerySearch(map, algorithm, open(map, index, numbers), numbers.limit)),
      }
    );
  },
};

export const planners: EntrantSource = {
  name: 'planners',
  module: import.meta.url,
  offered: () =>
    PLANNERS.map(({ id, guarantee, parameters, maxQuests, isOptIn }) => ({
      id,
      source: planners.name,
      guarantee,
      parameters,
      kind: 'tour',
      maxSize: maxQuests,
      isDefault: !isOptIn,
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
    if (map.type === 'mesh') return IS_MESH;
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

function pathSolver(queries: QuerySearch): Solver<QueriedTrip, PathAnswer> {
  const { map, search, limit } = queries;
  const reach: Solver<Reach, RangeAnswer> = {
    solve: (problem) => queries.reach(problem.start, problem.reach),
    read: (returned) => returned as RangeAnswer,
  };
  const field: Solver<UnitGroup, FieldAnswer> = {
    solve: ({ goal }) => search.field?.(map.nodeAt(goal, 'goal')),
    read: (returned, { starts }) => readField(returned as FlowField, starts),
  };
  return {
    others: { reach, field },
    update: queries.canUpdate ? ({ touched }: Difference): void => queries.update(touched) : undefined,
    slowestStepMs: () => search.state.slowestStepMs,
    observe(observer) {
      search.state.observer = observer;
    },
    solve({ start, goal, query }: QueriedTrip, touched?: readonly number[]): Answer {
      if (query !== undefined || limit !== undefined) return queries.find(start, goal, query);
      const from = map.nodeAt(start, 'start');
      return touched && search.repair
        ? search.repair(from, touched)
        : search.find(from, map.nodeAt(goal, 'goal'));
    },
    read,
  };
}

/** A unit reads its steps from the field as it goes, so following the field is not timed. */
function readField({ path, expanded, relaxations }: FlowField, starts: UnitGroup['starts']): FieldAnswer {
  const parts = starts.map((start): PathAnswer => {
    const own = path(start);
    return { status: own ? 'ok' : 'no-path', path: own, cost: null, expanded: null, relaxations: null };
  });
  return { parts, shared: { expanded, relaxations } };
}

function tourSolver(search: TourSearch, map: DiscreteMap, followsChanges: boolean): Solver<Tour, PathAnswer> {
  const update = ({ touched }: Difference): void => search.update?.(touched);
  return {
    update: followsChanges || search.update ? update : undefined,
    slowestStepMs: () => search.slowestStepMs,
    observe: (observer) => search.observe?.(observer),
    solve: (tour: Tour): Answer => search.plan(toTourQuery(tour, map)),
    read,
    isSame: isDeepStrictEqual,
  };
}
