// This file draws a frame in characters, whatever the frame shows.

import { stripVTControlCharacters } from 'node:util';
import { Chalk } from 'chalk';
import wrapAnsi from 'wrap-ansi';
import { CURRENT, PATH } from '../../algorithms/trace.js';
import { EAST, hasMove, SOUTH } from '../../maps/directions.js';
import type { AnyMap } from '../../maps/map.js';
import { formatPlace, type Place } from '../../maps/types.js';
import { visible } from '../document.js';
import { MAX_LABELLED_NODES } from '../scenes/graph.js';
import { sceneOf } from '../scenes/lookup.js';
import type { Scene } from '../scenes/scene.js';
import { whole } from '../units.js';
import { GAP, type NodeStates, type Screen, type Surface, surfaceOf, WALL } from './spots.js';

export interface FrameMark {
  readonly key: string;
  readonly characters: readonly (readonly [Place, string])[];
}

export function mark(character: string, label: string, places: readonly Place[]): FrameMark {
  return { key: `${character} ${label}`, characters: places.map((place) => [place, character]) };
}

/** Numbers the places from 1. A spot has room for one digit. */
export function numbered(noun: string, places: readonly Place[]): FrameMark {
  return {
    key: `1 ${noun}, by ${places.length > 9 ? 'the last digit of ' : ''}its number`,
    characters: places.map((place, index) => [place, String((index + 1) % 10)]),
  };
}

/** A list is one line of a frame. It begins with a state's swatch or with a character. */
export type List = readonly [mark: number | string, name: string, content: readonly Place[] | string];

/** Later areas and paths lie on earlier ones. Where marks meet, the earlier one shows. */
export interface Picture extends NodeStates {
  readonly areas?: readonly (readonly [state: number, places: readonly Place[]])[];
  readonly paths: readonly (readonly [state: number, places: readonly Place[]])[];
  /** The key gives the states these names. */
  readonly names: Readonly<Record<string, number>>;
  readonly marks: readonly FrameMark[];
}

export interface Frame {
  /** These lines stand above the picture. */
  readonly head: readonly string[];
  picture(scene: Scene): Picture;
  /** A graph that is small, or has no coordinates, is shown as lists of nodes. A text is a line as it stands. */
  lists(): readonly (List | string)[];
  readonly foot: string;
  /** An animation stays longer on a frame that ends something. */
  readonly isHeld?: boolean;
}

/** A goal's range, a movement range and the way walked are drawn as more states, numbered after those of a node. */
export const IN_RANGE = CURRENT + 1;
export const IN_REACH = CURRENT + 2;
export const WALKED = CURRENT + 3;
/** Each state, from `GAP` up, has a character and a 256-colour background. */
const STYLES: readonly [string, number][] = [
  [' ', 235],
  ['#', 238],
  ['.', 252],
  ['o', 208],
  ['+', 226],
  ['*', 27],
  ['@', 196],
  ['~', 183],
  ['R', 117],
  ['=', 78],
];
/** A spot's second character shows no wall, a wall to the right, a wall below, or both. */
const WALL_MARKS = ['', '|', '_', '┘'];
/** A frame has a foot and a hint beside its head, its picture and its key, and leaves a line free. */
const TEXT_LINES = 3;
export const MAX_LISTS = 12;

/** Draws frames of one map in characters, scaled to fit the screen. */
export class Painter {
  private readonly chalk = new Chalk({ level: 2 });
  private readonly scene: Scene | undefined;
  private readonly surface: Surface | undefined;

  constructor(map: AnyMap) {
    this.scene = sceneOf(map);
    this.surface = this.scene && surfaceOf(this.scene);
  }

  /** Several frames stand one below another, and the last has the key to them all. */
  paint(frames: readonly Frame[], screen: Screen): string[] {
    const keys = new Set<string>();
    return frames.flatMap((frame, index) => {
      const { head, body, key } = this.partsOf(frame, screen);
      for (const entry of key) keys.add(entry);
      const foot = visible(frame.foot);
      return [
        ...head,
        ...body,
        ...(index < frames.length - 1 ? [foot, ''] : [...inLines(screen.columns, [...keys]), foot]),
      ];
    });
  }

