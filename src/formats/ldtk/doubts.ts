// This file finds what is doubtful in an LDtk level, and the flags that settle all of it at once.

import { MAX_COST } from '../../maps/limits.js';
import { quote } from '../../util/errors.js';
import { formatCount, formatList, repeatFlag } from '../../util/messages.js';
import { flagOf } from '../../util/options.js';
import type { Source } from '../../util/source.js';
import { symbolOf } from '../legend.js';
import { hasAnyWord, soundsLikeSpawn, soundsLikeWalls } from '../wall-names.js';
import type { CollisionFlags, LdtkGridBuilder } from './grid-builder.js';
import {
  describeValue,
  type IntGridValue,
  isIntGrid,
  isUsed,
  isValueName,
  layerName,
  occupiedPixels,
  quotedNames,
  type ResolvedLayer,
  symbolsFor,
} from './layers.js';

const LIST_FLAGS = ['collisionLayer', 'collisionProperty', 'legend'] as const;

/** A guess is a doubt together with the flags that would settle it. */
interface Guess {
  /** The cause is a clause that "if so" can follow. */
  readonly cause: string;
  /** The guess's flags replace the builder's, and must settle this doubt. */
  readonly flags: Partial<CollisionFlags>;
  /** This phrase says what to do if the guess is wrong. */
  readonly otherwise?: string;
  /** This phrase says what `--lenient` does, which is to go without the guess's flags. */
  readonly assumed?: string;
}

/** `given` holds the user's own flags. The builder's flags also include the guesses so far. */
type Guesser = (builder: LdtkGridBuilder, given: CollisionFlags) => Guess | undefined;

const GUESSERS: readonly Guesser[] = [guessIntGrid, guessFloors, guessLayers, guessTags, guessOpenField];

/**
 * Refuses a doubtful level. A flag can raise a new doubt, as an added layer does about its values, so each
 * guess is tried before the next is made.
 */
export function checkDoubts(
  first: LdtkGridBuilder,
  rebuild: (flags: CollisionFlags) => LdtkGridBuilder,
  source: Source,
): void {
  const given = first.flags;
  const guesses: Guess[] = [];
  let builder = first;
  for (let guess = nextGuess(first, given); guess !== undefined; guess = nextGuess(builder, given)) {
    guesses.push(guess);
    builder = rebuild({ ...builder.flags, ...guess.flags });
  }
  const isSpecified =
    first.wallLayers.length + first.wallTags.length + given.collisionProperty.length > 0 ||
    given.empty === 'blocked';
  if (guesses.length === 0) {
    if (isSpecified) return;
    throw source.fault(
      `an LDtk level with no IntGrid layer, so nothing says which cells are blocked; name the layer that holds the walls with --collision-layer, or their tiles' tag with --collision-property. The layers are: ${quotedNames(first.layers)}`,
    );
  }
  const all = (key: 'cause' | 'otherwise' | 'assumed'): string[] => [
    ...new Set(guesses.flatMap((guess) => guess[key] ?? [])),
  ];
  const flags = LIST_FLAGS.filter((key) => builder.flags[key] !== given[key]).map((key) =>
    repeatFlag(flagOf(key), builder.flags[key]),
  );
  const cause = all('cause').join(', and ');
  const remedy = [`if so, give ${flags.join(' ')}`, ...all('otherwise')].join('; ');
  if (!isSpecified) throw source.fault(`${cause}; ${remedy}`);
  source.doubt({ cause, remedy, assumed: all('assumed').join(', and ') });
}

function nextGuess(builder: LdtkGridBuilder, given: CollisionFlags): Guess | undefined {
  for (const guesser of GUESSERS) {
    const guess = guesser(builder, given);
    if (guess !== undefined) return guess;
  }
  return undefined;
}

function withLayers(
  { wallLayers, layers }: LdtkGridBuilder,
  extraLayers: readonly ResolvedLayer[],
  cause: string,
): Guess {
  return {
    cause,
    flags: { collisionLayer: [...wallLayers, ...extraLayers].map(layerName) },
    otherwise: `if not, name just the layers that hold walls, of ${quotedNames(layers)}`,
    assumed: `${quotedNames(extraLayers)} ${extraLayers.length > 1 ? 'are' : 'is'} ignored`,
  };
}

