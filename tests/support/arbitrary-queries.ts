import fc from 'fast-check';
import { createMap } from '../../src/core.js';
import { withUnitSize } from '../../src/maps/footprint.js';
import { Grid } from '../../src/maps/grid.js';
import { graphs, grids, SEEDED, staggered, withPortals, withWalls } from './arbitrary-maps.js';
import { narrowed, placesOf, positionOf } from './oracle.js';

/** Each map is asked many queries, so fewer maps will do. */
export const FEW_SEEDED = { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 10) };

const pick = fc.noBias(fc.nat(9999));
const even = (...values) => fc.noBias(fc.constantFrom(...values));
const flat = fc
  .tuple(grids(), even(1, 2))
  .map(([definition, height]) => ({ ...definition, rows: definition.rows.slice(0, height), guards: [] }));
const crowded = (maps) =>
  maps.map(({ nodes, ...rest }) => ({
    ...rest,
    nodes: Object.fromEntries(Object.entries(nodes).map(([name, [x, y]]) => [name, [x % 3, y % 2]])),
  }));

/** `unitSize` is no key of a map file: `mapsOf` takes it out. */
export const MAP_KINDS = {
  'uniform grids': grids(['.', '......#', '..#', '...##', '~~~#']),
  'grids with costs and lanes': grids(['..~w#', '...~,#', '.......#><^v+', '...~><^v+']),
  'grids with walls between cells': withWalls(grids()),
  'grids of one or two rows': fc.oneof(flat, withPortals(flat)),
  'grids with portals': withPortals(fc.oneof(grids(), withWalls(grids()))),
  'grids with a large unit': fc
    .oneof(grids(['.........#', '........~,#', '..........><#']), withPortals(grids(['.........#'])))
    .map((definition) => ({ ...definition, guards: [], unitSize: 2 }))
    .filter((definition) => placesOf(narrowed(definition, 2)).length > 0),
  hexagons: staggered('hexagon'),
  diamonds: staggered('diamond'),
  graphs: graphs(),
  'graphs with free edges, and nodes in one position': crowded(graphs(fc.nat(3))),
  'graphs with negative edges': graphs(fc.integer({ min: -2, max: 20 })),
};

/** Returns the map that our code is given, and the definition that the oracle is. */
export function mapsOf({ unitSize, ...definition }) {
  const map = createMap(definition);
  return unitSize
    ? { map: new Grid(withUnitSize(map.data, unitSize)), definition: narrowed(definition, unitSize) }
    : { map, definition };
}

const picks = (...lengths) =>
  even(...lengths).chain((length) => fc.array(pick, { minLength: length, maxLength: length }));

const queryPicks = fc.record({
  start: pick,
  goals: picks(1, 1, 1, 2, 3, 24),
  range: even(0, 0, 0, 0, 0.5, 1, Math.SQRT2, 2, 3, 6.5, 1e200),
  closest: even(false, true),
  distance: even(undefined, undefined, 'chebyshev', 'manhattan', 'euclidean'),
  avoid: picks(0, 0, 1, 3, 12),
  share: pick,
});

/** A map with queries that make sense on it. A test takes a limit or a budget from a query's `share`, of 0 to 1. */
export function withQueries(maps, count = 12) {
  return fc
    .tuple(maps, fc.array(queryPicks, { minLength: count, maxLength: count }))
    .map(([drawn, chosen]) => {
      const open = placesOf(drawn.unitSize ? narrowed(drawn, drawn.unitSize) : drawn);
      const all = drawn.rows?.flatMap((row, y) => [...row].map((_, x) => [x, y])) ?? open;
      const among = (places, indexes) => indexes.map((index) => places[index % places.length]);
      const hasPositions = positionOf(drawn, open[0]) !== undefined;
      const queries = chosen.map(({ start, goals, avoid, share, ...measures }) => {
        const { range, closest, distance } = hasPositions ? measures : { range: 0, closest: false };
        const ends = among(range > 0 || closest ? all : open, goals);
        return {
          start: open[start % open.length],
          query: { goals: ends, range, closest, distance, avoid: among(all, avoid) },
          share: share / 9999,
        };
      });
      return { drawn, queries };
    });
}
