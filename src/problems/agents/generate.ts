import type { AnyMap } from '../../maps/map.js';
import { withMovement } from '../../maps/movement-rules.js';
import { Regions } from '../../maps/regions.js';
import type { AgentGroup, Named } from '../../maps/route.js';
import { InputError, quote } from '../../util/errors.js';
import { Random } from '../../util/random.js';
import type { GenerateRequest } from '../kind.js';

/**
 * Generates seeded agents in the largest region that agents can cross, or the largest within `among`. Each
 * agent could reach its goal alone, but in tight places the agents may have no plan together. With one seed,
 * a smaller problem has the first agents of a larger one.
 */
export function randomAgentRoutes(
  map: AnyMap,
  { count, size, seed }: GenerateRequest,
  among?: Int32Array,
): Named<AgentGroup>[] {
  const regions = new Regions(withMovement(map, { diagonal: false }));
  const { regionOf, sizes } = regions;
  const largest = among
    ? regionOf[among.reduce((best, node) => (sizes[regionOf[node]] > sizes[regionOf[best]] ? node : best))]
    : regions.largest;
  const room = sizes[largest] ?? 0;
  if (room < size)
    throw new InputError(
      `map ${quote(map.name)} has room for ${room} agents that can reach each other, not ${size}`,
    );
  const nodes = regions.nodesOf(largest);
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const starts = random.shuffle(nodes).slice(0, size);
    const goals = random.shuffle(nodes);
    const agents = Array.from(starts, (start, agent) => ({
      start: map.placeOf(start),
      goal: map.placeOf(goals[agent]),
    }));
    return { name: `crowd-${index + 1}`, agents };
  });
}
