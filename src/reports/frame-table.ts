import { mean, quantileSorted } from 'simple-statistics';
import { sharedRoutes } from '../results/shared-routes.js';
import type { Summary } from '../results/summary.js';
import { meanOf } from '../stats/summary.js';
import { runAttributions } from './attributions.js';
import { type Block, type TableRow, text } from './document.js';
import { allocation, duration, whole } from './units.js';

const FRAME_MS = 16;
const PERCENTILES = [50, 95, 99];

/** What a game needs to know, from a run under `once`: the slow end of its queries, their garbage, and how many fit in a frame. */
export function frameBlocks(summary: Summary): Block[] {
  if (summary.header.protocol.name !== 'once' || summary.answerCount === 0) return [];
  const rows = [...summary.maps.values()].flatMap(({ routes, typicalRows }) => {
    const shared = sharedRoutes(summary, routes);
    return [...typicalRows.values()].flatMap(({ map, algorithm }) => {
      const own = shared.get(algorithm);
      return own ? [frameLine(summary, map, algorithm, own)] : [];
    });
  });
  const percentiles = PERCENTILES.map((percentile) => `p${percentile}`);
  return [
    {
      kind: 'table',
      head: [
        'map',
        'algorithm',
        'worst route',
        'worst',
        ...percentiles,
        'allocated',
        `per ${FRAME_MS} ms frame`,
      ],
      textColumns: 3,
      grouped: true,
      rows,
      captions: runAttributions(summary),
    },
    text(
      "Over the routes, each at its median time. Allocated bytes and queries per frame are a mean query's.",
      'quiet',
    ),
  ];
}

function frameLine(summary: Summary, map: string, algorithm: string, routes: readonly number[]): TableRow {
  const own = summary.figuresOf(algorithm);
  const timeOf = (route: number): number => own.value('medianMs', route) ?? 0;
  const worst = routes.reduce((slowest, route) => (timeOf(route) > timeOf(slowest) ? route : slowest));
  const timesMs = routes.map(timeOf).sort((a, b) => a - b);
  const meanMs = mean(timesMs);
  return {
    cells: [
      map,
      algorithm,
      summary.routeNames[worst],
      duration(timeOf(worst)),
      ...PERCENTILES.map((percentile) => duration(quantileSorted(timesMs, percentile / 100))),
      allocation(meanOf(own.values('allocatedBytes', routes))),
      whole(meanMs > 0 ? Math.floor(FRAME_MS / meanMs) : null),
    ],
  };
}
