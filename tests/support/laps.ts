import { z } from 'zod';

/** A toy kind of problem: to say that one has run so many laps. */
export const laps = {
  name: 'laps',
  keys: { laps: z.number().optional() },
  ends: ['start'],
  metrics: { laps: { unit: 'count', column: 'laps run', isGated: true } },
  parse: (given, { openPlace }) => ({
    kind: 'laps',
    start: openPlace(given.start, ['start']),
    goal: null,
    laps: given.laps,
  }),
  key: ({ start, laps }) => ({ start, laps }),
  size: ({ laps }) => laps,
  terms: { parts: 'laps', entrant: 'runner', answer: 'run' },
  primer: (problem) => problem,
  verifier: () => ({
    optimum: () => undefined,
    verify: (problem, { ran }) => ({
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
    ['jogger', 'cheat'].map((id) => ({
      id,
      source: 'joggers',
      guarantee: 'valid',
      kind: 'laps',
      isDefault: true,
    })),
  load: async ({ id }) => ({
    open: () => ({
      solve: ({ laps }) => spend(1) ?? laps - Number(id === 'cheat'),
      read: (ran) => ({ ran }),
    }),
  }),
};
