import type { Trace } from '../../algorithms/trace.js';
import { formatPlace } from '../../maps/types.js';
import { amount, whole } from '../units.js';
import type { GameTurn } from './turns.js';

export function traceTitle({ algorithm, map, start, goal }: Trace): string {
  return `${algorithm} on ${map.name}, ${formatPlace(start)} → ${formatPlace(goal)}`;
}

export function traceCounts({ answer: { status, cost, expanded, relaxations }, fault }: Trace): string {
  const outcome = fault !== undefined ? 'wrong' : status === 'ok' ? `cost ${amount(cost)}` : status;
  return `${outcome}, expanded ${whole(expanded)}, relaxations ${whole(relaxations)}`;
}

export function turnLines(turns: readonly GameTurn[]): string[] {
  return turns.map(
    ({ end, spent }, index) =>
      `Turn ${index + 1} ends at ${formatPlace(end)}, with ${amount(spent)} ${spent === 1 ? 'point' : 'points'} spent`,
  );
}
