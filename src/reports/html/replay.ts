// This file writes the replay of searches, for a report and for `trace`.

import type { RecordedSearch, Trace } from '../../algorithms/trace.js';
import { InputError } from '../../util/errors.js';
import { formatList } from '../../util/messages.js';
import { text } from '../document.js';
import { asMark, COLOURS, CONE_STYLE } from '../scenes/marks.js';
import { type Drawing, problemLayers, stack } from '../scenes/problem.js';
import type { Scene } from '../scenes/scene.js';
import { foundLayers, traceSvg } from '../trace/svg.js';
import { type GameTurn, traceCounts, traceTitle, turnLines } from '../trace/text.js';
import { Backdrop } from './backdrop.js';
import { SPEEDS } from './browser/player.js';
import type { ReplayRoute, ReplaySearch, ReplayStage } from './browser/replay-player.js';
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

/** `controls` is HTML, which stands above the pictures. */
export function replayPlayer(routes: readonly ReplayRoute[], controls = ''): string {
  const side = (name: string): string =>
    `<figure><select aria-label="${name} algorithm" autocomplete="off"></select><p class="status"></p><div class="picture"></div></figure>`;
  return player(
    'replay-player',
    routes,
    'Step of the search',
    `${controls}<div class="columns">${side('First')}${side('Second')}</div>`,
  );
}

export function replayEvents({
  nodes,
  isSettling,
  hasFrontier,
}: RecordedSearch): Pick<ReplayStage, 'events' | 'hasFrontier'> {
  return { events: nodes.map((node, event) => (isSettling[event] ? node : ~node)), hasFrontier };
}

export function requireReplayable(events: number): void {
  if (events > MAX_REPLAY_EVENTS)
    throw new InputError(
      `this search has ${events} events, over the ${MAX_REPLAY_EVENTS} that a page can replay; draw it as .svg`,
    );
}

/** Each search on a mesh has its own outlines, since it may have merged the polygons. */
function shapesOf(
  scene: Scene,
  { map, nodes, steps, cones }: Trace,
): Pick<ReplayStage, 'outlines' | 'cones'> {
  if (scene.outlineOf === undefined) return {};
  return {
    outlines: Object.fromEntries(Array.from(new Set(nodes), (node) => [node, scene.outlineOf?.(node, map)])),
    ...(cones.size > 0 && { cones: steps.map((event) => scene.centresOf(cones.get(event) ?? []).join(' ')) }),
  };
}

/** The traces are all of one route. */
function routeOfTraces(
  title: string,
  backdrop: Backdrop,
  traces: readonly Trace[],
  turns: readonly GameTurn[] = [],
): ReplayRoute {
  const { scene } = backdrop;
  const asked = problemLayers(scene, traces[0].problem);
  const searches = traces.map((trace) => ({
    algorithm: trace.algorithm,
    stages: [
      {
        ...replayEvents(trace),
        ...shapesOf(scene, trace),
        counts: traceCounts(trace),
        found: stack(scene, [asked, foundLayers(scene, trace, turns)]),
      },
    ],
  }));
  return replayRoute(title, backdrop, searches, stack(scene, [asked]));
}

/** The drawing shows the problem. */
export function replayRoute(
  title: string,
  backdrop: Backdrop,
  searches: readonly ReplaySearch[],
  { under, over }: Drawing,
): ReplayRoute {
  const { layout, isRaster, corners } = backdrop.scene;
  const stages = searches.flatMap((search) => search.stages);
  const touched = (): number[] => [
    ...new Set(
      stages.flatMap(({ events, outlines }) =>
        outlines ? [] : events.map((event) => Math.max(event, ~event)),
      ),
    ),
  ];
  const cone = stages.some(({ cones }) => cones)
    ? asMark('cone', `<polygon class="cone" ${CONE_STYLE}/>`)
    : '';
  const drawings = stages.flatMap(({ asked, found }) => [found, asked ?? []].flat());
  const layer = (name: string, svg: string): string =>
    `<g class="asked ${name}">${svg}</g><g class="found ${name}"></g>`;
  const { visited, frontier, current } = COLOURS;
  return {
    title,
    width: layout.width,
    height: layout.height,
    centres: isRaster ? null : Object.fromEntries(touched().map((node) => [node, layout.centreOf(node)])),
    ...(corners && { corners }),
    colours: { visited, frontier, current },
    stage: backdrop.stage(
      `<canvas></canvas>${backdrop.picture(cone + layer('over', over), 'The search so far', layer('under', under))}`,
    ),
    notes: backdrop.key(cone + drawings.map((own) => own.under + own.over).join(''), [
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
    const replay = routeOfTraces(route.title, route.backdrop, traces);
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
  requireReplayable(trace.nodes.length);
  const backdrop = new Backdrop(scene, 'terrain');
  const body = [
    backdrop.definition,
    replayPlayer([routeOfTraces('', backdrop, [trace], turns)]),
    `<noscript><div class="scroll">${traceSvg(scene, trace, turns)}</div></noscript>`,
    renderHtml(turnLines(turns).map((line) => text(line))),
  ];
  return page({ title: traceTitle(trace), opening: body.join('\n'), script: 'replay-player' });
}
