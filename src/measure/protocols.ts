// A protocol decides which calls are made, and in what order. Each is a pure function from tasks to a schedule.
// The order is chosen so that a row's time does not depend on which other rows are in the run.

import { median } from 'simple-statistics';
import { hasChanges } from '../maps/route.js';
import { groupBy } from '../util/collections.js';
import type { Random } from '../util/random.js';
import { tidy, trimmedMean } from '../util/statistics.js';
import { type Block, REFERENCE_TASK, repeat, type Schedule, type Step, type Task } from './schedule.js';

/** No schedule begins another block after this long, which bounds the work that a kill can lose. */
export const MAX_SCHEDULE_MS = 1000;

/** A paced task also says what a protocol needs to know of its entrant. */
export interface PacedTask extends Task {
  /** Priming found that a call takes this long. The figure is 0 where nothing was primed. */
  readonly callMs: number;
  readonly isForeign: boolean;
  readonly timesItself: boolean;
}

export interface ScheduleSettings {
  readonly warmup: number;
  readonly runs: number;
  /** This many routes are timed in each process. */
  readonly routeCount: number;
  /** Lead-ins are priming tasks, which `once` calls untimed whenever it moves on to their entrant. */
  readonly leadIns: readonly PacedTask[];
  /** The process has already run the reference search often enough for V8 to compile it. */
  readonly isReferenceWarm: boolean;
  readonly random: Random;
}

export interface Samples {
  readonly samplesMs: number[];
  /** Where each sample has a process of its own, the reference search was timed beside it. */
  readonly referenceMs?: number[];
  /** These are the samples as multiples of the reference search's time. */
  readonly relativeTimes?: number[];
}

export interface Protocol {
  /** The routes are timed a group at a time, which bounds the rows that are unfinished at once. */
  readonly routesPerGroup: number;
  /** Each sample of a row comes from a fresh process. Otherwise one process takes them all. */
  readonly hasProcessPerSample: boolean;
  /** Says how many routes to time before their rows are stored. `routeMs` is 0 while the pace is unknown. */
  routesPerBatch(routeMs: number, processCount: number): number;
  /** A batch holds a whole multiple of this many routes for an entrant whose calls take `callMs`. */
  routesInARow?(callMs: number): number;
  /** Splits a batch into the tasks that share a schedule. By default they all do. */
  split?<Own extends Task>(tasks: readonly Own[]): Own[][];
  /** The schedule lists the given tasks first, and the reference search last if it has one. */
  schedule(tasks: readonly PacedTask[], settings: ScheduleSettings): Schedule;
  /** Turns the raw times of one task, and those of the reference search, into its row's samples. */
  samples(timesMs: number[], referenceMs: number[]): Samples;
}

/** Calls of other rows that take less than this in all leave a row's data in the processor's caches. */
const HARMLESS_MS = 0.05;
/** Refilling the caches takes a negligible share of calls that last this long in all. */
const MAX_CALLS_IN_A_ROW_MS = 2;
/** An announcement disturbs the next calls, and a built-in algorithm that is quicker than this is unlikely to hang. */
const MIN_ANNOUNCED_MS = 1;

/** A batch of `paper` lasts about this long, which bounds how far apart the calls of a route can be. */
const PAPER_BATCH_MS = 200;
const MAX_PAPER_ROUTES = 64;

/** The study's protocol gives each row its warm-up and its timed calls. A route's rows take turns, in rounds. */
const paper: Protocol = {
  routesPerGroup: 1000,
  hasProcessPerSample: false,
  routesPerBatch: (routeMs) => routesIn(PAPER_BATCH_MS, routeMs, MAX_PAPER_ROUTES),
  schedule(tasks, settings) {
    const { direct, changing, inScenario, selfTimed } = indexesByTiming(tasks);
    const routes = [direct, changing, inScenario].flatMap((own) => [
      ...groupBy(own, (index) => tasks[index].problem).values(),
    ]);
    return {
      tasks,
      blocks: [
        ...routes.map((route) => inRounds(route, tasks, settings)),
        ...selfTimed.map((own) => backToBack(own, settings, true)),
      ],
      budgetMs: MAX_SCHEDULE_MS,
      maxRetakes: settings.runs,
      collectsFirst: true,
    };
  },
  samples: (samplesMs) => ({ samplesMs }),
};

/** The study's cold run is `paper` taken literally: each row makes all its calls before the next row begins. */
const coldPaper: Protocol = {
  ...paper,
  // Each row has a schedule of its own, so a row that hangs keeps no finished row from being stored.
  split: (tasks) => tasks.map((task) => [task]),
  schedule: (tasks, settings) => ({ tasks, blocks: [backToBack([...tasks.keys()], settings, false)] }),
};

