import type { Instance, Path } from '../instance.js';
import { IntervalSearch } from '../interval-search.js';
import { Timetable } from '../timetable.js';
import { withinBudget } from '../work.js';
import { Groups } from './groups.js';

/** A small crowd has nothing more to gain long before the budget is spent. */
const MOST_ROUNDS_PER_AGENT = 300;
/** At first a repair may cost up to this much more than what it replaces, to get out of a local optimum. It falls to 0. */
const FIRST_TOLERANCE = 16;
const STEPS_PER_ROUND = 100;
const STEPS_PER_PATH_STEP = 4;

/** Large neighbourhood search (Li et al., 2021): takes a few agents out of a plan, and plans them in turn round the rest. */
export class NeighborhoodSearch {
  private readonly timetable: Timetable;
  private readonly search: IntervalSearch;
  private readonly groups: Groups;
  /** How far the plan in the timetable is above the lower bound. */
  private delay = 0;

  constructor(
    private readonly instance: Instance,
    private best: Path[],
  ) {
    this.timetable = new Timetable(instance.floorplan.size, instance.count);
    this.search = new IntervalSearch(instance, this.timetable);
    this.groups = new Groups(instance, this.timetable);
    for (const [agent, path] of best.entries()) {
      this.timetable.set(agent, path);
      this.delay += instance.delayOf(agent, path);
    }
  }

  /** The cheapest plan seen before the rounds or the budget run out. */
  improve(): Path[] {
    withinBudget(() => this.runRounds());
    return this.best;
  }

  private runRounds(): void {
    const { count, random, work } = this.instance;
    const rounds = MOST_ROUNDS_PER_AGENT * count;
    const budget = work.left + 1;
    let leastDelay = this.delay;
    for (let round = 0; round < rounds && leastDelay > 0; round++) {
      const shareLeft = Math.min(1 - round / rounds, work.left / budget);
      this.repair(this.groups.choose(this.delay), random.below(FIRST_TOLERANCE * shareLeft));
      if (this.delay >= leastDelay) continue;
      leastDelay = this.delay;
      this.best = this.timetable.paths.slice() as Path[];
    }
  }

  private repair(group: readonly number[], tolerance: number): void {
    const { instance, timetable } = this;
    const oldPaths = group.map((agent) => timetable.paths[agent] as Path);
    const oldDelay = group.reduce((sum, agent, index) => sum + instance.delayOf(agent, oldPaths[index]), 0);
    const pathSteps = oldPaths.reduce((sum, path) => sum + path.length, 0);
    instance.work.spend(STEPS_PER_ROUND + STEPS_PER_PATH_STEP * pathSteps);
    for (const agent of group) timetable.set(agent, undefined);
    const newDelay = this.replan(group, oldDelay + tolerance);
    if (newDelay !== undefined) this.delay += newDelay - oldDelay;
    else for (const [index, agent] of group.entries()) timetable.set(agent, oldPaths[index]);
  }

  /** Their delay in all; or `undefined` as soon as it must exceed `mostDelay`, which cuts most failures short. */
  private replan(group: readonly number[], mostDelay: number): number | undefined {
    let delay = 0;
    for (const agent of group) {
      const path = this.search.find(agent, this.instance.shortest[agent] + mostDelay - delay);
      if (path === undefined) return undefined;
      this.timetable.set(agent, path);
      delay += this.instance.delayOf(agent, path);
    }
    return delay;
  }
}
