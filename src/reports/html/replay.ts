import type { Trace } from '../../algorithms/trace.js';
import { InputError } from '../../util/errors.js';
import { escapeMarkup } from '../document.js';
import { COLOURS, type Scene } from '../scenes/scene.js';
import { traceSvg, turnMarkers } from '../trace/svg.js';
import type { GameTurn } from '../trace/text.js';
import { traceCounts, traceTitle, turnLines } from '../trace/text.js';
import type { ReplayData, ReplayRoute } from './browser/replay.js';
import { embeddedJson, page } from './page.js';

export const MAX_REPLAY_EVENTS = 2_000_000;

/** A map's terrain stands in the page once, and every picture of the map refers to it. */
export function defineTerrain(scene: Scene, id: string): string {
  return `<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs><g id="${id}">${scene.terrain()}</g></defs></svg>`;
}

/** The traces are all of one route. */
export function replayRoute(
  title: string,
  scene: Scene,
  terrainId: string,
  traces: readonly Trace[],
  turns: readonly GameTurn[] = [],
): ReplayRoute {
  const { layout, isRaster, corners } = scene;
  const touched = (): number[] => [...new Set(traces.flatMap(({ nodes }) => nodes))];
  return {
    title,
    width: layout.width,
    height: layout.height,
    centres: isRaster ? null : Object.fromEntries(touched().map((node) => [node, layout.centreOf(node)])),
    ...(corners && { corners }),
    under: `<use href="#${terrainId}"/>`,
    over: scene.labels() + scene.ends(traces[0].start, traces[0].goal),
    searches: traces.map((trace) => ({
      algorithm: trace.algorithm,
      events: trace.nodes.map((node, event) => (trace.isSettling[event] ? node : ~node)),
      counts: traceCounts(trace),
      path:
        scene.path(trace.answer.path ?? [], COLOURS.path, trace.isDrawnSmooth) + turnMarkers(scene, turns),
    })),
  };
}

/** A player's `Transport` listens to these controls. */
export function transportControls(sliderLabel: string): string {
  return `<button name="play" style="min-width:5rem">Play</button><button name="back">Back</button><button name="step">Step</button>
<label>Speed <select name="speed">${[0.25, 1, 4, 16].map((speed) => `<option value="${speed}"${speed === 1 ? ' selected' : ''}>${speed}×</option>`).join('')}</select></label>
<input type="range" name="position" min="0" aria-label="${sliderLabel}">`;
}

/** The player is hidden until its script runs. */
export function replayPlayer(routes: readonly ReplayRoute[]): string {
  const data: ReplayData = { colours: COLOURS, routes };
  const side = (name: string): string =>
    `<figure><select aria-label="${name} algorithm"></select> <span class="status"></span><div class="stage"><canvas></canvas><svg role="img" aria-label="The search so far"></svg></div></figure>`;
  const key = (['visited', 'frontier', 'current', 'path'] as const).map(
    (name) => `<span class="key" style="background:${COLOURS[name]}"></span>${name}`,
  );
  return `<div id="replay" hidden>${embeddedJson(data)}
<div class="controls"><label${routes.length === 1 ? ' hidden' : ''}>Route <select name="route">${routes.map(({ title }, index) => `<option value="${index}">${escapeMarkup(title)}</option>`).join('')}</select></label>
${transportControls('Step of the search')}</div>
<div class="columns">${side('First')}${side('Second')}</div><p class="quiet">S start, G goal ${key.join('')}</p></div>`;
}

export function replayPage(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  if (trace.nodes.length > MAX_REPLAY_EVENTS) {
    throw new InputError(
      `this search has ${trace.nodes.length} events, over the ${MAX_REPLAY_EVENTS} that a page can replay; draw it as .svg`,
    );
  }
  const body = [
    defineTerrain(scene, 'terrain'),
    replayPlayer([replayRoute('', scene, 'terrain', [trace], turns)]),
    `<noscript><div class="scroll">${traceSvg(scene, trace, turns)}</div></noscript>`,
    ...turnLines(turns).map((line) => `<p>${escapeMarkup(line)}</p>`),
  ];
  return page(traceTitle(trace), body.join('\n'), ['replay']);
}
