import type { GridDefinition, HexGridDefinition, MapDefinition } from '../maps/definition.js';
import { Grid } from '../maps/grid.js';
import type { AnyMap } from '../maps/map.js';
import { DataError } from '../util/errors.js';
import { oneOf } from '../util/fields.js';
import { isRecord } from '../util/values.js';
import { symbolRules } from './grid-rows.js';
import { graphFromDefinition, graphToDefinition } from './json-graph.js';
import { gridFromDefinition, gridToDefinition } from './json-grid.js';
import type { Level } from './level.js';

export function mapFromDefinition(value: unknown, defaultName = 'map'): AnyMap {
  if (!isRecord(value) || value.type === undefined) {
    const hint =
      isRecord(value) && 'routes' in value
        ? '; this looks like a route file, which goes to --routes'
        : '; a map module (--map FILE.js) can convert any other JSON';
    throw new DataError([], `a map is an object whose "type" is "grid" or "graph"${hint}`);
  }
  const type = oneOf(['grid', 'graph'])(value.type, ['type']);
  return type === 'grid' ? gridFromDefinition(value, defaultName) : graphFromDefinition(value, defaultName);
}

export function levelFromDefinition(value: unknown, defaultName: string): Level {
  const map = mapFromDefinition(value, defaultName);
  const { legend = {}, rows = [] } = value as Partial<GridDefinition>;
  const walls = Object.entries({ '#': null, ...legend })
    .filter(([symbol, entry]) => entry === null && rows.some((row) => row.includes(symbol)))
    .map(([symbol]) => symbol);
  return { map, rules: symbolRules(walls) };
}

export function mapToDefinition(map: AnyMap): MapDefinition {
  if (map.type === 'grid') return gridToDefinition(map);
  const { hexGrid } = map.data;
  if (hexGrid === undefined) return graphToDefinition(map);
  const definition: HexGridDefinition = {
    stagger: hexGrid.stagger,
    ...gridToDefinition(new Grid(hexGrid.grid)),
  };
  return definition;
}

/** Says what `mapToDefinition` cannot keep of the map, or returns `undefined` if it keeps everything. */
export function lostInDefinition({ data }: AnyMap): string | undefined {
  if (data.type === 'graph')
    return data.metresPerDegree && "a place is a node's id alone: a JSON graph takes no [lon, lat]";
  return (
    data.footprint && 'a cell is a place where the unit fits; for routes with changes, keep to --unit-size'
  );
}
