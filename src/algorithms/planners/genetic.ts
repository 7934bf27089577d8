// The genetic planner evolves orders of the stops by tournament selection, order crossover and mutation.

import { type ParameterTable, type Params, SEED_PARAMETER } from '../../util/parameters.js';
import { Random } from '../../util/random.js';
import { mutate, type StopTable } from './stops.js';

/**
 * `genetic` and `annealing` share these parameters. The budget is a count, not a time, so that results
 * repeat.
 */
export const ORDERING_PARAMETERS = {
  seed: SEED_PARAMETER,
  budget: {
    default: 2000,
    min: 1,
    max: 1e6,
    integer: true,
    help: 'Tours priced for each stop',
  },
} satisfies ParameterTable;

export const GENETIC_PARAMETERS: ParameterTable = {
  ...ORDERING_PARAMETERS,
  population: { default: 500, min: 2, max: 100_000, integer: true, help: 'Tours in a generation' },
  mutation: { default: 0.5, min: 0, max: 1, help: 'The share of children that mutate' },
};

const TOURNAMENT_SIZE = 3;

interface Individual {
  readonly order: Int32Array;
  cost: number;
}

/** The best order of each generation always survives. */
export function evolve(stops: StopTable, { seed, budget, population, mutation }: Params<number>): Int32Array {
  const random = new Random(seed);
  const isKept = new Uint8Array(stops.count);
  let parents = Array.from({ length: population }, (): Individual => {
    const order = stops.randomOrder(random);
    return { order, cost: stops.costOf(order) };
  });
  let children = parents.map(({ order, cost }): Individual => ({ order: order.slice(), cost }));

  for (let evaluations = population; evaluations < budget * stops.count; evaluations += population - 1) {
    const elite = parents.reduce(fitter);
    children[0].order.set(elite.order);
    children[0].cost = elite.cost;
    for (let index = 1; index < population; index++) {
      const child = children[index];
      orderCrossover(select(parents, random), select(parents, random), child.order, isKept, random);
      if (random.next() < mutation) mutate(child.order, random);
      child.cost = stops.costOf(stops.fixPrecedence(child.order));
    }
    [parents, children] = [children, parents];
  }
  return parents.reduce(fitter).order;
}

function fitter(a: Individual, b: Individual): Individual {
  return b.cost < a.cost ? b : a;
}

function select(individuals: readonly Individual[], random: Random): Int32Array {
  let winner = random.pick(individuals);
  for (let round = 1; round < TOURNAMENT_SIZE; round++) winner = fitter(winner, random.pick(individuals));
  return winner.order;
}

/** A segment of one parent stays in place, and the other stops follow the other parent's order. */
function orderCrossover(
  mother: Int32Array,
  father: Int32Array,
  child: Int32Array,
  isKept: Uint8Array,
  random: Random,
): void {
  const first = random.below(mother.length);
  const end = first + 1 + random.below(mother.length - first);
  for (let index = first; index < end; index++) {
    child[index] = mother[index];
    isKept[mother[index]] = 1;
  }
  for (let index = 0, slot = 0; index < father.length; index++) {
    const stop = father[index];
    if (slot === first) slot = end;
    if (isKept[stop] === 0) child[slot++] = stop;
    isKept[stop] = 0;
  }
}
