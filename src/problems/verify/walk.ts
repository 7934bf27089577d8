// A journey is a route with quests or changes. This file checks the plans that an algorithm made along it.

import { footprintOf, unitCovers, withUnitSize } from '../../maps/footprint.js';
import { Graph, toAdjacency } from '../../maps/graph.js';
import { FLOOR, Grid } from '../../maps/grid.js';
import type { AnyMap } from '../../maps/map.js';
import type { Change, ChangeTarget, ChangingTour, Tour, Trip } from '../../maps/route.js';
import type { Cell, Guarantee, Place } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { type Claim, checkBound, type PathCheck, PathVerifier, wrong } from './path.js';
import { leastTourCost, QuestTracker, verifyTour } from './tour.js';

export interface WalkCheck extends PathCheck {
  readonly walked: Place[];
  /** Lists the pickups and deliveries in the order made. */
  readonly order: string[];
}

/**
 * A heading must change by more than this angle to count as a turn, so a road's gentle bends do not count.
 */
const MIN_TURN_ANGLE = Math.PI / 6;

/**
 * Replays the route from the plans alone. Each plan is checked against the map as it stood, and walked as far
 * as the next change; the verdict has the cost of the whole walk. With `checksGuarantee`, each plan is also
 * held to its guarantee. `firstOptimum` saves the search for the first plan.
 */
export function verifyWalk(
  map: AnyMap,
  route: ChangingTour,
  plans: readonly Claim[],
  { guarantee, bound }: Guarantee,
  checksGuarantee: boolean,
  firstOptimum?: number,
): WalkCheck {
  const { changes } = route;
  const isTour = [route, ...changes].some(({ quests }) => quests.length > 0);
  const changedMap = new ChangedMap(map);
  const tracker = new QuestTracker();
  const walked = [route.start];
  const conclude = (verdict: PathCheck): WalkCheck => ({ ...verdict, walked, order: tracker.log });
  let cost = 0;
  tracker.add(route.quests);

  for (let index = 0; index < plans.length; index++) {
    const plan = plans[index];
    const change = changes[index];
    const here = walked[walked.length - 1];
    const verifier = new PathVerifier(changedMap.build());
    tracker.visit(here);
    const leg: Tour = { start: here, goal: route.goal, quests: tracker.remaining(here) };
    const optimum = (): number | undefined =>
      (index === 0 ? firstOptimum : undefined) ??
      (isTour ? leastTourCost(verifier, leg) : verifier.optimum(leg as Trip));
    const least = checksGuarantee && (guarantee === 'optimal' || bound !== undefined) ? optimum() : undefined;
    const steps =
      checksGuarantee && guarantee === 'fewest-steps' ? verifier.fewestSteps(leg as Trip) : undefined;
    const verdict = isTour
      ? verifyTour(verifier, leg, plan, guarantee, least)
      : checkBound(bound, least, verifier.verify(leg as Trip, plan, guarantee, least, steps));
    if (verdict.status === 'wrong')
      return conclude(wrong(`${changes.length > 0 ? `plan ${index + 1}: ` : ''}${verdict.note}`));

    if (plan.path === null) {
      if (change === undefined || verdict.status === 'negative-cycle') return conclude(verdict);
    } else {
      const part = plan.path.slice(
        0,
        change === undefined ? undefined : Math.max(1, change.after - walked.length + 2),
      );
      const trip = { start: here, goal: part[part.length - 1] };
      cost += verifier.verify(
        trip,
        { status: 'ok', path: part, cost: null },
        guarantee === 'any-angle' ? guarantee : 'valid',
      ).cost as number;
      for (const place of part.slice(1)) {
        walked.push(place);
        tracker.visit(place);
      }
      if (part.length === plan.path.length) {
        const missed = changes.slice(index).flatMap(({ quests }) => quests);
        const note =
          missed.length === 0 ? null : `it had finished before quest ${quote(missed[0].name)} was added`;
        return conclude({ status: 'ok', note, cost });
      }
    }
    changedMap.apply(change, walked[walked.length - 1]);
    tracker.cancel(change.cancel);
    tracker.add(change.quests);
  }
  return conclude(wrong('it stopped planning before the route was over'));
}

/** Returns `null` on a graph without coordinates. */
export function countTurns(map: AnyMap, path: readonly Place[]): number | null {
  const coordinates = map.type === 'graph' ? map.data.coordinates : undefined;
  if (coordinates === null) return null;
  const points = path.map((place) =>
    coordinates ? coordinates.subarray(2 * map.nodeAt(place, '')) : (place as readonly number[]),
  );
  const headings = points.slice(1).flatMap((point, index) => {
    const [dx, dy] = [point[0] - points[index][0], point[1] - points[index][1]];
    return dx === 0 && dy === 0 ? [] : [Math.atan2(dy, dx)];
  });
  return headings
    .slice(1)
    .filter((heading, index) => Math.cos(heading - headings[index]) < Math.cos(MIN_TURN_ANGLE)).length;
}

/**
 * Tracks the changes to a map. Each state is built anew from the original, unlike the live map that planners
 * see.
 */
class ChangedMap {
  private readonly overrides = new Map<string, { passage: ChangeTarget; isOpen: boolean }>();

  constructor(private readonly original: AnyMap) {}

  apply({ block, open }: Change, agent: Place): void {
    const { original } = this;
    const set = (passage: ChangeTarget, isOpen: boolean): void => {
      const isTwoWay = original.type === 'graph' && !original.data.directed;
      for (const oneWay of isTwoWay
        ? [passage, passage.toReversed() as unknown as ChangeTarget]
        : [passage]) {
        this.overrides.set(JSON.stringify(oneWay), { passage: oneWay, isOpen });
      }
    };
    const isUnderAgent = (passage: ChangeTarget): boolean =>
      original.type === 'grid' && unitCovers(original.data, agent as Cell, passage as Cell);
    for (const passage of block) if (!isUnderAgent(passage)) set(passage, false);
    for (const passage of open) set(passage, true);
  }

  build(): AnyMap {
    const { original } = this;
    if (this.overrides.size === 0) return original;
    return original.type === 'grid' ? this.buildGrid(original) : this.buildGraph(original);
  }

  private buildGrid({ data }: Grid): Grid {
    const footprint = footprintOf(data);
    const levelCells = footprint.levelCells.slice();
    for (const { passage, isOpen } of this.overrides.values()) {
      const node = (passage as Cell)[0] * data.height + (passage as Cell)[1];
      levelCells[node] = isOpen ? footprint.levelCells[node] || data.terrains.length : 0;
    }
    const { guards, walls } = footprint;
    const level = { ...data, cells: levelCells, guards, walls, terrains: [...data.terrains, FLOOR] };
    return new Grid(data.footprint ? withUnitSize(level, footprint.size) : level);
  }

  private buildGraph(graph: Graph): Graph {
    const { firstEdge, targets, weights } = graph.data;
    const sources = new Int32Array(targets.length);
    for (let node = 0; node < graph.nodeCount; node++)
      sources.fill(node, firstEdge[node], firstEdge[node + 1]);
    const isKept = new Uint8Array(targets.length).fill(1);
    for (const { passage, isOpen } of this.overrides.values()) {
      const [from, to] = (passage as readonly Place[]).map((name) => graph.find(name));
      for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++)
        if (targets[edge] === to) isKept[edge] = Number(isOpen);
    }
    const kept = (_: number, edge: number): boolean => isKept[edge] === 1;
    return new Graph({
      ...graph.data,
      ...toAdjacency(graph.nodeCount, sources.filter(kept), targets.filter(kept), weights.filter(kept)),
    });
  }
}
