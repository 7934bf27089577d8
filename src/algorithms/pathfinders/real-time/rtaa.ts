// `rtaa` answers with the whole walk of a unit that searches in real time, detours and all.

import type { DiscreteMap } from '../../../maps/map.js';
import type { Answer } from '../../../maps/types.js';
import { admissibleOn } from '../../search/anchor-heuristic.js';
import { directHeuristic } from '../../search/heuristics.js';
import { answerOf } from '../../search/path.js';
import { type Algorithm, type PathSearch, refuseNegativeEdges } from '../algorithm.js';
import { LOOKAHEAD_PARAMETER, RealTimeWalk } from './walk.js';

export const rtaa: Algorithm = {
  id: 'rtaa',
  guarantee: 'valid',
  parameters: { lookahead: LOOKAHEAD_PARAMETER },
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open(map: DiscreteMap, _, { lookahead }): PathSearch {
    const heuristic = admissibleOn(map, directHeuristic(map));
    const walk = new RealTimeWalk(map, heuristic, lookahead);
    return {
      state: walk.state,
      find(start: number, goal: number): Answer {
        heuristic.setGoal(goal);
        return answerOf(walk.walkToAny(start, [goal]), walk.state);
      },
    };
  },
};
