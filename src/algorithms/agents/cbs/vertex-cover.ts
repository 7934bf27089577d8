// The heuristic of CBS is a minimum edge-weighted vertex cover of the graph of dependencies between agents.

import { getOrCreate } from '../../../util/collections.js';
import type { WorkBudget } from '../solver.js';

/** The costs of the two agents must increase by at least `weight` between them. */
export interface Dependency {
  readonly agent: number;
  readonly other: number;
  readonly weight: number;
}

/**
 * Beyond these limits, a component gets a lower bound instead of an exact search. `MAX_AGENTS` is also the
 * depth of recursion.
 */
const MAX_AGENTS = 32;
const MAX_TRIALS = 2000;
const STEPS_PER_DEPENDENCY = 30;

/** Returns a lower bound, nearly always exact, on the least total increase that meets every dependency. */
export function minVertexCover(dependencies: readonly Dependency[], work: WorkBudget): number {
  work.spend(STEPS_PER_DEPENDENCY * dependencies.length);
  return connectedComponents(dependencies).reduce(
    (sum, component) => sum + coverComponent(component, work),
    0,
  );
}

function connectedComponents(dependencies: readonly Dependency[]): Dependency[][] {
  const byAgent = new Map<number, Dependency[]>();
  for (const dependency of dependencies) {
    for (const agent of [dependency.agent, dependency.other])
      getOrCreate(byAgent, agent, () => []).push(dependency);
  }
  const components: Dependency[][] = [];
  for (const [seed, touching] of byAgent) {
    const component = new Set(touching);
    byAgent.delete(seed);
    for (const { agent, other } of component) {
      for (const end of [agent, other]) {
        for (const dependency of byAgent.get(end) ?? []) component.add(dependency);
        byAgent.delete(end);
      }
    }
    components.push([...component]);
  }
  return components;
}

/** Branches and bounds on each agent's increase in turn, starting with the agent whose edges weigh most. */
function coverComponent(component: Dependency[], work: WorkBudget): number {
  if (component.length === 1) return component[0].weight;
  const loads = new Map<number, number>();
  for (const { agent, other, weight } of component) {
    for (const end of [agent, other]) loads.set(end, (loads.get(end) ?? 0) + weight);
  }
  const ranks = new Map([...loads].sort((a, b) => b[1] - a[1]).map(([agent], rank) => [agent, rank]));
  const edges = component
    .map(({ agent, other, weight }) => {
      const ends = [ranks.get(agent), ranks.get(other)] as number[];
      return { agent: Math.min(...ends), other: Math.max(...ends), weight };
    })
    .sort((a, b) => b.weight - a.weight);

  let best = Infinity;
  let trials = 0;
  /** The increases before `agent` are fixed. The others are the least that the fixed increases allow. */
  const branch = (agent: number, increases: readonly number[]): void => {
    work.spend(STEPS_PER_DEPENDENCY + 2 * edges.length);
    const bound = matchingBound(edges, increases);
    if (bound >= best || ++trials > MAX_TRIALS) return;
    if (agent === increases.length) {
      best = bound;
      return;
    }
    const own = edges.filter((edge) => edge.agent === agent);
    const maxIncrease = Math.max(
      increases[agent],
      ...own.map(({ other, weight }) => weight - increases[other]),
    );
    for (let increase = maxIncrease; increase >= increases[agent]; increase--) {
      const next = increases.with(agent, increase);
      for (const { other, weight } of own) next[other] = Math.max(next[other], weight - increase);
      branch(agent + 1, next);
    }
  };
  const noIncreases = new Array<number>(ranks.size).fill(0);
  if (ranks.size <= MAX_AGENTS) branch(0, noIncreases);
  return best < Infinity && trials <= MAX_TRIALS ? best : matchingBound(edges, noIncreases);
}

/** The bound is the increases so far, plus what is still lacking on a set of edges that share no agent. */
function matchingBound(edges: readonly Dependency[], increases: readonly number[]): number {
  const isMatched = increases.map(() => false);
  let bound = increases.reduce((sum, increase) => sum + increase, 0);
  for (const { agent, other, weight } of edges) {
    const lacking = weight - increases[agent] - increases[other];
    if (lacking <= 0 || isMatched[agent] || isMatched[other]) continue;
    isMatched[agent] = true;
    isMatched[other] = true;
    bound += lacking;
  }
  return bound;
}
