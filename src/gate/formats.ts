import { formatJson } from '../formats/json.js';
import { type Block, type Document, heading, type Tone, text } from '../reports/document.js';
import { renderMarkdown } from '../reports/markdown.js';
import { renderTerminal } from '../reports/terminal.js';
import { percent, plural, whole } from '../reports/units.js';
import type { Interval } from '../stats/intervals.js';
import type { GateResult, GateVerdict } from './result.js';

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
  const { plugin, base, commit, routes, verified, processes, askedOnce, faults, notes, verdict } = result;
  const timed = processes > 0 ? `; timed in ${plural(processes, 'fresh process', 'es')}` : '';
  const unshown = faults.length - MOST_FAULTS_SHOWN;
  return [
    heading(`${plugin} against ${base}${commit === null ? '' : ` (${commit.slice(0, 10)})`}`),
    text(`${whole(verified)} of ${plural(routes, 'route')} verified${timed}.`),
    ...changesTable(result),
    ...faults
      .slice(0, MOST_FAULTS_SHOWN)
      .map(({ map, route, fault }) => text(`${route} (${map}): ${fault}`, 'bad')),
    ...(unshown > 0 ? [text(`${unshown} more; --format json lists them all.`, 'bad')] : []),
    ...(askedOnce
      ? [
          text(
            'A version seems to cache, so no query was asked twice in a process, and random ones were added.',
          ),
        ]
      : []),
    ...notes.map((note) => text(`Note: ${note}.`)),
    text(verdictLine(result), VERDICTS[verdict][1]),
  ];
}

function changesTable({ scores, expanded }: GateResult): Block[] {
  const line = (title: string, { value, low, high }: Interval): string[] => [
    title,
    percent(value),
    `${percent(low)} to ${percent(high)}`,
  ];
  const lines = [
    ...(scores
      ? [line('time of a typical query', scores.typical), line('time of all queries', scores.total)]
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
