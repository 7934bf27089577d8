import { type ParameterTable, type Params, SEED } from '../model/parameters.js';
import { Random } from '../model/random.js';
import { mutate, type Stops } from './stops.js';

/** What `genetic` and `annealing` share. The budget is a count, not a clock, so that results repeat. */
export const ORDERING_PARAMETERS = {
  seed: SEED,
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

const TOURNAMENT = 3;

interface Tour {
  readonly order: Int32Array;
  cost: number;
}

/** Generations of orders, by tournament, order crossover and mutation. The best always survives. */
export function evolve(stops: Stops, { seed, budget, population, mutation }: Params<number>): Int32Array {
  const random = new Random(seed);
  const isKept = new Uint8Array(stops.count);
  let parents = Array.from({ length: population }, (): Tour => {
    const order = stops.randomOrder(random);
    return { order, cost: stops.costOf(order) };
  });
  let children = parents.map(({ order, cost }): Tour => ({ order: order.slice(), cost }));

  for (let evaluations = population; evaluations < budget * stops.count; evaluations += population - 1) {
    const champion = parents.reduce(fitter);
    children[0].order.set(champion.order);
    children[0].cost = champion.cost;
    for (let index = 1; index < population; index++) {
      const child = children[index];
      cross(select(parents, random), select(parents, random), child.order, isKept, random);
      if (random.next() < mutation) mutate(child.order, random);
      child.cost = stops.costOf(stops.legalise(child.order));
    }
    [parents, children] = [children, parents];
  }
  return parents.reduce(fitter).order;
}

function fitter(a: Tour, b: Tour): Tour {
  return b.cost < a.cost ? b : a;
}

function select(tours: readonly Tour[], random: Random): Int32Array {
  let winner = random.pick(tours);
  for (let round = 1; round < TOURNAMENT; round++) winner = fitter(winner, random.pick(tours));
  return winner.order;
}

/** A stretch of one parent stays where it is; the other stops follow the other parent's order. */
function cross(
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
