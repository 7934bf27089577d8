// This adapter asks a plug-in or a program for a field. Code that does not support fields is asked a trip for each unit.

import { isDeepStrictEqual } from 'node:util';
import { type AnyMap, placeForPlugin } from '../../maps/map.js';
import type { UnitGroup } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { askEach, readCount, readPath } from '../foreign-answers.js';
import {
  type Adapter,
  type Conversion,
  type Dialect,
  EntrantError,
  type Failed,
  failed,
  isFailed,
  type PathAnswer,
  type PathsSize,
  type Solver,
} from '../solver.js';
import { tripAdapter } from '../trip/adapter.js';

export interface FieldAnswer {
  /** Each unit has an answer, in the order of the starts. */
  readonly parts: readonly PathAnswer[];
  /** Where one search served all the units, these are its counts. */
  readonly shared?: Pick<PathAnswer, 'expanded' | 'relaxations'>;
}

export const fieldAdapter: Adapter<UnitGroup, FieldAnswer> = {
  ...(tripAdapter as Adapter<unknown, never>),
  kind: 'field',
  ability: 'field',
  split: ({ starts, goal }) => starts.map((start) => ({ kind: tripAdapter.kind, start, goal })),
  pluginSolver: (prepared, map, dialect) => new PluginFieldSolver(prepared as FieldFinder, map, dialect),
  askProgram: (program, problems, map, dialect) =>
    askEach(
      program,
      problems.map(({ starts, goal }) => ({ op: 'field', goal, starts })),
      'paths',
      ({ paths, expanded, gaveUp }, index) =>
        readField(
          gaveUp === true ? problems[index].starts.map(() => ({ gaveUp })) : paths,
          expanded,
          map,
          dialect,
        ),
    ),
};

export function readField(
  paths: unknown,
  expanded: unknown,
  map: AnyMap,
  dialect?: Dialect,
): FieldAnswer | Failed {
  if (!Array.isArray(paths))
    return failed('wrong', `its field has ${quote(paths)}, not a path for each unit`);
  const parts = paths.map((path) => readPath(path, map, "the field's path", dialect));
  return (
    parts.find(isFailed) ?? {
      parts: parts as PathAnswer[],
      shared: { expanded: readCount(expanded), relaxations: null },
    }
  );
}

/** A unit's answer is a path, or any other answer that `find` may give. */
function copyOf(answer: unknown): unknown {
  const { path, gaveUp } = (Array.isArray(answer) ? { path: answer } : Object(answer)) as Record<
    string,
    unknown
  >;
  return path === undefined ? answer : { path: Array.isArray(path) ? path.slice() : path, gaveUp };
}

type GivenField = { path?(start: Place): unknown; expanded?: unknown; gaveUp?: unknown } | undefined;

interface FieldFinder {
  reset?(): void;
  field?(goal: Place, starts: Place[]): GivenField;
}

/** A field's `path` is not timed, since a unit reads one step at a time. Like a `read`, it counts if it seems to search. */
class PluginFieldSolver implements Solver<UnitGroup, FieldAnswer> {
  readonly conversion: Conversion = {
    run: (returned) => this.askPaths(returned as GivenField),
    size: () => this.sizeOfPaths(),
  };
  // These fields describe the last call.
  private starts: readonly Place[] = [];
  private copiedStarts: Place[] = [];
  private expanded: unknown;
  private paths: unknown[] | undefined;

  constructor(
    private readonly finder: FieldFinder,
    private readonly map: AnyMap,
    private readonly dialect: Dialect,
  ) {
    if (typeof finder.field !== 'function')
      throw new EntrantError(
        'it supports field, so prepare must return an object with a field(goal, starts) function',
      );
  }

  /** The starts are copied before the clock runs, or a field's time would grow with the number of units. */
  reset({ starts }: UnitGroup): void {
    this.starts = starts;
    this.copiedStarts = starts.map((start) => placeForPlugin(start, this.map));
    this.finder.reset?.();
  }

  solve({ goal }: UnitGroup): unknown {
    const field = this.finder.field?.(placeForPlugin(goal, this.map), this.copiedStarts);
    this.expanded = field?.expanded;
    return field;
  }

  read(returned: unknown): FieldAnswer | Failed {
    if (this.paths === undefined)
      return failed('wrong', `field returned ${quote(returned)}, not an object with a path(start) function`);
    return readField(this.paths, this.expanded, this.map, this.dialect);
  }

  isSame(returned: unknown, answer: FieldAnswer): boolean {
    return isDeepStrictEqual(this.read(returned), answer);
  }

  private askPaths(field: GivenField): void {
    // The code may reuse one array for all its paths, so each is copied at once. A getter may search, so it runs here too.
    const answerFor = (start: Place): unknown =>
      field?.gaveUp === true ? { gaveUp: true } : copyOf(field?.path?.(placeForPlugin(start, this.map)));
    const isField = field?.gaveUp === true || typeof field?.path === 'function';
    this.paths = isField ? this.starts.map(answerFor) : undefined;
  }

  /** Waypoints are counted filled in, since the code follows its field place by place to find them. */
  private sizeOfPaths(): PathsSize {
    const answer = readField(this.paths, undefined, this.map, this.dialect);
    const nodes = new Set<number>();
    let places = 0;
    for (const [unit, { path }] of (isFailed(answer) ? [] : answer.parts).entries()) {
      for (const place of path ?? [this.starts[unit]]) nodes.add(this.map.find(place));
      places += path?.length ?? 1;
    }
    return { places, overlap: places / nodes.size || 1 };
  }
}
