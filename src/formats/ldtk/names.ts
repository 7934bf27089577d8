// What the names in an LDtk project suggest. None of them decides a cell: they only raise a doubt.
import { hasAnyWord, soundsLikeSpawn, soundsLikeWalls } from '../wall-names.js';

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
const BACKDROP_WORDS = ['bg', 'back', 'background'];

/** A platformer's background wall is only drawn. */
export function suggestsWalls(name: string | undefined): boolean {
  return name !== undefined && soundsLikeWalls(name) && !hasAnyWord(name, BACKDROP_WORDS);
}

/** Seen from above, such a thing is walked on; but a platformer's `ground` is solid. */
export function suggestsFloor(name: string | undefined): boolean {
  if (name === undefined || suggestsWalls(name)) return false;
  return hasAnyWord(name, [...FLOOR_WORDS, ...BACKDROP_WORDS]) || soundsLikeSpawn(name);
}

export function suggestsObstacle(name: string): boolean {
  return hasAnyWord(name, OBSTACLE_WORDS) && !suggestsFloor(name);
}

export function suggestsCosts(name: string): boolean {
  return hasAnyWord(name, ['cost', 'weight']);
}
