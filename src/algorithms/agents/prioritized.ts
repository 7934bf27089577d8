// Prioritized planning plans one agent at a time, avoiding the paths of the agents before it.

import type { Instance, Path, SolveResult } from './instance.js';
import { ReservationTable } from './reservation-table.js';
import { Sipp } from './sipp.js';

/** A few agents have few orders, and the budget should not be spent on repeating them. */
const MAX_ORDERS_PER_AGENT = 100;

/** An agent that finds no path goes first in the next order. */
export function planPrioritized(instance: Instance): SolveResult {
  const { count, graph, random } = instance;
  const reservations = new ReservationTable(graph.size, count);
  const search = new Sipp(instance, reservations);
  const order = instance.nearestFirst();

  for (let attempt = 1; attempt <= MAX_ORDERS_PER_AGENT * count; attempt++) {
    let planned = 0;
    for (; planned < count; planned++) {
      const path = search.find(order[planned]);
      if (path === undefined) break;
      reservations.set(order[planned], path);
    }
    if (planned === count) return reservations.paths as Path[];

    for (let turn = planned - 1; turn >= 0; turn--) reservations.set(order[turn], undefined);
    const stuck = order[planned];
    order.copyWithin(1, 0, planned);
    order[0] = stuck;
    // Moving stuck agents to the front can cycle, so the order is shuffled now and then.
    if (attempt % count === 0) random.shuffle(order);
  }
  return 'gave-up';
}
