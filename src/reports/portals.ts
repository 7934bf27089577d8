import type { AnyMap } from '../maps/map.js';
import { type Cell, formatPlace, type Portal } from '../maps/types.js';

export interface Link extends Portal {
  readonly twoWay: boolean;
}

export const PORTAL_MARK = 'P';
export const PORTAL_LABEL = 'end of a portal';

/** A map lists a portal once for each way. Here two that join the same cells at the same cost are one, as in a file. */
export function linksOf(map: AnyMap): Link[] {
  const links = new Map<string, Link>();
  for (const portal of 'portals' in map ? map.portals : []) {
    const { from, to, cost } = portal;
    const wayBack = `${to} ${from} ${cost}`;
    const earlier = links.get(wayBack);
    if (earlier) links.set(wayBack, { ...earlier, twoWay: true });
    else links.set(`${from} ${to} ${cost}`, { ...portal, twoWay: false });
  }
  return [...links.values()];
}

export function portalEnds(links: readonly Link[]): Cell[] {
  return links.flatMap(({ from, to }) => [from, to]);
}

export function formatLink({ from, to, twoWay }: Link): string {
  return `${formatPlace(from)} ${twoWay ? '↔' : '→'} ${formatPlace(to)}`;
}