/** Under `once`, an entrant answers routes in a row for about this long, as it would in a game's frame. */
const FRAME_MS = 10;
const MIN_ROUTES_IN_A_ROW = 25;
const MAX_ROUTES_IN_A_ROW = 250;
/** The first batch has this many routes where nothing was primed. */
const FIRST_ONCE_ROUTES = 16;
/** Several processes take turns by the batch, so their batches are kept short. */
const SHARED_BATCH_MS = 50;
const REFERENCE_WARMUP_CALLS = 1000;
const REFERENCE_BATCHES = 7;

/** `once` asks as a game does: each route once in each fresh process, so that no answer can be remembered. */
const once: Protocol = {
  routesPerGroup: 1000,
  hasProcessPerSample: true,
  routesPerBatch: (routeMs, processCount) =>
    routeMs === 0
      ? FIRST_ONCE_ROUTES
      : routesIn(processCount > 1 ? SHARED_BATCH_MS : MAX_SCHEDULE_MS, routeMs, MAX_ROUTES_IN_A_ROW),
  routesInARow: (callMs) => routesIn(FRAME_MS, callMs, MAX_ROUTES_IN_A_ROW),
  schedule(tasks, { leadIns, isReferenceWarm, random }) {
    const { direct, changing, inScenario, selfTimed } = indexesByTiming(tasks);
    const all = [...tasks, ...leadIns, REFERENCE_TASK];
    const leadInsOf = (id: string): number[] =>
      leadIns.flatMap((leadIn, index) => (leadIn.id === id && isDirect(leadIn) ? tasks.length + index : []));
    const block: Block = [
      // Lead-ins keep a measured call from paying for whatever ran before it.
      ...inFrames(direct, tasks, random).flatMap((frame): Step[] => [
        { mode: 'warm-up', tasks: leadInsOf(tasks[frame[0]].id) },
        { mode: 'sample', tasks: frame },
      ]),
      { mode: 'sample', tasks: random.shuffle(changing) },
      { mode: 'sample', tasks: inFrames(inScenario, tasks, random).flat() },
      { mode: 'sample', tasks: selfTimed.flat(), isAnnounced: true },
      repeat('calibrate', all.length - 1, isReferenceWarm ? 1 : REFERENCE_WARMUP_CALLS),
      repeat('batch', all.length - 1, REFERENCE_BATCHES),
    ];
    return { tasks: all, blocks: [block], measuresAllocation: true };
  },
  samples: (samplesMs, referenceMs) => ({
    samplesMs,
    referenceMs: [tidy(median(referenceMs), 5)],
    relativeTimes: [tidyRatio(samplesMs[0] / median(referenceMs))],
  }),
};

const STEADY_ROUTES_PER_GROUP = 100;
/** The routes of a process share this many rounds, within the two limits. */
const ROUNDS_PER_PROCESS = 150;
const MIN_ROUNDS = 3;
const MAX_ROUNDS = 40;
/** The schedule's budget allows this long for each task in each round, so slow calls get fewer rounds. */
const ROUND_MS_PER_TASK = 0.6;

/**
 * Under `steady`, a route's entrants and the reference search take turns in shuffled rounds. Calls within one process
 * share its compiled code and its heap, so they are not independent, and all its rounds together make one sample.
 */
const steady: Protocol = {
  routesPerGroup: STEADY_ROUTES_PER_GROUP,
  hasProcessPerSample: true,
  routesPerBatch: (routeMs) => routesIn(MAX_SCHEDULE_MS, routeMs, STEADY_ROUTES_PER_GROUP),
  split: (tasks) => [...groupBy(tasks, ({ problem }) => problem).values()],
  schedule(tasks, { warmup, routeCount, random }) {
    const all = [...tasks, REFERENCE_TASK];
    const roundCount = Math.max(
      MIN_ROUNDS,
      Math.min(MAX_ROUNDS, Math.floor(ROUNDS_PER_PROCESS / routeCount)),
    );
    const roundMs = tasks.reduce((sum, { callMs }) => sum + callMs, 0);
    // Untimed calls refill the caches that a heavier entrant has emptied.
    const needsRefill = tasks.map((task) => isDirect(task) && callsInARow(task.callMs, roundMs) > 1);
    const calibration = all.map((task, index) =>
      repeat('calibrate', index, task === REFERENCE_TASK ? 1 : Math.max(1, warmup)),
    );
    const rounds = Array.from({ length: roundCount }, () =>
      random
        .shuffle([...all.keys()])
        .flatMap((index) => [
          repeat('calibrate', index, needsRefill[index] ? 1 : 0),
          repeat('batch', index, 1),
        ]),
    );
    return {
      tasks: all,
      blocks: [calibration, ...rounds],
      minBlocks: 1 + MIN_ROUNDS,
      budgetMs: (1 + roundCount) * all.length * ROUND_MS_PER_TASK,
    };
  },
  samples: (roundsMs, referenceMs) => ({
    samplesMs: [tidy(trimmedMean(roundsMs), 6)],
    referenceMs: [tidy(trimmedMean(referenceMs), 5)],
    relativeTimes: [tidyRatio(median(roundsMs.map((callMs, round) => callMs / referenceMs[round])))],
  }),
};

