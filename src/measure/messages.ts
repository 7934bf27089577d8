// A runner and its timing process exchange these messages. The runner makes one request at a time.

import type { MapData } from '../maps/map.js';
import type { Update } from '../maps/types.js';
import { type Failed, failed } from '../problems/solver.js';
import type { PackedIndex } from './child/index-file.js';
import type { Entrant, ForeignCode, Manifest } from './entrants/entrant.js';
import type { MapSlice } from './map-slices.js';
import type { Schedule, Timing } from './schedule.js';

export interface LoadRequest {
  readonly map: MapData;
  readonly updates: readonly Update[] | undefined;
  readonly timeoutMs: number;
  /** A cold process reports plain wall times. Any other takes stalls out of its times, and touches its heap first. */
  readonly isCold: boolean;
}

export interface PrepareRequest {
  readonly entrant: Entrant;
  /** The process imports the entrant's source from this URL. */
  readonly module: string;
  /** The process measures the preparation's time and memory with care, which can take several preparations. */
  readonly isMeasured: boolean;
  readonly limitMs: number;
  /** A process that is given an index builds none. */
  readonly index?: PackedIndex;
  /** An index is returned only if it took this long to build, since returning it means copying it. */
  readonly returnsIndexAfterMs: number;
}

export interface PreparationCost {
  readonly prepareMs: number;
  /** The memory is `null` where it was not measured, or where the entrant keeps it in another process. */
  readonly memoryBytes: number | null;
  /** The doubt says why the time that a program claimed cannot be right. */
  readonly doubt?: string;
}

export interface Prepared extends PreparationCost {
  /** Loading the entrant's code took this long, which is not part of `prepareMs`. */
  readonly loadMs: number;
  readonly index?: PackedIndex;
}

/** Each kind of request is listed with its reply. Any reply may be a failure instead. */
export interface Exchanges {
  inspect: [{ source: string; module: string; code: ForeignCode }, Manifest];
  /** A slice is a part of the map that the next `load` lacks. */
  slice: [MapSlice, object];
  load: [LoadRequest, object];
  prepare: [PrepareRequest, Prepared];
  time: [Schedule, Timing];
  /** The reply gives all the memory that the process keeps. */
  weigh: [object, { bytes: number }];
}

export type Request = { [Kind in keyof Exchanges]: { kind: Kind } & Exchanges[Kind][0] }[keyof Exchanges];
export type Reply<Kind extends keyof Exchanges = keyof Exchanges> = Exchanges[Kind][1] | Failed;

/** A heartbeat says that the timing process is alive. */
export interface Heartbeat {
  readonly kind: 'alive';
  /** The process is about to call the task with this index. `null` withdraws the last such announcement. */
  readonly task?: number | null;
  /** While preparing, the process has built this share of the index. */
  readonly built?: number;
}

/** Between calls, the timing process sends a heartbeat at this interval. */
export const HEARTBEAT_MS = 100;

/** A timing process starts with a young generation of this size, so that it need not grow while calls are timed. */
export const SEMI_SPACE_MB = 16;

export function timedOut(timeoutMs: number): Failed {
  return failed('timeout', `a call took over ${timeoutMs / 1000} s (--timeout)`);
}
