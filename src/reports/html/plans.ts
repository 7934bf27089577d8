// This file writes the replay of plans for many agents, for a report and for `trace`.

import type { Cell, Place } from '../../maps/types.js';
import { MAX_PLAN_PLACES } from '../../problems/kind.js';
import type { Row } from '../../results/schema.js';
import { getOrCreate, splitByLengths } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { capitalised } from '../../util/messages.js';
import { type Paragraph, text, visible } from '../document.js';
import { COLOURS, type MarkName } from '../scenes/marks.js';
import type { Scene } from '../scenes/scene.js';
import { type PlanTrace, planTitle } from '../trace/plan.js';
import { planSvg } from '../trace/plan-pictures.js';
import { amount, whole } from '../units.js';
import { Backdrop } from './backdrop.js';
import type { AgentMoves, Plan, PlannedRoute } from './browser/agents-player.js';
import { choice, page, type Section } from './page.js';
import { NEEDS_SCRIPTS, player } from './replay.js';
import { type Answer, type DrawnRoute, extentNote } from './stored-routes.js';
import { renderHtml } from './tables.js';

/** `total` counts the routes for many agents, with a stored plan or without. */
export function plansSection(routes: readonly DrawnRoute[], total: number): Section[] {
  if (total === 0) return [];
  if (routes.length === 0)
    return [
      {
        title: 'Plans',
        html: renderHtml([text('No plan was found and stored, so there is none to replay.')]),
      },
    ];
  return [
    {
      title: 'Plans',
      html:
        renderHtml(extentNote(routes.length, total)) + NEEDS_SCRIPTS + agentsPlayer(routes.map(plannedRoute)),
      script: 'agents-player',
    },
  ];
}

function agentsPlayer(routes: readonly PlannedRoute[]): string {
  const body = `<figure>${choice('Plan', 'name="plan"', [])}
<p><span class="outcome"></span> <span class="status"></span></p><div class="picture"></div></figure>`;
  return player('agents-player', routes, 'Time step', body);
}

export function planPage(scene: Scene, trace: PlanTrace): string {
  const { algorithm, paths, agents, fault } = trace;
  const places = paths.reduce((sum, { length }) => sum + length, 0);
  if (places > MAX_PLAN_PLACES)
    throw new InputError(
      `this plan has ${places} places, over the ${MAX_PLAN_PLACES} that a page can replay; draw it as .svg`,
    );
  const backdrop = new Backdrop(scene, 'terrain');
  const plan: Plan = {
    name: visible(algorithm),
    outcome: visible(`${capitalised(fault ? `wrong: ${fault.note}` : trace.outcome)}.`),
    ...movesOf(paths, scene),
    goals: scene.centresOf(agents.map(({ goal }) => goal)),
    fault: fault && { time: fault.time, centres: scene.centresOf(fault.places), colour: COLOURS.fault },
  };
  const body = [
    backdrop.definition,
    `<div id="plans">${agentsPlayer([routeOfPlans('', backdrop, [plan])])}</div>`,
    `<noscript><div class="scroll">${planSvg(scene, trace)}</div></noscript>`,
  ];
  return page({ title: planTitle(trace), opening: body.join('\n'), script: 'agents-player' });
}

function plannedRoute({ title, backdrop, answers }: DrawnRoute): PlannedRoute {
  const { scene } = backdrop;
  const costOf = ({ status, cost }: Row): number => (status === 'ok' ? (cost ?? Infinity) : Infinity);
  const least = Math.min(...answers.map(({ row }) => costOf(row)));
  // The best plan comes first, since the player opens on it.
  const ranked = answers.toSorted((a, b) => costOf(a.row) - costOf(b.row) || 0);
  const plans = ranked.flatMap(({ row, stored }) => {
    if (stored === undefined) return [];
    const isOk = row.status === 'ok';
    const name = `${row.algorithm}: ${isOk ? `${amount(row.cost)}${row.cost === least ? ', best' : ''}` : row.status}`;
    const outcome = isOk
      ? `Sum of costs ${amount(row.cost)}, makespan ${whole(row.makespan)}.`
      : `It is ${row.status}: ${row.note}. The squares show where its paths end.`;
    return [
      {
        name: visible(name),
        outcome: visible(outcome),
        ...movesOf(splitByLengths(stored.path, stored.lengths ?? []), scene),
      },
    ];
  });
  return routeOfPlans(title, backdrop, plans, answers.flatMap(whyNoPlan));
}

function routeOfPlans(
  title: string,
  backdrop: Backdrop,
  plans: readonly Plan[],
  notes: readonly Paragraph[] = [],
): PlannedRoute {
  const { scene } = backdrop;
  const faultMark: MarkName[] = plans.some(({ fault }) => fault?.centres.length) ? ['fault'] : [];
  const labels = scene.labels();
  return {
    title,
    width: scene.layout.width,
    height: scene.layout.height,
    stage: backdrop.stage(`${backdrop.picture(labels, 'The agents on the map')}<canvas></canvas>`),
    notes: renderHtml(notes) + backdrop.key(labels, ['agent', 'agentGoal', ...faultMark]),
    plans,
  };
}

function whyNoPlan({ row: { algorithm, status, note }, stored }: Answer): Paragraph[] {
  if (stored !== undefined || status === 'unsupported') return [];
  if (status === 'ok')
    return [text(`The plan of ${algorithm} was not stored: a run stores only so many.`, 'quiet')];
  return [
    text(
      `${algorithm}${status === 'gave-up' ? ' gave up' : `, ${status}`}${note ? `: ${note}` : ''}.`,
      'bad',
    ),
  ];
}

function movesOf(places: readonly (readonly Place[])[], { map, layout }: Scene): AgentMoves {
  const centres: Cell[] = [];
  const indexOfNode = new Map<number, number>();
  // A stored graph lacks the nodes that have no edges, so an agent that stands on one is left out.
  const indexOf = (place: Place): number => {
    const node = map.find(place);
    return node < 0 ? -1 : getOrCreate(indexOfNode, node, () => centres.push(layout.centreOf(node)) - 1);
  };
  // An agent that only waits from some step on has finished there.
  const paths = places
    .map((own) => own.map(indexOf))
    .map((own) => own.slice(0, own.findLastIndex((index) => index !== own.at(-1)) + 2));
  return { centres, paths: paths.map((own) => (own.includes(-1) ? [] : own)) };
}
