import { formatJson } from '../formats/json.js';
import { type Block, type Document, heading, type Tone, text } from '../reports/document.js';
import { renderMarkdown } from '../reports/markdown.js';
import { renderTerminal } from '../reports/terminal.js';
import { bytes, duration, percent, plural, whole } from '../reports/units.js';
import type { Interval } from '../stats/intervals.js';
import type { Fault, GateResult, GateVerdict } from './result.js';

const MOST_FAULTS_SHOWN = 10;

const VERDICTS: Record<GateVerdict, [string, Tone | undefined]> = {
  passed: ['Passed', 'good'],
  new: ['New', 'good'],
  slower: ['Slower', 'bad'],
  wrong: ['Wrong', 'bad'],
  undecided: ['Undecided', undefined],
};

export function verdictLine({ verdict, reason, change }: GateResult): string {
  return `${VERDICTS[verdict][0]}${change === null ? '' : ` (${percent(change)})`}: ${reason}.`;
}

function gateDocument(result: GateResult): Document {
  const { plugin, base, commit, routes, verified, processes, faults, sharedFaults, notes, verdict } = result;
  const timed = processes > 0 ? `; each version timed in ${plural(processes, 'fresh process', 'es')}` : '';
  return [
    heading(`${plugin} against ${base}${commit === null ? '' : ` (${commit.slice(0, 10)})`}`),
    text(`${whole(verified)} of ${plural(routes, 'route')} verified${timed}.`),
    ...changesTable(result),
    ...preparationsTable(result),
    ...(sharedFaults.length > 0
      ? [text(`The base fails ${whole(sharedFaults.length)} in the same way:`)]
      : []),
    ...faultLines(sharedFaults),
    ...(sharedFaults.length > 0 && faults.length > 0 ? [text('These faults are new:', 'bad')] : []),
    ...faultLines(faults, 'bad'),
    ...(result.needsFirstAsks
      ? [text('Repeats were far quicker than first asks, so only first asks could pass it.')]
      : []),
    ...notes.map((note) => text(`Note: ${note}.`)),
    text(verdictLine(result), VERDICTS[verdict][1]),
  ];
}

function faultLines(faults: readonly Fault[], tone?: Tone): Block[] {
  const unshown = faults.length - MOST_FAULTS_SHOWN;
  return [
    ...faults
      .slice(0, MOST_FAULTS_SHOWN)
      .map(({ map, route, fault }) => text(`${route} (${map}): ${fault}`, tone)),
    ...(unshown > 0 ? [text(`${unshown} more; --format json lists them all.`, tone)] : []),
  ];
}

function preparationsTable({ preparations }: GateResult): Block[] {
  const rows = preparations.map(({ map, ms, bytes: memory }) => ({
    cells: [map, duration(ms.before), duration(ms.after), bytes(memory.before), bytes(memory.after)],
  }));
  const head = ['preparation for', "base's time", 'time', "base's memory", 'memory'];
  return rows.length === 0 ? [] : [{ kind: 'table', head, textColumns: 1, rows }];
}

function changesTable({ scores, expanded }: GateResult): Block[] {
  const line = (title: string, { value, low, high }: Interval): string[] => [
    title,
    percent(value),
    `${percent(low)} to ${percent(high)}`,
  ];
  const lines = [
    ...(scores
      ? [
          line('time of first asks', scores.first),
          line('time of a typical repeat', scores.typical),
          line('time of all repeats', scores.total),
        ]
      : []),
    ...(expanded ? [['expanded vertices', percent(expanded.change), 'exact']] : []),
  ];
  const rows = lines.map((cells) => ({ cells }));
  return rows.length === 0
    ? []
    : [{ kind: 'table', head: ['measure', 'change', '99% interval'], textColumns: 1, rows }];
}

/** The values of `--format` for `gate`. */
export const GATE_FORMATS = {
  table: (result, colour) => renderTerminal(gateDocument(result), colour),
  markdown: (result) => renderMarkdown(gateDocument(result)),
  json: (result) => formatJson(result, 2),
} satisfies Record<string, (result: GateResult, colour: boolean) => string>;
