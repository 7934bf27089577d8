// Large neighbourhood search (MAPF-LNS; Li et al., 2021) improves a plan. Each round removes a few agents,
// and replans them one by one round the rest.

import { costOf, type Instance, type Path } from './instance.js';
import { NONE } from './move-graph.js';
import { AGENT, LAST_TIME, RESERVATION_SIZE, ReservationTable } from './reservation-table.js';
import { Sipp } from './sipp.js';
import { withinBudget } from './solver.js';

/** Rounds are limited, because a plan for few agents stops improving long before the budget is spent. */
const MAX_ROUNDS_PER_AGENT = 300;
/**
 * At first a repair may cost up to this much more than what it replaces, to escape a local optimum. The
 * tolerance falls to 0.
 */
const INITIAL_TOLERANCE = 16;
const STEPS_PER_ROUND = 100;
const STEPS_PER_PATH_STEP = 4;

export class Lns {
  private readonly reservations: ReservationTable;
  private readonly search: Sipp;
  private readonly selector: NeighborhoodSelector;
  /** The plan in the reservation table costs this much more than the lower bound. */
  private delay = 0;

  constructor(
    private readonly instance: Instance,
    private best: Path[],
  ) {
    this.reservations = new ReservationTable(instance.graph.size, instance.count);
    this.search = new Sipp(instance, this.reservations);
    this.selector = new NeighborhoodSelector(instance, this.reservations);
    for (const [agent, path] of best.entries()) {
      this.reservations.set(agent, path);
      this.delay += instance.delayOf(agent, path);
    }
  }

  /** Returns the cheapest plan seen before the rounds or the budget run out. */
  improve(): Path[] {
    withinBudget(() => this.runRounds());
    return this.best;
  }

  private runRounds(): void {
    const { count, random, work } = this.instance;
    const rounds = MAX_ROUNDS_PER_AGENT * count;
    const budget = work.left + 1;
    let bestDelay = this.delay;
    for (let round = 0; round < rounds && bestDelay > 0; round++) {
      const shareLeft = Math.min(1 - round / rounds, work.left / budget);
      this.repair(this.selector.choose(this.delay), random.below(INITIAL_TOLERANCE * shareLeft));
      if (this.delay >= bestDelay) continue;
      bestDelay = this.delay;
      this.best = this.reservations.paths.slice() as Path[];
    }
  }

  private repair(neighborhood: readonly number[], tolerance: number): void {
    const { instance, reservations } = this;
    const oldPaths = neighborhood.map((agent) => reservations.paths[agent] as Path);
    const oldDelay = neighborhood.reduce(
      (sum, agent, index) => sum + instance.delayOf(agent, oldPaths[index]),
      0,
    );
    const pathSteps = oldPaths.reduce((sum, path) => sum + path.length, 0);
    instance.work.spend(STEPS_PER_ROUND + STEPS_PER_PATH_STEP * pathSteps);
    for (const agent of neighborhood) reservations.set(agent, undefined);
    const newDelay = this.replan(neighborhood, oldDelay + tolerance);
    if (newDelay !== undefined) this.delay += newDelay - oldDelay;
    else for (const [index, agent] of neighborhood.entries()) reservations.set(agent, oldPaths[index]);
  }

  /**
   * Returns the agents' total delay, or `undefined` as soon as it must exceed `maxDelay`, which cuts most
   * failures short.
   */
  private replan(neighborhood: readonly number[], maxDelay: number): number | undefined {
    let delay = 0;
    for (const agent of neighborhood) {
      const path = this.search.find(agent, this.instance.shortest[agent] + maxDelay - delay);
      if (path === undefined) return undefined;
      this.reservations.set(agent, path);
      delay += this.instance.delayOf(agent, path);
    }
    return delay;
  }
}

/** Many small repairs gain more than a few large ones, which mostly fail where agents are dense. */
const MIN_AGENTS = 2;
const MAX_AGENTS = 5;
const MAX_WALKS = 4;
const LATE_VISITORS_CHANCE = 0.5;
const STEPS_PER_RANDOM_MOVE = 6;

/** Chooses a neighbourhood: a few agents that are worth replanning together. */
class NeighborhoodSelector {
  constructor(
    private readonly instance: Instance,
    private readonly reservations: ReservationTable,
  ) {}

  /**
   * Returns a delayed agent and some agents that are in its way or in each other's way, in a random order.
   */
  choose(totalDelay: number): number[] {
    const { random } = this.instance;
    const size = MIN_AGENTS + random.below(MAX_AGENTS - MIN_AGENTS + 1);
    const neighborhood = [this.delayedAgent(totalDelay)];
    if (random.next() < LATE_VISITORS_CHANCE) this.addLateVisitors(neighborhood[0], neighborhood, size);
    for (let walk = 0; walk < MAX_WALKS && neighborhood.length < size; walk++) {
      this.addBlockers(random.pick(neighborhood), neighborhood, size);
    }
    return random.shuffle(neighborhood);
  }

  /** Picks an agent with a chance in proportion to its delay. */
  private delayedAgent(totalDelay: number): number {
    const { instance, reservations } = this;
    instance.work.spend(instance.count >> 2);
    let ticket = instance.random.below(totalDelay);
    for (let agent = 0; ; agent++) {
      ticket -= instance.delayOf(agent, reservations.paths[agent] as Path);
      if (ticket < 0) return agent;
    }
  }

  /**
   * Adds the last agents to cross an agent's goal, because the agent cannot stay there until they have
   * passed.
   */
  private addLateVisitors(agent: number, neighborhood: number[], size: number): void {
    const reserved = this.reservations.reservationsAt(this.instance.goals[agent]);
    for (
      let offset = reserved.length - RESERVATION_SIZE;
      offset >= 0 && neighborhood.length < size;
      offset -= RESERVATION_SIZE
    ) {
      if (reserved[offset + LAST_TIME] < this.instance.shortest[agent]) break;
      addAgent(neighborhood, reserved[offset + AGENT]);
    }
  }

  /**
   * Walks at random from a point of an agent's path, by moves that could still beat that path, and adds each
   * agent that it meets.
   */
  private addBlockers(agent: number, neighborhood: number[], size: number): void {
    const { reservations } = this;
    const path = reservations.paths[agent] as Path;
    const departure = this.instance.random.below(path.length);
    let here = path[departure];
    for (let time = departure + 1; neighborhood.length < size; time++) {
      const next = this.randomMove(agent, here, costOf(path) - time);
      if (next === NONE) return;
      addAgent(neighborhood, reservations.occupant(next, time));
      const oncoming = reservations.occupant(here, time);
      if (oncoming === reservations.occupant(next, time - 1)) addAgent(neighborhood, oncoming);
      here = next;
    }
  }

  /** Returns the end of a random move or wait that is less than `limit` from the goal, or `NONE`. */
  private randomMove(agent: number, here: number, limit: number): number {
    const { graph, distances, random, work } = this.instance;
    const outDegree = graph.outDegree(here);
    work.spend(STEPS_PER_RANDOM_MOVE + outDegree);
    let chosen = NONE;
    let candidates = 0;
    for (let choice = 0; choice <= outDegree; choice++) {
      const vertex = graph.destination(here, choice);
      if (distances[agent].from(vertex) < limit && random.below(++candidates) === 0) chosen = vertex;
    }
    return chosen;
  }
}

function addAgent(neighborhood: number[], agent: number): void {
  if (agent !== NONE && !neighborhood.includes(agent)) neighborhood.push(agent);
}
