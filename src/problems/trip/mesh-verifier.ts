// This file verifies the answer to a trip on a mesh, where a path's points may have been rounded to 32-bit floats.

import type { MeshData } from '../../maps/mesh/mesh-data.js';
import { costsAgree, formatPlace, type Guarantee, type Point } from '../../maps/types.js';
import type { AnswerCheck, Problem, Verifier } from '../kind.js';
import type { PathAnswer } from '../solver.js';
import { distance, lengthOf, Polygons } from '../verify/mesh/polygons.js';
import {
  doubtInChoice,
  doubtInLength,
  doubtInSum,
  greatestDoubt,
  type Restored,
  restoreEnd,
  restoreTurn,
} from '../verify/mesh/rounding.js';
import { VisibilityGraph } from '../verify/mesh/visibility-graph.js';
import { findObstruction, type Obstruction } from '../verify/mesh/walk.js';
import {
  checkBound,
  checkNoPath,
  checkPart,
  describeStep,
  NO_PLACES,
  type Optimum,
  type PathCheck,
  roundForMessage,
  whyCostIsFalse,
  whyLonger,
  whyOverBound,
  wrong,
  wrongEnd,
} from '../verify/path.js';
import { tripFields } from './verifier.js';

type MeshTrip = Problem & { readonly start: Point; readonly goal: Point };

/** A legal path is measured between the ends and the vertices that its points stand for. */
interface LegalPath {
  readonly restored: readonly Restored[];
  /** A path that is legal only within its tolerance may be a little shorter than the optimum. */
  readonly strays: boolean;
}

export class MeshTripVerifier implements Verifier<MeshTrip, PathAnswer> {
  private readonly polygons: Polygons;
  private graph: VisibilityGraph | undefined;

  constructor(data: MeshData) {
    this.polygons = new Polygons(data);
  }

  optimum({ start, goal }: MeshTrip): Optimum {
    this.graph ??= new VisibilityGraph(this.polygons);
    return this.graph.leastCost(start, goal);
  }

  verify(trip: MeshTrip, answer: PathAnswer, guarantee: Guarantee, optimum?: Optimum): AnswerCheck {
    const path = answer.path as Point[] | null;
    const check = checkBound(guarantee.bound, optimum, this.check(trip, answer, guarantee, optimum));
    const end = check.status === 'gave-up' ? path?.at(-1) : undefined;
    return { ...check, path, fields: tripFields(answer, end ? distance(end, trip.goal) : Infinity) };
  }

  whyNotOptimal(_trip: MeshTrip, cost: number, rivalCost: number, bound?: number): string | undefined {
    return bound === undefined
      ? whyLonger({ cost, error: greatestDoubt(this.polygons, rivalCost) }, rivalCost)
      : whyOverBound(bound, cost, rivalCost);
  }

  private check(trip: MeshTrip, answer: PathAnswer, { guarantee }: Guarantee, optimum?: Optimum): PathCheck {
    const path = answer.path as Point[] | null;
    if (answer.status === 'gave-up') return checkPart(path && this.walk(path, trip.start));
    if (path === null) return checkNoPath(answer.status, optimum ?? this.optimum(trip));
    const legal = this.walk(path, trip.start, trip.goal);
    if (typeof legal === 'string') return wrong(legal);
    const { restored, strays } = legal;
    const length = lengthOf(restored.map(({ point }) => point));
    const lengthDoubt = doubtInLength(restored);
    const doubt = lengthDoubt + doubtInChoice(restored, length);
    // A cost that only rounding sets apart from the optimum is the optimum, so that rows and runs agree.
    const least = optimum ?? (strays ? this.optimum(trip) : undefined);
    const isLeast =
      least !== undefined &&
      ((strays && length < least) ||
        costsAgree(length, least, guarantee === 'optimal' ? doubt : lengthDoubt));
    const cost = isLeast ? least : length;
    const fault =
      whyCostIsFalse(answer.cost, { cost: lengthOf(path), error: doubt + doubtInSum(restored, length) }) ??
      (guarantee === 'optimal' && optimum !== undefined ? whyLonger({ cost, error: 0 }, optimum) : undefined);
    return fault === undefined ? { status: 'ok', note: null, cost } : wrong(fault, cost);
  }

  /** Returns the restored path, or its first fault. Without a goal, the path may end anywhere. */
  private walk(path: readonly Point[], start: Point, goal?: Point): LegalPath | string {
    const { polygons } = this;
    if (path.length === 0) return NO_PLACES;
    const first = restoreEnd(polygons, path[0], start);
    if (first === undefined) return wrongEnd('begins', path[0], start);
    const end = path[path.length - 1];
    const last = goal && restoreEnd(polygons, end, goal);
    const turns = path.slice(1, last && -1);
    const restored: Restored[] = [first, ...turns.map((turn) => restoreTurn(polygons, turn))];
    if (last) restored.push(last);
    const points = restored.map(({ point }) => point);
    const strays = findObstruction(polygons, points, () => polygons.tolerance, last?.point) !== undefined;
    if (strays) {
      const given = last ? [start, ...turns, last.point] : [start, ...turns];
      const toleranceOf = (step: number): number =>
        Math.max(restored[step - 1].tolerance, restored[step].tolerance);
      const obstruction = findObstruction(polygons, given, toleranceOf, last?.point);
      if (obstruction) return this.describe(obstruction, given);
    }
    if (goal && !last) return wrongEnd('ends', end, goal);
    return { restored, strays };
  }

  private describe({ step, point, isMeshBehind }: Obstruction, path: readonly Point[]): string {
    // The point is found only to within the tolerance, so a coordinate that is far smaller than the mesh is 0.
    const [x, y] = point.map((value) =>
      Math.abs(value) < 1e-9 * this.polygons.extent ? 0 : roundForMessage(value),
    );
    const fault = isMeshBehind ? 'passes through a wall, or between two that touch,' : 'leaves the mesh';
    return `${describeStep(path, step)}, ${fault} at ${formatPlace([x, y])}`;
  }
}
