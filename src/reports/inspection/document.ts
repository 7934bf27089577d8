import { withAdvice } from '../../formats/level.js';
import { listed } from '../../formats/wording.js';
import { footprintOf } from '../../model/footprint.js';
import type { GridData } from '../../model/grid-data.js';
import { countEdges } from '../../model/map.js';
import { countWalls } from '../../model/walls.js';
import { type Document, heading, text } from '../document.js';
import { amount, plural, whole } from '../units.js';
import type { Inspection } from './inspection.js';

const MOST_REGIONS_LISTED = 8;

export function inspectionDocument(inspection: Inspection): Document {
  const { grid, sizes, ignored = [], assumed = [] } = inspection;
  const walls = grid ? countWalls(footprintOf(grid)) : 0;
  const eachSize = sizes.length > 1 ? `, of sizes ${listed(sizes.map(String), MOST_REGIONS_LISTED)}` : '';
  return [
    heading(inspectionTitle(inspection)),
    ...blockedLine(inspection).map((line) => text(line)),
    text(grid ? movesOn(inspection, grid) : edgesOf(inspection)),
    ...(walls > 0 ? [text(`Walls between cells: ${whole(walls)}`)] : []),
    text(`Regions: ${whole(sizes.length)}${eachSize}`),
    ...ignored.map((item) => text(`Ignored: ${withAdvice(item)}`)),
    ...(ignored.length === 0 ? [text('Ignored: nothing')] : []),
    ...assumed.map((assumption) => text(`Assumed: ${assumption}`, 'bad')),
  ];
}

export function inspectionTitle({ map, grid }: Inspection): string {
  if (grid === undefined)
    return `${map.name} (graph, ${plural(map.nodeCount, 'node')}, ${plural(countEdges(map), 'edge')})`;
  const cells = map.type === 'graph' ? `${map.data.board?.stagger.shape}s, as a graph` : 'grid';
  return `${map.name} (${grid.width}×${grid.height} ${cells})`;
}

export function blockedLine({ grid, open, rules }: Inspection): string[] {
  if (grid === undefined) return rules.length > 0 ? [`Rules: ${rules.join('; ')}`] : [];
  const share = `${whole(grid.cells.length - open)} of ${plural(grid.cells.length, 'cell')}`;
  return [`Blocked: ${share}${rules.length > 0 ? `, by ${rules.join('; ')}` : ''}`];
}

function movesOn({ map }: Inspection, { movement, terrains, cells }: GridData): string {
  const { orthogonal, diagonal, corners } = movement;
  const isHexagonal = map.type === 'graph' && map.data.board?.stagger.shape === 'hexagon';
  const directions = isHexagonal ? 6 : diagonal === null ? 4 : 8;
  const costs = [
    ...new Set([...new Set(cells)].filter(Boolean).map((terrain) => terrains[terrain].cost)),
  ].sort((a, b) => a - b);
  const diagonals = directions === 8 ? ` and ${amount(diagonal)}, corners ${corners}` : '';
  const cellCosts = costs.some((cost) => cost !== 1) ? `; cells cost ${listed(costs.map(amount))}` : '';
  return `Moves: ${directions} directions, costing ${amount(orthogonal)}${diagonals}${cellCosts}`;
}

function edgesOf({ map }: Inspection): string {
  const { lanes, negative } = map.features;
  const hasCoordinates = map.type === 'graph' && map.data.coordinates !== null;
  return `Edges: ${lanes ? 'directed' : 'undirected'}${negative ? ', some negative' : ''}; ${hasCoordinates ? 'nodes have coordinates' : 'no coordinates, so A* is Dijkstra'}`;
}
