// What is doubtful in a level, and the flags that settle all of it at once.
import { quote } from '../../model/errors.js';
import { MAX_COST } from '../../model/limits.js';
import { symbolOf } from '../legend.js';
import { flagOf } from '../options.js';
import { spelt } from '../shell-words.js';
import type { Source } from '../source.js';
import { counted, listed } from '../wording.js';
import {
  contentOf,
  type DescribedLayer,
  isIntGrid,
  isUsed,
  nameOf,
  namesValueOf,
  quotedNames,
  spokenValue,
  symbolsFor,
  type Value,
} from './layers.js';
import { suggestsCosts, suggestsFloor, suggestsObstacle, suggestsWalls } from './names.js';
import type { Flags, Painting } from './paint.js';

const LIST_FLAGS = ['collisionLayer', 'collisionProperty', 'legend'] as const;

interface Guess {
  /** A clause that "if so" can follow. */
  readonly cause: string;
  /** The guess's flags replace the painting's, and must settle this doubt. */
  readonly flags: Partial<Flags>;
  /** What to do if the guess is wrong. */
  readonly otherwise?: string;
  /** What `--lenient` does, which is to go without the flags. */
  readonly assumed?: string;
}

/** `given` are the user's own flags, and the painting's include the guesses so far. */
type Guesser = (painting: Painting, given: Flags) => Guess | undefined;

const GUESSERS: readonly Guesser[] = [guessIntGrid, guessFloors, guessLayers, guessTags, guessOpenField];

/** One flag can bring a doubt of its own, as a layer does its values, so each guess is tried before the next is made. */
export function requireNoDoubt(first: Painting, repaint: (flags: Flags) => Painting, source: Source): void {
  const given = first.flags;
  const guesses: Guess[] = [];
  let painting = first;
  for (let guess = nextGuess(first, given); guess !== undefined; guess = nextGuess(painting, given)) {
    guesses.push(guess);
    painting = repaint({ ...painting.flags, ...guess.flags });
  }
  const isSaid =
    first.wallLayers.length + first.wallTags.length + given.collisionProperty.length > 0 ||
    given.empty === 'blocked';
  if (guesses.length === 0) {
    if (isSaid) return;
    throw source.fault(
      `an LDtk level with no IntGrid layer, so nothing says which cells are blocked; name the layer that holds the walls with --collision-layer, or their tiles' tag with --collision-property. The layers are: ${quotedNames(first.layers)}`,
    );
  }
  const all = (key: 'cause' | 'otherwise' | 'assumed'): string[] => [
    ...new Set(guesses.flatMap((guess) => guess[key] ?? [])),
  ];
  const flags = LIST_FLAGS.filter((key) => painting.flags[key] !== given[key]).map((key) =>
    spelt(flagOf(key), painting.flags[key]),
  );
  const cause = all('cause').join(', and ');
  const remedy = [`if so, give ${flags.join(' ')}`, ...all('otherwise')].join('; ');
  if (!isSaid) throw source.fault(`${cause}; ${remedy}`);
  source.doubt({ cause, remedy, assumed: all('assumed').join(', and ') });
}

function nextGuess(painting: Painting, given: Flags): Guess | undefined {
  for (const guesser of GUESSERS) {
    const guess = guesser(painting, given);
    if (guess !== undefined) return guess;
  }
  return undefined;
}

function withLayers({ wallLayers, layers }: Painting, more: readonly DescribedLayer[], cause: string): Guess {
  return {
    cause,
    flags: { collisionLayer: [...wallLayers, ...more].map(nameOf) },
    otherwise: `if not, name just the layers that hold walls, of ${quotedNames(layers)}`,
    assumed: `${quotedNames(more)} ${more.length > 1 ? 'are' : 'is'} ignored`,
  };
}

function hasWalls(layer: DescribedLayer): boolean {
  const isWall = (value: Value): boolean => isUsed(value) && [value.name, value.group].some(suggestsWalls);
  return suggestsWalls(nameOf(layer)) || layer.values.some(isWall);
}

/** Of several IntGrid layers, none has a name that makes it hold the walls. */
function guessIntGrid(painting: Painting, given: Flags): Guess | undefined {
  const intGrids = painting.layers.filter(isIntGrid);
  if (painting.wallLayers.length > 0 || intGrids.length === 0) return undefined;
  if (given.collisionProperty.length > 0 && !intGrids.some(hasWalls)) return undefined;
  const used = intGrids.filter(({ values }) => values.some(isUsed));
  const likely =
    intGrids.find((layer) => suggestsWalls(nameOf(layer))) ??
    used.find(hasWalls) ??
    used.find((layer) => !suggestsFloor(nameOf(layer))) ??
    used.at(0) ??
    intGrids[0];
  const cause = `the level has ${intGrids.length} IntGrid layers, of which ${quote(nameOf(likely))} may hold the walls`;
  return withLayers(painting, [likely], cause);
}

