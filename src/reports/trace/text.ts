// This file puts a trace into words: its title, its counts, its game turns and its relaxation table.

import { movesOf, type Trace } from '../../algorithms/trace.js';
import { startsOf } from '../../maps/route.js';
import { costsAgree, formatPlace, type Place, type Point } from '../../maps/types.js';
import type { Problem } from '../../problems/kind.js';
import { hasEnds, kindOf } from '../../problems/kinds.js';
import { InputError } from '../../util/errors.js';
import { capitalised } from '../../util/messages.js';
import { describeAnswer, pathsOf, reachOf } from '../answers.js';
import { type Document, heading, text } from '../document.js';
import { amount, NONE, plural, whole } from '../units.js';

export function traceTitle({ algorithm, map, problem }: Trace): string {
  const kind = kindOf(problem);
  const asked = kind.describe?.(problem);
  const goal = problem.goal && formatPlace(problem.goal);
  const ends = hasEnds(kind) ? [formatPlace(problem.start), asked ?? goal] : [asked, goal];
  const updates = (problem as Problem).epoch?.number;
  return `${algorithm} on ${map.name}${updates ? ` after ${plural(updates, 'update')}` : ''}, ${ends.join(' → ')}`;
}

export function traceCounts({ problem, answer, fault }: Trace): string {
  const outcome = fault !== undefined ? 'wrong' : describeAnswer(problem, answer);
  return `${outcome}, expanded ${whole(answer.expanded)}, relaxations ${whole(answer.relaxations)}`;
}

/** Lists the answer's places: those of a movement range, or of each path. */
export function answerLists({ problem, answer }: Trace): [name: string, places: readonly Place[]][] {
  if ('reach' in problem) return [['movement range', reachOf(problem, answer)]];
  const paths = pathsOf(problem, answer);
  if (!('starts' in problem)) return [['path', paths[0] ?? []]];
  return problem.starts.map((start, unit) => [`path from ${formatPlace(start)}`, paths[unit] ?? []]);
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
export function relaxationTable(
  trace: Trace,
  name = (node: number): string => formatPlace(trace.map.placeOf(node)),
): Document {
  const { map, nodes, parents, distances, answer } = trace;
  const open =
    map.nodeCount > 1000 ? [] : [...Array(map.nodeCount).keys()].filter((node) => map.isOpen(node));
  const vertices =
    open.length <= MAX_VERTEX_COLUMNS
      ? open.sort((a, b) => name(a).localeCompare(name(b), 'en', { numeric: true }))
      : [];
  const labels = new Map<number, string>();
  // A search begins at a node that is its own parent. A trace has several where it searches from both ends, or for each goal or unit.
  const isRoot = (event: number): boolean => parents[event] === nodes[event];
  const beginsAgain = (step: number): boolean =>
    step > 0 && step < trace.steps.length && isRoot(trace.steps[step]);
  const starts = new Set(startsOf(trace.problem).map((start) => map.find(start)));
  const roots = [...trace.steps.keys()].filter((step) => step === 0 || beginsAgain(step));
  const backwardRoots = roots.filter((step) => !starts.has(nodes[trace.steps[step]]));

  const rows = trace.steps.map((first, step) => {
    const improved: string[] = [];
    if (beginsAgain(step)) labels.clear();
    for (let event = first; event < trace.endOf(step); event++) {
      // The step before a new search ends with the event that sets that search up.
      if (event > first && isRoot(event)) continue;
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
  const searches = backwardRoots[0] === 0 ? roots.length : roots.length - backwardRoots.length;
  const subject =
    backwardRoots[0] === 0
      ? 'It'
      : searches > 1
        ? 'In the second part of each, it'
        : `From step ${backwardRoots[0] + 1}, it`;
  const backward = `${subject} searches backward: distances are to the goal, and a predecessor is the next place on the way.`;
  return [
    heading(traceTitle(trace)),
    ...(searches > 1 ? [text(`It makes ${whole(searches)} searches, one after another.`)] : []),
    ...(backwardRoots.length > 0 ? [text(backward)] : []),
    { kind: 'table', head, textColumns: head.length, rows, isUncut: true },
    ...closingLines(trace),
  ];
}

function closingLines(trace: Trace): Document {
  const paths = answerLists(trace).flatMap(([name, places]) =>
    places.length > 0 ? text(`${capitalised(name)}: ${places.map(formatPlace).join(' ')}`) : [],
  );
  return [...paths, text(traceCounts(trace))];
}

export const polygonName = (polygon: number): string => `#${polygon}`;

/** The ends of an interval are computed, so their last digits are noise. */
const CONE_DIGITS = 10;

/** The table has a row for each step of a search that expands cones. */
export function coneTable(trace: Trace): Document {
  const rounded = ([x, y]: Point): string =>
    formatPlace([Number(x.toPrecision(CONE_DIGITS)), Number(y.toPrecision(CONE_DIGITS))]);
  const rows = trace.steps.map((event, step) => {
    const [root, ...interval] = trace.cones.get(event)?.map(rounded) ?? [NONE];
    return {
      cells: [
        String(step + 1),
        polygonName(trace.nodes[event]),
        root,
        interval.join(' to ') || 'the whole polygon',
      ],
    };
  });
  const head = ['step', 'polygon', 'root', 'sees'];
  return [
    heading(traceTitle(trace)),
    { kind: 'table', head, textColumns: head.length, rows, isUncut: true },
    ...closingLines(trace),
  ];
}
