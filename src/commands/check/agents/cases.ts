// This file generates maps and routes for many agents. A right solver may search for ever where there is no plan, or
// only one of great delay, so each route is first put to the reference.

import { discreteFromDefinition } from '../../../formats/json-discrete.js';
import type { MapDefinition } from '../../../maps/definition.js';
import { nodesWithSuccessors, openNodes } from '../../../maps/generate/routes.js';
import { type DiscreteMap, discrete } from '../../../maps/map.js';
import type { Trip } from '../../../maps/route.js';
import type { Guarantee } from '../../../maps/types.js';
import { Random } from '../../../util/random.js';
import { agentsOf, type CaseRoute } from '../case-routes.js';
import type { CheckedLevel, SearchSettings } from '../checked-kind.js';
import { graphCases } from '../graph-cases.js';
import { gridCases, LANES, type Scope } from '../grid-cases.js';
import type { Simplification, TestCaseFamily } from '../test-cases.js';
import { referenceFor } from './reference.js';

/** A group has at most one of these numbers of agents. */
const AGENT_COUNTS = [2, 2, 3, 3, 4, 6];
/** A crowd has more agents than a 32-bit mask has bits, if there is room. */
const CROWD = 40;
const PLACES_PER_AGENT_IN_CROWD = 10;
/** Of the routes on a level, one in this many is a crowd, and one goes far. */
const LEVEL_ROUTES_PER_CROWD = 10;
/**
 * The ends of a group lie among this many nearby places for each agent. So the agents meet, and their paths are too
 * short for the many ways round each other that keep a plain optimal solver busy.
 */
const NEARBY_PLACES_PER_AGENT = [3, 5, 8];

export function agentFamilies(scope: Scope): Record<MapDefinition['type'], TestCaseFamily> {
  const grids: ReturnType<typeof gridCases> = {
    ...gridCases(scope),
    randomSize(nth, count, random) {
      if (nth >= count / 3 && nth % 10 === 5) return { shape: 'field', width: 22, height: 24 };
      if (nth >= count / 3 && nth % 10 === 2) return { shape: 'strip', width: 70, height: 3 };
      const side = (): number => 2 + random.below(3 + Math.round((5 * nth) / count));
      return { shape: 'small', width: side(), height: side() };
    },
    randomRules: (_, random) => ({
      movement: { orthogonal: 1, diagonal: null, corners: 'no-cut' },
      extras: !scope.plain && random.below(8) === 0 ? LANES : '',
      hasGuards: false,
      hasWalls: !scope.plain && random.below(8) === 0,
    }),
    variant: () => undefined,
  };
  const graphs: typeof graphCases = {
    ...graphCases,
    randomRules: (size, random) => ({ ...graphCases.randomRules(size, random), hasCosts: false }),
  };
  return { grid: grids, graph: graphs };
}

export function promisesCost({ guarantee, bound }: Guarantee): boolean {
  return guarantee === 'optimal' || bound !== undefined;
}

/** A route is fair if it plainly has no plan, or if the reference has one against which the promise can be checked. */
export function isFair(agents: readonly Trip[], map: DiscreteMap, promise: Guarantee): boolean {
  return hasKnownPlan(agents, map, promise) || !referenceFor(map).canArriveAlone(agents);
}

function hasKnownPlan(agents: readonly Trip[], map: DiscreteMap, promise: Guarantee): boolean {
  const reference = referenceFor(map);
  return Boolean((!promisesCost(promise) && reference.planInTurns(agents)) || reference.bestPlan(agents));
}

/** The last route repeats the first, in whose way is anything that the solver has kept. */
export function* routesOn(map: DiscreteMap, promise: Guarantee, random: Random): Iterable<CaseRoute> {
  const nodes = openNodes(map);
  const groups = AGENT_COUNTS.map((count) => nearbyAgents(map, nodes, count, promise, random));
  const trips = randomTrips(map, nodes, 2, random);
  const stranded = referenceFor(map).canArriveAlone(trips) ? [] : trips;
  const large = [farAgents, crowd].map((generate) => generate(map, nodes, promise, random));
  for (const agents of [...groups, ...large, stranded, groups[0]]) if (agents.length > 0) yield { agents };
}

