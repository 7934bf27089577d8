import type { Answer } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import type { Params } from '../model/parameters.js';
import { NO_NEGATIVE_EDGES } from '../pathfinders/algorithm.js';
import { ch } from '../pathfinders/hierarchy/ch.js';
import type { Hierarchy } from '../pathfinders/hierarchy/hierarchy.js';
import { ANNEALING_PARAMETERS, anneal } from './annealing.js';
import { HierarchyTour } from './ch-tour.js';
import { bestOrder, MOST_EXACT_QUESTS } from './exact.js';
import { evolve, GENETIC_PARAMETERS } from './genetic.js';
import { Legs } from './legs.js';
import type { Errand, Planner, TourSearch } from './planner.js';
import { polish } from './polish.js';
import { Rdmo } from './rdmo.js';
import type { Stops } from './stops.js';

/** A search over orders takes time that grows with the square of their length, or faster. */
const MOST_ORDERED_QUESTS = 100;

const { unsupported } = NO_NEGATIVE_EDGES;

/** A planner that prices all the legs, and then only has to choose an order. */
function ordering(choose: (stops: Stops, params: Params<number>) => Int32Array): Planner['open'] {
  return (map, _, params): TourSearch => {
    const legs = new Legs(map);
    return {
      plan(errand: Errand): Answer {
        const counts = { expanded: 0, relaxations: 0 };
        const stops = legs.price(errand, counts);
        return legs.follow(errand, stops, stops.withoutTraps(choose(stops, params)), counts);
      },
    };
  };
}

function polishedRdmo(map: AnyMap): TourSearch {
  const rdmo = new Rdmo(map);
  return {
    plan(errand: Errand): Answer {
      const counts = { expanded: 0, relaxations: 0 };
      const order = rdmo.order(errand, counts);
      if (order === undefined) return { status: 'no-path', cost: null, path: null, ...counts };
      const stops = rdmo.legs.price(errand, counts);
      return rdmo.legs.follow(errand, stops, polish(stops, Int32Array.from(order)), counts);
    },
  };
}

const heuristic = { guarantee: 'valid', mostQuests: MOST_ORDERED_QUESTS, unsupported } as const;

/** Drives `list`, the default for quest files, and the planners' conformance tests. */
export const PLANNERS: readonly Planner[] = [
  {
    ...heuristic,
    id: 'rdmo',
    summary: 'Greedy multi-target A* that avoids turns',
    mostQuests: Infinity,
    open: (map) => new Rdmo(map),
  },
  {
    ...heuristic,
    id: 'rdmo-polish',
    summary: "RDMO's tour, improved by local search",
    open: polishedRdmo,
  },
  {
    ...heuristic,
    id: 'ch-tour',
    summary: "The same local search, on ch's leg costs",
    unsupported: ch.unsupported,
    build: ch.build,
    open: (map: AnyMap, hierarchy: Hierarchy) => new HierarchyTour(map, hierarchy),
  },
  {
    ...heuristic,
    id: 'genetic',
    summary: 'A seeded genetic search over orders',
    parameters: GENETIC_PARAMETERS,
    open: ordering(evolve),
  },
  {
    ...heuristic,
    id: 'annealing',
    summary: 'Seeded simulated annealing over orders',
    parameters: ANNEALING_PARAMETERS,
    open: ordering(anneal),
  },
  {
    id: 'exact',
    summary: 'Dynamic programming over quest states',
    guarantee: 'optimal',
    mostQuests: MOST_EXACT_QUESTS,
    unsupported,
    open: ordering(bestOrder),
  },
];
