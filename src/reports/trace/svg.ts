import { FRONTIER, Playback, type Trace, VISITED } from '../../algorithms/trace.js';
import { escapeMarkup } from '../document.js';
import { asMark, COLOURS, marksIn, svgKey } from '../scenes/marks.js';
import { endsOf, type Marker, type Scene } from '../scenes/scene.js';
import { type GameTurn, traceCounts, traceTitle } from './text.js';

const [WIDTH, MARGIN, HEAD, FOOT] = [760, 20, 60, 20];

export function turnMarkers(turns: readonly GameTurn[]): Marker[] {
  return turns.slice(0, -1).map(({ end }, index) => ({ mark: 'turn', place: end, text: String(index + 1) }));
}

/** Draws the last frame of a search as a standalone picture. */
export function traceSvg(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  const { width, height } = scene.layout;
  const { states } = new Playback(trace).advance(Infinity);
  const scale = (WIDTH - 2 * MARGIN) / Math.max(width, height, 10);
  const bottom = HEAD + Math.ceil(height * scale);
  const picture = [
    asMark(
      'visited',
      scene.nodes((node) => states[node] === VISITED, `fill="${COLOURS.visited}"`),
    ),
    asMark(
      'frontier',
      scene.nodes((node) => states[node] === FRONTIER, `fill="${COLOURS.frontier}"`),
    ),
    scene.terrain(),
    scene.path(trace.answer.path ?? [], trace.isDrawnSmooth),
    scene.labels(),
    scene.markers([...endsOf(trace), ...turnMarkers(turns)]),
  ].join('\n');
  const key = svgKey(marksIn(picture), MARGIN, bottom + 14);
  const fullHeight = bottom + key.height + FOOT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${fullHeight}" viewBox="0 0 ${WIDTH} ${fullHeight}" font-family="sans-serif" font-size="14" role="img">`,
    `<title>${escapeMarkup(traceTitle(trace))}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="17" font-weight="600">${escapeMarkup(traceTitle(trace))}</text>`,
    `<text x="${MARGIN}" y="47">${traceCounts(trace)}${turns.length > 0 ? `, turns ${turns.length}` : ''}</text>`,
    `<g transform="translate(${MARGIN} ${HEAD}) scale(${scale})"><rect width="${width}" height="${height}" fill="${COLOURS.ground}"/>`,
    `${picture}</g>${key.svg}</svg>\n`,
  ].join('\n');
}
