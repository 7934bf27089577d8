import type { Quest, Tour } from '../../maps/route.js';
import { type Place, samePlace } from '../../maps/types.js';

/** A walker tracks where the agent stands and what it has left to do. The pickup of a carried quest moves with the agent. */
export class Walker {
  quests: Quest[] = [];
  private moves = 0;

  constructor(
    public here: Place,
    quests: readonly Quest[],
  ) {
    this.updateQuests(quests, []);
  }

  updateQuests(added: readonly Quest[], cancelled: readonly string[]): void {
    this.quests = [...this.quests.filter(({ name }) => !cancelled.includes(name)), ...added];
    this.moveTo(this.here);
  }

  /** Follows a path until it has made `limit` moves in all. Returns whether it got to the end. */
  walk(path: readonly Place[], limit: number): boolean {
    let step = 1;
    for (; step < path.length && this.moves < limit; step++, this.moves++) this.moveTo(path[step]);
    return step === path.length;
  }

  private moveTo(place: Place): void {
    this.quests = this.quests
      .map((quest) => (samePlace(quest.pickup, this.here) ? { ...quest, pickup: place } : quest))
      .filter(({ pickup, deliver }) => !(samePlace(pickup, place) && samePlace(deliver, place)));
    this.here = place;
  }
}

/** A quest that is done by standing at the start is not the planner's to plan. */
export function withoutDoneQuests(tour: Tour): Tour {
  return { ...tour, quests: new Walker(tour.start, tour.quests).quests };
}
