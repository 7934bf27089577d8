import { InputError, quote } from '../../model/errors.js';
import { visible } from '../document.js';
import { escapeMarkup } from '../escape.js';
import { layoutOf } from '../trace/layout.js';
import { COLOURS, Scene } from '../trace/scene.js';
import { plural } from '../units.js';
import { blockedLine, inspectionTitle } from './document.js';
import { type Inspection, LOOKS, type Look, looksOf, MEANINGS } from './inspection.js';

const WIDTH = 760;
const MARGIN = 20;
const HEAD = 80;
const KEY_COLUMNS = 3;
const LONGEST_LINE = 100;

/** The scene's own terrain goes over these, with its walls, costs and arrows. */
const FILLS: Record<Look, string> = {
  wall: COLOURS.wall,
  'too tight': '#b9bdc7',
  unpainted: '#cfe0f2',
  'cut off': '#f2b8a0',
  'one-way': COLOURS.ground,
  dearer: '#a4c5b6',
  floor: COLOURS.ground,
};
const WASHES: readonly Look[] = ['unpainted', 'cut off'];

export function inspectionSvg(inspection: Inspection): string {
  const { map, grid, regions } = inspection;
  const layout = layoutOf(map);
  if (layout === undefined)
    throw new InputError(`graph ${quote(map.name)} is too large to draw without coordinates`);
  const scene = new Scene(map, layout);
  const { largest } = regions;
  const looks = grid && looksOf(inspection, grid);
  const wash = (look: Look): string =>
    looks ? scene.cells((cell) => LOOKS[looks[cell]] === look, `fill="${FILLS[look]}"`) : '';
  const drawing = looks
    ? [...WASHES.map(wash), scene.terrain(), wash('too tight')]
    : [
        scene.nodes((node) => regions.regionOf[node] !== largest, `fill="${FILLS['cut off']}"`),
        scene.terrain(),
        scene.labels(),
      ];
  const shown = LOOKS.filter((look, index) =>
    looks ? look !== 'one-way' && looks.includes(index) : look === 'cut off' && regions.sizes.length > 1,
  );

  const scale = (WIDTH - 2 * MARGIN) / Math.max(layout.width, layout.height, 10);
  const bottom = HEAD + Math.ceil(layout.height * scale);
  const height = bottom + 20 + 22 * Math.ceil(shown.length / KEY_COLUMNS);
  const key = shown.map(
    (look, index) =>
      `<g transform="translate(${MARGIN + 240 * (index % KEY_COLUMNS)} ${bottom + 14 + 22 * Math.floor(index / KEY_COLUMNS)})"><rect width="14" height="14" fill="${FILLS[look]}" stroke="#8a909c"/><text x="20" y="12">${MEANINGS[look]}</text></g>`,
  );
  const line = (text: string): string =>
    escapeMarkup(visible(text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text));
  const title = line(inspectionTitle(inspection));
  const walls = grid?.walls ? `; dark lines are walls between cells` : '';
  const facts = [...blockedLine(inspection), plural(regions.sizes.length, 'region') + walls];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13" role="img">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="17" font-weight="600">${title}</text>`,
    ...facts.map((fact, index) => `<text x="${MARGIN}" y="${47 + 19 * index}">${line(fact)}</text>`),
    `<g transform="translate(${MARGIN} ${HEAD}) scale(${scale})"><rect width="${layout.width}" height="${layout.height}" fill="${COLOURS.ground}"/>`,
    ...drawing,
    `</g>${key.join('')}</svg>\n`,
  ].join('\n');
}
