// A schedule lists the calls that a timing process is to make, in order. The process returns their raw times.

import type { Problem } from '../problems/kind.js';
import type { Failed } from '../problems/solver.js';

/** A task is one entrant on one problem. A measured task becomes a row. */
export interface Task {
  readonly id: string;
  readonly problem: Problem;
}

/** This task runs the reference search, which shows how fast the machine is at the moment. No entrant has an empty id. */
export const REFERENCE_TASK: Task = { id: '', problem: { kind: '', start: '', goal: null } };

/**
 * - `warm-up` and `sample` each time a single call, through tinybench. A sample that a stall spoils may be taken again.
 * - `calibrate` makes at least one call, and as many more as it needs to learn how many calls fill a batch.
 * - `batch` times that many calls together, or one call if the task was never calibrated.
 */
export type CallMode = 'warm-up' | 'sample' | 'calibrate' | 'batch';

export interface Step {
  readonly mode: CallMode;
  /** The step calls the tasks with these indexes, in this order. An index may repeat. */
  readonly tasks: readonly number[];
  /** The process names each task before it calls it, so that a hang can be blamed on the right one. */
  readonly isAnnounced?: boolean;
}

/** A block is a list of steps that is run whole or not at all. */
export type Block = readonly Step[];

export interface Schedule {
  /** A schedule without tasks goes on with those that the previous schedule kept open. */
  readonly tasks?: readonly Task[];
  readonly blocks: readonly Block[];
  /** Once the budget is spent, no further block is begun, unless fewer than `minBlocks` have run. */
  readonly budgetMs?: number;
  readonly minBlocks?: number;
  /** Each task may have this many samples taken again after a stall. */
  readonly maxRetakes?: number;
  /** The young generation is collected before the first call, so that earlier garbage costs no sample. */
  readonly collectsFirst?: boolean;
  readonly measuresAllocation?: boolean;
  /** The process notes each call of `map.neighbors`, for a trace. The times then mean nothing. */
  readonly recordsExpansions?: boolean;
  /** The tasks stay open for the next schedule, and only their failures are returned. */
  readonly keepsTasksOpen?: boolean;
  /**
   * Each block's answers become garbage at once, as they do in a game. If the first answers were kept, V8 could decide to
   * allocate all later ones in the old generation, which made `jps` a fifth slower under `once`.
   */
  readonly discardsAnswers?: boolean;
}

export interface Answers<Answer = unknown> {
  /** The last call gave this answer. */
  readonly answer: Answer;
  /** Every other distinct answer is kept as JSON, which takes a tenth of the memory. */
  readonly otherAnswers: readonly string[];
  /** Some metrics are times, such as the slowest replan; they are listed by field. */
  readonly times?: Readonly<Record<string, number>>;
  /** A typical call spent this long in a plug-in's `read`. The figure is 0 where `read` only converts the path. */
  readonly readMs?: number;
  /** The doubt says why the times that a program claimed cannot be right. */
  readonly doubt?: string;
  /** Under `recordsExpansions`, these are the nodes whose neighbours were asked for, in order. */
  readonly expansions?: number[];
  /** A route with changes has such a list for each plan that the solver was asked for, at that plan's index. */
  readonly planExpansions?: (number[] | undefined)[];
}

export interface TaskResult extends Answers {
  readonly firstCallMs: number;
  readonly allocatedBytes?: number;
  readonly retaken?: number;
}

export interface Timing {
  /** Each block that ran has the time of each of its calls, in order. A call of a failed task has `NaN`. */
  readonly timesMs: readonly (readonly number[])[];
  readonly elapsedMs: number;
  /** The results are listed by task index. A task that was never called has none. */
  readonly results: ReadonlyMap<number, TaskResult | Failed>;
  /** The system kept the process from running for this share of the recent time. */
  readonly busy?: number;
}

export function repeat(mode: CallMode, task: number, count: number, isAnnounced = false): Step {
  return { mode, tasks: new Array<number>(count).fill(task), isAnnounced };
}

/** Groups the times by task index, and leaves out those of warm-up and calibration. */
export function samplesByTask({ blocks }: Schedule, { timesMs }: Timing): number[][] {
  const samplesMs: number[][] = [];
  for (const [block, blockMs] of timesMs.entries()) {
    let call = 0;
    for (const { mode, tasks } of blocks[block]) {
      for (const task of tasks) {
        samplesMs[task] ??= [];
        if (mode === 'sample' || mode === 'batch') samplesMs[task].push(blockMs[call]);
        call++;
      }
    }
  }
  return samplesMs;
}
