// This file puts the gate's decision into words and prints its result.

import { type Document, type DocumentBlock, heading, type Tone, text } from '../../reports/document.js';
import { renderMarkdown } from '../../reports/markdown.js';
import { renderTerminal } from '../../reports/terminal.js';
import { amount, bytes, duration, percent, plural, whole } from '../../reports/units.js';
import type { Interval } from '../../results/stats/intervals.js';
import { formatJson } from '../../util/json.js';
import {
  type Decision,
  type GateFault,
  type GateFigures,
  type GateLimits,
  type GateResult,
  type GateVerdict,
  type MapPreparation,
  type RowPair,
  routeFaultOf,
  VERDICT_OF,
} from './verdict.js';

const MAX_FAULTS_SHOWN = 10;

const VERDICTS: Record<GateVerdict, [string, Tone | undefined]> = {
  passed: ['Passed', 'good'],
  new: ['New', 'good'],
  slower: ['Slower', 'bad'],
  wrong: ['Wrong', 'bad'],
  undecided: ['Undecided', undefined],
};

type Context = GateFigures & GateLimits & { readonly budget: number; readonly timedRoutes: number };

export function reasonFor({ cause, detail, preparation }: Decision, context: Context): string {
  const { base, budget, routes, verified, timedRoutes, faults, sharedFaults, expanded } = context;
  const limit = (fraction: number): string => percent(fraction).replace('+', '');
  const maxSlowdown = limit(context.maxSlowdown);
  const afterTiming = (reason: string): string => {
    const answers = sharedFaults.length > 0 ? 'it has no new fault' : 'its answers are right';
    const openings: Partial<Record<GateVerdict, string>> = {
      passed: `${answers}, and `,
      undecided: `${answers}, but `,
    };
    const counts =
      verified < routes ? `${verified} could be verified and ${timedRoutes}` : `${timedRoutes} could be`;
    const coverage = `; of ${plural(routes, 'route')}, only ${counts} timed`;
    return `${openings[VERDICT_OF[cause]] ?? ''}${reason}${timedRoutes < routes ? coverage : ''}`;
  };

  switch (cause) {
    case 'new-faults':
      return `it fails ${faults.length} of ${plural(routes, 'route')}`;
    case 'not-all-verified':
      return `the budget of ${budget} s was spent before every route was verified; raise --budget`;
    case 'only-shared-faults':
      return 'both versions fail every route that they take, so nothing was timed';
    case 'always-gave-up':
      return 'it has no new fault, but it gives up and answers no route, so nothing was timed';
    case 'nothing-checked':
      return `ran on no route, so nothing was checked: ${detail}`;
    case 'no-base':
      return `${base} has no such plug-in, so its answers were verified and nothing was timed`;
    case 'base-not-loaded':
      return `its answers are right, but the base could not be loaded: ${detail}`;
    case 'base-never-right':
      return `it has no new fault, but the base has no right answer to time it against: ${detail}`;
    case 'more-expanded':
      return `it expands ${percent(expanded?.change as number)} vertices, and --max-expanded is ${percent(context.maxExpanded as number)}`;
    case 'fails-when-timed':
      return 'it fails in the warm-up, or after many calls';
    case 'version-lost':
      return `it failed ${detail}`;
    case 'base-lost':
      return afterTiming(`the base failed ${detail}`);
    case 'base-fails-when-timed':
      return afterTiming('the base failed on every route while it was timed');
    case 'over-limit':
      return afterTiming(`its time is over the limit of ${maxSlowdown}`);
    case 'within-limit':
      return afterTiming(`its time is within the limit of ${maxSlowdown}`);
    case 'too-noisy': {
      const remedy = context.needsFirstAsks ? 'give it a few hundred routes' : 'raise --budget';
      return afterTiming(`${budget} s could not tell whether its time is within ${maxSlowdown}; ${remedy}`);
    }
    case 'preparation-time':
    case 'preparation-memory': {
      const { map, ms, bytes: memory } = preparation as MapPreparation;
      const figures =
        cause === 'preparation-time'
          ? `takes ${duration(ms.after)}, against ${duration(ms.before)}`
          : `keeps ${bytes(memory.after)}, against ${bytes(memory.before)}`;
      return afterTiming(
        `preparing for ${map} ${figures}, and --max-prepare is ${limit(context.maxPrepare)}`,
      );
    }
    case 'change-not-measured':
      return `both versions ran today's copy of what has changed: ${detail}. To measure that, install and build the base in a folder of its own, and give its plug-in to --base`;
    case 'no-expanded-counts':
      return '--max-expanded could not be applied, since a version reports no expanded counts';
  }
}

export function describeFault(pair: RowPair): GateFault {
  const { map, route, status, note, cost, reached, units, shortBy } = pair.now;
  switch (routeFaultOf(pair)) {
    case 'unanswered':
      return {
        map,
        route,
        fault: `the base answers it, and this version ${status === 'gave-up' ? 'gives up' : `does not: ${note}`}`,
      };
    case 'declined':
      return { map, route, fault: `the base takes it, and this version does not: ${note}` };
    case 'fewer-units':
      return {
        map,
        route,
        fault: `it gives up with ${reached} of ${units} units at the goal, and the base with ${pair.old?.reached}`,
      };
    case 'farther': {
      const own = shortBy === null ? 'with no path' : `${shortBy} short of the goal`;
      return { map, route, fault: `it gives up ${own}, and the base ${pair.old?.shortBy} short` };
    }
    case 'no-field':
      return { map, route, fault: 'the base supports field, and this version searches once for each unit' };
    case 'costlier': {
      const costs = [pair.old?.cost, cost] as number[];
      const [before, after] = costs.map(amount(costs[0]) === amount(costs[1]) ? String : amount);
      return { map, route, fault: `its path costs ${after}, and the base's ${before}` };
    }
    default:
      return { map, route, fault: `${status}: ${note}` };
  }
}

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

function faultLines(faults: readonly GateFault[], tone?: Tone): DocumentBlock[] {
  const unshown = faults.length - MAX_FAULTS_SHOWN;
  return [
    ...faults
      .slice(0, MAX_FAULTS_SHOWN)
      .map(({ map, route, fault }) => text(`${route} (${map}): ${fault}`, tone)),
    ...(unshown > 0 ? [text(`${unshown} more; --format json lists them all.`, tone)] : []),
  ];
}

function preparationsTable({ preparations }: GateResult): DocumentBlock[] {
  const rows = preparations.map(({ map, ms, bytes: memory }) => ({
    cells: [map, duration(ms.before), duration(ms.after), bytes(memory.before), bytes(memory.after)],
  }));
  const head = ['preparation for', "base's time", 'time', "base's memory", 'memory'];
  return rows.length === 0 ? [] : [{ kind: 'table', head, textColumns: 1, rows }];
}

function changesTable({ scores, expanded }: GateResult): DocumentBlock[] {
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

/** The keys are the values of `gate --format`. */
export const GATE_FORMATS = {
  table: (result, colour) => renderTerminal(gateDocument(result), colour),
  markdown: (result) => renderMarkdown(gateDocument(result)),
  json: (result) => formatJson(result, 2),
} satisfies Record<string, (result: GateResult, colour: boolean) => string>;
