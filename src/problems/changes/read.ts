// This file reads a route that has changes. A change may add quests, which makes a trip a tour.

import { z } from 'zod';
import { ChangeResolver } from '../../maps/change-targets.js';
import { discrete } from '../../maps/map.js';
import type { Change, ChangingTour, Quest } from '../../maps/route.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import type { Update } from '../../maps/types.js';
import { DataError, quote, suggest } from '../../util/errors.js';
import { name, numeric, pair, strictObject } from '../../util/schema.js';
import type { ParsedRoute, PlaceReader, Problem } from '../kind.js';
import { tour } from '../tour/kind.js';
import { type QuestDefinition, QuestReader, questsSchema } from '../tour/quests.js';
import { trip } from '../trip/kind.js';

/** Whether [1, 2] is a cell or an edge depends on the map, which settles it later. */
const targetsSchema = z
  .array(
    z.union([z.tuple([name, name]), pair, z.tuple([pair, pair])], {
      error: (issue) => `expected [x, y] or [from, to], found ${quote(issue.input)}`,
    }),
  )
  .default([]);

export const updateSchema = strictObject({ block: targetsSchema, open: targetsSchema }) as z.ZodType<
  Update,
  Partial<Update>
>;

const changeSchema = strictObject({
  after: numeric(z.number().int().min(0)),
  block: targetsSchema,
  open: targetsSchema,
  quests: questsSchema,
  cancel: z.array(name).default([]),
});

type ParsedChange = Omit<Change, 'quests'> & { quests: readonly QuestDefinition[] };
type ChangeDefinition = Pick<Change, 'after'> & Partial<ParsedChange>;

export const CHANGE_KEYS = {
  quests: questsSchema,
  changes: z.array(changeSchema).default([]) as z.ZodType<ParsedChange[], readonly ChangeDefinition[]>,
};

export function readChangingProblem(
  given: ParsedRoute<typeof CHANGE_KEYS>,
  places: PlaceReader,
): Problem & ChangingTour {
  const { map, openPlace, within } = places;
  if (given.goal == null && given.quests.length === 0) throw new DataError(['goal'], 'is missing');
  const start = openPlace(given.start, ['start']);
  const goal = given.goal == null ? null : openPlace(given.goal, ['goal']);

  const resolver = new ChangeResolver(discrete(map));
  const targets = given.changes.map((change, index) =>
    resolver.resolve(change, (list, item, resolve) => within(['changes', index, list, item], resolve)),
  );
  const opened = traitsOf(discrete(map)).placesOpenedBy(targets.flatMap(({ open }) => open));
  const reader = new QuestReader(places, opened);
  const quests = reader.read(given.quests, []);

  const changes = given.changes.map(({ after, cancel, quests: added }, index): Change => {
    const at = ['changes', index];
    if (after < (given.changes[index - 1]?.after ?? 0)) {
      throw new DataError(
        [...at, 'after'],
        'counts all moves from the start, so it cannot be less than that of the change before',
      );
    }
    const unknown = cancel.findIndex((quest) => !reader.names.has(quest));
    if (unknown >= 0) {
      const hint = reader.names.size === 0 ? '' : `; ${suggest(cancel[unknown], [...reader.names])}`;
      throw new DataError(
        [...at, 'cancel', unknown],
        `no earlier quest is called ${quote(cancel[unknown])}${hint}`,
      );
    }
    return { after, ...targets[index], quests: reader.read(added, at), cancel };
  });
  const kind = allQuests({ quests, changes }).length > 0 ? tour : trip;
  return { kind: kind.name, start, goal, quests, changes };
}

/** Lists the quests that the agent starts with, and then those that the changes add. */
export function allQuests({ quests, changes }: Pick<ChangingTour, 'quests' | 'changes'>): Quest[] {
  return [...quests, ...changes.flatMap((change) => change.quests)];
}