/** A value would block, though its name, or failing that its layer's, says that it is walked on. */
function guessFloors({ wallLayers, symbols, flags }: Painting, given: Flags): Guess | undefined {
  if (symbols.includes('rest')) return undefined;
  for (const layer of wallLayers) {
    const holdsCosts = suggestsCosts(nameOf(layer));
    const isFloorLayer = given.collisionLayer.length === 0 && suggestsFloor(nameOf(layer));
    const floors = layer.values.filter((value) => {
      const { name, group } = value;
      if (!isUsed(value) || symbolsFor(layer, value, symbols).length > 0) return false;
      if ([name, group].some(suggestsWalls)) return false;
      return holdsCosts || [name, group].some(suggestsFloor) || (isFloorLayer && name === undefined);
    });
    if (floors.length === 0) continue;
    const entries = floors.map(({ name, number }) => {
      // The legend takes a name such as `true` for a number.
      const symbol = name !== undefined && symbolOf(name) === name ? name : `${nameOf(layer)}/${number}`;
      return `${symbol}=${holdsCosts ? Math.min(number, MAX_COST) : 1}`;
    });
    return {
      cause: `value${floors.length > 1 ? 's' : ''} ${listed(floors.map(spokenValue))} on layer ${quote(nameOf(layer))} may be walkable`,
      flags: { legend: [...flags.legend, ...entries] },
      otherwise: 'for a value that blocks, write wall in place of its cost',
      assumed: 'such values block',
    };
  }
  return undefined;
}

/** An auto-layer only draws an IntGrid, so its name raises no doubt. */
function guessLayers(painting: Painting, given: Flags): Guess | undefined {
  const { layers, wallLayers, symbols } = painting;
  const more = layers.filter((layer) => {
    if (wallLayers.includes(layer) || layer.__type === 'AutoLayer') return false;
    const isInLegend = layer.values.some(
      (value) =>
        isUsed(value) &&
        symbolsFor(layer, value, symbols).some(
          (symbol) => !namesValueOf(wallLayers, symbol) && symbol !== String(value.number),
        ),
    );
    const isSuspect = hasWalls(layer) || (isIntGrid(layer) && suggestsCosts(nameOf(layer)));
    const isDoubtful = isInLegend || (isSuspect && given.collisionLayer.length === 0);
    return isDoubtful && painting.countOpen(layer, contentOf(layer)) > 0;
  });
  if (more.length === 0) return undefined;
  const cause = `layer${more.length > 1 ? 's' : ''} ${quotedNames(more)} may hold walls or costs`;
  return withLayers(painting, more, cause);
}

function guessTags(painting: Painting, given: Flags): Guess | undefined {
  if (given.collisionProperty.length > 0) return undefined;
  const counts = painting.openTags();
  const open = [...counts.keys()];
  // A tag such as `Tree` may be for looks, unless the level's walls come from tags.
  const doTagsDecide =
    painting.wallLayers.length + painting.wallTags.length === 0 || open.some(suggestsWalls);
  const tags = open.filter((tag) => suggestsWalls(tag) || (doTagsDecide && suggestsObstacle(tag)));
  if (tags.length === 0) return undefined;
  const tiles = tags.map((tag) => `${counted(counts.get(tag) as number, 'tile')} tagged ${quote(tag)}`);
  const others = open.filter((tag) => !tags.includes(tag)).map(quote);
  return {
    cause: `${listed(tiles)} may block`,
    flags: { collisionProperty: [...painting.wallTags, ...tags] },
    otherwise: others.length > 0 ? `add any other tag that blocks, of ${listed(others)}` : undefined,
    assumed: 'such tags are ignored',
  };
}

/** Nothing blocks, though the level has something that could. */
function guessOpenField(painting: Painting, given: Flags): Guess | undefined {
  const { layers, wallLayers, flags, symbols, unpainted } = painting;
  if (!painting.isOpenField || wallLayers.length === 0) return undefined;
  if (flags.legend !== given.legend) {
    if (symbols.includes('0') || !wallLayers.some((layer) => contentOf(layer).length < unpainted.length))
      return undefined;
    return {
      cause: 'the cells with no value may be the walls',
      flags: { legend: [...flags.legend, '0=wall'] },
    };
  }
  if (LIST_FLAGS.some((key) => flags[key].length > 0)) return undefined;
  // Under a layer that is named for walls and has none, tiles are only drawn.
  const mayTilesBlock = !wallLayers.some(hasWalls);
  const likely = layers.find((layer) => {
    const count = contentOf(layer).length;
    const mayBlock = isIntGrid(layer) || (mayTilesBlock && layer.__type === 'Tiles');
    return mayBlock && count > 0 && count < layer.__cWid * layer.__cHei && !suggestsFloor(nameOf(layer));
  });
  if (likely === undefined || wallLayers.includes(likely)) return undefined;
  return withLayers(
    painting,
    [likely],
    `no cell is blocked, but layer ${quote(nameOf(likely))} may hold walls`,
  );
}
