import { valueFor } from '../../model/collections.js';
import type { Work } from '../work.js';

/** Two agents whose costs must rise by at least `weight` between them. */
export interface Dependency {
  readonly agent: number;
  readonly other: number;
  readonly weight: number;
}

/** Limits on the exact search of one connected part, past which a bound has to do. The first is its depth of recursion. */
const MOST_AGENTS = 32;
const MOST_TRIALS = 2000;
const STEPS_PER_DEPENDENCY = 30;

/** A lower bound, nearly always exact, on the least total rise that meets every dependency: an edge-weighted vertex cover. */
export function leastCover(dependencies: readonly Dependency[], work: Work): number {
  work.spend(STEPS_PER_DEPENDENCY * dependencies.length);
  return connectedParts(dependencies).reduce((sum, part) => sum + coverPart(part, work), 0);
}

function connectedParts(dependencies: readonly Dependency[]): Dependency[][] {
  const byAgent = new Map<number, Dependency[]>();
  for (const dependency of dependencies) {
    for (const agent of [dependency.agent, dependency.other])
      valueFor(byAgent, agent, () => []).push(dependency);
  }
  const parts: Dependency[][] = [];
  for (const [seed, touching] of byAgent) {
    const part = new Set(touching);
    byAgent.delete(seed);
    for (const { agent, other } of part) {
      for (const end of [agent, other]) {
        for (const dependency of byAgent.get(end) ?? []) part.add(dependency);
        byAgent.delete(end);
      }
    }
    parts.push([...part]);
  }
  return parts;
}

/** Branch and bound over each agent's rise in turn, the most entangled first. */
function coverPart(part: Dependency[], work: Work): number {
  if (part.length === 1) return part[0].weight;
  const loads = new Map<number, number>();
  for (const { agent, other, weight } of part) {
    for (const end of [agent, other]) loads.set(end, (loads.get(end) ?? 0) + weight);
  }
  const ranks = new Map([...loads].sort((a, b) => b[1] - a[1]).map(([agent], rank) => [agent, rank]));
  const edges = part
    .map(({ agent, other, weight }) => {
      const ends = [ranks.get(agent), ranks.get(other)] as number[];
      return { agent: Math.min(...ends), other: Math.max(...ends), weight };
    })
    .sort((a, b) => b.weight - a.weight);

  let best = Infinity;
  let trials = 0;
  /** The rises before `agent` are settled; the others are the least that those leave possible. */
  const settle = (agent: number, rises: readonly number[]): void => {
    work.spend(STEPS_PER_DEPENDENCY + 2 * edges.length);
    const bound = matchingBound(edges, rises);
    if (bound >= best || ++trials > MOST_TRIALS) return;
    if (agent === rises.length) {
      best = bound;
      return;
    }
    const own = edges.filter((edge) => edge.agent === agent);
    const most = Math.max(rises[agent], ...own.map(({ other, weight }) => weight - rises[other]));
    for (let rise = most; rise >= rises[agent]; rise--) {
      const next = rises.with(agent, rise);
      for (const { other, weight } of own) next[other] = Math.max(next[other], weight - rise);
      settle(agent + 1, next);
    }
  };
  const noRises = new Array<number>(ranks.size).fill(0);
  if (ranks.size <= MOST_AGENTS) settle(0, noRises);
  return best < Infinity && trials <= MOST_TRIALS ? best : matchingBound(edges, noRises);
}

/** The rises so far, and what is still lacking on some edges that share no agent. */
function matchingBound(edges: readonly Dependency[], rises: readonly number[]): number {
  const isMatched = rises.map(() => false);
  let bound = rises.reduce((sum, rise) => sum + rise, 0);
  for (const { agent, other, weight } of edges) {
    const lacking = weight - rises[agent] - rises[other];
    if (lacking <= 0 || isMatched[agent] || isMatched[other]) continue;
    isMatched[agent] = true;
    isMatched[other] = true;
    bound += lacking;
  }
  return bound;
}
