// This file reads a route that has changes. A change may add quests, which makes a trip a tour.
import { z } from 'zod';
import { fitsAt, footprintOf, placesCovering } from '../../maps/footprint.js';
import type { Graph } from '../../maps/graph.js';
import type { Grid } from '../../maps/grid.js';
import type { AnyMap } from '../../maps/map.js';
import type { Change, ChangeTarget, ChangingTour, Quest } from '../../maps/route.js';
import { type Cell, type Place, samePlace } from '../../maps/types.js';
import { DataError, InputError, quote, suggest } from '../../util/errors.js';
import { name, numeric, pair, strictObject } from '../../util/schema.js';
import type { ParsedRoute, PlaceReader, Problem } from '../kind.js';
import { tour } from '../tour/kind.js';
import { type QuestDefinition, QuestReader, questsSchema } from '../tour/quests.js';
import { trip } from '../trip/kind.js';

/** Whether [1, 2] is a cell or an edge depends on the map, which settles it later. */
const passagesSchema = z
  .array(
    z.union([z.tuple([name, name]), pair, z.tuple([pair, pair])], {
      error: (issue) => `expected [x, y] or [from, to], found ${quote(issue.input)}`,
    }),
  )
  .default([]);

const changeSchema = strictObject({
  after: numeric(z.number().int().min(0)),
  block: passagesSchema,
  open: passagesSchema,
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

  const passages = given.changes.map((change, index) => {
    const resolve = (list: 'block' | 'open'): ChangeTarget[] =>
      change[list].flatMap((passage, item) =>
        within(['changes', index, list, item], () => placePassage(passage, map, list)),
      );
    return { block: resolve('block'), open: resolve('open') };
  });
  const opened =
    map.type === 'grid' ? placesOpenedBy(map, passages.flatMap(({ open }) => open) as Cell[]) : [];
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
    return { after, ...passages[index], quests: reader.read(added, at), cancel };
  });
  const kind = allQuests({ quests, changes }).length > 0 ? tour : trip;
  return { kind: kind.name, start, goal, quests, changes };
}

/** Lists the quests that the agent starts with, and then those that the changes add. */
export function allQuests({ quests, changes }: Pick<ChangingTour, 'quests' | 'changes'>): Quest[] {
  return [...quests, ...changes.flatMap((change) => change.quests)];
}

function placesOpenedBy(grid: Grid, cells: readonly Cell[]): Cell[] {
  const opened = new Set(cells.map((cell) => grid.find(cell)));
  const { levelCells } = footprintOf(grid.data);
  const isOpen = (cell: number): boolean => levelCells[cell] !== 0 || opened.has(cell);
  return [...opened]
    .flatMap((cell) => placesCovering(grid.data, cell))
    .filter((place) => fitsAt(grid.data, place, isOpen))
    .map((place) => grid.placeOf(place));
}

function placePassage(passage: ChangeTarget, map: AnyMap, list: 'block' | 'open'): ChangeTarget[] {
  const [x, y] = passage.map(Number);
  if (map.type === 'grid') {
    if (map.contains(x, y)) return [[x, y]];
    throw new InputError(
      `${JSON.stringify(passage).replaceAll('"', '')} is not a cell of map ${quote(map.name)}, which is ${map.width} wide and ${map.height} high`,
    );
  }
  const ends = (passage as readonly (Place | number)[]).map((end) =>
    typeof end === 'number' ? String(end) : end,
  );
  if (map.data.hexGrid && typeof ends[0] === 'string') return edgesInto(map, [x, y], list);
  const [from, to] = ends;
  if (map.neighbors(from).some(([next]) => samePlace(next, to))) return [[from, to]];
  throw new InputError(`graph ${quote(map.name)} has no edge from ${quote(from)} to ${quote(to)}`);
}

/** On a graph of cells, a cell is closed by closing the edges that enter it. A wall has none to open. */
function edgesInto(graph: Graph, cell: Cell, list: 'block' | 'open'): ChangeTarget[] {
  graph.nodeAt(cell, `the cell to ${list},`);
  return graph.neighbors(cell).map(([neighbor]) => [neighbor, cell]);
}
