import { whileAvoiding } from '../maps/avoid.js';
import type { Grid } from '../maps/grid.js';
import type { AnyMap } from '../maps/map.js';
import { moveCost } from '../maps/path-costs.js';
import { queryOf, type SearchProblem } from '../maps/route.js';
import type { Cell, GuaranteeKind, Place } from '../maps/types.js';
import { InputError } from '../util/errors.js';
import { type Recording, recordBuiltIn, type TracedAnswer } from './recording.js';
import type { SearchObserver } from './search/search-state.js';

const MAX_EVENTS = 20_000_000;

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
  readonly answer: TracedAnswer;
  readonly guarantee: GuaranteeKind;
  /** If the answer is wrong, the fault says why. */
  readonly fault: string | undefined;

  constructor(
    readonly map: AnyMap,
    readonly algorithm: string,
    readonly problem: SearchProblem,
    recording: Recording = recordBuiltIn(map, algorithm, problem),
  ) {
    const { answer, guarantee, fault } = recording.run(this.recorder(recording.isBackward));
    this.answer = answer;
    this.guarantee = guarantee;
    this.fault = fault;
    this.steps = [...this.nodes.keys()].filter(
      (event) => this.isSettling[event] || this.answer.expanded === null,
    );
  }

  /** Rounding the corners of a wrong path could hide its fault. */
  get isDrawnSmooth(): boolean {
    return this.guarantee !== 'any-angle' && this.fault === undefined;
  }

  /** Returns the index after the last event of a step. */
  endOf(step: number): number {
    return this.steps[step + 1] ?? this.nodes.length;
  }

  private recorder(isBackward: boolean): SearchObserver {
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
        const [from, to] = isBackward ? [node, parent] : [parent, node];
        distanceOf[node] =
          distance ??
          (node === parent ? 0 : distanceOf[parent] + moveCost(map, map.placeOf(from), map.placeOf(to)));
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
export function movesOf({ map, problem, answer, guarantee }: Trace): Move[] {
  const path = answer.path ?? [];
  // Only a grid takes an any-angle pathfinder.
  if (guarantee === 'any-angle') return movesAlongLines(map as Grid, path as Cell[]);
  return whileAvoiding(map, queryOf(problem)?.avoid ?? [], () =>
    path.slice(1).map((end, step) => ({ end, cost: moveCost(map, path[step], end) })),
  );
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
      const node = trace.nodes[this.event];
      // A trace may hold several searches, and a node stays visited when a later one reaches it.
      states[node] = trace.isSettling[this.event] || states[node] === VISITED ? VISITED : reached;
    }
    return this;
  }
}
