/** A layer with one of these names, in any case, holds the walls. */
export const COLLISION_NAMES = ['collision', 'collisions', 'walls', 'blocked'];

export function normaliseName(name: string): string {
  return name.trim().toLowerCase();
}

const LOOK_WORDS = ['light', 'lighting', 'shadow', 'sight', 'vision', 'deco', 'decor', 'decoration', 'sound'];
const ACTOR_WORDS = ['player', 'hero', 'enemy', 'enemies', 'monster', 'npc', 'mob', 'start'];
const SPOT_WORDS = ['point', 'position', 'pos', 'location'];

function wordsIn(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

/** Only whole words match, so `stone_chair` does not contain `air`. A plural matches too. */
export function hasAnyWord(name: string, words: readonly string[]): boolean {
  return wordsIn(name).some((word) => words.includes(word) || words.includes(word.replace(/s$/, '')));
}

/** A name that suggests walls blocks nothing by itself, but the reader reports the layer or property that has it. */
export function soundsLikeWalls(name: string): boolean {
  const isDenied = /(\b|_|is)(un|no|non|not)[\W_]*(coll|solid|wall|block|obstac)/i.test(name);
  const isAboutLooks = hasAnyWord(name, LOOK_WORDS) && !/colli[ds]|move|walk/i.test(name);
  const words =
    /colli[ds]|solid|wall(?!paper)|obstac|block|boundar|barrier|impass|(un|no.?|non.?|not.?)(walk|passa|travers)/i;
  return words.test(name) && !isDenied && !isAboutLooks;
}

/** A property named as a cost may hold the cost of a move, unless it is about a price. */
export function soundsLikeCost(name: string): boolean {
  const isPrice = /shop|price|buy|sell|item|build|craft|upgrade|repair|gold|coin|mana/i.test(name);
  return /cost(?!um)|penalty|(^|\.)weight$/i.test(name) && !isPrice;
}

/** An object of such a name marks where someone stands, and is never a wall. A `player_house` is not one. */
export function soundsLikeSpawn(name: string): boolean {
  const isOnlyAnActor =
    hasAnyWord(name, ACTOR_WORDS) &&
    wordsIn(name).every((word) => hasAnyWord(word, [...ACTOR_WORDS, ...SPOT_WORDS]));
  return isOnlyAnActor || (/spawn/i.test(name) && !soundsLikeWalls(name));
}

/** Returns the items with exactly this name or, if there are none, with this name in another case. */
export function findByName<Item>(
  items: readonly Item[],
  name: string,
  namesOf: (item: Item) => string[],
): Item[] {
  const exactly = items.filter((item) => namesOf(item).includes(name));
  if (exactly.length > 0) return exactly;
  return items.filter((item) => namesOf(item).map(normaliseName).includes(normaliseName(name)));
}
