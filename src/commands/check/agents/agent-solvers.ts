// This file says how `check` tries a solver for many agents.
import { discrete, whyNotPlainGrid } from '../../../maps/map.js';
import { samePlace } from '../../../maps/types.js';
import type { Entrant } from '../../../measure/entrants/entrant.js';
import type { AnswerCheck } from '../../../problems/kind.js';
import { splitId } from '../../../util/parameters.js';
import { agentsOf } from '../case-routes.js';
import type { Asked, CheckedKind } from '../checked-kind.js';
import { onDiscreteMap } from '../failure.js';
import { typesFor } from '../lookup.js';
import { inEachRoute } from '../query-failures.js';
import { agentFamilies, fewerAgentsElsewhere, isFair, levelRoutes, promisesCost, routesOn } from './cases.js';
import { referenceFor, sumOfCosts } from './reference.js';
import { drawPlans, likelyCauses } from './report.js';

/** A built-in solver does this many steps of its budget in well under a millisecond. */
const STEPS_PER_MS = 1000;

export const agentSolvers: CheckedKind = {
  levelRouteCount: 300,
  timeFactor: 5,
  untelling: 'had no two agents to move',
  needsTellingAnswer: true,
  families: (scope) => typesFor(scope).map((type) => agentFamilies(scope)[type]),
  routesOn: (map, _trips, entrant, _scope, random) => routesOn(discrete(map), entrant, random),
  levelRoutes,
  withinTime,
  verifyFurther: holdToReference,
  isTelling: (route) => agentsOf(route).filter(({ start, goal }) => !samePlace(start, goal)).length > 1,
  isFair: (route, map, entrant) => isFair(agentsOf(route), discrete(map), entrant),
  routeSimplifications: (_, random) => [
    inEachRoute({
      parts: (route) => agentsOf(route).length,
      without(route, first, count) {
        const agents = agentsOf(route).toSpliced(first, count);
        return agents.length > 0 ? { agents } : undefined;
      },
    }),
    fewerAgentsElsewhere(random),
  ],
  otherScopes: ({ map, answer }, _, { level, scope }) =>
    level || answer === null || whyNotPlainGrid(map) === undefined ? [] : [{ ...scope, plain: true }],
  likelyCauses: (shrunk) => likelyCauses(onDiscreteMap(shrunk)),
  draw: (shrunk) => drawPlans(onDiscreteMap(shrunk)),
  rival: ({ note }, { id }) =>
    / there is (a plan|one) /.test(note)
      ? ['cbs', 'lacam-lns'].find((rival) => rival !== splitId(id)[0])
      : undefined,
};

/** The default budget of a built-in solver lasts far longer than a call may take here. */
function withinTime(entrant: Entrant, timeoutMs: number): Entrant {
  const { id, foreign, params } = entrant;
  if (foreign || splitId(id)[1].some(([name]) => name === 'budget')) return entrant;
  return { ...entrant, params: { ...params, budget: Math.ceil(STEPS_PER_MS * timeoutMs) } };
}

/** The verifier finds no plans of its own, so it cannot tell whether a plan is the best, or whether there is none. */
function holdToReference(
  verified: AnswerCheck,
  { map, entrant, route, problem, verifier }: Asked,
): AnswerCheck {
  const { status, cost } = verified;
  const agents = agentsOf(route);
  const reference = referenceFor(discrete(map));
  // A plug-in or a program has no other way to say that there is no plan.
  if (status === 'gave-up')
    return reference.canArriveAlone(agents) ? verified : { ...verified, status: 'no-path' };
  if (status !== 'no-path' && !(status === 'ok' && promisesCost(entrant))) return verified;
  const plan = reference.bestPlan(agents) ?? reference.planInTurns(agents);
  const note = plan && verifier.whyNotOptimal?.(problem, cost ?? Infinity, sumOfCosts(plan), entrant.bound);
  return note === undefined ? verified : { ...verified, status: 'wrong', note };
}
