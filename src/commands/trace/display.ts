import type { AnyMap } from '../../maps/map.js';
import type { OwnCode } from '../../measure/entrants/entrant.js';
import type { Workload } from '../../measure/runner.js';
import type { Document } from '../../reports/document.js';
import type { Frame } from '../../reports/trace/painter.js';
import type { Text } from '../../util/write.js';
import type { RunSettings } from '../run/options.js';

/** Without `--step`, an animation takes as many steps in each frame as keep it to about this many frames. */
export const MAX_FRAMES = 200;

export type TraceSettings = OwnCode &
  Pick<RunSettings, 'timeout' | 'prepareTimeout'> & {
    readonly movementPoints?: number;
    /** A route of a scenario is traced on the map of its epoch. A user's code is prepared on this map, and updated. */
    readonly scenario?: Pick<Workload, 'map' | 'updates'>;
  };

/** A display gives a trace in each of the command's outputs. An output that it cannot give throws an `InputError`. */
export interface Display {
  /** The frames are drawn on this map. */
  readonly map: AnyMap;
  /** Yields the frames of an animation, all but the last. Each must be painted before the next is asked for. */
  animation(stepsPerFrame: number | undefined): Iterable<Frame>;
  /** Returns the last frame. Where there has been no animation, other frames may come before it. */
  stills(wasAnimated: boolean): Frame[];
  table(): Document;
  svg(): string;
  page(): string;
  posthoc(): Text;
  /** This line is printed when the trace goes to a file. */
  readonly outcome: string;
  /** Returns the lines that follow the frames or the outcome. */
  notes(shown: 'stills' | 'animation' | 'file' | 'table'): string[];
  /** If the answer is wrong, the fault says why. */
  readonly fault: string | undefined;
}
