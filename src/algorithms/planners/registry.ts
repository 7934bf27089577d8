import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import type { Params } from '../../util/parameters.js';
import { refuseNegativeEdges } from '../pathfinders/algorithm.js';
import { ch } from '../pathfinders/hierarchy/ch.js';
import type { Hierarchy } from '../pathfinders/hierarchy/hierarchy.js';
import { LANDMARKS_PARAMETER, type LandmarkTable } from '../pathfinders/landmarks/placement.js';
import { ANNEALING_PARAMETERS, anneal } from './annealing.js';
import { HierarchyTour } from './ch-tour.js';
import { bestOrder, MAX_EXACT_QUESTS } from './exact.js';
import { evolve, GENETIC_PARAMETERS } from './genetic.js';
import { localSearch } from './local-search.js';
import type { Planner, TourQuery, TourSearch } from './planner.js';
import { Rdmo } from './rdmo.js';
import { buildTurnTable, LandmarkRdmo } from './rdmo-landmarks.js';
import { PARETO_PARAMETERS, ParetoTour } from './rtaa-pareto.js';
import { LegSearch, type StopTable } from './stops.js';

/** A search over orders takes time that grows with the square of their length, or faster. */
const MAX_ORDERED_QUESTS = 100;

const unsupported = refuseNegativeEdges;

/** Makes a planner that computes all leg costs first, and leaves only the order of the stops to `choose`. */
function orderingPlanner(choose: (stops: StopTable, params: Params<number>) => Int32Array): Planner['open'] {
  return (map, _, params): TourSearch => {
    const legs = new LegSearch(map);
    return {
      plan(tour: TourQuery): Answer {
        const counts = { expanded: 0, relaxations: 0 };
        const stops = legs.buildStopTable(tour, counts);
        return legs.follow(tour, stops, stops.makeFeasible(choose(stops, params)), counts);
      },
      observe: (observer) => legs.observe(observer),
    };
  };
}

function polishedRdmo(map: DiscreteMap): TourSearch {
  const rdmo = new Rdmo(map);
  const legs = new LegSearch(map);
  return {
    plan(tour: TourQuery): Answer {
      const counts = { expanded: 0, relaxations: 0 };
      const order = rdmo.order(tour, counts);
      if (order === undefined) return { status: 'no-path', cost: null, path: null, ...counts };
      const stops = legs.buildStopTable(tour, counts);
      return legs.follow(tour, stops, localSearch(stops, Int32Array.from(order)), counts);
    },
    observe(observer): void {
      rdmo.observe(observer);
      legs.observe(observer);
    },
  };
}

const HEURISTIC_DEFAULTS = {
  guarantee: 'valid',
  maxQuests: MAX_ORDERED_QUESTS,
  unsupported,
} as const satisfies Partial<Planner>;

/** This list drives `list`, the default for quest files, and the planners' conformance tests. */
export const PLANNERS: readonly Planner[] = [
  {
    ...HEURISTIC_DEFAULTS,
    id: 'rdmo',
    summary: 'Greedy multi-target A* that avoids turns',
    maxQuests: Infinity,
    open: (map) => new Rdmo(map),
  },
  {
    ...HEURISTIC_DEFAULTS,
    id: 'rdmo-landmarks',
    summary: 'The same rule, guided by landmarks',
    maxQuests: Infinity,
    isOptIn: true,
    parameters: { landmarks: { ...LANDMARKS_PARAMETER, help: 'How many are stored' } },
    build: (map, onProgress, { landmarks }) => buildTurnTable(map, onProgress, landmarks),
    open: (map: DiscreteMap, table: LandmarkTable) => new LandmarkRdmo(map, table),
  },
  {
    ...HEURISTIC_DEFAULTS,
    id: 'rtaa-pareto',
    summary: 'Real-time steps that weigh length and turns',
    maxQuests: Infinity,
    isOptIn: true,
    parameters: PARETO_PARAMETERS,
    open: (map, _, { lookahead, turn }) => new ParetoTour(map, lookahead, turn),
  },
  {
    ...HEURISTIC_DEFAULTS,
    id: 'rdmo-polish',
    summary: "RDMO's tour, improved by local search",
    open: polishedRdmo,
  },
  {
    ...HEURISTIC_DEFAULTS,
    id: 'ch-tour',
    summary: "The same local search, on ch's leg costs",
    isOptIn: true,
    unsupported: ch.unsupported,
    build: ch.build,
    open: (map: DiscreteMap, hierarchy: Hierarchy) => new HierarchyTour(map, hierarchy),
  },
  {
    ...HEURISTIC_DEFAULTS,
    id: 'genetic',
    summary: 'A seeded genetic search over orders',
    parameters: GENETIC_PARAMETERS,
    open: orderingPlanner(evolve),
  },
  {
    ...HEURISTIC_DEFAULTS,
    id: 'annealing',
    summary: 'Seeded simulated annealing over orders',
    parameters: ANNEALING_PARAMETERS,
    open: orderingPlanner(anneal),
  },
  {
    id: 'exact',
    summary: 'Dynamic programming over quest states',
    guarantee: 'optimal',
    maxQuests: MAX_EXACT_QUESTS,
    unsupported,
    open: orderingPlanner(bestOrder),
  },
];
