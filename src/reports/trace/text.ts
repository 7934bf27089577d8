// This file puts a trace into words: its title, its counts, its game turns and its relaxation table.

import { movesOf, type Trace } from '../../algorithms/trace.js';
import { costsAgree, formatPlace, type Place } from '../../maps/types.js';
import { InputError } from '../../util/errors.js';
import { type Document, heading, text } from '../document.js';
import { amount, whole } from '../units.js';

export function traceTitle({ algorithm, map, start, goal }: Trace): string {
  return `${algorithm} on ${map.name}, ${formatPlace(start)} → ${formatPlace(goal)}`;
}

export function traceCounts({ answer: { status, cost, expanded, relaxations }, fault }: Trace): string {
  const outcome = fault !== undefined ? 'wrong' : status === 'ok' ? `cost ${amount(cost)}` : status;
  return `${outcome}, expanded ${whole(expanded)}, relaxations ${whole(relaxations)}`;
}

export interface GameTurn {
  readonly end: Place;
  readonly spent: number;
}

/**
 * As in PetWars, a move that costs more than the points left waits for the next turn, and points do not carry
 * over.
 */
export function splitIntoTurns(trace: Trace, points: number): GameTurn[] {
  const fits = (cost: number): boolean => cost <= points || costsAgree(cost, points);
  const turns: GameTurn[] = [];
  for (const { end, cost } of movesOf(trace)) {
    if (!fits(cost)) {
      throw new InputError(
        `--movement-points: the move to ${formatPlace(end)} costs ${Number(cost.toPrecision(6))}, more than a whole turn's ${points}`,
      );
    }
    const spent = (turns.at(-1)?.spent ?? Infinity) + cost;
    if (fits(spent)) turns[turns.length - 1] = { end, spent };
    else turns.push({ end, spent: cost });
  }
  return turns;
}

export function turnLines(turns: readonly GameTurn[]): string[] {
  return turns.map(
    ({ end, spent }, index) =>
      `Turn ${index + 1} ends at ${formatPlace(end)}, with ${amount(spent)} ${spent === 1 ? 'point' : 'points'} spent`,
  );
}

const MAX_VERTEX_COLUMNS = 9;

/**
 * The table has a row for each settled vertex. On a small map, every vertex has a column, as in a textbook.
 * Otherwise a row lists the vertices that it improved.
 */
export function relaxationTable(trace: Trace): Document {
  const { map, nodes, parents, distances, answer } = trace;
  const name = (node: number): string => formatPlace(map.placeOf(node));
  const open =
    map.nodeCount > 1000 ? [] : [...Array(map.nodeCount).keys()].filter((node) => map.isOpen(node));
  const vertices =
    open.length <= MAX_VERTEX_COLUMNS
      ? open.sort((a, b) => name(a).localeCompare(name(b), 'en', { numeric: true }))
      : [];
  const labels = new Map<number, string>();
  // A bidirectional search switches to the goal's side at this step. The value is -1 for any other search.
  const firstBackwardStep = trace.steps.findIndex(
    (event, step) => step > 0 && trace.isSettling[event] && parents[event] === nodes[event],
  );

  const rows = trace.steps.map((first, step) => {
    const improved: string[] = [];
    if (step === firstBackwardStep) labels.clear();
    // The step before the switch ends with the event that sets up the goal.
    for (let event = first; event < trace.endOf(step) - Number(step + 1 === firstBackwardStep); event++) {
      labels.set(
        nodes[event],
        `${amount(distances[event])}${parents[event] === nodes[event] ? '' : ` (${name(parents[event])})`}`,
      );
      if (event > first) improved.push(`${name(nodes[event])} ${amount(distances[event])}`);
    }
    const lead = [
      String(step + 1),
      name(nodes[first]),
      amount(distances[first]),
      parents[first] === nodes[first] ? '–' : name(parents[first]),
    ];
    return {
      cells: [
        ...lead,
        ...(vertices.length > 0 ? vertices.map((node) => labels.get(node) ?? '∞') : [improved.join(', ')]),
      ],
    };
  });
  const head = [
    'step',
    answer.expanded === null ? 'improved' : 'settled',
    'distance',
    'predecessor',
    ...(vertices.length > 0 ? vertices.map(name) : ['improves']),
  ];
  const path = answer.path ? [text(`Path: ${answer.path.map(formatPlace).join(' ')}`)] : [];
  const isBackward = nodes[0] !== map.nodeAt(trace.start, '');
  const backward = `${isBackward ? 'It' : `From step ${firstBackwardStep + 1}, it`} searches backward: distances are to the goal, and a predecessor is the next place on the way.`;
  return [
    heading(traceTitle(trace)),
    ...(isBackward || firstBackwardStep > 0 ? [text(backward)] : []),
    { kind: 'table', head, textColumns: head.length, rows, isUncut: true },
    ...path,
    text(traceCounts(trace)),
  ];
}
