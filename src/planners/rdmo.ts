import type { Answer } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import { answerOf, PathBuffer, type SearchCounts } from '../search/path.js';
import { addCounts, Legs } from './legs.js';
import type { Errand, TourSearch } from './planner.js';
import { TurningSearch } from './turning-search.js';

/** Goes to the nearest target each time: at first the pickups, and each delivery once it is carried. */
export class Rdmo implements TourSearch {
  readonly legs: Legs;
  private readonly search: TurningSearch;
  private readonly pathBuffer: PathBuffer;

  constructor(
    private readonly map: AnyMap,
    turnWeight?: number,
  ) {
    this.search = new TurningSearch(map, turnWeight);
    this.pathBuffer = new PathBuffer(map);
    this.legs = new Legs(map);
  }

  plan(errand: Errand): Answer {
    const counts = { expanded: 0, relaxations: 0 };
    return answerOf(this.order(errand, counts) === undefined ? null : this.pathBuffer, counts);
  }

  /** The stops as `Stops` numbers them, in the order served; `undefined` if there is no tour. */
  order(errand: Errand, counts: SearchCounts): number[] | undefined {
    const order = this.walk(errand, counts);
    const { map } = this;
    const hasOneWays = map.type === 'graph' ? map.data.directed : map.hasLanes;
    // Greed can pass a point of no return too soon. Only then is it worth learning which stops reach which.
    return (
      order ?? (hasOneWays ? this.walk(errand, counts, this.legs.price(errand, counts).reach) : undefined)
    );
  }

  private walk(
    { start, quests, goal }: Errand,
    counts: SearchCounts,
    reach?: readonly number[],
  ): number[] | undefined {
    const nodeOf = (stop: number): number =>
      stop % 2 === 0 ? quests[stop >> 1].pickup : quests[stop >> 1].deliver;
    const waiting = new Set(quests.map((_, quest) => 2 * quest));
    const order: number[] = [];
    this.pathBuffer.length = 0;
    this.pathBuffer.push(start);
    for (let here = start; here >= 0; ) {
      // A set's iteration takes in what is added to it, so a delivery at its own pickup is served too.
      for (const stop of waiting) {
        if (nodeOf(stop) !== here) continue;
        waiting.delete(stop);
        order.push(stop);
        if (stop % 2 === 0) waiting.add(stop + 1);
      }
      if (waiting.size === 0) return goal < 0 || this.advance(here, [goal], counts) >= 0 ? order : undefined;
      const widest = reach && Math.max(...[...waiting].map((stop) => reach[stop]));
      const safe = [...waiting].filter((stop) => reach?.[stop] === widest);
      here = this.advance(here, [...new Set(safe.map(nodeOf))], counts);
    }
    return undefined;
  }

  /** Extends the trail to the first target reached, and returns it, or -1. */
  private advance(from: number, targets: readonly number[], counts: SearchCounts): number {
    const { search, pathBuffer } = this;
    const reached = search.reachAny(from, targets, pathBuffer.length > 1);
    addCounts(counts, search.state);
    const mark = pathBuffer.length;
    for (let node = reached; node >= 0 && node !== from; node = search.state.parent[node])
      pathBuffer.push(node);
    pathBuffer.reverseFrom(mark);
    return reached;
  }
}
