import { countEdges } from '../../maps/map.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { requireScene } from '../scenes/lookup.js';
import { plural } from '../units.js';
import { type InspectedLevel, type MapView, ruleLinesOf, STYLES } from './view.js';

const MAX_COLUMNS = 80;

/** This view shows a graph whose nodes are not cells. */
export class GraphView implements MapView {
  readonly size: string;
  readonly blockedCount = 0;
  readonly wallCount = 0;
  readonly ruleLines: string[];

  constructor(private readonly level: InspectedLevel) {
    const { map, rules } = level;
    this.size = `graph, ${plural(map.nodeCount, 'node')}, ${plural(countEdges(map), 'edge')}`;
    this.ruleLines = ruleLinesOf(rules);
  }

  movesLine(): string {
    const { map } = this.level;
    const { lanes, negative } = map.features;
    const hasCoordinates = traitsOf(map).hasPositions;
    return `Edges: ${lanes ? 'directed' : 'undirected'}${negative ? ', some negative' : ''}; ${hasCoordinates ? 'nodes have coordinates' : 'no coordinates, so A* is Dijkstra'}`;
  }

  drawText(maxColumns: number): string[] {
    const { map, regions } = this.level;
    if (!traitsOf(map).hasPositions) return [];
    const { layout } = requireScene(map);
    const { floor, cutOff } = STYLES;
    const columns = Math.min(maxColumns, MAX_COLUMNS);
    const scale = Math.max(layout.width, layout.height) / columns;
    const lines = Array.from({ length: Math.ceil(layout.height / (2 * scale)) }, () =>
      Array<string>(columns).fill(' '),
    );
    const { largest } = regions;
    for (let node = 0; node < map.nodeCount; node++) {
      const [x, y] = layout.centreOf(node);
      const line = lines[Math.floor(y / (2 * scale))];
      const column = Math.floor(x / scale);
      if (line[column] !== floor.mark)
        line[column] = regions.regionOf[node] === largest ? floor.mark : cutOff.mark;
    }
    const key = `${floor.mark} nodes${regions.sizes.length > 1 ? `   ${cutOff.mark} ${cutOff.label}` : ''}`;
    return ['', ...lines.map((line) => line.join('').trimEnd()), key];
  }

  drawSvg(): ReturnType<MapView['drawSvg']> {
    const scene = requireScene(this.level.map);
    const { regionOf, largest, sizes } = this.level.regions;
    const cutOff = scene.nodes((node) => regionOf[node] !== largest, `fill="${STYLES.cutOff.fill}"`);
    return {
      layers: [cutOff, scene.terrain(), scene.labels()],
      styles: sizes.length > 1 ? [STYLES.cutOff] : [],
    };
  }
}
