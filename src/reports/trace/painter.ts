// This file draws a frame in characters, whatever the frame shows.

import { stripVTControlCharacters } from 'node:util';
import { Chalk } from 'chalk';
import wrapAnsi from 'wrap-ansi';
import { CURRENT, PATH } from '../../algorithms/trace.js';
import { EAST, hasMove, SOUTH } from '../../maps/directions.js';
import type { AnyMap } from '../../maps/map.js';
import { type Cell, formatPlace, type Place } from '../../maps/types.js';
import { visible } from '../document.js';
import { MAX_LABELLED_NODES } from '../scenes/graph.js';
import { sceneOf } from '../scenes/lookup.js';
import type { Scene, TextLayout } from '../scenes/scene.js';
import { whole } from '../units.js';

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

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
export interface Picture {
  /** Each node has its state in a search here. */
  readonly states?: Uint8Array;
  /** These nodes are open on the painter's map, and are drawn as walls. */
  readonly blocked?: ReadonlySet<number>;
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

/**
 * A spot is the square in which one or more nodes are drawn, and shows their highest state. Walls and gaps
 * rank below every state of a node.
 */
const [GAP, WALL] = [-2, -1];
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
  private readonly layout: TextLayout | undefined;

  constructor(private readonly map: AnyMap) {
    this.scene = sceneOf(map);
    this.layout = this.scene?.textLayout();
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
    const { scene, layout } = this;
    const head = frame.head.map(visible);
    if (scene === undefined || layout === undefined)
      return { head, body: frame.lists().flatMap((list) => this.listLines(list, screen)), key: [] };
    const picture = frame.picture(scene);
    const marks = picture.marks.filter(({ characters }) => characters.length > 0);
    const keyAt = (scale: number): string[] => [
      ...Object.entries(picture.names).map(([name, state]) => `${this.spot(state, '', screen, 1)} ${name}`),
      ...marks.map(({ key }) => key),
      ...(layout.hasCells && !screen.colour ? ['# wall'] : []),
      ...(layout.walls && scale === 1 ? ['| _ ┘ wall to the right, below, both'] : []),
    ];
    const rows = screen.rows - TEXT_LINES - head.length - inLines(screen.columns, keyAt(1)).length;
    const { lines, scale } = this.draw(scene, layout, { ...picture, marks }, { ...screen, rows });
    if (scale > 1 && layout.hasCells) head[0] += ` (scaled 1:${scale})`;
    return { head, body: lines, key: keyAt(scale) };
  }

  /** Two characters make a square spot. In colour, a large map gets half-blocks, for four times the spots. */
  private draw(
    scene: Scene,
    layout: TextLayout,
    { states, blocked, areas = [], paths, marks }: Picture,
    screen: Screen,
  ): { lines: string[]; scale: number } {
    const { map } = this;
    const [across, down] = [Math.max(2, screen.columns), Math.max(1, screen.rows)];
    const scaleFor = (spotsAcross: number, spotsDown: number): number =>
      Math.ceil(Math.max(layout.width / spotsAcross, layout.height / spotsDown));
    const useHalves = screen.colour && scaleFor(across >> 1, down) > 1;
    const scale = useHalves ? scaleFor(across, 2 * down) : scaleFor(across >> 1, down);
    const [width, height] = [Math.ceil(layout.width / scale), Math.ceil(layout.height / scale)];
    const spotAt = ([x, y]: Cell): number => Math.floor(y / scale) * width + Math.floor(x / scale);
    const spotOf = (node: number): number => spotAt(layout.centreOf(node));

    const spots = new Int8Array(width * height).fill(GAP);
    for (const position of layout.blockedCells?.() ?? []) spots[spotAt(position)] = WALL;
    const indentOf = (row: number): string =>
      ' '.repeat(scale === 1 && !useHalves ? (layout.indentOf?.(row) ?? 0) : 0);
    const openness = new Int32Array(width * height);
    for (let node = 0; node < map.nodeCount; node++) {
      const spot = spotOf(node);
      openness[spot] += map.isOpen(node) && !blocked?.has(node) ? 1 : -1;
      spots[spot] = Math.max(spots[spot], states?.[node] ?? 0);
    }
    for (const [spot, state] of spots.entries()) if (state === 0 && openness[spot] < 0) spots[spot] = WALL;
    // A wrong answer may have places that are off the map.
    const positionsOf = (places: readonly Place[]): Cell[] =>
      places.map((place) => layout.locate(place)).filter((position) => position !== undefined);
    for (const [state, places] of areas)
      for (const position of positionsOf(places)) spots[spotAt(position)] = state;
    for (const [state, places] of paths)
      for (const walk of scene.walksOf(places))
        for (const position of pointsAlong(positionsOf(walk), layout.joinsNodes))
          spots[spotAt(position)] = state;
    const labels = new Map<number, string>();
    // The earlier mark shows, and of one mark's characters in a spot, the last.
    for (const { characters } of marks.toReversed())
      for (const [place, character] of characters)
        for (const position of positionsOf([place])) labels.set(spotAt(position), character);

    const walls = scale === 1 ? layout.walls : undefined;
    const wallMark = (spot: number): string => {
      const sides = walls?.[(spot % width) * height + Math.floor(spot / width)] ?? 0;
      return WALL_MARKS[Number(hasMove(sides, EAST)) + 2 * Number(hasMove(sides, SOUTH))];
    };
    const ranks = new Map(
      marks.flatMap(({ characters }, rank) => characters.map(([, own]) => [own, rank] as const)),
    );
    const rankOf = (label: string): number => ranks.get(label) ?? marks.length;
    const draw = (spot: number): string => {
      if (!useHalves) return this.spot(spots[spot], labels.get(spot) ?? '', screen, 2, wallMark(spot));
      const halves = [spot, spot + width];
      const label = halves.map((half) => labels.get(half) ?? '').sort((a, b) => rankOf(a) - rankOf(b))[0];
      return label
        ? this.spot(spots[spot + width] === PATH ? PATH : spots[spot], label, screen, 1)
        : this.chalk.ansi256(styleOf(spots[spot])[1]).bgAnsi256(styleOf(spots[spot + width] ?? GAP)[1])('▀');
    };
    const stride = useHalves ? 2 : 1;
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

/** With `isJoined`, the points between the given ones are yielded too, at most one unit apart. */
function* pointsAlong(points: readonly Cell[], isJoined: boolean): Generator<Cell> {
  for (const [index, [x, y]] of points.entries()) {
    const [toX, toY] = points[index + 1] ?? [x, y];
    const steps = isJoined ? Math.max(1, Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y)))) : 1;
    for (let step = 0; step < steps; step++)
      yield [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps];
  }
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
