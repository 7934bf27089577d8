// This file works out what `inspect` says of a map, as a document or as JSON.

import { type Level, withAdvice } from '../../formats/level.js';
import { footprintOf } from '../../maps/footprint.js';
import type { GridData } from '../../maps/grid-data.js';
import { mapHash } from '../../maps/hash.js';
import { cellsOf, countEdges, countOpenNodes } from '../../maps/map.js';
import { Regions } from '../../maps/regions.js';
import { countWalls } from '../../maps/walls.js';
import { formatList } from '../../util/messages.js';
import { type Document, heading, text } from '../document.js';
import { amount, plural, whole } from '../units.js';

/** An inspection is a level together with the figures that `inspect` shows for it. */
export interface Inspection extends Omit<Level, 'water'> {
  /** The grid is `undefined` for a graph whose nodes are not cells. */
  readonly grid: GridData | undefined;
  readonly openCount: number;
  readonly regions: Regions;
  /** The largest region comes first. */
  readonly regionSizes: readonly number[];
}

export function inspect(level: Omit<Level, 'water'>): Inspection {
  const { map } = level;
  const regions = new Regions(map);
  const regionSizes = regions.sizes.toSorted((a, b) => b - a);
  return { ...level, grid: cellsOf(map), openCount: countOpenNodes(map), regions, regionSizes };
}

export function inspectionJson({
  map,
  grid,
  openCount,
  regionSizes,
  rules,
  ignored = [],
  unpainted,
  assumed = [],
}: Inspection): object {
  return {
    name: map.name,
    hash: mapHash(map),
    type: map.type,
    width: grid?.width ?? null,
    height: grid?.height ?? null,
    blocked: grid ? grid.cells.length - openCount : 0,
    unpainted: unpainted?.reduce((sum, isUnpainted) => sum + isUnpainted, 0) ?? null,
    walls: grid ? countWalls(footprintOf(grid)) : 0,
    nodes: openCount,
    edges: countEdges(map),
    regions: regionSizes,
    rules,
    ignored: ignored.map(({ what }) => what),
    assumed,
  };
}

const MAX_REGIONS_LISTED = 8;

export function inspectionDocument(inspection: Inspection): Document {
  const { grid, regionSizes, ignored = [], assumed = [] } = inspection;
  const walls = grid ? countWalls(footprintOf(grid)) : 0;
  const eachSize =
    regionSizes.length > 1 ? `, of sizes ${formatList(regionSizes.map(String), MAX_REGIONS_LISTED)}` : '';
  return [
    heading(inspectionTitle(inspection)),
    ...blockedLine(inspection).map((line) => text(line)),
    text(grid ? movesLine(inspection, grid) : edgesLine(inspection)),
    ...(walls > 0 ? [text(`Walls between cells: ${whole(walls)}`)] : []),
    text(`Regions: ${whole(regionSizes.length)}${eachSize}`),
    ...ignored.map((item) => text(`Ignored: ${withAdvice(item)}`)),
    ...(ignored.length === 0 ? [text('Ignored: nothing')] : []),
    ...assumed.map((assumption) => text(`Assumed: ${assumption}`, 'bad')),
  ];
}

export function inspectionTitle({ map, grid }: Inspection): string {
  if (grid === undefined)
    return `${map.name} (graph, ${plural(map.nodeCount, 'node')}, ${plural(countEdges(map), 'edge')})`;
  const cells = map.type === 'graph' ? `${map.data.hexGrid?.stagger.shape}s, as a graph` : 'grid';
  return `${map.name} (${grid.width}×${grid.height} ${cells})`;
}

export function blockedLine({ grid, openCount, rules }: Inspection): string[] {
  if (grid === undefined) return rules.length > 0 ? [`Rules: ${rules.join('; ')}`] : [];
  const share = `${whole(grid.cells.length - openCount)} of ${plural(grid.cells.length, 'cell')}`;
  return [`Blocked: ${share}${rules.length > 0 ? `, by ${rules.join('; ')}` : ''}`];
}

function movesLine({ map }: Inspection, { movement, terrains, cells }: GridData): string {
  const { orthogonal, diagonal, corners } = movement;
  const isHexagonal = map.type === 'graph' && map.data.hexGrid?.stagger.shape === 'hexagon';
  const directions = isHexagonal ? 6 : diagonal === null ? 4 : 8;
  const costs = [
    ...new Set([...new Set(cells)].filter(Boolean).map((terrain) => terrains[terrain].cost)),
  ].sort((a, b) => a - b);
  const diagonals = directions === 8 ? ` and ${amount(diagonal)}, corners ${corners}` : '';
  const cellCosts = costs.some((cost) => cost !== 1) ? `; cells cost ${formatList(costs.map(amount))}` : '';
  return `Moves: ${directions} directions, costing ${amount(orthogonal)}${diagonals}${cellCosts}`;
}

function edgesLine({ map }: Inspection): string {
  const { lanes, negative } = map.features;
  const hasCoordinates = map.type === 'graph' && map.data.coordinates !== null;
  return `Edges: ${lanes ? 'directed' : 'undirected'}${negative ? ', some negative' : ''}; ${hasCoordinates ? 'nodes have coordinates' : 'no coordinates, so A* is Dijkstra'}`;
}
