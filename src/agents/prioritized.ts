import type { Instance, Outcome, Path } from './instance.js';
import { IntervalSearch } from './interval-search.js';
import { Timetable } from './timetable.js';

/** A few agents have few orders, and there is no sense in spending the budget on repeating them. */
const MOST_ORDERS_PER_AGENT = 100;

/** Plans each agent round those before it. One that finds no way goes first in the next order. */
export function planInTurn(instance: Instance): Outcome {
  const { count, floorplan, random } = instance;
  const timetable = new Timetable(floorplan.size, count);
  const search = new IntervalSearch(instance, timetable);
  const order = instance.nearestFirst();

  for (let attempt = 1; attempt <= MOST_ORDERS_PER_AGENT * count; attempt++) {
    let planned = 0;
    for (; planned < count; planned++) {
      const path = search.find(order[planned]);
      if (path === undefined) break;
      timetable.set(order[planned], path);
    }
    if (planned === count) return timetable.paths as Path[];

    for (let turn = planned - 1; turn >= 0; turn--) timetable.set(order[turn], undefined);
    const stuck = order[planned];
    order.copyWithin(1, 0, planned);
    order[0] = stuck;
    // Promotions alone can go round in a circle.
    if (attempt % count === 0) random.shuffle(order);
  }
  return 'gave-up';
}
