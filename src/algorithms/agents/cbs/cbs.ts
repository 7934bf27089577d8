// Conflict-based search (CBS; Sharon et al., 2015) finds the plan with the least sum of costs. It plans each
// agent alone, and splits on a conflict by constraining one agent or the other.

import { getOrCreate } from '../../../util/collections.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import type { Instance, Path, SolveResult } from '../instance.js';
import { ReservationTable } from '../reservation-table.js';
import { type Branch, bestSplit, type Conflict, conflictsOf, countConflicts } from './conflicts.js';
import { ConstrainedAgent, leastConflictingPath, MddBuilder } from './mdd.js';
import { MutexBarriers } from './mutex.js';
import { type Dependency, minVertexCover } from './vertex-cover.js';

/** A search for two agents that stops at this limit still gives a lower bound. */
const MAX_PAIR_SPLITS = 16;
const STEPS_PER_HEURISTIC_CONFLICT = 10;

export function planWithCbs(instance: Instance): SolveResult {
  const mddBuilder = new MddBuilder(instance);
  const agents = Array.from(instance.shortest, (cost, agent) =>
    ConstrainedAgent.unconstrained(mddBuilder, agent, cost),
  );
  const barriers = new MutexBarriers(instance.work);
  const search = new ConflictSearch(instance, barriers, instance.count, wdgHeuristic(instance, barriers));
  const { paths } = search.search(agents, Infinity);
  return paths === undefined ? 'no-path' : [...paths];
}

/**
 * The weighted dependency graph (Li et al., 2019) weighs each pair in conflict by the extra cost that the
 * pair would pay if it were alone.
 */
function wdgHeuristic(instance: Instance, barriers: MutexBarriers): NodeHeuristic {
  const pairSearch = new ConflictSearch(instance, barriers, 2);
  const weights = new Map<ConstrainedAgent, Map<ConstrainedAgent, number>>();
  const weightOf = (one: ConstrainedAgent, other: ConstrainedAgent): number =>
    getOrCreate(
      getOrCreate(weights, one, () => new Map()),
      other,
      () => pairSearch.search([one, other], MAX_PAIR_SPLITS).bound - one.cost - other.cost,
    );

  return ({ conflicts, agents }: TreeNode): number => {
    instance.work.spend(STEPS_PER_HEURISTIC_CONFLICT * conflicts.length);
    const dependencies = new Map<number, Dependency>();
    for (const conflict of conflicts) {
      const agent = Math.min(conflict.agent, conflict.other);
      const other = Math.max(conflict.agent, conflict.other);
      const weight = weightOf(agents[agent], agents[other]);
      if (weight === Infinity) return Infinity;
      if (weight > 0) dependencies.set(agent * agents.length + other, { agent, other, weight });
    }
    return minVertexCover([...dependencies.values()], instance.work);
  };
}

const STEPS_PER_NODE = 400;
const STEPS_PER_AGENT = 8;
const STEPS_PER_CONFLICT = 50;
const STEPS_PER_MOVE = 3;
/** This scale packs a node's bound and its count of conflicts into one key, with the bound first. */
const BOUND_SCALE = 2 ** 24;

/** In a node of the constraint tree, each path is one of the cheapest that its agent's constraints allow. */
interface TreeNode {
  readonly agents: readonly ConstrainedAgent[];
  readonly paths: readonly Path[];
  readonly conflicts: readonly Conflict[];
  readonly cost: number;
}

/**
 * Returns a lower bound on how much more than the node any plan below it costs, or `Infinity` if there is no
 * plan.
 */
type NodeHeuristic = (node: TreeNode) => number;

export interface CbsResult {
  /** No plan costs less than the bound, which is `Infinity` if there is no plan. */
  readonly bound: number;
  /** If the search finished, these paths cost exactly the bound. */
  readonly paths?: readonly Path[];
}

interface OpenEntry {
  readonly node: TreeNode;
  readonly bound: number;
  readonly isEstimated: boolean;
}

/**
 * The high-level search is best-first over the constraint tree, for a fixed number of agents. Within this
 * class, an agent's number is its index in `agents`.
 */
class ConflictSearch {
  private readonly reservations: ReservationTable;
  private readonly open = new BinaryHeap();
  private entries: (OpenEntry | undefined)[] = [];

