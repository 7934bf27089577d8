// The reference search shows how fast the machine is at the moment. Stored runs hold times relative to this code,
// so it must never change, and it shares nothing with the algorithms, which do.

const SIDE = 16;

interface Visit {
  readonly cell: number;
  readonly distance: number;
  readonly previous: Visit | null;
}

/** The search is written in an everyday style, with objects, a Map, a sorted array and unpredictable branches. */
function search(costs: readonly number[]): number[][] {
  const best = new Map<number, number>([[0, 0]]);
  const open: Visit[] = [{ cell: 0, distance: 0, previous: null }];
  let visit = open.pop() as Visit;
  for (; visit.cell !== costs.length - 1; visit = open.pop() as Visit) {
    const x = visit.cell % SIDE;
    for (const cell of [
      visit.cell - SIDE,
      visit.cell + SIDE,
      x > 0 ? visit.cell - 1 : -1,
      x < SIDE - 1 ? visit.cell + 1 : -1,
    ]) {
      if (cell < 0 || cell >= costs.length) continue;
      const distance = visit.distance + costs[cell];
      if (distance >= (best.get(cell) ?? Infinity)) continue;
      best.set(cell, distance);
      let slot = open.length;
      for (; slot > 0 && open[slot - 1].distance < distance; slot--) open[slot] = open[slot - 1];
      open[slot] = { cell, distance, previous: visit };
    }
  }
  const path: number[][] = [];
  for (let step: Visit | null = visit; step; step = step.previous)
    path.push([step.cell % SIDE, Math.floor(step.cell / SIDE)]);
  return path;
}

const COSTS = Array.from(
  { length: SIDE * SIDE },
  (_, cell) => 1 + ((Math.imul(cell * cell + 1, 0x9e3779b1) >>> 16) % 9),
);

export const REFERENCE = { solve: (): unknown => search(COSTS) };
