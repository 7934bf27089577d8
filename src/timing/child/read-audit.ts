/** What converting a path may take. A long search leaves the processor's caches cold, hence the share of the search. */
const CONVERSION = { fixedMs: 0.0005, perPlaceMs: 0.001, shareOfSearch: 0.1 };
/** A `find` that has made the path in any form took at least a quarter of what converting it does. */
const MAX_READ_OVER_FIND = 4;
/** One call this many times over is a search, whatever the others were. A cold call or a short collection is less. */
const FAR_OVER = 10;
/** How many calls it takes for the majority to turn. */
const MAX_LEAD = 8;

/** Tells a plug-in's `read` that searches from one that converts. Single calls are noisy, so the recent majority decides. */
export class ReadAudit {
  /** By solver: how many more of its recent reads were over what converting may take than under it. */
  private readonly leads = new WeakMap<object, number>();

  /** `places` is the length of the path. */
  isSearch(solver: object, readMs: number, findMs: number, places: number): boolean {
    const { fixedMs, perPlaceMs, shareOfSearch } = CONVERSION;
    const allowedMs = fixedMs + perPlaceMs * Math.max(1, places) + shareOfSearch * findMs;
    const isOver = readMs > Math.min(allowedMs, fixedMs + MAX_READ_OVER_FIND * findMs);
    const lead = Math.max(-MAX_LEAD, Math.min(MAX_LEAD, (this.leads.get(solver) ?? 0) + (isOver ? 1 : -1)));
    this.leads.set(solver, lead);
    return lead > 0 || readMs > FAR_OVER * allowedMs;
  }
}
