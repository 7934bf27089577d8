// This file lays out a standalone SVG: a title, a picture of the map, its key, and any smaller pictures below.

import wrapAnsi from 'wrap-ansi';
import { escapeMarkup, visible } from '../document.js';
import { COLOURS, marksIn, svgKey } from '../scenes/marks.js';
import { type Layers, stack } from '../scenes/problem.js';
import type { Scene } from '../scenes/scene.js';

const [WIDTH, MARGIN, TITLE, LINE, FOOT] = [760, 20, 42, 18, 20];
/** A bold character is at most about this share of its font's size wide. */
const CHARACTER_WIDTH = 0.6;
const [COLUMNS, GAP] = [2, 20];
const PANEL_WIDTH = (WIDTH - 2 * MARGIN + GAP) / COLUMNS - GAP;
const [CAPTION_SIZE, CAPTION_LINE, CAPTION_CHARACTERS] = [12, 16, 50];
const NOTE_CHARACTERS = 96;
/** A marker's text can be read if the marker is this many pixels wide. */
const MARKER_PIXELS = 13;
const TERRAIN_ID = 'sheet-terrain';

export interface Panel {
  readonly title: string;
  readonly note: string;
  readonly layers: readonly Layers[];
}

interface Sheet {
  readonly title: string;
  readonly notes: readonly string[];
  readonly layers: readonly Layers[];
  readonly panels?: readonly Panel[];
}

function linesOf(text: string, characters: number): string[] {
  return wrapAnsi(visible(text), characters, { hard: true }).split('\n').map(escapeMarkup);
}

export function sheet(scene: Scene, { title, notes, layers, panels = [] }: Sheet): string {
  const noteLines = notes.flatMap((note) => linesOf(note, NOTE_CHARACTERS));
  const top = TITLE + LINE * noteLines.length;
  const scale = scaleFor(scene, WIDTH - 2 * MARGIN);
  const bottom = top + Math.ceil(scene.layout.height * scale);
  const { under, over } = stack(scene, layers);
  // The panels refer to the terrain of the large picture, so the file holds it once.
  const terrain = panels.length > 0 ? `<g id="${TERRAIN_ID}">${scene.terrain()}</g>` : scene.terrain();
  const picture = `${under}\n${terrain}\n${over}`;
  const below = panelRows(scene, panels);
  const key = svgKey(marksIn(picture + below.svg), MARGIN, bottom + 14);
  const titleSize = Math.min(17, Math.floor((WIDTH - 2 * MARGIN) / (CHARACTER_WIDTH * title.length)));
  const fullHeight = bottom + key.height + FOOT + below.height;
  const rest =
    below.svg &&
    `<g transform="translate(${MARGIN} ${bottom + key.height + FOOT})" font-size="${CAPTION_SIZE}">${below.svg}</g>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${fullHeight}" viewBox="0 0 ${WIDTH} ${fullHeight}" font-family="sans-serif" font-size="14" role="img">`,
    `<title>${escapeMarkup(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="${titleSize}" font-weight="600">${escapeMarkup(title)}</text>`,
    ...noteLines.map((line, index) => `<text x="${MARGIN}" y="${TITLE + 5 + LINE * index}">${line}</text>`),
    `${onGround(scene, MARGIN, top, scale, picture)}${key.svg}${rest}</svg>\n`,
  ].join('\n');
}

function scaleFor({ layout: { width, height } }: Scene, pixels: number): number {
  return pixels / Math.max(width, height, 10);
}

function onGround(
  { layout: { width, height } }: Scene,
  left: number,
  top: number,
  scale: number,
  picture: string,
): string {
  return `<g transform="translate(${left} ${top}) scale(${scale})"><rect width="${width}" height="${height}" fill="${COLOURS.ground}"/>\n${picture}</g>`;
}

function panelRows(scene: Scene, panels: readonly Panel[]): { svg: string; height: number } {
  const scale = scaleFor(scene, PANEL_WIDTH);
  const pieces: string[] = [];
  let top = 0;
  for (let first = 0; first < panels.length; first += COLUMNS) {
    const row = panels.slice(first, first + COLUMNS);
    const captions = row.map(({ title, note }) => [
      ...linesOf(title, CAPTION_CHARACTERS).map((line) => `<tspan font-weight="600">${line}</tspan>`),
      ...linesOf(note, CAPTION_CHARACTERS),
    ]);
    top += CAPTION_LINE * (1 + Math.max(...captions.map(({ length }) => length)));
    for (const [column, { layers }] of row.entries()) {
      const left = column * (PANEL_WIDTH + GAP);
      const { under, over } = stack(scene, layers, MARKER_PIXELS / scale);
      const caption = captions[column].map(
        (line, index, all) =>
          `<text x="${left}" y="${top - 7 - CAPTION_LINE * (all.length - 1 - index)}">${line}</text>`,
      );
      pieces.push(
        ...caption,
        onGround(scene, left, top, scale, `${under}<use href="#${TERRAIN_ID}"/>${over}`),
      );
    }
    top += Math.ceil(scene.layout.height * scale);
  }
  return { svg: pieces.join('\n'), height: top && top + FOOT };
}