export function* levelRoutes(
  level: CheckedLevel,
  promise: Guarantee,
  { count, seed }: SearchSettings,
): Iterable<CaseRoute> {
  const map = discrete(level.map);
  const { region = nodesWithSuccessors(map) } = level;
  const random = new Random(seed);
  for (let made = 0; made < count; ) {
    const toRoundEnd = LEVEL_ROUTES_PER_CROWD - 1 - (made % LEVEL_ROUTES_PER_CROWD);
    const generate = [crowd, farAgents].at(toRoundEnd);
    let agents = generate?.(map, region, promise, random) ?? [];
    if (agents.length === 0) agents = nearbyAgents(map, region, random.pick(AGENT_COUNTS), promise, random);
    if (agents.length === 0) continue;
    made++;
    yield { agents };
  }
}

function nearbyAgents(
  map: DiscreteMap,
  nodes: Int32Array,
  count: number,
  promise: Guarantee,
  random: Random,
): Trip[] {
  const nearby = nodesNear(map, random.pick(nodes), count * random.pick(NEARBY_PLACES_PER_AGENT));
  return randomAgents(map, nearby, count, promise, random);
}

function farAgents(map: DiscreteMap, nodes: Int32Array, promise: Guarantee, random: Random): Trip[] {
  return randomAgents(map, nodes, promisesCost(promise) ? 1 : 2, promise, random);
}

/** Tries twice as many trips as are wanted, and keeps each with which there is still a known plan. */
function randomAgents(
  map: DiscreteMap,
  nodes: Int32Array,
  count: number,
  promise: Guarantee,
  random: Random,
): Trip[] {
  const agents: Trip[] = [];
  for (const trip of randomTrips(map, nodes, 2 * count, random))
    if (agents.length < count && hasKnownPlan([...agents, trip], map, promise)) agents.push(trip);
  return agents;
}

/**
 * The agents of a crowd make short trips, which even a slow solver plans in time. The reference cannot find their best
 * plan, so a solver that promises a cost gets no crowd.
 */
function crowd(map: DiscreteMap, nodes: Int32Array, promise: Guarantee, random: Random): Trip[] {
  if (promisesCost(promise)) return [];
  const area = nodesNear(map, random.pick(nodes), CROWD * PLACES_PER_AGENT_IN_CROWD);
  const count = Math.min(CROWD, Math.floor(area.length / PLACES_PER_AGENT_IN_CROWD));
  if (count <= Math.max(...AGENT_COUNTS)) return [];
  const taken = new Set<number>();
  const agents: Trip[] = [];
  for (const start of random.shuffle(area).subarray(0, 2 * count)) {
    const goal = random.pick(nodesNear(map, start, 2 * PLACES_PER_AGENT_IN_CROWD));
    if (agents.length === count || taken.has(start) || taken.has(goal)) continue;
    taken.add(start).add(goal);
    agents.push({ start: map.placeOf(start), goal: map.placeOf(goal) });
  }
  while (!referenceFor(map).planInTurns(agents)) agents.pop();
  return agents;
}

/** No two trips share a start, and no two share a goal. */
function randomTrips(map: DiscreteMap, nodes: Int32Array, count: number, random: Random): Trip[] {
  const distinctPlaces = (): Trip['start'][] => {
    const picked = new Set<number>();
    while (picked.size < Math.min(count, nodes.length)) picked.add(random.pick(nodes));
    return [...picked].map((node) => map.placeOf(node));
  };
  const starts = distinctPlaces();
  const goals = distinctPlaces();
  return starts.map((start, index) => ({ start, goal: goals[index] }));
}

function nodesNear(map: DiscreteMap, centre: number, count: number): Int32Array {
  const nodes = new Set([centre]);
  for (const node of nodes)
    if (nodes.size < count) map.forEachSuccessor(node, (next) => void nodes.add(next));
  return Int32Array.from(nodes);
}

/** This many other routes are tried in search of one that fails with an agent fewer. */
const OTHER_ROUTES = 40;

/** A fault that needs all the agents of one route may need fewer between other ends. */
export function fewerAgentsElsewhere(random: Random): Simplification {
  return {
    parts({ routes }) {
      const { length } = agentsOf(routes[0]);
      return routes.length === 1 && length > 1 && length <= Math.max(...AGENT_COUNTS) ? OTHER_ROUTES : 0;
    },
    without({ map, routes }, _, count) {
      if (count > 1) return undefined;
      const built = discreteFromDefinition(map);
      const agents = randomTrips(built, openNodes(built), agentsOf(routes[0]).length - 1, random);
      return { map, routes: [{ agents }] };
    },
  };
}
