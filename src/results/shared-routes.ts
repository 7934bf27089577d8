import { groupBy } from '../model/collections.js';
import type { Summary } from './summary.js';

/**
 * For each algorithm, the routes that its figures are over: those that all of its race answered, so that failing the long
 * routes flatters nobody. Where no route is common to all, those with the fewest answers are left out, and get none.
 */
export function sharedRoutes(summary: Summary, routes: readonly number[]): Map<string, number[]> {
  const shared = new Map<string, number[]>();
  for (const own of groupBy(routes, (route) => summary.raceOf[route]).values()) {
    const racers = [...summary.figures]
      .map(([id, figures]) => ({
        id,
        figures,
        answers: figures.countAnswered(own),
      }))
      .filter(({ answers }) => answers > 0)
      .sort((a, b) => b.answers - a.answers);
    let common = own;
    const ids: string[] = [];
    for (const { id, figures } of racers) {
      const left = common.filter((route) => figures.hasAnswered(route));
      if (left.length === 0) continue;
      common = left;
      ids.push(id);
    }
    for (const id of ids) shared.set(id, common);
  }
  return shared;
}
