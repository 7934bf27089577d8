import { BinaryHeap } from '../../search/binary-heap.js';
import type { Instance, Path } from '../instance.js';
import { Timetable } from '../timetable.js';
import type { Barriers } from './barriers.js';
import { type Conflict, conflictsOf, countCollisions } from './conflicts.js';
import { calmestPath } from './diagram.js';
import type { Leeway } from './leeway.js';
import { type Branch, bestSplit } from './splits.js';

const STEPS_PER_NODE = 400;
const STEPS_PER_AGENT = 8;
const STEPS_PER_CONFLICT = 50;
const STEPS_PER_MOVE = 3;
/** Puts a node's bound above its count of conflicts, in one key. */
const BOUND_SCALE = 2 ** 24;

/** A node of the constraint tree. Each path is one of the cheapest that its agent's leeway allows. */
export interface TreeNode {
  readonly leeways: readonly Leeway[];
  readonly paths: readonly Path[];
  readonly conflicts: readonly Conflict[];
  readonly cost: number;
}

/** How much more than the node any plan under it must cost, at least; `Infinity` if there is none. */
export type Heuristic = (node: TreeNode) => number;

export interface Finding {
  /** No plan costs less. `Infinity` if there is none. */
  readonly bound: number;
  /** A plan that costs just that, if the search got so far. */
  readonly paths?: readonly Path[];
}

interface Entry {
  readonly node: TreeNode;
  readonly bound: number;
  readonly isEstimated: boolean;
}

/** Best-first search of the constraint tree, for a set number of agents. They are known here by their place among the leeways. */
export class ConflictSearch {
  private readonly timetable: Timetable;
  private readonly open = new BinaryHeap();
  private entries: (Entry | undefined)[] = [];

  constructor(
    private readonly instance: Instance,
    private readonly barriers: Barriers,
    agentCount: number,
    private readonly heuristic: Heuristic = () => 0,
  ) {
    this.timetable = new Timetable(instance.floorplan.size, agentCount);
  }

  search(leeways: readonly Leeway[], mostSplits: number): Finding {
    this.open.clear();
    this.entries = [];
    this.push(this.rootOf(leeways), 0, false);
    for (let splits = 0; this.open.size > 0; ) {
      const { node, bound, isEstimated } = this.pop();
      if (node.conflicts.length === 0) return { bound, paths: node.paths };
      if (splits === mostSplits) return { bound };
      // The heuristic is dear, so it waits until a node comes up: many never do.
      const estimate = isEstimated ? bound : node.cost + this.heuristic(node);
      if (estimate <= bound) {
        this.expand(node, bound);
        splits++;
      } else if (estimate < Infinity) this.push(node, estimate, true);
    }
    return { bound: Infinity };
  }

  private rootOf(leeways: readonly Leeway[]): TreeNode {
    const { timetable } = this;
    const conflicts: Conflict[] = [];
    for (let agent = 0; agent < leeways.length; agent++) timetable.set(agent, undefined);
    const paths = leeways.map((leeway, agent) => {
      const path = this.choosePath(agent, leeway);
      for (const conflict of conflictsOf(timetable, agent, path)) {
        this.instance.work.spend(STEPS_PER_CONFLICT);
        conflicts.push(conflict);
      }
      timetable.set(agent, path);
      return path;
    });
    return { leeways, paths, conflicts, cost: leeways.reduce((sum, { cost }) => sum + cost, 0) };
  }

  private expand(node: TreeNode, bound: number): void {
    const { work } = this.instance;
    work.expanded++;
    work.spend(STEPS_PER_CONFLICT * node.conflicts.length);
    for (const [agent, path] of node.paths.entries()) this.timetable.set(agent, path);
    const children = bestSplit(node.conflicts, node.leeways, this.barriers).flatMap((branch) =>
      this.childOf(node, branch),
    );
    // A bypass (Boyarski et al., 2015): better paths at the same cost need no new constraint.
    const bypass = children.find(
      ({ cost, conflicts }) => cost === node.cost && conflicts.length < node.conflicts.length,
    );
    if (bypass) this.push({ ...bypass, leeways: node.leeways }, bound, true);
    else for (const child of children) this.push(child, bound, false);
  }

  /** Or none, if the branch is impossible. */
  private childOf(node: TreeNode, { agent, leeway, rise, pledge }: Branch): TreeNode[] {
    if (leeway === undefined) return [];
    const leeways = node.leeways.with(agent, leeway);
    if (pledge) leeways[pledge.agent] = leeways[pledge.agent].under(pledge.constraint) as Leeway;
    const path = this.choosePath(agent, leeway);
    const conflicts = node.conflicts
      .filter((conflict) => conflict.agent !== agent && conflict.other !== agent)
      .concat(conflictsOf(this.timetable, agent, path));
    return [{ leeways, paths: node.paths.with(agent, path), conflicts, cost: node.cost + rise }];
  }

  private choosePath(agent: number, { diagram }: Leeway): Path {
    this.instance.work.spend(STEPS_PER_MOVE * (diagram.moves.ends.length + diagram.cost));
    return calmestPath(diagram, (from, to, time) => countCollisions(this.timetable, agent, from, to, time));
  }

  private push(node: TreeNode, atLeast: number, isEstimated: boolean): void {
    this.instance.work.spend(STEPS_PER_NODE + STEPS_PER_AGENT * node.paths.length);
    const bound = Math.max(atLeast, node.cost);
    // Numbers are negated so that the newest wins a tie, and the search dives.
    this.open.push(
      -this.entries.length,
      bound * BOUND_SCALE + Math.min(node.conflicts.length, BOUND_SCALE - 1),
    );
    this.entries.push({ node, bound, isEstimated });
  }

  private pop(): Entry {
    const index = Math.abs(this.open.pop());
    const entry = this.entries[index] as Entry;
    this.entries[index] = undefined;
    return entry;
  }
}
