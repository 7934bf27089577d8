// This file writes the page that replays a walk, stage by stage.

import { InputError } from '../../util/errors.js';
import { text, visible } from '../document.js';
import { type Drawing, stack } from '../scenes/problem.js';
import type { Scene } from '../scenes/scene.js';
import { type Stage, type View, walkNotes, walkTitle } from '../trace/stages.js';
import type { WalkTrace } from '../trace/walk.js';
import { viewLayers, walkSvg } from '../trace/walk-svg.js';
import { whole } from '../units.js';
import { Backdrop } from './backdrop.js';
import { choice, page } from './page.js';
import { replayEvents, replayPlayer, replayRoute, requireReplayable } from './replay.js';
import { renderHtml } from './tables.js';

/** Each stage draws the whole way so far, so the drawings grow with the square of a walk's length. */
const MAX_DRAWN_CHARACTERS = 50_000_000;

export function walkPage(scene: Scene, trace: WalkTrace, stages: readonly Stage[]): string {
  requireReplayable(stages.reduce((sum, { search }) => sum + search.nodes.length, 0));
  let characters = 0;
  const draw = (view: View): Drawing => {
    const drawing = stack(scene, viewLayers(scene, view));
    characters += drawing.under.length + drawing.over.length;
    if (characters > MAX_DRAWN_CHARACTERS)
      throw new InputError(
        `the ${whole(stages.length)} stages of this route are too much for a page to replay; draw it as .svg`,
      );
    return drawing;
  };
  const replayed = stages.map(({ search, outcome, view }) => ({
    ...replayEvents(search),
    counts: visible(outcome),
    ...(search.steps.length > 0 && { asked: draw(view(false)) }),
    found: draw(view(true)),
  }));
  const backdrop = new Backdrop(scene, 'terrain');
  const route = replayRoute('', backdrop, [{ algorithm: trace.algorithm, stages: replayed }], {
    under: '',
    over: '',
  });
  const { status, note } = trace.check;
  const body = [
    backdrop.definition,
    renderHtml(status === 'wrong' ? [text(`Wrong: ${note}`, 'bad')] : []),
    replayPlayer(
      [route],
      `<div class="controls">${choice(
        'Stage',
        'name="stage"',
        stages.map(({ title }) => title),
      )}</div>`,
    ),
    `<noscript><div class="scroll">${walkSvg(scene, trace, stages)}</div></noscript>`,
    renderHtml(walkNotes(trace).map((line) => text(line))),
  ];
  return page({ title: walkTitle(trace), opening: body.join('\n'), script: 'replay-player' });
}
