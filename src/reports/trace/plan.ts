// This file holds the trace of a plan for many agents, and puts it into words.

import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { formatPlace, type Place, samePlace } from '../../maps/types.js';
import { type Document, heading, text } from '../document.js';
import { plural, whole } from '../units.js';

const MAX_COLUMNS = 50;

export interface PlanTrace {
  readonly map: AnyMap;
  readonly algorithm: string;
  readonly agents: readonly Trip[];
  /** Each agent has a place for each time step, and stays at its last. An agent with no path has only its start. */
  readonly paths: readonly (readonly Place[])[];
  /** The trace ends at this time: that of the last arrival or of the fault, and 0 if there is no plan. */
  readonly lastTime: number;
  /** The outcome gives the plan's figures, or says why there is no plan. */
  readonly outcome: string;
  readonly fault?: { readonly note: string; readonly time: number; readonly places: readonly Place[] };
}

export function planTitle({ algorithm, map, agents }: PlanTrace): string {
  return `${algorithm} on ${map.name}, ${plural(agents.length, 'agent')}`;
}

export function placesAt({ paths }: PlanTrace, time: number): Place[] {
  return paths.map((path) => path[Math.min(time, path.length - 1)]);
}

export function faultAt({ fault }: PlanTrace, time: number): readonly Place[] {
  return fault?.time === time ? fault.places : [];
}

export function arrivalsAt(trace: PlanTrace, time: number): string {
  const { agents } = trace;
  const there = placesAt(trace, time).filter((place, agent) => samePlace(place, agents[agent].goal));
  return `${whole(there.length)} of ${plural(agents.length, 'agent')} at the goal`;
}

/** The table has a row for each time step, and a column for each of the first agents. */
export function planTable(trace: PlanTrace): Document {
  const { agents, lastTime, fault } = trace;
  const head = ['time', ...agents.slice(0, MAX_COLUMNS).map((_, agent) => `agent ${agent + 1}`)];
  const rows = Array.from({ length: lastTime + 1 }, (_, time) => ({
    cells: [String(time), ...placesAt(trace, time).slice(0, MAX_COLUMNS).map(formatPlace)],
    ...(time === fault?.time && { tone: 'bad' as const }),
  }));
  return [
    heading(planTitle(trace)),
    { kind: 'table', head, textColumns: head.length, rows, isUncut: true },
    ...(agents.length > MAX_COLUMNS
      ? [text(`The table has the first ${MAX_COLUMNS} of the ${whole(agents.length)} agents.`)]
      : []),
    text(trace.outcome),
  ];
}
