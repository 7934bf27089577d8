// On a route with changes, the agent plans, walks as far as the next change, and plans again.
import type { Change, ChangingTour, Tour } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { type Failed, isFailed, type PathAnswer } from '../solver.js';
import { Walker } from '../tour/walker.js';

/** Walks the route by the plans that `plan` makes for what is left, and returns them. `apply` changes the caller's map. */
export async function walkRoute(
  route: ChangingTour,
  plan: (rest: Tour) => PathAnswer | Promise<PathAnswer | Failed>,
  apply: (change: Change, agent: Place) => void,
): Promise<PathAnswer[] | Failed> {
  const agent = new Walker(route.start, route.quests);
  const plans: PathAnswer[] = [];
  for (const change of [...route.changes, undefined]) {
    const answer = await plan({ start: agent.here, goal: route.goal, quests: agent.quests });
    if (isFailed(answer)) return answer;
    plans.push(answer);
    if (change === undefined || answer.status === 'negative-cycle' || answer.status === 'gave-up') break;
    if (answer.path !== null && agent.walk(answer.path, change.after)) break;
    apply(change, agent.here);
    agent.updateQuests(change.quests, change.cancel);
  }
  return plans;
}
