/** Published lengths are rounded to two decimals or six digits. */
const PUBLISHED_TOLERANCE = 0.0051;

/** The route file's cost, if it is not the optimum. That is `Infinity` where there is no path. */
export function disputedCost(published: number | undefined, optimum: number | undefined): number | null {
  if (published === undefined || optimum === undefined) return null;
  const tolerance = Math.max(PUBLISHED_TOLERANCE, 5.1e-6 * Math.abs(published));
  return Math.abs(published - optimum) <= tolerance ? null : published;
}
