// This file traces a plan for many agents. A solver reports no search, so the trace is the plan itself.

import { type AnyMap, discrete } from '../../maps/map.js';
import type { AgentGroup } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { PlanVerifier } from '../../problems/agents/verifier.js';
import type { Problem } from '../../problems/kind.js';
import { kindOf } from '../../problems/kinds.js';
import { type Failed, isFailed, type PlanAnswer } from '../../problems/solver.js';
import { planPage } from '../../reports/html/plans.js';
import { requireScene } from '../../reports/scenes/lookup.js';
import { type PlanTrace, planTable, planTitle } from '../../reports/trace/plan.js';
import { earlierTimes, planFrame, planSvg } from '../../reports/trace/plan-pictures.js';
import { whole } from '../../reports/units.js';
import { InputError } from '../../util/errors.js';
import { type Display, MAX_FRAMES, type TraceSettings } from './display.js';
import { ask } from './entrant.js';

/** A plan of up to this many time steps would pass too quickly to follow, so its frames are held. */
const MAX_HELD_STEPS = 40;

export async function displayPlan(
  map: AnyMap,
  problem: Problem & AgentGroup,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<Display | Failed> {
  const outcome = await ask(map, problem, entrant, settings);
  if (isFailed(outcome)) return outcome;
  const trace = tracePlan(map, problem, entrant, outcome.answer as PlanAnswer);
  const { lastTime } = trace;
  const title = [planTitle(trace)];
  return {
    map,
    *animation(stepsPerFrame = Math.ceil(lastTime / MAX_FRAMES)) {
      for (let time = 0; time < lastTime; time += stepsPerFrame)
        yield { ...planFrame(title, trace, time), isHeld: lastTime <= MAX_HELD_STEPS };
    },
    stills: (wasAnimated) =>
      [...(wasAnimated ? [] : earlierTimes(trace)), lastTime].map((time, index) =>
        planFrame(index === 0 ? title : [], trace, time),
      ),
    table: () => planTable(trace),
    svg: () => planSvg(requireScene(map), trace),
    page: () => planPage(requireScene(map), trace),
    posthoc() {
      throw new InputError(
        '--out: Posthoc shows searches, and a solver for many agents reports none; use .svg or .html',
      );
    },
    outcome: trace.outcome,
    notes: () => [],
    fault: trace.fault?.note,
  };
}

export function tracePlan(
  map: AnyMap,
  problem: Problem & AgentGroup,
  entrant: Entrant,
  answer: PlanAnswer,
): PlanTrace {
  const { agents } = problem;
  const { status, note, cost, fields } = kindOf(problem)
    .verifier(map, true)
    .verify(problem, answer, entrant, undefined);
  const { makespan, lowerBound, expanded } = fields as Record<string, number | null>;
  const placesOf = (nodes: readonly number[]): Place[] => nodes.map((node) => map.placeOf(node));
  const found =
    status === 'wrong' ? new PlanVerifier(discrete(map)).arrivals(agents, answer.paths ?? []) : [];
  const fault = Array.isArray(found) ? undefined : { ...found, places: placesOf(found.nodes) };
  const outcomes: Record<string, string> = {
    ok: `sum of costs ${whole(cost)} (lower bound ${whole(lowerBound)}), makespan ${whole(makespan)}`,
    'gave-up': `gave up (${note})`,
    'no-path': `no plan (${note})`,
  };
  return {
    map,
    algorithm: entrant.id,
    agents,
    paths: agents.map(({ start }, agent) =>
      answer.paths?.[agent]?.length ? placesOf(answer.paths[agent]) : [start],
    ),
    lastTime: fault?.time ?? makespan ?? 0,
    outcome: `${outcomes[status] ?? status}${expanded === null ? '' : `, expanded ${whole(expanded)}`}`,
    fault,
  };
}