function isNamedLikeWalls(layer: ResolvedLayer): boolean {
  const isWall = (value: IntGridValue): boolean =>
    isUsed(value) && [value.name, value.group].some(suggestsWalls);
  return suggestsWalls(layerName(layer)) || layer.values.some(isWall);
}

/** Guesses which IntGrid layer holds the walls, where there are several and none has a collision name. */
function guessIntGrid(builder: LdtkGridBuilder, given: CollisionFlags): Guess | undefined {
  const intGrids = builder.layers.filter(isIntGrid);
  if (builder.wallLayers.length > 0 || intGrids.length === 0) return undefined;
  if (given.collisionProperty.length > 0 && !intGrids.some(isNamedLikeWalls)) return undefined;
  const used = intGrids.filter(({ values }) => values.some(isUsed));
  const likely =
    intGrids.find((layer) => suggestsWalls(layerName(layer))) ??
    used.find(isNamedLikeWalls) ??
    used.find((layer) => !suggestsFloor(layerName(layer))) ??
    used.at(0) ??
    intGrids[0];
  const cause = `the level has ${intGrids.length} IntGrid layers, of which ${quote(layerName(likely))} may hold the walls`;
  return withLayers(builder, [likely], cause);
}

/** Finds the values that would block, though their names, or failing that their layer's, suggest floor. */
function guessFloors(
  { wallLayers, symbols, flags }: LdtkGridBuilder,
  given: CollisionFlags,
): Guess | undefined {
  if (symbols.includes('rest')) return undefined;
  for (const layer of wallLayers) {
    const holdsCosts = suggestsCosts(layerName(layer));
    const isFloorLayer = given.collisionLayer.length === 0 && suggestsFloor(layerName(layer));
    const floors = layer.values.filter((value) => {
      const { name, group } = value;
      if (!isUsed(value) || symbolsFor(layer, value, symbols).length > 0) return false;
      if ([name, group].some(suggestsWalls)) return false;
      return holdsCosts || [name, group].some(suggestsFloor) || (isFloorLayer && name === undefined);
    });
    if (floors.length === 0) continue;
    const entries = floors.map(({ name, number }) => {
      // The legend takes a name such as `true` for a number.
      const symbol = name !== undefined && symbolOf(name) === name ? name : `${layerName(layer)}/${number}`;
      return `${symbol}=${holdsCosts ? Math.min(number, MAX_COST) : 1}`;
    });
    return {
      cause: `value${floors.length > 1 ? 's' : ''} ${formatList(floors.map(describeValue))} on layer ${quote(layerName(layer))} may be walkable`,
      flags: { legend: [...flags.legend, ...entries] },
      otherwise: 'for a value that blocks, write wall in place of its cost',
      assumed: 'such values block',
    };
  }
  return undefined;
}

/** An auto-layer only draws an IntGrid, so its name raises no doubt. */
function guessLayers(builder: LdtkGridBuilder, given: CollisionFlags): Guess | undefined {
  const { layers, wallLayers, symbols } = builder;
  const extraLayers = layers.filter((layer) => {
    if (wallLayers.includes(layer) || layer.__type === 'AutoLayer') return false;
    const isInLegend = layer.values.some(
      (value) =>
        isUsed(value) &&
        symbolsFor(layer, value, symbols).some(
          (symbol) => !isValueName(wallLayers, symbol) && symbol !== String(value.number),
        ),
    );
    const isSuspect = isNamedLikeWalls(layer) || (isIntGrid(layer) && suggestsCosts(layerName(layer)));
    const isDoubtful = isInLegend || (isSuspect && given.collisionLayer.length === 0);
    return isDoubtful && builder.countOpen(layer, occupiedPixels(layer)) > 0;
  });
  if (extraLayers.length === 0) return undefined;
  const cause = `layer${extraLayers.length > 1 ? 's' : ''} ${quotedNames(extraLayers)} may hold walls or costs`;
  return withLayers(builder, extraLayers, cause);
}

