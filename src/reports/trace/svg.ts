import { FRONTIER, Playback, type Trace, VISITED } from '../../algorithms/trace.js';
import { escapeMarkup } from '../document.js';
import { asMark, COLOURS, marksIn, svgKey } from '../scenes/marks.js';
import { answerLayers, type Layers, problemLayers, stack } from '../scenes/problem.js';
import type { Marker, Scene } from '../scenes/scene.js';
import { type GameTurn, traceCounts, traceTitle } from './text.js';

const [WIDTH, MARGIN, HEAD, FOOT] = [760, 20, 60, 20];
/** A bold character is at most about this share of its font's size wide. */
const CHARACTER_WIDTH = 0.6;

/** Draws what the search found, with the ends of its turns. */
export function foundLayers(scene: Scene, trace: Trace, turns: readonly GameTurn[]): Layers {
  const layers = answerLayers(scene, trace.problem, trace.answer, trace.isDrawnSmooth);
  const ends = turns
    .slice(0, -1)
    .map(({ end }, index): Marker => ({ mark: 'turn', place: end, text: String(index + 1) }));
  return { ...layers, markers: [...layers.markers, ...ends] };
}

/** Draws the last frame of a search as a standalone picture. */
export function traceSvg(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  const { width, height } = scene.layout;
  const { states } = new Playback(trace).advance(Infinity);
  const scale = (WIDTH - 2 * MARGIN) / Math.max(width, height, 10);
  const bottom = HEAD + Math.ceil(height * scale);
  const { under, over } = stack(scene, [
    problemLayers(scene, trace.problem),
    foundLayers(scene, trace, turns),
  ]);
  const picture = [
    asMark(
      'visited',
      scene.nodes((node) => states[node] === VISITED, `fill="${COLOURS.visited}"`),
    ),
    asMark(
      'frontier',
      scene.nodes((node) => states[node] === FRONTIER, `fill="${COLOURS.frontier}"`),
    ),
    under,
    scene.terrain(),
    over,
  ].join('\n');
  const key = svgKey(marksIn(picture), MARGIN, bottom + 14);
  const title = traceTitle(trace);
  const titleSize = Math.min(17, Math.floor((WIDTH - 2 * MARGIN) / (CHARACTER_WIDTH * title.length)));
  const fullHeight = bottom + key.height + FOOT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${fullHeight}" viewBox="0 0 ${WIDTH} ${fullHeight}" font-family="sans-serif" font-size="14" role="img">`,
    `<title>${escapeMarkup(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="${titleSize}" font-weight="600">${escapeMarkup(title)}</text>`,
    `<text x="${MARGIN}" y="47">${traceCounts(trace)}${turns.length > 0 ? `, turns ${turns.length}` : ''}</text>`,
    `<g transform="translate(${MARGIN} ${HEAD}) scale(${scale})"><rect width="${width}" height="${height}" fill="${COLOURS.ground}"/>`,
    `${picture}</g>${key.svg}</svg>\n`,
  ].join('\n');
}
