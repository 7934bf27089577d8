// This file puts a comparison's findings, notes and gaps into words, one at a time.

import type { Comparison } from '../results/compare/compare.js';
import type { ComparedRun } from '../results/compare/compared-run.js';
import type { Difference, Gap, Obstacle } from '../results/compare/findings.js';
import type { Note, ProtocolKey } from '../results/compare/notes.js';
import { MIN_PROCESSES } from '../results/compare/time-gate.js';
import type { Row } from '../results/schema.js';
import type { Interval } from '../results/stats/intervals.js';
import { formatList, inProse } from '../util/messages.js';
import { plural } from './units.js';
import { describeCaution } from './verdict.js';

const SAME_FLAGS = 'make both runs with the same routes, --algorithms and labels of your own code';
const TIME_BOTH = 'make both runs on one machine with --protocol once, or use gate for a plug-in';
const MORE_RUNS = 'raise --runs';

const DOUBTS: Record<NonNullable<Row['doubt']>, string> = {
  'wall-time': 'claims times that its wall time rules out',
  unprimed: 'failed on a priming query, and so was timed cold',
  cache: 'seems to cache, which could hide a slower search',
};

/** Each function says what a run did, given its value for that setting. */
const PROTOCOL_WORDS: Record<ProtocolKey, (value: unknown) => string> = {
  name: (name) => `used the protocol ${name}`,
  primed: (primed) => (primed ? 'warmed the code up on other routes first' : 'started cold'),
  inTurns: (inTurns) =>
    inTurns ? 'timed the algorithms in turns' : 'timed the algorithms one after another',
  warmup: (calls) => `made ${plural(calls as number, 'warm-up call')}`,
  runs: (samples) => `took ${plural(samples as number, 'sample')} of each row`,
  baseline: (id) => `gives speed-ups over ${id}`,
  verify: (level) =>
    level === 'full' ? 'checked costs against the optimum' : 'checked only that paths are legal',
};

export function percentChange(ratio: number): string {
  return `${ratio >= 1 ? '+' : ''}${(100 * (ratio - 1)).toFixed(1)}%`;
}

function describeTime({ value, low, high }: Interval): string {
  return `time ${percentChange(value)}, between ${percentChange(low)} and ${percentChange(high)}`;
}

export function describeDifference({ kind, change }: Difference): string {
  const short = (value: number): number => Number(value.toPrecision(10));
  switch (change.what) {
    case 'row':
      return kind === 'missing' ? 'missing from this run' : 'missing from the first run';
    case 'failure':
      return `${change.status}: ${change.note}`;
    case 'status':
      return `status ${change.before} → ${change.after}`;
    case 'time':
      return describeTime(change.ratio);
    case 'metric':
      return change.after === null
        ? `${change.metric} is no longer reported`
        : `${change.metric} ${short(change.before)} → ${short(change.after)}`;
  }
}

export function describeNote(note: Note, names: readonly string[]): string {
  switch (note.kind) {
    case 'other-benchmark':
      return `it was measured by ${note.measuredBy}; its times are never gated`;
    case 'self-timed':
      return `${note.algorithm} timed itself`;
    case 'partial':
      return 'the run was interrupted, and is partial';
    case 'doubt':
      return `${note.algorithm} ${DOUBTS[note.doubt]}`;
    case 'code':
      return `the code of ${formatList(note.algorithms)} is not the same as in ${names[note.against]}`;
    case 'runtime':
      return `it ran on ${note.after}, while ${names[note.against]} ran on ${note.before}`;
    case 'protocol': {
      const [own, other] = (['after', 'before'] as const).map((side) =>
        inProse(note.differences.map((difference) => PROTOCOL_WORDS[difference.key](difference[side]))),
      );
      return `it ${own}, while ${names[note.against]} ${other}`;
    }
    default:
      return describeCaution(note);
  }
}

type Explanation = [text: string, remedy: string];

/** Says what each gap is, and what to run instead. */
export function describeGaps({
  unchecked,
  runs,
}: Comparison): { run: number; text: string; remedy: string }[] {
  return unchecked.map((gap) => {
    const [text, remedy] = explainGap(gap, runs[0], runs[gap.run]);
    return { run: gap.run, text, remedy };
  });
}

function explainGap(gap: Gap, first: ComparedRun, later: ComparedRun): Explanation {
  const finish = ({ source }: ComparedRun): string => `finish ${source} with run --resume`;
  const rows = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);
  switch (gap.reason) {
    case 'first-partial':
      return ['the first run was cut short', finish(first)];
    case 'partial':
      return ['it was cut short', finish(later)];
    case 'outdated':
      return ['the newer run in its folder is unfinished', finish(later)];
    case 'missing-algorithm':
      return [
        `${gap.algorithm} is missing${gap.added.length > 0 ? ` (renamed to ${gap.added.join(' or ')}?)` : ''}`,
        SAME_FLAGS,
      ];
    case 'extra-algorithm':
      return [`${gap.algorithm} is not in the first run`, SAME_FLAGS];
    case 'missing-rows':
      return [`${gap.algorithm} lacks ${rows(gap.rows)} of the first run`, SAME_FLAGS];
    case 'extra-rows':
      return [`${gap.algorithm} has ${rows(gap.rows)} that the first run lacks`, SAME_FLAGS];
    case 'never-ran':
      return [`${gap.algorithm} ran on no route`, `leave ${gap.algorithm} out of --algorithms`];
    case 'always-gave-up':
      return [`${gap.algorithm} gave up on every route`, `leave ${gap.algorithm} out of --algorithms`];
    case 'no-expanded':
      return [
        `${gap.algorithm} reports no expanded vertices`,
        'have it return them, or leave out --max-expanded',
      ];
    case 'unreported':
      return [
        `${gap.algorithm} no longer reports a figure in ${rows(gap.rows)}`,
        'report it again, or make a new first run',
      ];
    case 'noise':
      return [
        `${gap.algorithm} has too few samples to judge at this level of noise (${describeTime(gap.ratio)})`,
        MORE_RUNS,
      ];
    case 'ungated': {
      const [cause, remedy] = explainObstacle(gap.obstacle);
      return [`the times of ${gap.rows} of ${gap.total} rows are not gated: ${cause}`, remedy];
    }
  }
}

function explainObstacle(obstacle: Obstacle): Explanation {
  switch (obstacle.cause) {
    case 'other-benchmark':
      return ['another benchmark measured one of the runs', TIME_BOTH];
    case 'protocol':
      return ['only runs made with --protocol steady can be, or two made with once', TIME_BOTH];
    case 'doubt':
      return [
        `${obstacle.algorithm} ${DOUBTS[obstacle.doubt]}`,
        obstacle.doubt === 'cache' ? TIME_BOTH : `mend ${obstacle.algorithm}`,
      ];
    case 'machine':
      return ['they are from different machines', TIME_BOTH];
    case 'priming':
      return ['only one of the runs was primed', 'make both runs without --no-prime'];
    case 'samples':
      return [
        `too few samples to judge (${obstacle.samples}; --runs must be at least ${MIN_PROCESSES})`,
        MORE_RUNS,
      ];
  }
}