export const PROTOCOLS_BY_NAME = { paper, once, steady };

export type ProtocolName = keyof typeof PROTOCOLS_BY_NAME;

export function protocolFor(name: ProtocolName, isPrimed: boolean): Protocol {
  return name === 'paper' && !isPrimed ? coldPaper : PROTOCOLS_BY_NAME[name];
}

/** A direct task is one synchronous call in the timing process. */
function isDirect({ problem, timesItself }: PacedTask): boolean {
  return !timesItself && !hasChanges(problem) && !problem.epoch;
}

/**
 * Sorts the tasks by how they are timed. Changing routes come after direct tasks, since they make a plug-in prepare
 * again. A program is woken for each request, so its tasks stay together; in turns, its every call would start cold.
 */
function indexesByTiming(tasks: readonly PacedTask[]): {
  direct: number[];
  changing: number[];
  inScenario: number[];
  selfTimed: number[][];
} {
  const indexes = [...tasks.keys()];
  const isChanging = (index: number): boolean => hasChanges(tasks[index].problem);
  const selfTimed = indexes.filter((index) => tasks[index].timesItself && !isChanging(index));
  return {
    direct: indexes.filter((index) => isDirect(tasks[index])),
    changing: indexes.filter(isChanging),
    inScenario: indexes.filter((index) => tasks[index].problem.epoch && !tasks[index].timesItself),
    selfTimed: [...groupBy(selfTimed, (index) => tasks[index].id).values()],
  };
}

function backToBack(
  indexes: readonly number[],
  { warmup, runs }: ScheduleSettings,
  isAnnounced: boolean,
): Block {
  return indexes.flatMap((index) => [
    repeat('warm-up', index, warmup, isAnnounced),
    repeat('sample', index, runs, isAnnounced),
  ]);
}

/**
 * A quick row beside heavy ones would find the caches cold at every call, so it makes several calls in a row, for
 * about as long as the others take. `roundMs` is the time of one call of every row.
 */
function callsInARow(callMs: number, roundMs: number): number {
  const othersMs = roundMs - callMs;
  if (othersMs < HARMLESS_MS) return 1;
  return Math.max(1, Math.round(Math.min(MAX_CALLS_IN_A_ROW_MS, othersMs) / callMs));
}

/**
 * Orders the calls on one route in shuffled rounds. The machine changes speed from one millisecond to the next, so only
 * calls of one round can be compared. A row that makes several calls in a row sits out as many rounds.
 */
function inRounds(
  indexes: readonly number[],
  tasks: readonly PacedTask[],
  { warmup, runs, random }: ScheduleSettings,
): Block {
  const roundMs = indexes.reduce((sum, index) => sum + tasks[index].callMs, 0);
  const rows = indexes.map((index) => ({
    index,
    calls: isDirect(tasks[index]) ? Math.min(runs, callsInARow(tasks[index].callMs, roundMs)) : 1,
  }));
  const steps: Step[] = [];
  let samples: number[] = [];
  const warmUp = (index: number): void => {
    const mayHang = tasks[index].isForeign || tasks[index].callMs > MIN_ANNOUNCED_MS;
    samples = [];
    steps.push(repeat('warm-up', index, warmup, mayHang), { mode: 'sample', tasks: samples });
  };
  for (const { index, calls } of rows) if (calls === 1) warmUp(index);
  for (let round = 0; round < runs; round++) {
    for (const { index, calls } of random.shuffle(rows.filter((row) => round % row.calls === 0))) {
      if (round === 0 && calls > 1) warmUp(index);
      for (let call = 0; call < Math.min(calls, runs - round); call++) samples.push(index);
    }
  }
  return steps;
}

/**
 * Cuts each entrant's tasks into frames that are long enough for few calls to find the caches cold. The entrants'
 * frames alternate, so that all of them meet the same changes in the machine's speed.
 */
function inFrames(indexes: readonly number[], tasks: readonly PacedTask[], random: Random): number[][] {
  const frames = [...groupBy(indexes, (index) => tasks[index].id).values()].flatMap((own) => {
    const length = Math.max(
      MIN_ROUTES_IN_A_ROW,
      routesIn(FRAME_MS, tasks[own[0]].callMs, MAX_ROUTES_IN_A_ROW),
    );
    return Array.from({ length: Math.ceil(own.length / length) }, (_, frame) => ({
      first: frame * length,
      own: own.slice(frame * length, (frame + 1) * length),
    }));
  });
  return random
    .shuffle(frames)
    .sort((a, b) => a.first - b.first)
    .map(({ own }) => own);
}

/** Says how many routes fill the time, or 1 where their pace is unknown. */
function routesIn(budgetMs: number, routeMs: number, maxRoutes: number): number {
  return routeMs === 0 ? 1 : Math.min(maxRoutes, Math.ceil(budgetMs / routeMs));
}

/** A stored ratio must be positive, though a coarse clock can read 0. */
function tidyRatio(ratio: number): number {
  return tidy(ratio, 5) || Number.MIN_VALUE;
}
