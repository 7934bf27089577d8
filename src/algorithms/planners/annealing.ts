// Simulated annealing walks at random over orders of the stops, and accepts a worse order ever less often.

import type { ParameterTable, Params } from '../../util/parameters.js';
import { Random } from '../../util/random.js';
import { ORDERING_PARAMETERS } from './genetic.js';
import { mutate, type StopTable } from './stops.js';

export const ANNEALING_PARAMETERS: ParameterTable = {
  ...ORDERING_PARAMETERS,
  hot: { default: 0.3, min: 0.0001, max: 100, help: 'The first temperature, in mean legs' },
  cold: { default: 0.03, min: 0.0001, max: 100, help: 'The last temperature, in mean legs' },
};

/** The temperature falls geometrically from `hot` to `cold`. */
export function anneal(stops: StopTable, { seed, budget, hot, cold }: Params<number>): Int32Array {
  const random = new Random(seed);
  const steps = budget * stops.count;
  const cooling = (cold / hot) ** (1 / steps);
  const current = stops.randomOrder(random);
  const [candidate, best] = [current.slice(), current.slice()];
  let currentCost = stops.costOf(current);
  let bestCost = currentCost;

  for (let step = 0, temperature = hot * stops.meanLeg; step < steps; step++, temperature *= cooling) {
    candidate.set(current);
    mutate(candidate, random);
    const cost = stops.costOf(stops.fixPrecedence(candidate));
    if (cost > currentCost && random.next() >= Math.exp((currentCost - cost) / temperature)) continue;
    current.set(candidate);
    currentCost = cost;
    if (cost >= bestCost) continue;
    best.set(candidate);
    bestCost = cost;
  }
  return best;
}
