// This file writes the section of a report that replays plans for many agents.

import type { Cell } from '../../maps/types.js';
import type { Row, StoredPath } from '../../results/schema.js';
import { getOrCreate, splitByLengths } from '../../util/collections.js';
import { type Paragraph, text, visible } from '../document.js';
import type { Scene } from '../scenes/scene.js';
import { amount, whole } from '../units.js';
import type { AgentMoves, PlannedRoute } from './browser/agents-player.js';
import { choice, type Section } from './page.js';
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
  const body = `<figure>${choice('Plan', 'name="plan"', [])}
<p><span class="outcome"></span> <span class="status"></span></p><div class="picture"></div></figure>`;
  const html = player('agents-player', routes.map(plannedRoute), 'Time step', body);
  return [
    {
      title: 'Plans',
      html: renderHtml(extentNote(routes.length, total)) + NEEDS_SCRIPTS + html,
      script: 'agents-player',
    },
  ];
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
    return [{ name: visible(name), outcome: visible(outcome), ...movesOf(stored, scene) }];
  });
  const labels = scene.labels();
  return {
    title,
    width: scene.layout.width,
    height: scene.layout.height,
    stage: backdrop.stage(`${backdrop.picture(labels, 'The agents on the map')}<canvas></canvas>`),
    notes: renderHtml(answers.flatMap(whyNoPlan)) + backdrop.key(labels, ['agent', 'agentGoal']),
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

function movesOf({ path, lengths = [] }: StoredPath, { map, layout }: Scene): AgentMoves {
  const centres: Cell[] = [];
  const indexOfNode = new Map<number, number>();
  // A stored graph lacks the nodes that have no edges, so an agent that stands on one is left out.
  const indexes = path.map((place) => {
    const node = map.find(place);
    return node < 0 ? -1 : getOrCreate(indexOfNode, node, () => centres.push(layout.centreOf(node)) - 1);
  });
  // An agent that only waits from some step on has finished there.
  const paths = splitByLengths(indexes, lengths).map((own) =>
    own.slice(0, own.findLastIndex((index) => index !== own.at(-1)) + 2),
  );
  return { centres, paths: paths.map((own) => (own.includes(-1) ? [] : own)) };
}
