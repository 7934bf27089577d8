import fc from 'fast-check';
import { placesOf } from './oracle.js';

export const SEEDED = { seed: 2026, numRuns: Number(process.env.PETWARS_PROPERTY_RUNS ?? 80) };

const moveCosts = fc.oneof(
  fc.constant([1, Math.SQRT2]),
  fc.constantFrom([1, null], [2.5, null]),
  fc.constantFrom(
    [2, 3],
    [10, 14],
    [1, 1],
    [1, 2],
    [1, 1.4],
    [3, 1],
    [1, 2.5],
    [1, 0.3],
    [1, 100],
    [1e-9, 7e-10],
    [1e12, 3],
  ),
);

/** Small grids of every shape, with cells drawn from one of `palettes`. */
export function grids(
  palettes = ['.', '....#', '..#', '~~~#', '..~w#', '...~,#', '.......#><^v+'],
  side = 12,
) {
  return fc
    .record({
      width: fc.integer({ min: 1, max: side }),
      height: fc.integer({ min: 1, max: side }),
      palette: fc.constantFrom(...palettes),
      picks: fc.array(fc.noBias(fc.nat(999)), { minLength: side * side, maxLength: side * side }),
      costs: moveCosts,
      corners: fc.constantFrom('no-cut', 'no-squeeze', 'cut'),
      guards: fc.oneof(fc.constant([]), fc.array(fc.noBias(fc.nat(999)), { maxLength: 8 })),
    })
    .map(({ width, height, palette, picks, costs, corners, guards }) => {
      const symbol = (x, y) => (x + y === 0 ? palette[0] : palette[picks[y * side + x] % palette.length]);
      const rows = Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => symbol(x, y)).join(''),
      );
      const open = placesOf({ rows });
      return {
        type: 'grid',
        rows,
        legend: { '~': 3, w: 7, ',': 0.3, '+': { exits: ['N', 'E', 'SW'] } },
        movement: { orthogonal: costs[0], diagonal: costs[1], corners },
        guards: guards.map((pick) => open[pick % open.length]),
      };
    });
}

/** The same grids with walls between some of their cells, blocked ones too. */
export function withWalls(maps) {
  const picks = fc.array(fc.noBias(fc.nat(9999)), { minLength: 1, maxLength: 50, size: 'max' });
  return fc.tuple(maps, picks).map(([definition, chosen]) => {
    const { rows } = definition;
    const sides = rows.flatMap((row, y) =>
      [...row].flatMap((_, x) =>
        [
          [x + 1, y],
          [x, y + 1],
        ].flatMap((next) => (rows[next[1]]?.[next[0]] ? [[[x, y], next]] : [])),
      ),
    );
    return {
      ...definition,
      walls: sides.length === 0 ? [] : chosen.map((pick) => sides[pick % sides.length]),
    };
  });
}

/** The same grids with portals: free and dear, one-way and two-way, some between cells that touch, and at times over 16. */
export function withPortals(maps, costs = [undefined, 0, 0.25, 1, 3, 40]) {
  const pick = fc.noBias(fc.nat(9999));
  const portal = fc.tuple(pick, pick, fc.constantFrom(...costs), fc.boolean());
  const portals = fc.oneof(
    { arbitrary: fc.array(portal, { minLength: 1, maxLength: 4 }), weight: 2 },
    { arbitrary: fc.array(portal, { minLength: 25, maxLength: 60 }), weight: 1 },
  );
  return fc.tuple(maps, portals).map(([definition, chosen]) => {
    const open = placesOf(definition);
    const portals = chosen.map(([first, second, cost, twoWay]) => ({
      from: open[first % open.length],
      to: open[(second % 4 === 0 ? first + 1 : second) % open.length],
      cost,
      twoWay,
    }));
    return { ...definition, portals: portals.filter(({ from, to }) => from !== to) };
  });
}

/** Maps of hexagons or of diamonds. */
export function staggered(shape) {
  return fc
    .tuple(
      grids(['.', '....#', '..#', '..~w#'], 6),
      fc.constantFrom('x', 'y'),
      fc.constantFrom('odd', 'even'),
    )
    .map(([definition, axis, index]) => ({ ...definition, guards: [], stagger: { shape, axis, index } }));
}

/** With loops, parallel edges and, half the time, coordinates that bear no relation to the costs. */
export function graphs(
  cost = fc.oneof(
    fc.nat(9),
    fc.nat(1e6),
    fc.nat(999).map((n) => n / 7),
  ),
) {
  const node = fc.nat(11);
  return fc
    .record({
      directed: fc.boolean(),
      edges: fc.array(fc.tuple(node, node, cost), { minLength: 1, maxLength: 40, size: 'max' }),
      points: fc.option(fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { minLength: 12, maxLength: 12 }), {
        freq: 2,
      }),
    })
    .map(({ directed, edges, points }) => ({ type: 'graph', directed, edges, nodes: { ...points } }));
}

/** A map with several routes, to be asked of one instance. */
export function withRoutes(maps, count = 6) {
  const pick = fc.noBias(fc.nat(9999));
  return fc
    .tuple(maps, fc.array(fc.tuple(pick, pick), { minLength: count, maxLength: count }))
    .map(([definition, picks]) => {
      const places = placesOf(definition);
      return { definition, routes: picks.map((pair) => pair.map((index) => places[index % places.length])) };
    });
}
