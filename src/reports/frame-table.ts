import type { Section, Summary } from '../results/summary.js';
import { PERCENTILES, type Totals, totalsOf } from '../results/totals.js';
import { marked, runAttributions } from './attributions.js';
import { type Block, text } from './document.js';
import { byGroup } from './groups.js';
import { hasParams } from './run-tables.js';
import { allocation, duration, whole } from './units.js';

const FRAME_MS = 16;

/** What a game needs to know, from a run under `once`: the slow end of its queries, their garbage, and how many fit in a frame. */
export function frameBlocks(summary: Summary): Block[] {
  if (summary.header.protocol.name !== 'once' || !summary.hasAnswers) return [];
  // A plan for a crowd is no query of a frame.
  if (summary.scoring) return [];
  // The table of groups has the percentiles already.
  const isGrouped = summary.sections.length > 1;
  const line = (totals: Totals, sections: readonly Section[]): string[] => {
    const { typical, compared, percentilesMs, mean } = totals;
    const own = summary.figuresOf(typical.algorithm);
    const timeOf = (route: number): number => own.value('medianMs', route) ?? 0;
    const worst = compared.reduce((slowest, route) => (timeOf(route) > timeOf(slowest) ? route : slowest));
    const { map } = sections.find(({ routes }) => routes.includes(worst)) as Section;
    const meanMs = mean('medianMs');
    return [
      typical.algorithm,
      `${sections.length > 1 ? `${map}: ` : ''}${summary.routeNames[worst]}`,
      duration(timeOf(worst)),
      ...(isGrouped ? [] : percentilesMs.map(duration)),
      allocation(mean('allocatedBytes')),
      marked(summary, typical.algorithm, whole(meanMs ? Math.floor(FRAME_MS / meanMs) : null)),
    ];
  };
  return [
    {
      kind: 'table',
      head: [
        isGrouped ? 'group' : 'map',
        'algorithm',
        'worst route',
        'worst',
        ...(isGrouped ? [] : PERCENTILES.map((percentile) => `p${percentile}`)),
        'allocated',
        `per ${FRAME_MS} ms frame`,
      ],
      textColumns: 3,
      grouped: true,
      isUncut: hasParams(summary),
      rows: byGroup(summary).flatMap(({ title, sections }) =>
        totalsOf(summary, sections)
          .filter(({ compared }) => compared.length > 0)
          .map((totals) => ({ cells: [title, ...line(totals, sections)] })),
      ),
      captions: runAttributions(summary),
    },
    text(
      "Over the routes, each at its median time. Allocated bytes and queries per frame are a mean query's.",
      'quiet',
    ),
  ];
}
