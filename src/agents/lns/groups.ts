import { NONE } from '../floorplan.js';
import { costOf, type Instance, type Path } from '../instance.js';
import { AGENT, LAST, STAY, type Timetable } from '../timetable.js';

/** Many small repairs gain more than a few large ones, which mostly fail in a dense crowd. */
const FEWEST_AGENTS = 2;
const MOST_AGENTS = 5;
const MOST_WALKS = 4;
const LATE_VISITORS_CHANCE = 0.5;
const STEPS_PER_STRIDE = 6;

/** Chooses agents that are worth planning again together. */
export class Groups {
  constructor(
    private readonly instance: Instance,
    private readonly timetable: Timetable,
  ) {}

  /** A delayed agent, and some that are in its way or in each other's, in a random order. */
  choose(totalDelay: number): number[] {
    const { random } = this.instance;
    const size = FEWEST_AGENTS + random.below(MOST_AGENTS - FEWEST_AGENTS + 1);
    const group = [this.delayedAgent(totalDelay)];
    if (random.next() < LATE_VISITORS_CHANCE) this.addLateVisitors(group[0], group, size);
    for (let walk = 0; walk < MOST_WALKS && group.length < size; walk++) {
      this.addBlockers(random.pick(group), group, size);
    }
    return random.shuffle(group);
  }

  /** Each has a chance in proportion to its delay. */
  private delayedAgent(totalDelay: number): number {
    const { instance, timetable } = this;
    instance.work.spend(instance.count >> 2);
    let ticket = instance.random.below(totalDelay);
    for (let agent = 0; ; agent++) {
      ticket -= instance.delayOf(agent, timetable.paths[agent] as Path);
      if (ticket < 0) return agent;
    }
  }

  /** Takes the last to cross an agent's goal: it cannot settle there until they have passed. */
  private addLateVisitors(agent: number, group: number[], size: number): void {
    const stays = this.timetable.staysAt(this.instance.goals[agent]);
    for (let stay = stays.length - STAY; stay >= 0 && group.length < size; stay -= STAY) {
      if (stays[stay + LAST] < this.instance.shortest[agent]) break;
      enlist(group, stays[stay + AGENT]);
    }
  }

  /** Walks at random from a point of an agent's path, by moves that could still beat that path, and takes whoever it meets. */
  private addBlockers(agent: number, group: number[], size: number): void {
    const { timetable } = this;
    const path = timetable.paths[agent] as Path;
    const departure = this.instance.random.below(path.length);
    let here = path[departure];
    for (let time = departure + 1; group.length < size; time++) {
      const next = this.stride(agent, here, costOf(path) - time);
      if (next === NONE) return;
      enlist(group, timetable.occupant(next, time));
      const oncoming = timetable.occupant(here, time);
      if (oncoming === timetable.occupant(next, time - 1)) enlist(group, oncoming);
      here = next;
    }
  }

  /** A random move or wait that ends nearer to the goal than `limit`, or `NONE`. */
  private stride(agent: number, here: number, limit: number): number {
    const { floorplan, distances, random, work } = this.instance;
    const exitCount = floorplan.exitCount(here);
    work.spend(STEPS_PER_STRIDE + exitCount);
    let chosen = NONE;
    let candidates = 0;
    for (let choice = 0; choice <= exitCount; choice++) {
      const vertex = floorplan.destination(here, choice);
      if (distances[agent].from(vertex) < limit && random.below(++candidates) === 0) chosen = vertex;
    }
    return chosen;
  }
}

function enlist(group: number[], agent: number): void {
  if (agent !== NONE && !group.includes(agent)) group.push(agent);
}
