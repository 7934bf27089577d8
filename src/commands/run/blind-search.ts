import type { AnyMap } from '../../maps/map.js';
import { quote, type Warn } from '../../util/errors.js';
import { splitId } from '../../util/parameters.js';

const STEERED = ['astar', 'astar-fast', 'ngraph/astar', 'ngraph/nba'];

/** A speed-up of about 1 would otherwise be taken for a finding about A*. */
export function warnOfBlindSearch(map: AnyMap, ids: readonly string[], warn: Warn): void {
  const blind = ids.filter((id) => STEERED.includes(splitId(id)[0]));
  if (map.type === 'grid' || map.data.coordinates !== null || map.hasNegativeEdges || blind.length === 0)
    return;
  const remedy =
    map.data.names === null
      ? `${map.name}.co beside it would give them`
      : 'every node needs them, under "nodes"';
  warn(
    `graph ${quote(map.name)} has no coordinates, so A* (${blind.join(', ')}) has no heuristic and is Dijkstra; ${remedy}`,
  );
}
