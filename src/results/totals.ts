import { quantileSorted } from 'simple-statistics';
import { groupBy } from '../model/collections.js';
import { meanOf } from '../stats/summary.js';
import type { Figure, Lead } from './figures.js';
import { meanPreparation } from './payoffs.js';
import { type Bar, isAnswered, type Row, type StoredMap } from './schema.js';
import { sharedRoutes } from './shared-routes.js';
import type { Section, Summary } from './summary.js';

export const PERCENTILES = [50, 95, 99];

/** One algorithm over the routes of some sections. Every table of a summary, and `summary.csv`, is made of these. */
export interface Totals {
  /** One of its rows; an answered one, if there is any. */
  readonly typical: Row;
  readonly rows: number;
  readonly correct: number;
  readonly hasFailed: boolean;
  /** Why it cannot win the run. */
  readonly bar: Bar | null;
  /** The routes that the figures below are over: those that all of its race answered. */
  readonly compared: readonly number[];
  mean(figure: Figure): number | null;
  /** Of the routes' median times, one for each of `PERCENTILES`. */
  readonly percentilesMs: readonly (number | null)[];
  /** Over its baseline. */
  readonly lead: Lead | undefined;
  /** These two are means over the maps of those routes. */
  readonly prepareMs: number | null;
  readonly memoryBytes: number | null;
}

export function totalsOf(summary: Summary, sections: readonly Section[]): Totals[] {
  const routes = sections.flatMap((section) => section.routes);
  const shared = sharedRoutes(summary, routes);
  const typicalRows = sections.flatMap((section) => [...section.typicalRows.values()]);
  return [...groupBy(typicalRows, ({ algorithm }) => algorithm)].map(([id, rows]): Totals => {
    const own = summary.figuresOf(id);
    const typical = rows.find(isAnswered) ?? rows[0];
    const compared = shared.get(id) ?? [];
    const timesMs = own
      .values('medianMs', compared)
      .filter((ms) => ms !== null)
      .sort((a, b) => a - b);
    const paired = compared.filter((route) => own.value('speedup', route) !== null);
    const maps = mapsWith(summary, sections, compared);
    return {
      typical,
      rows: routes.filter((route) => own.hasRow(route)).length,
      correct: own.countAnswered(routes),
      hasFailed: routes.some((route) => own.hasFailed(route)),
      bar: summary.bars.get(id) ?? null,
      compared,
      mean: (figure) => meanOf(own.values(figure, compared)),
      percentilesMs: PERCENTILES.map((percentile) =>
        timesMs.length > 0 ? quantileSorted(timesMs, percentile / 100) : null,
      ),
      lead: paired.length > 0 ? own.leadOver(summary.figuresOf(typical.baseline), paired) : undefined,
      prepareMs: meanPreparation({ maps }, id, 'prepareMs'),
      memoryBytes: meanPreparation({ maps }, id, 'memoryBytes'),
    };
  });
}

/** The maps of those sections that have any of these routes. Over all its own maps, an entrant would gain by refusing the large ones. */
export function mapsWith(
  { header }: Summary,
  sections: readonly Section[],
  routes: readonly number[],
): StoredMap[] {
  const among = new Set(routes);
  const used = new Set(
    sections
      .filter((section) => section.routes.some((route) => among.has(route)))
      .map(({ map, mapHash }) => mapHash + map),
  );
  return header.maps.filter(({ name, hash }) => used.has(hash + name));
}
