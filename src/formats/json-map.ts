import type { AnyDefinition, GridDefinition, HexGridDefinition } from '../maps/definition.js';
import { Grid } from '../maps/grid.js';
import type { AnyMap } from '../maps/map.js';
import { isRecord } from '../util/values.js';
import { symbolRules } from './grid-rows.js';
import { discreteFromDefinition } from './json-discrete.js';
import { graphToDefinition } from './json-graph.js';
import { gridToDefinition } from './json-grid.js';
import { meshFromDefinition, meshToDefinition } from './json-mesh.js';
import type { Level } from './level.js';

export function mapFromDefinition(value: unknown, defaultName = 'map'): AnyMap {
  return isRecord(value) && value.type === 'mesh'
    ? meshFromDefinition(value, defaultName)
    : discreteFromDefinition(value, defaultName);
}

export function levelFromDefinition(value: unknown, defaultName: string): Level {
  const map = mapFromDefinition(value, defaultName);
  const { legend = {}, rows = [] } = value as Partial<GridDefinition>;
  const walls = Object.entries({ '#': null, ...legend })
    .filter(([symbol, entry]) => entry === null && rows.some((row) => row.includes(symbol)))
    .map(([symbol]) => symbol);
  return { map, rules: symbolRules(walls) };
}

export function mapToDefinition(map: AnyMap): AnyDefinition {
  if (map.type === 'mesh') return meshToDefinition(map);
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
  if (data.type === 'mesh') return undefined;
  if (data.type === 'graph')
    return data.metresPerDegree && "a place is a node's id alone: a JSON graph takes no [lon, lat]";
  return (
    data.footprint && 'a cell is a place where the unit fits; for routes with changes, keep to --unit-size'
  );
}
