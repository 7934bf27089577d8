import { evenlySpaced, groupBy } from '../../model/collections.js';
import { scoringOf } from '../../problems/kinds.js';
import { meanPreparation } from '../../results/payoffs.js';
import { rowsByRoute } from '../../results/routes.js';
import { isAnswered, isFailure } from '../../results/schema.js';
import { timeUnit } from './axes.js';
import type { Easel, Figure } from './figure.js';
import type { Panel } from './route-charts.js';
import {
  excessByRow,
  meansAt,
  onSharedRoutes,
  type Point,
  scatter,
  timeScatter,
  tradeOffPoint,
} from './scatter.js';

export const FEWEST_ROUTES = 11;
const MOST_DOTS_EACH = 400;

/** For many routes: how time grows with a route's length, and what speed costs in path quality. */
export function largeSuiteCharts(easel: Easel, panel: Panel): Figure[] {
  if (rowsByRoute(panel.rows).length < FEWEST_ROUTES) return [];
  const byAlgorithm = [
    ...groupBy(
      panel.rows.filter((row) => isAnswered(row) && row.cost && row.medianMs && !scoringOf(row)),
      ({ algorithm }) => algorithm,
    ),
  ];
  const unit = timeUnit(byAlgorithm.flatMap(([, rows]) => rows.map(({ medianMs }) => medianMs as number)));
  const cloud = byAlgorithm.flatMap(([id, rows]) =>
    evenlySpaced(rows, MOST_DOTS_EACH).map(({ optimalCost, cost, medianMs }) => ({
      id,
      x: optimalCost ?? (cost as number),
      y: (medianMs as number) * unit.perMs,
    })),
  );
  const excess = excessByRow(panel.rows);
  // On the same routes, or failing the long ones would look like speed.
  const shared = new Set(
    rowsByRoute(panel.rows)
      .filter((route) => !route.some(isFailure))
      .flat(),
  );
  const tradeOffs = byAlgorithm.flatMap(([id, answered]) => {
    const rows = answered.filter((row) => shared.size === 0 || shared.has(row));
    return tradeOffPoint(id, rows, excess);
  });
  return [
    ...scatter(
      easel,
      panel,
      {
        name: 'time-by-length',
        title: 'Time against path length',
        x: 'Path length (cost)',
        y: `Median time (${unit.name})`,
        look: 'cloud',
      },
      cloud,
    ),
    ...scatter(
      easel,
      panel,
      {
        name: 'speed-by-quality',
        title: 'Speed against path quality',
        x: 'Longer than the shortest path (%, mean)',
        y: 'Speed (queries a second)',
        look: 'few',
      },
      tradeOffs,
    ),
  ];
}

/** What the quicker queries cost beforehand, in time and in memory. */
export function preparationCharts(easel: Easel, panel: Panel): Figure[] {
  const queries = meansAt(0, panel.rows, ({ medianMs }) => medianMs);
  const hashes = new Set(onSharedRoutes(panel.rows).map(({ mapHash }) => mapHash));
  const maps = panel.results.maps.filter(({ hash }) => hashes.has(hash));
  const against = (figure: 'prepareMs' | 'memoryBytes', scale: number): Point[] =>
    queries.flatMap((point) => {
      const value = meanPreparation({ maps }, point.id, figure);
      return value === null || queries.length < 2 ? [] : [{ ...point, x: value * scale }];
    });
  return [
    ...timeScatter(
      easel,
      panel,
      {
        name: 'time-by-preparation',
        title: 'Query time against preparation',
        x: 'Preparation (ms)',
        look: 'few',
      },
      against('prepareMs', 1),
    ),
    ...timeScatter(
      easel,
      panel,
      { name: 'time-by-memory', title: 'Query time against memory', x: 'Prepared memory (MB)', look: 'few' },
      against('memoryBytes', 1e-6),
    ),
  ];
}
