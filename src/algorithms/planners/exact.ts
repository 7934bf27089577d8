// `exact` finds the best order by dynamic programming, as Held and Karp did for the travelling salesman.

import type { StopTable } from './stops.js';

/** The table has 3ⁿ rows for n quests, so the number of quests is limited. */
export const MAX_EXACT_QUESTS = 10;

/** A state is a ternary digit for each quest (waiting, carried or delivered), together with the last stop. */
export function bestOrder(stops: StopTable): Int32Array {
  const { count } = stops;
  const placeValues = Array.from({ length: count / 2 }, (_, quest) => 3 ** quest);
  const states = 3 ** placeValues.length;
  const width = count + 1;
  const least = new Float64Array(states * width).fill(Infinity);
  const previous = new Uint8Array(states * width);
  least[count] = 0;

  for (let state = 0; state < states; state++) {
    for (let quest = 0; quest < placeValues.length; quest++) {
      const progress = Math.floor(state / placeValues[quest]) % 3;
      if (progress === 2) continue;
      const stop = 2 * quest + progress;
      const slot = (state + placeValues[quest]) * width + stop;
      for (let last = 0; last < width; last++) {
        const cost = least[state * width + last] + stops.leg(last, stop);
        if (cost >= least[slot]) continue;
        least[slot] = cost;
        previous[slot] = last;
      }
    }
  }

  let [state, last] = [states - 1, 0];
  const total = (stop: number): number => least[(states - 1) * width + stop] + stops.leg(stop, count);
  for (let stop = 1; stop < count; stop++) if (total(stop) < total(last)) last = stop;
  const order = new Int32Array(count);
  for (let index = count - 1; index >= 0; index--) {
    order[index] = last;
    [state, last] = [state - placeValues[last >> 1], previous[state * width + last]];
  }
  return order;
}
