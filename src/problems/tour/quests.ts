import { z } from 'zod';
import { place } from '../../maps/places.js';
import type { Quest } from '../../maps/route.js';
import { type Place, samePlace } from '../../maps/types.js';
import { DataError, type DataPath, quote } from '../../util/errors.js';
import { name, strictObject } from '../../util/schema.js';
import type { PlaceReader } from '../kind.js';

export interface QuestDefinition {
  name?: string;
  pickup: Place;
  deliver: Place;
}

export const questsSchema = z
  .array(strictObject({ name: name.optional(), pickup: place, deliver: place }))
  .default([]) as z.ZodType<QuestDefinition[], readonly QuestDefinition[]>;

/** Names and places the quests of one route, in the order in which they are given. */
export class QuestReader {
  readonly names = new Set<string>();

  /** A quest may lie in one of the `opened` cells, though it is a wall at first. */
  constructor(
    private readonly places: PlaceReader,
    private readonly opened: readonly Place[] = [],
  ) {}

  read(given: readonly QuestDefinition[], at: DataPath): Quest[] {
    return given.map((quest, index) => {
      const { name = `quest-${this.names.size + 1}` } = quest;
      const path = [...at, 'quests', index];
      if (this.names.has(name)) throw new DataError(path, `the route has two quests called ${quote(name)}`);
      this.names.add(name);
      const resolve = (end: 'pickup' | 'deliver'): Place =>
        this.opened.find((cell) => samePlace(cell, quest[end])) ??
        this.places.openPlace(quest[end], [...path, end]);
      return { name, pickup: resolve('pickup'), deliver: resolve('deliver') };
    });
  }
}

/** A hash takes the quests' places, but not their names. */
export function placesOf(quests: readonly Quest[]): Place[][] {
  return quests.map(({ pickup, deliver }) => [pickup, deliver]);
}
