// This file works out what `inspect` says of a map, as a document, as JSON or as a picture.

import { type Level, withAdvice } from '../../formats/level.js';
import { mapHash } from '../../maps/hash.js';
import { countEdges, countOpenNodes } from '../../maps/map.js';
import { Regions } from '../../maps/regions.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { formatList } from '../../util/messages.js';
import { type Document, escapeMarkup, heading, text, visible } from '../document.js';
import { formatLink, linksOf } from '../portals.js';
import { GridScene, HexGridScene } from '../scenes/cells.js';
import { requireScene } from '../scenes/lookup.js';
import { COLOURS, filled, marksIn, svgKey } from '../scenes/marks.js';
import { amount, plural, whole } from '../units.js';
import { CellView } from './cell-view.js';
import { GraphView } from './graph-view.js';
import { MeshView } from './mesh-view.js';
import type { InspectedLevel, MapView } from './view.js';

/** An inspection is a level together with the figures that `inspect` shows for it. */
export interface Inspection extends InspectedLevel {
  readonly view: MapView;
  /** The largest region comes first. */
  readonly regionSizes: readonly number[];
}

export function inspect(loaded: Omit<Level, 'water'>): Inspection {
  const level = { ...loaded, regions: new Regions(loaded.map) };
  return { ...level, view: viewOf(level), regionSizes: level.regions.sizes.toSorted((a, b) => b - a) };
}

function viewOf(level: InspectedLevel): MapView {
  const { map } = level;
  if (map.type === 'mesh') return new MeshView(level, map);
  if (map.type === 'grid') return new CellView(level, new GridScene(map));
  const { hexGrid } = map.data;
  return hexGrid
    ? new CellView(level, new HexGridScene(map, hexGrid), hexGrid.stagger)
    : new GraphView(level);
}

export function inspectionJson({
  map,
  view,
  regionSizes,
  rules,
  ignored = [],
  unpainted,
  assumed = [],
}: Inspection): object {
  const { size } = traitsOf(map);
  return {
    name: map.name,
    hash: mapHash(map),
    type: map.type,
    width: size?.width ?? null,
    height: size?.height ?? null,
    blocked: view.blockedCount,
    unpainted: unpainted?.reduce((sum, isUnpainted) => sum + isUnpainted, 0) ?? null,
    walls: view.wallCount,
    portals: linksOf(map).length,
    nodes: countOpenNodes(map),
    edges: countEdges(map),
    regions: regionSizes,
    ...view.facts,
    rules,
    ignored: ignored.map(({ what }) => what),
    assumed,
  };
}

const MAX_REGIONS_LISTED = 8;
const MAX_PORTALS_LISTED = 6;

export function inspectionDocument(inspection: Inspection): Document {
  const { view, regionSizes, ignored = [], assumed = [] } = inspection;
  const links = linksOf(inspection.map).map(formatLink);
  const sizes = view.regionAreas?.map(amount) ?? regionSizes.map(String);
  const eachSize =
    sizes.length > 1
      ? `, of ${view.regionAreas ? 'areas' : 'sizes'} ${formatList(sizes, MAX_REGIONS_LISTED)}`
      : '';
  return [
    heading(titleOf(inspection)),
    ...view.ruleLines.map((line) => text(line)),
    text(view.movesLine()),
    ...(view.wallCount > 0 ? [text(`Walls between cells: ${whole(view.wallCount)}`)] : []),
    ...(links.length > 0
      ? [text(`Portals: ${whole(links.length)} (${formatList(links, MAX_PORTALS_LISTED)})`)]
      : []),
    text(`Regions: ${whole(regionSizes.length)}${eachSize}`),
    ...ignored.map((item) => text(`Ignored: ${withAdvice(item)}`)),
    ...(ignored.length === 0 ? [text('Ignored: nothing')] : []),
    ...assumed.map((assumption) => text(`Assumed: ${assumption}`, 'bad')),
  ];
}

function titleOf({ map, view }: Inspection): string {
  return `${map.name} (${view.size})`;
}

const SVG_WIDTH = 760;
const MARGIN = 20;
const HEADER_HEIGHT = 80;
const MAX_LINE_LENGTH = 100;

export function inspectionSvg(inspection: Inspection): string {
  const { map, view, regions } = inspection;
  const { layout } = requireScene(map);
  const { layers, styles } = view.drawSvg();
  const scale = (SVG_WIDTH - 2 * MARGIN) / Math.max(layout.width, layout.height, 10);
  const bottom = HEADER_HEIGHT + Math.ceil(layout.height * scale);
  const fills = styles.map(({ fill, label }) => ({ label, symbol: filled(fill) }));
  const key = svgKey([...fills, ...marksIn(layers.join(''))], MARGIN, bottom + 14);
  const height = bottom + 20 + key.height;
  const line = (text: string): string =>
    escapeMarkup(visible(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text));
  const title = line(titleOf(inspection));
  const portals = linksOf(map).length;
  const counts =
    plural(regions.sizes.length, 'region') + (portals > 0 ? `, ${plural(portals, 'portal')}` : '');
  const facts = [...view.ruleLines, counts];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${SVG_WIDTH}" height="${height}" viewBox="0 0 ${SVG_WIDTH} ${height}" font-family="sans-serif" font-size="13" role="img">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="26" font-size="17" font-weight="600">${title}</text>`,
    ...facts.map((fact, index) => `<text x="${MARGIN}" y="${47 + 19 * index}">${line(fact)}</text>`),
    `<g transform="translate(${MARGIN} ${HEADER_HEIGHT}) scale(${scale})"><rect width="${layout.width}" height="${layout.height}" fill="${COLOURS.ground}"/>`,
    ...layers,
    `</g>${key.svg}</svg>\n`,
  ].join('\n');
}
