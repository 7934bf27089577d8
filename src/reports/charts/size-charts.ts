import { groupBy } from '../../model/collections.js';
import type { ProblemKind } from '../../problems/kind.js';
import { KINDS, type KindField } from '../../problems/kinds.js';
import type { Row } from '../../results/schema.js';
import { chartGroups } from './chart-groups.js';
import type { Easel, Figure } from './figure.js';
import type { Panel } from './route-charts.js';
import { excessByRow, meansAt, type Point, type Scatter, scatter, timeScatter } from './scatter.js';

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** For each kind of problem that has a size: how time, and cost or its excess, grow with it. */
export function sizeCharts(easel: Easel, panel: Panel): Figure[] {
  return KINDS.flatMap(({ race }) => (race ? bySize(easel, panel, race) : []));
}

function bySize(
  easel: Easel,
  panel: Panel,
  { size, answer, scoring }: NonNullable<ProblemKind['race']>,
): Figure[] {
  const sizeOf = (row: Row): number => row[size as KindField] as number;
  const tried = panel.rows.filter((row) => sizeOf(row) !== null && ['ok', 'gave-up'].includes(row.status));
  const excess = excessByRow(tried);
  const quality = scoring
    ? {
        name: 'excess',
        title: 'Excess',
        y: `${capitalised(scoring.cost)} over the lower bound (%)`,
        read: (row: Row): number => 100 * (excess.get(row) ?? 0),
      }
    : {
        name: answer,
        title: `${capitalised(answer)} length`,
        y: `Mean ${answer} length (cost)`,
        read: ({ cost }: Row): number | null => cost,
      };
  return chartGroups(tried).flatMap((group) => {
    const means = (read: (row: Row) => number | null): Point[] =>
      [...groupBy(group.rows, sizeOf)].flatMap(([value, rows]) => meansAt(value, rows, read));
    const chart = (name: string, title: string): Omit<Scatter, 'y'> => ({
      name: `${name}-by-${size}${group.slug}`,
      title: `${title} against ${size}${group.title}`,
      x: `${capitalised(size)} (number)`,
      look: 'lines',
    });
    return [
      ...timeScatter(
        easel,
        panel,
        chart('time', 'Time'),
        means(({ medianMs }) => medianMs),
      ),
      ...scatter(easel, panel, { ...chart(quality.name, quality.title), y: quality.y }, means(quality.read)),
    ];
  });
}
