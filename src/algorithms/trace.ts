import type { Grid } from '../maps/grid.js';
import type { AnyMap } from '../maps/map.js';
import { type Answer, type Cell, type GuaranteeKind, type Place, samePlace } from '../maps/types.js';
import { InputError } from '../util/errors.js';
import { findAlgorithm, PATHFINDERS, prepareSearch } from './pathfinders/registry.js';
import type { SearchObserver } from './search/search-state.js';

const MAX_EVENTS = 20_000_000;

/** A recording runs a search, or replays one, and reports its events to the observer. */
type Recording = (observer: SearchObserver) => Pick<Trace, 'answer' | 'guarantee' | 'fault'>;

/** Records one untimed call of the same search that is benchmarked. */
export function recordBuiltIn(
  map: AnyMap,
  algorithm: string,
  start: Place,
  goal: Place,
  queries = prepareSearch(algorithm, map),
): Recording {
  return (observer) => {
    queries.search.state.observer = observer;
    const answer = queries.find(start, goal, undefined);
    return { answer, guarantee: findAlgorithm(algorithm, PATHFINDERS).guarantee, fault: undefined };
  };
}

/**
 * A trace lists a search's events. A node is *reached* when it gets a better parent, and is later *settled*.
 */
export class Trace {
  readonly nodes: number[] = [];
  readonly isSettling: boolean[] = [];
  readonly parents: number[] = [];
  readonly distances: number[] = [];
  /**
   * Each step begins at one of these events: at a settling or, if the algorithm settles nothing, at every
   * event.
   */
  readonly steps: number[];
  readonly answer: Answer;
  readonly guarantee: GuaranteeKind;
  /** If the answer is wrong, the fault says why. */
  readonly fault: string | undefined;

  constructor(
    readonly map: AnyMap,
    readonly algorithm: string,
    readonly start: Place,
    readonly goal: Place,
    record = recordBuiltIn(map, algorithm, start, goal),
  ) {
    const { answer, guarantee, fault } = record(this.recorder());
    this.answer = answer;
    this.guarantee = guarantee;
    this.fault = fault;
    this.steps = [...this.nodes.keys()].filter(
      (event) => this.isSettling[event] || this.answer.expanded === null,
    );
  }

  /** A wrong path may go through walls or off the map. Places that are off the map are left out. */
  get pathNodes(): number[] {
    return (this.answer.path ?? []).map((place) => this.map.find(place)).filter((node) => node >= 0);
  }

  /** Rounding the corners of a wrong path could hide its fault. */
  get isDrawnSmooth(): boolean {
    return this.guarantee !== 'any-angle' && this.fault === undefined;
  }

  /** Returns the index after the last event of a step. */
  endOf(step: number): number {
    return this.steps[step + 1] ?? this.nodes.length;
  }

  private recorder(): SearchObserver {
    const { map } = this;
    const [parentOf, distanceOf] = [new Int32Array(map.nodeCount), new Float64Array(map.nodeCount)];
    const addEvent = (node: number, isSettling: boolean): void => {
      if (this.nodes.length === MAX_EVENTS)
        throw new InputError(`this search has over ${MAX_EVENTS} steps, too many to trace`);
      this.nodes.push(node);
      this.isSettling.push(isSettling);
      this.parents.push(parentOf[node]);
      this.distances.push(distanceOf[node]);
    };
    return {
      reached(node: number, parent: number, distance?: number): void {
        parentOf[node] = parent;
        distanceOf[node] =
          distance ??
          (node === parent ? 0 : distanceOf[parent] + moveCost(map, map.placeOf(parent), map.placeOf(node)));
        addEvent(node, false);
      },
      settled: (node: number): void => addEvent(node, true),
    };
  }
}

interface Move {
  readonly end: Place;
  readonly cost: number;
}

/** Returns the moves of a trace's path. */
export function movesOf({ map, answer, guarantee }: Trace): Move[] {
  const path = answer.path ?? [];
  // Only a grid takes an any-angle pathfinder.
  if (guarantee === 'any-angle') return movesAlongLines(map as Grid, path as Cell[]);
  return path.slice(1).map((end, step) => ({ end, cost: moveCost(map, path[step], end) }));
}

/**
 * Splits straight lines into moves of one row or column. Each move ends in the cell that the line has then
 * reached.
 */
function movesAlongLines(grid: Grid, corners: readonly Cell[]): Move[] {
  return corners.slice(1).flatMap(([toX, toY], index) => {
    const [x, y] = corners[index];
    const [dx, dy] = [toX - x, toY - y];
    const count = Math.max(Math.abs(dx), Math.abs(dy));
    const cost = (Math.hypot(dx, dy) / count) * grid.movement.orthogonal * grid.minCellCost;
    return Array.from(
      { length: count },
      (_, step): Move => ({
        end: [Math.round(x + (dx * (step + 1)) / count), Math.round(y + (dy * (step + 1)) / count)],
        cost,
      }),
    );
  });
}

/** Returns the cost of the cheapest single move between two places. */
function moveCost(map: AnyMap, from: Place, to: Place): number {
  return (map.neighbors(from) as [Place, number][]).reduce(
    (least, [next, cost]) => (samePlace(next, to) ? Math.min(least, cost) : least),
    Infinity,
  );
}

/**
 * Outside code reports only the order of its expansions, so the parents and distances are the best that this
 * order allows.
 */
export function replayExpansions(map: AnyMap, expansions: readonly number[], observer: SearchObserver): void {
  const distances = new Float64Array(map.nodeCount).fill(Infinity);
  const isExpanded = new Uint8Array(map.nodeCount);
  for (const node of expansions) {
    // A node that nothing has reached is the start or, in a bidirectional search, the goal.
    if (distances[node] === Infinity) {
      distances[node] = 0;
      observer.reached(node, node, 0);
    }
    observer.settled(node);
    isExpanded[node] = 1;
    for (const [place, cost] of map.neighbors(map.placeOf(node)) as [Place, number][]) {
      const next = map.find(place);
      if (isExpanded[next] || distances[node] + cost >= distances[next]) continue;
      distances[next] = distances[node] + cost;
      observer.reached(next, node, distances[next]);
    }
  }
}

/** Where several nodes share a spot on the screen, the highest of their states is shown. */
export const [UNTOUCHED, VISITED, FRONTIER, PATH, CURRENT] = [0, 1, 2, 3, 4];

/** A playback holds the state of every node as a trace plays. */
export class Playback {
  readonly states: Uint8Array;
  step = 0;
  private event = 0;

  constructor(private readonly trace: Trace) {
    this.states = new Uint8Array(trace.map.nodeCount);
  }

  get isOver(): boolean {
    return this.step === this.trace.steps.length;
  }

  /** Returns the node of the last step played, or -1. */
  get current(): number {
    return this.step === 0 || this.isOver ? -1 : this.trace.nodes[this.trace.steps[this.step - 1]];
  }

  advance(steps: number): this {
    const { trace, states } = this;
    this.step = Math.min(trace.steps.length, this.step + steps);
    // Bellman-Ford has no frontier, so every node that it has reached counts as visited.
    const reached = trace.answer.expanded === null ? VISITED : FRONTIER;
    for (const end = trace.endOf(this.step - 1); this.event < end; this.event++) {
      states[trace.nodes[this.event]] = trace.isSettling[this.event] ? VISITED : reached;
    }
    return this;
  }
}