  constructor(
    private readonly instance: Instance,
    private readonly barriers: MutexBarriers,
    agentCount: number,
    private readonly heuristic: NodeHeuristic = () => 0,
  ) {
    this.reservations = new ReservationTable(instance.graph.size, agentCount);
  }

  search(agents: readonly ConstrainedAgent[], maxSplits: number): CbsResult {
    this.open.clear();
    this.entries = [];
    this.push(this.rootOf(agents), 0, false);
    for (let splits = 0; this.open.size > 0; ) {
      const { node, bound, isEstimated } = this.pop();
      if (node.conflicts.length === 0) return { bound, paths: node.paths };
      if (splits === maxSplits) return { bound };
      // The heuristic is costly, so it is computed only when a node is popped. Many nodes never are.
      const estimate = isEstimated ? bound : node.cost + this.heuristic(node);
      if (estimate <= bound) {
        this.expand(node, bound);
        splits++;
      } else if (estimate < Infinity) this.push(node, estimate, true);
    }
    return { bound: Infinity };
  }

  private rootOf(agents: readonly ConstrainedAgent[]): TreeNode {
    const { reservations } = this;
    const conflicts: Conflict[] = [];
    for (let agent = 0; agent < agents.length; agent++) reservations.set(agent, undefined);
    const paths = agents.map((constrained, agent) => {
      const path = this.choosePath(agent, constrained);
      for (const conflict of conflictsOf(reservations, agent, path)) {
        this.instance.work.spend(STEPS_PER_CONFLICT);
        conflicts.push(conflict);
      }
      reservations.set(agent, path);
      return path;
    });
    return { agents, paths, conflicts, cost: agents.reduce((sum, { cost }) => sum + cost, 0) };
  }

  private expand(node: TreeNode, bound: number): void {
    const { work } = this.instance;
    work.expanded++;
    work.spend(STEPS_PER_CONFLICT * node.conflicts.length);
    for (const [agent, path] of node.paths.entries()) this.reservations.set(agent, path);
    const children = bestSplit(node.conflicts, node.agents, this.barriers).flatMap((branch) =>
      this.childOf(node, branch),
    );
    // A child with fewer conflicts at the same cost is a bypass (Boyarski et al., 2015), and needs no new
    // constraint.
    const bypass = children.find(
      ({ cost, conflicts }) => cost === node.cost && conflicts.length < node.conflicts.length,
    );
    if (bypass) this.push({ ...bypass, agents: node.agents }, bound, true);
    else for (const child of children) this.push(child, bound, false);
  }

  /** Returns the branch's child, or an empty list if the branch is impossible. */
  private childOf(node: TreeNode, { agent, constrained, increase, otherConstraint }: Branch): TreeNode[] {
    if (constrained === undefined) return [];
    const agents = node.agents.with(agent, constrained);
    if (otherConstraint)
      agents[otherConstraint.agent] = agents[otherConstraint.agent].withConstraints(
        otherConstraint.constraintSet,
      ) as ConstrainedAgent;
    const path = this.choosePath(agent, constrained);
    const conflicts = node.conflicts
      .filter((conflict) => conflict.agent !== agent && conflict.other !== agent)
      .concat(conflictsOf(this.reservations, agent, path));
    return [{ agents, paths: node.paths.with(agent, path), conflicts, cost: node.cost + increase }];
  }

  private choosePath(agent: number, { mdd }: ConstrainedAgent): Path {
    this.instance.work.spend(STEPS_PER_MOVE * (mdd.moves.ends.length + mdd.cost));
    return leastConflictingPath(mdd, (from, to, time) =>
      countConflicts(this.reservations, agent, from, to, time),
    );
  }

  private push(node: TreeNode, atLeast: number, isEstimated: boolean): void {
    this.instance.work.spend(STEPS_PER_NODE + STEPS_PER_AGENT * node.paths.length);
    const bound = Math.max(atLeast, node.cost);
    // Indices are negated so that the newest node wins a tie, and the search goes deep.
    this.open.push(
      -this.entries.length,
      bound * BOUND_SCALE + Math.min(node.conflicts.length, BOUND_SCALE - 1),
    );
    this.entries.push({ node, bound, isEstimated });
  }

  private pop(): OpenEntry {
    const index = Math.abs(this.open.pop());
    const entry = this.entries[index] as OpenEntry;
    this.entries[index] = undefined;
    return entry;
  }
}