function guessTags(builder: LdtkGridBuilder, given: CollisionFlags): Guess | undefined {
  if (given.collisionProperty.length > 0) return undefined;
  const counts = builder.tagsOnOpenCells();
  const open = [...counts.keys()];
  // A tag such as `Tree` may be for looks, unless the level's walls come from tags.
  const doTagsMarkWalls =
    builder.wallLayers.length + builder.wallTags.length === 0 || open.some(suggestsWalls);
  const tags = open.filter((tag) => suggestsWalls(tag) || (doTagsMarkWalls && suggestsObstacle(tag)));
  if (tags.length === 0) return undefined;
  const tiles = tags.map((tag) => `${formatCount(counts.get(tag) as number, 'tile')} tagged ${quote(tag)}`);
  const others = open.filter((tag) => !tags.includes(tag)).map(quote);
  return {
    cause: `${formatList(tiles)} may block`,
    flags: { collisionProperty: [...builder.wallTags, ...tags] },
    otherwise: others.length > 0 ? `add any other tag that blocks, of ${formatList(others)}` : undefined,
    assumed: 'such tags are ignored',
  };
}

/** Guesses where the walls are, if nothing blocks but the level has something that could. */
function guessOpenField(builder: LdtkGridBuilder, given: CollisionFlags): Guess | undefined {
  const { layers, wallLayers, flags, symbols, unpainted } = builder;
  if (!builder.isOpenField || wallLayers.length === 0) return undefined;
  if (flags.legend !== given.legend) {
    if (symbols.includes('0') || !wallLayers.some((layer) => occupiedPixels(layer).length < unpainted.length))
      return undefined;
    return {
      cause: 'the cells with no value may be the walls',
      flags: { legend: [...flags.legend, '0=wall'] },
    };
  }
  if (LIST_FLAGS.some((key) => flags[key].length > 0)) return undefined;
  // Under a layer that is named for walls and has none, tiles are only drawn.
  const mayTilesBlock = !wallLayers.some(isNamedLikeWalls);
  const likely = layers.find((layer) => {
    const count = occupiedPixels(layer).length;
    const mayBlock = isIntGrid(layer) || (mayTilesBlock && layer.__type === 'Tiles');
    return mayBlock && count > 0 && count < layer.__cWid * layer.__cHei && !suggestsFloor(layerName(layer));
  });
  if (likely === undefined || wallLayers.includes(likely)) return undefined;
  return withLayers(
    builder,
    [likely],
    `no cell is blocked, but layer ${quote(layerName(likely))} may hold walls`,
  );
}

// A name never decides a cell. It only raises a doubt.
const FLOOR_WORDS = [
  ...['floor', 'ground', 'grass', 'dirt', 'sand', 'snow', 'mud', 'swamp', 'carpet', 'land'],
  ...['path', 'pathway', 'road', 'street', 'pavement', 'sidewalk', 'bridge', 'room', 'corridor'],
  ...['ladder', 'stair', 'door', 'doorway', 'exit', 'entrance', 'goal', 'checkpoint', 'trigger', 'coin'],
  ...['walk', 'walkable', 'passable', 'traversable', 'nav', 'navigation', 'open', 'free', 'empty', 'air'],
  ...['no', 'non', 'not', 'none', 'deco', 'decor', 'decoration'],
];
const OBSTACLE_WORDS = [
  'furniture',
  'crate',
  'tree',
  'rock',
  'boulder',
  'cliff',
  'fence',
  'pillar',
  'building',
];
const BACKGROUND_WORDS = ['bg', 'back', 'background'];

/** A platformer's background wall is only drawn, so its name does not count. */
export function suggestsWalls(name: string | undefined): boolean {
  return name !== undefined && soundsLikeWalls(name) && !hasAnyWord(name, BACKGROUND_WORDS);
}

/** Such a name only raises a doubt: `ground` is walkable in a top-down game, but solid in a platformer. */
function suggestsFloor(name: string | undefined): boolean {
  if (name === undefined || suggestsWalls(name)) return false;
  return hasAnyWord(name, [...FLOOR_WORDS, ...BACKGROUND_WORDS]) || soundsLikeSpawn(name);
}

function suggestsObstacle(name: string): boolean {
  return hasAnyWord(name, OBSTACLE_WORDS) && !suggestsFloor(name);
}

function suggestsCosts(name: string): boolean {
  return hasAnyWord(name, ['cost', 'weight']);
}
