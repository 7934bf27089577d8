import { FRONTIER, Playback, type Trace, VISITED } from '../../algorithms/trace.js';
import { escapeMarkup } from '../document.js';
import { COLOURS, type Scene } from '../scenes/scene.js';
import { type GameTurn, traceCounts, traceTitle } from './text.js';

const [WIDTH, MARGIN, HEAD, FOOT] = [760, 20, 60, 40];

export function turnMarkers(scene: Scene, turns: readonly GameTurn[]): string {
  return turns
    .slice(0, -1)
    .map(({ end }, index) => scene.marker(end, String(index + 1), COLOURS.path))
    .join('');
}

/** Draws the last frame of a search as a standalone picture. */
export function traceSvg(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  const { width, height } = scene.layout;
  const { states } = new Playback(trace).advance(Infinity);
  const scale = (WIDTH - 2 * MARGIN) / Math.max(width, height, 10);
  const bottom = HEAD + Math.ceil(height * scale);
  const legend = (['visited', 'frontier', 'path'] as const).map(
    (name, index) =>
      `<g transform="translate(${MARGIN + 100 * index} ${bottom + 14})"><rect width="14" height="14" fill="${COLOURS[name]}"/><text x="20" y="12">${name}</text></g>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + FOOT}" viewBox="0 0 ${WIDTH} ${bottom + FOOT}" font-family="sans-serif" font-size="14" role="img">`,
    `<title>${escapeMarkup(traceTitle(trace))}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="17" font-weight="600">${escapeMarkup(traceTitle(trace))}</text>`,
    `<text x="${MARGIN}" y="47">${traceCounts(trace)}${turns.length > 0 ? `, turns ${turns.length}` : ''}</text>`,
    `<g transform="translate(${MARGIN} ${HEAD}) scale(${scale})"><rect width="${width}" height="${height}" fill="${COLOURS.ground}"/>`,
    scene.nodes((node) => states[node] === VISITED, `fill="${COLOURS.visited}"`),
    scene.nodes((node) => states[node] === FRONTIER, `fill="${COLOURS.frontier}"`),
    scene.terrain(),
    scene.path(trace.answer.path ?? [], COLOURS.path, trace.isDrawnSmooth),
    `${scene.labels()}${turnMarkers(scene, turns)}${scene.ends(trace.start, trace.goal)}</g>`,
    `${legend.join('')}<text x="${MARGIN + 290}" y="${bottom + 26}">${scene.key(turns.length > 1)}</text></svg>\n`,
  ].join('\n');
}
