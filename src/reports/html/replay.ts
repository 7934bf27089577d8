// This file writes the replay of searches, for a report and for `trace`.

import type { Trace } from '../../algorithms/trace.js';
import { InputError } from '../../util/errors.js';
import { formatList } from '../../util/messages.js';
import { text } from '../document.js';
import { COLOURS } from '../scenes/marks.js';
import { problemLayers, stack } from '../scenes/problem.js';
import type { Scene } from '../scenes/scene.js';
import { foundLayers, traceSvg } from '../trace/svg.js';
import { type GameTurn, traceCounts, traceTitle, turnLines } from '../trace/text.js';
import { Backdrop } from './backdrop.js';
import { SPEEDS } from './browser/player.js';
import type { ReplayRoute } from './browser/replay-player.js';
import { choice, embeddedJson, page, type Section } from './page.js';
import { retrace } from './search-again.js';
import { type DrawnRoute, extentNote } from './stored-routes.js';
import { renderHtml } from './tables.js';

const MAX_REPLAY_EVENTS = 2_000_000;
const MAX_NAMED = 6;

/** Writes the controls that `Player` listens to, round a body. The player is hidden until its script runs. */
export function player(
  id: string,
  routes: readonly { title: string }[],
  sliderLabel: string,
  body: string,
): string {
  const titles = routes.map(({ title }) => title);
  const speeds = SPEEDS.map((speed) => `${speed}×`);
  return `<div id="${id}" hidden>${embeddedJson(routes)}
<div class="controls"${titles.join('') === '' ? ' hidden' : ''}>${choice('Route', 'name="route"', titles)}</div>
<div class="controls transport"><button name="play" style="min-width:4.8rem">Play</button><button name="first">First</button><button name="back">Back</button><button name="step">Step</button>
${choice('Speed', 'name="speed"', speeds, SPEEDS.indexOf(1))}<input type="range" name="position" min="0" aria-label="${sliderLabel}" autocomplete="off"></div>
${body}<div class="notes"></div></div>`;
}

function replayPlayer(routes: readonly ReplayRoute[]): string {
  const side = (name: string): string =>
    `<figure><select aria-label="${name} algorithm" autocomplete="off"></select><p class="status"></p><div class="picture"></div></figure>`;
  return player(
    'replay-player',
    routes,
    'Step of the search',
    `<div class="columns">${side('First')}${side('Second')}</div>`,
  );
}

/** The traces are all of one route. */
function replayRoute(
  title: string,
  backdrop: Backdrop,
  traces: readonly Trace[],
  turns: readonly GameTurn[] = [],
): ReplayRoute {
  const { scene } = backdrop;
  const { layout, isRaster, corners } = scene;
  const touched = (): number[] => [...new Set(traces.flatMap(({ nodes }) => nodes))];
  const asked = problemLayers(scene, traces[0].problem);
  const searches = traces.map((trace) => ({
    algorithm: trace.algorithm,
    events: trace.nodes.map((node, event) => (trace.isSettling[event] ? node : ~node)),
    counts: traceCounts(trace),
    found: stack(scene, [asked, foundLayers(scene, trace, turns)]),
  }));
  const { under, over } = stack(scene, [asked]);
  const layer = (name: string, svg: string): string =>
    `<g class="asked">${svg}</g><g class="found ${name}"></g>`;
  const { visited, frontier, current } = COLOURS;
  return {
    title,
    width: layout.width,
    height: layout.height,
    centres: isRaster ? null : Object.fromEntries(touched().map((node) => [node, layout.centreOf(node)])),
    ...(corners && { corners }),
    colours: { visited, frontier, current },
    stage: backdrop.stage(
      `<canvas></canvas>${backdrop.picture(layer('over', over), 'The search so far', layer('under', under))}`,
    ),
    notes: backdrop.key(searches.map(({ found }) => found.under + found.over).join(''), [
      'visited',
      'frontier',
      'current',
    ]),
    searches,
  };
}

/** `total` counts the routes of which `routes` are a few. */
export function replaySection(routes: readonly DrawnRoute[], total: number): Section[] {
  const replays = routes.flatMap((route) => {
    const traces = retrace(route, MAX_REPLAY_EVENTS / routes.length);
    if (traces.length === 0) return [];
    const replay = replayRoute(route.title, route.backdrop, traces);
    const absent = route.answers
      .flatMap(({ row }) => (row.status === 'unsupported' ? [] : row.algorithm))
      .filter((id) => !traces.some(({ algorithm }) => algorithm === id));
    const note = `Not replayed: ${formatList(absent, MAX_NAMED)}. A page has only the short searches of built-in pathfinders.`;
    return [{ ...replay, notes: replay.notes + renderHtml(absent.length > 0 ? [text(note, 'quiet')] : []) }];
  });
  if (replays.length === 0) return [];
  const html = `${renderHtml(extentNote(replays.length, total))}${NEEDS_SCRIPTS}${replayPlayer(replays)}`;
  return [{ title: 'Replay', html, script: 'replay-player' }];
}

export const NEEDS_SCRIPTS = '<noscript><p>The replay needs scripts.</p></noscript>';

export function replayPage(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  if (trace.nodes.length > MAX_REPLAY_EVENTS) {
    throw new InputError(
      `this search has ${trace.nodes.length} events, over the ${MAX_REPLAY_EVENTS} that a page can replay; draw it as .svg`,
    );
  }
  const backdrop = new Backdrop(scene, 'terrain');
  const body = [
    backdrop.definition,
    replayPlayer([replayRoute('', backdrop, [trace], turns)]),
    `<noscript><div class="scroll">${traceSvg(scene, trace, turns)}</div></noscript>`,
    renderHtml(turnLines(turns).map((line) => text(line))),
  ];
  return page({ title: traceTitle(trace), opening: body.join('\n'), script: 'replay-player' });
}
