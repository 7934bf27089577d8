import { evenlySpaced } from '../../model/collections.js';
import { type Run, withRows } from '../../results/run.js';
import type { Results, Row } from '../../results/schema.js';
import { summaryOf, withBars } from '../../results/summary.js';

/** A page with more would be slow to open. Its verdict and its means are still those of every row. */
const MOST_ROWS = 20_000;

/** A run with the rows that its page has room for: evenly spaced routes, and those whose paths were stored. */
export async function sampleOf(run: Run): Promise<Results> {
  const { routeCount, rowCount } = await summaryOf(run);
  const room = Math.floor((MOST_ROWS * routeCount) / Math.max(1, rowCount));
  const chosen = new Set(evenlySpaced([...Array(routeCount).keys()], room));
  const drawn = new Set(run.header.paths.map(({ mapHash, routeHash }) => mapHash + routeHash));
  const rows: Row[] = [];
  let index = 0;
  for await (const route of withBars(run).routes()) {
    const isDrawn = drawn.delete(route[0].mapHash + route[0].routeHash);
    if (chosen.has(index++) || isDrawn) rows.push(...route);
  }
  return withRows(run.header, rows);
}
