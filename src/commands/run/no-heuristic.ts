import type { AnyMap } from '../../maps/map.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { quote, type Warn } from '../../util/errors.js';
import { splitId } from '../../util/parameters.js';

const NEED_POSITIONS = ['astar', 'astar-fast', 'ngraph/astar', 'ngraph/nba'];

/** Warns if A* has no heuristic on the map. A speed-up of about 1 would otherwise be taken for a finding about A*. */
export function warnOfNoHeuristic(map: AnyMap, ids: readonly string[], warn: Warn): void {
  const affected = ids.filter((id) => NEED_POSITIONS.includes(splitId(id)[0]));
  const { hasPositions, adviceOnPositions } = traitsOf(map);
  if (hasPositions || map.hasNegativeEdges || affected.length === 0) return;
  warn(
    `${map.type} ${quote(map.name)} has no coordinates, so A* (${affected.join(', ')}) has no heuristic and is Dijkstra; ${adviceOnPositions}`,
  );
}
