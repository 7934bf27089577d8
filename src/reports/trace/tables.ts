import type { Trace } from '../../algorithms/trace.js';
import { formatPlace } from '../../maps/types.js';
import { type Document, heading, text } from '../document.js';
import { amount } from '../units.js';
import { traceCounts, traceTitle } from './summary.js';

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
