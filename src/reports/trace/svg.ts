import { FRONTIER, Playback, type RecordedSearch, type Trace, VISITED } from '../../algorithms/trace.js';
import { asMark, COLOURS } from '../scenes/marks.js';
import { answerLayers, type Layers, problemLayers } from '../scenes/problem.js';
import type { Marker, Scene } from '../scenes/scene.js';
import { sheet } from './sheet.js';
import { type GameTurn, traceCounts, traceTitle } from './text.js';

/** Draws what the search found, with the ends of its turns. */
export function foundLayers(scene: Scene, trace: Trace, turns: readonly GameTurn[]): Layers {
  const layers = answerLayers(scene, trace.problem, trace.answer, trace.isDrawnSmooth);
  const ends = turns
    .slice(0, -1)
    .map(({ end }, index): Marker => ({ mark: 'turn', place: end, text: String(index + 1) }));
  return { ...layers, markers: [...layers.markers, ...ends] };
}

/** Draws the nodes that a search has visited by its end, and its frontier. */
export function searchLayers(scene: Scene, search: RecordedSearch): Layers {
  const { states } = new Playback(search).advance(Infinity);
  const area = (name: 'visited' | 'frontier', state: number): string =>
    `${asMark(
      name,
      scene.nodes((node) => states[node] === state, `fill="${COLOURS[name]}"`),
    )}\n`;
  return { areas: area('visited', VISITED) + area('frontier', FRONTIER), dots: '', markers: [] };
}

/** Draws the last frame of a search as a standalone picture. */
export function traceSvg(scene: Scene, trace: Trace, turns: readonly GameTurn[]): string {
  return sheet(scene, {
    title: traceTitle(trace),
    notes: [`${traceCounts(trace)}${turns.length > 0 ? `, turns ${turns.length}` : ''}`],
    layers: [
      searchLayers(scene, trace),
      problemLayers(scene, trace.problem),
      foundLayers(scene, trace, turns),
    ],
  });
}
