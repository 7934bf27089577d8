import { whileAvoiding } from '../maps/avoid.js';
import type { Grid } from '../maps/grid.js';
import { type AnyMap, discrete } from '../maps/map.js';
import { moveCost } from '../maps/path-costs.js';
import { queryOf, type SearchProblem } from '../maps/route.js';
import type { Cell, GuaranteeKind, Place, Point } from '../maps/types.js';
import { InputError } from '../util/errors.js';
import { type Recording, recordBuiltIn, recordOnMesh, type TracedAnswer } from './recording.js';
import type { SearchObserver } from './search/search-state.js';

const MAX_EVENTS = 20_000_000;

/** A search on a mesh may expand a cone: a root, and the two ends of the interval that the root sees of an edge. */
export type Cone = readonly [root: Point, right: Point, left: Point];

/** Each list has an item for each event. A node is *reached* when it gets a better parent, and is later *settled*. */
export interface Events {
  readonly nodes: number[];
  readonly isSettling: boolean[];
  readonly parents: number[];
  readonly distances: number[];
  /** A settling that expands a cone has it here, under the event's index. */
  readonly cones?: ReadonlyMap<number, Cone>;
}

/** A recorder collects the events of one search, or of several in a row. */
export class Recorder implements SearchObserver, Events {
  readonly nodes: number[] = [];
  readonly isSettling: boolean[] = [];
  readonly parents: number[] = [];
  readonly distances: number[] = [];
  readonly cones = new Map<number, Cone>();
  private readonly parentOf: Int32Array;
  private readonly distanceOf: Float64Array;

  /** A backward search starts at the goal, so each of its moves leads from a node to the node's parent. */
  constructor(
    private readonly map: AnyMap,
    private readonly isBackward: boolean,
  ) {
    this.parentOf = new Int32Array(map.nodeCount);
    this.distanceOf = new Float64Array(map.nodeCount);
  }

  reached(node: number, parent: number, distance?: number): void {
    const { map, parentOf, distanceOf } = this;
    parentOf[node] = parent;
    const [from, to] = this.isBackward ? [node, parent] : [parent, node];
    distanceOf[node] =
      distance ??
      (node === parent ? 0 : distanceOf[parent] + moveCost(map, map.placeOf(from), map.placeOf(to)));
    this.add(node, false);
  }

  saw(rootX: number, rootY: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    this.cones.set(this.nodes.length, [
      [rootX, rootY],
      [rightX, rightY],
      [leftX, leftY],
    ]);
  }

  settled(node: number): void {
    this.add(node, true);
  }

  private add(node: number, isSettling: boolean): void {
    if (this.nodes.length === MAX_EVENTS)
      throw new InputError(`this search has over ${MAX_EVENTS} steps, too many to trace`);
    this.nodes.push(node);
    this.isSettling.push(isSettling);
    this.parents.push(this.parentOf[node]);
    this.distances.push(this.distanceOf[node]);
  }
}

export const NO_EVENTS: Events = { nodes: [], isSettling: [], parents: [], distances: [] };

export function sliceEvents(
  { nodes, isSettling, parents, distances }: Events,
  first: number,
  end?: number,
): Events {
  return {
    nodes: nodes.slice(first, end),
    isSettling: isSettling.slice(first, end),
    parents: parents.slice(first, end),
    distances: distances.slice(first, end),
  };
}

/** A recorded search has its events in steps. */
export class RecordedSearch implements Events {
  readonly nodes: number[];
  readonly isSettling: boolean[];
  readonly parents: number[];
  readonly distances: number[];
  readonly cones: ReadonlyMap<number, Cone>;
  /** Each step begins at one of these events: at a settling or, without a frontier, at every event. */
  readonly steps: number[];

  /** An algorithm that never settles a node, such as Bellman-Ford, has no frontier. */
  constructor(
    readonly map: AnyMap,
    events: Events,
    readonly hasFrontier = true,
  ) {
    this.nodes = events.nodes;
    this.isSettling = events.isSettling;
    this.parents = events.parents;
    this.distances = events.distances;
    this.cones = events.cones ?? new Map();
    this.steps = [...this.nodes.keys()].filter((event) => this.isSettling[event] || !hasFrontier);
  }

  /** Returns the index after the last event of a step. */
  endOf(step: number): number {
    return this.steps[step + 1] ?? this.nodes.length;
  }
}

/** A trace is the recorded search for one problem, with its answer. */
export class Trace extends RecordedSearch {
  readonly answer: TracedAnswer;
  readonly guarantee: GuaranteeKind;
  /** If the answer is wrong, the fault says why. */
  readonly fault: string | undefined;

  constructor(
    map: AnyMap,
    readonly algorithm: string,
    readonly problem: SearchProblem,
    recording: Recording = (map.type === 'mesh' ? recordOnMesh : recordBuiltIn)(map, algorithm, problem),
  ) {
    const searched = recording.map ?? map;
    const recorder = new Recorder(searched, recording.isBackward);
    const { answer, guarantee, fault } = recording.run(recorder);
    super(searched, recorder, answer.expanded !== null);
    this.answer = answer;
    this.guarantee = guarantee;
    this.fault = fault;
  }

  /** Rounding the corners of a wrong path could hide its fault. */
  get isDrawnSmooth(): boolean {
    return this.guarantee !== 'any-angle' && this.fault === undefined;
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
  return whileAvoiding(discrete(map), queryOf(problem)?.avoid ?? [], () =>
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

/** A playback holds the state of every node as a search plays. */
export class Playback {
  readonly states: Uint8Array;
  step = 0;
  private event = 0;

  constructor(readonly search: RecordedSearch) {
    this.states = new Uint8Array(search.map.nodeCount);
  }

  get isOver(): boolean {
    return this.step === this.search.steps.length;
  }

  /** Returns the node of the last step played, or -1. */
  get current(): number {
    return this.step === 0 || this.isOver ? -1 : this.search.nodes[this.search.steps[this.step - 1]];
  }

  /** Returns the cone of the last step played, if it has one. */
  get cone(): Cone | undefined {
    return this.isOver ? undefined : this.search.cones.get(this.search.steps[this.step - 1]);
  }

  advance(steps: number): this {
    const { search, states } = this;
    this.step = Math.min(search.steps.length, this.step + steps);
    const reached = search.hasFrontier ? FRONTIER : VISITED;
    for (const end = search.endOf(this.step - 1); this.event < end; this.event++) {
      const node = search.nodes[this.event];
      // A trace may hold several searches, and a node stays visited when a later one reaches it.
      states[node] = search.isSettling[this.event] || states[node] === VISITED ? VISITED : reached;
    }
    return this;
  }
}
