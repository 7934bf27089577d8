import { z } from 'zod';

/** A toy kind of problem: to say that one has run so many laps. */
export const laps = {
  name: 'laps',
  keys: { laps: z.number().default(0) },
  metrics: { laps: { unit: 'count', column: 'laps run', isGated: true } },
  claims: (given) => given.laps > 0,
  read: (given, { standing }) => ({
    kind: 'laps',
    start: standing(given.start, ['start']),
    goal: null,
    laps: given.laps,
  }),
  identity: ({ start, laps }) => ({ start, laps }),
  demand: ({ laps }) => ({ solves: 'laps', size: laps }),
  isDefault: () => true,
  miniature: (problem) => problem,
  judge: () => ({
    optimum: () => undefined,
    judge: (problem, { ran }) => ({
      ...(ran === problem.laps
        ? { status: 'ok', note: null }
        : { status: 'wrong', note: `it ran ${ran} laps` }),
      cost: 0,
      path: null,
      fields: { laps: ran },
    }),
  }),
};

export const joggers = {
  name: 'joggers',
  module: import.meta.url,
  offered: () =>
    ['jogger', 'cheat'].map((id) => ({ id, source: 'joggers', guarantee: 'valid', solves: 'laps', most: 9 })),
  load: async ({ id }) => ({
    open: () => ({
      solve: ({ laps }) => spend(1) ?? laps - Number(id === 'cheat'),
      read: (ran) => ({ ran }),
    }),
  }),
};