  private partsOf(frame: Frame, screen: Screen): Record<'head' | 'body' | 'key', string[]> {
    const { scene, surface } = this;
    const head = frame.head.map(visible);
    if (scene === undefined || surface === undefined)
      return { head, body: frame.lists().flatMap((list) => this.listLines(list, screen)), key: [] };
    const picture = frame.picture(scene);
    const marks = picture.marks.filter(({ characters }) => characters.length > 0);
    const keyAt = (scale: number): string[] => [
      ...Object.entries(picture.names).map(([name, state]) => `${this.spot(state, '', screen, 1)} ${name}`),
      ...marks.map(({ key }) => key),
      ...(surface.hasWallSpots && !screen.colour ? ['# wall'] : []),
      ...(surface.walls && scale === 1 ? ['| _ ┘ wall to the right, below, both'] : []),
    ];
    const rows = screen.rows - TEXT_LINES - head.length - inLines(screen.columns, keyAt(1)).length;
    const { lines, scale } = this.draw(surface, { ...picture, marks }, { ...screen, rows });
    if (scale > 1) head[0] += ` (scaled 1:${scale})`;
    return { head, body: lines, key: keyAt(scale) };
  }

  private draw(surface: Surface, picture: Picture, screen: Screen): { lines: string[]; scale: number } {
    const { areas = [], paths, marks } = picture;
    const {
      width,
      height,
      areHalves,
      scale,
      states: spots,
      spotOf,
      spotsAlong,
    } = surface.spots(picture, screen);
    const indentOf = (row: number): string =>
      ' '.repeat(scale === 1 && !areHalves ? (surface.indentOf?.(row) ?? 0) : 0);
    const spotsOf = (places: readonly Place[]): number[] => places.flatMap((place) => spotOf(place) ?? []);
    for (const [state, places] of areas) for (const spot of spotsOf(places)) spots[spot] = state;
    for (const [state, places] of paths) for (const spot of spotsAlong(places)) spots[spot] = state;
    const labels = new Map<number, string>();
    // The earlier mark shows, and of one mark's characters in a spot, the last.
    for (const { characters } of marks.toReversed())
      for (const [place, character] of characters)
        for (const spot of spotsOf([place])) labels.set(spot, character);

    const walls = scale === 1 ? surface.walls : undefined;
    const wallMark = (spot: number): string => {
      const sides = walls?.[(spot % width) * height + Math.floor(spot / width)] ?? 0;
      return WALL_MARKS[Number(hasMove(sides, EAST)) + 2 * Number(hasMove(sides, SOUTH))];
    };
    const ranks = new Map(
      marks.flatMap(({ characters }, rank) => characters.map(([, own]) => [own, rank] as const)),
    );
    const rankOf = (label: string): number => ranks.get(label) ?? marks.length;
    const draw = (spot: number): string => {
      if (!areHalves) return this.spot(spots[spot], labels.get(spot) ?? '', screen, 2, wallMark(spot));
      const halves = [spot, spot + width];
      const label = halves.map((half) => labels.get(half) ?? '').sort((a, b) => rankOf(a) - rankOf(b))[0];
      return label
        ? this.spot(spots[spot + width] === PATH ? PATH : spots[spot], label, screen, 1)
        : this.chalk.ansi256(styleOf(spots[spot])[1]).bgAnsi256(styleOf(spots[spot + width] ?? GAP)[1])('▀');
    };
    const stride = areHalves ? 2 : 1;
    const line = (row: number): string =>
      indentOf(row) +
      Array.from({ length: width }, (_, x) => draw(stride * row * width + x))
        .join('')
        .trimEnd();
    return { lines: Array.from({ length: Math.ceil(height / stride) }, (_, row) => line(row)), scale };
  }

  private spot(state: number, label: string, { colour }: Screen, width: number, wall = ''): string {
    const [character, background] = styleOf(state);
    if (!colour) return ((label || character) + wall).padEnd(width);
    return this.chalk
      .bgAnsi256(background)
      .ansi256(state === PATH || state <= WALL ? 231 : 16)
      .bold(((label || ' ') + wall).padEnd(width));
  }

  private listLines(list: List | string, screen: Screen): string[] {
    if (typeof list === 'string') return [list];
    const [mark, name, content] = list;
    const shown =
      typeof content === 'string'
        ? content
        : content.length > MAX_LABELLED_NODES
          ? `${whole(content.length)} nodes`
          : content.map(formatPlace).join(' ') || 'none';
    const lead = typeof mark === 'string' ? mark : this.spot(mark, '', screen, 1);
    return wrapAnsi(`${lead} ${visible(`${name}: ${shown}`)}`, screen.columns, {
      hard: true,
      trim: false,
    }).split('\n');
  }
}

function styleOf(state: number): readonly [string, number] {
  return STYLES[state - GAP];
}

/** Breaks the key between its entries, since an animation cuts off a line that is too long. */
function inLines(columns: number, entries: readonly string[]): string[] {
  const lines: string[] = [];
  for (const entry of entries) {
    const joined = `${lines.at(-1)}  ${entry}`;
    if (lines.length > 0 && stripVTControlCharacters(joined).length <= columns)
      lines[lines.length - 1] = joined;
    else lines.push(entry);
  }
  return lines;
}
