import { stripVTControlCharacters } from 'node:util';
import { Chalk, type ChalkInstance } from 'chalk';
import wrapAnsi from 'wrap-ansi';
import type { Trace } from '../../algorithms/trace.js';
import { CURRENT, FRONTIER, PATH, type Playback, VISITED } from '../../algorithms/trace.js';
import { EAST, hasMove, SOUTH } from '../../maps/directions.js';
import { goalsOf, queryOf } from '../../maps/route.js';
import { type Cell, formatPlace, type Place } from '../../maps/types.js';
import { getOrCreate } from '../../util/collections.js';
import { pathsOf, rangeTest, reachOf } from '../answers.js';
import { visible } from '../document.js';
import { MAX_LABELLED_NODES } from '../scenes/graph.js';
import { sceneOf } from '../scenes/lookup.js';
import type { Scene, TextLayout } from '../scenes/scene.js';
import { plural, whole } from '../units.js';
import { type FrameMark, frameMarks } from './frame-marks.js';
import type { GameTurn } from './text.js';
import { answerLists, traceCounts, traceTitle } from './text.js';

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

/**
 * A spot is the square in which one or more nodes are drawn, and shows their highest state. Walls and gaps
 * rank below every state of a node.
 */
const [GAP, WALL] = [-2, -1];
/** A goal's range and a movement range are drawn as two more states, numbered after those of a node. */
const IN_RANGE = CURRENT + 1;
const IN_REACH = CURRENT + 2;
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
];
/** A spot's second character shows no wall, a wall to the right, a wall below, or both. */
const WALL_MARKS = ['', '|', '_', '┘'];
/** A frame has a title, a count and a hint beside its picture and its key, and leaves a line free. */
const TEXT_LINES = 4;
const MAX_LISTS = 12;

/** Draws a trace's frames in characters, scaled to fit the screen. */
export class FramePainter {
  private readonly chalk: ChalkInstance;
  private readonly scene: Scene | undefined;
  private readonly layout: TextLayout | undefined;
  private readonly nodesInRange: number[];
  /** The marks are the same in every frame but the last. */
  private readonly marks = new Map<boolean, FrameMark[]>();

  constructor(
    private readonly trace: Trace,
    private readonly turns: readonly GameTurn[],
  ) {
    this.chalk = new Chalk({ level: 2 });
    this.scene = sceneOf(trace.map);
    this.layout = this.scene?.textLayout();
    const isInRange = rangeTest(trace.map, trace.problem);
    this.nodesInRange = isInRange ? [...Array(trace.map.nodeCount).keys()].filter(isInRange) : [];
  }

  paint(playback: Playback, screen: Screen): string[] {
    const { trace, scene, layout } = this;
    const { isOver } = playback;
    const progress = isOver
      ? traceCounts(trace)
      : `step ${whole(playback.step)} of ${whole(trace.steps.length)}`;
    if (scene === undefined || layout === undefined)
      return [visible(traceTitle(trace)), ...this.listNodes(playback, screen), progress];
    const marks = getOrCreate(this.marks, isOver, () => frameMarks(scene, trace, this.turns, isOver));
    const states = {
      visited: VISITED,
      frontier: FRONTIER,
      ...(!isOver && { current: CURRENT }),
      ...('reach' in trace.problem ? { 'in the movement range': IN_REACH } : { path: PATH }),
      ...(this.nodesInRange.length > 0 && { 'within range of a goal': IN_RANGE }),
    };
    const keyAt = (scale: number): string[] =>
      inLines(screen.columns, [
        ...Object.entries(states).map(([name, state]) => `${this.spot(state, '', screen, 1)} ${name}`),
        ...marks.map(({ key }) => key),
        ...(layout.hasCells && !screen.colour ? ['# wall'] : []),
        ...(layout.walls && scale === 1 ? ['| _ ┘ wall to the right, below, both'] : []),
      ]);
    const rows = screen.rows - TEXT_LINES - keyAt(1).length;
    const { lines, scale } = this.picture(scene, layout, marks, playback, { ...screen, rows });
    const shrunk = scale > 1 && layout.hasCells ? ` (scaled 1:${scale})` : '';
    return [visible(traceTitle(trace)) + shrunk, ...lines, ...keyAt(scale), progress];
  }

  /** Two characters make a square spot. In colour, a large map gets half-blocks, for four times the spots. */
  private picture(
    scene: Scene,
    layout: TextLayout,
    marks: readonly FrameMark[],
    playback: Playback,
    screen: Screen,
  ): { lines: string[]; scale: number } {
    const { map, problem, answer } = this.trace;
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
      openness[spot] += map.isOpen(node) ? 1 : -1;
      spots[spot] = Math.max(spots[spot], playback.states[node]);
    }
    for (const [spot, state] of spots.entries()) if (state === 0 && openness[spot] < 0) spots[spot] = WALL;
    for (const node of this.nodesInRange) spots[spotOf(node)] = IN_RANGE;
    if (playback.current >= 0) spots[spotOf(playback.current)] = CURRENT;
    // A wrong answer may have places that are off the map.
    const positionsOf = (places: readonly Place[]): Cell[] =>
      places.map((place) => layout.locate(place)).filter((position) => position !== undefined);
    if (playback.isOver) {
      for (const position of positionsOf(reachOf(problem, answer))) spots[spotAt(position)] = IN_REACH;
      for (const walk of pathsOf(problem, answer).flatMap((path) => scene.walksOf(path)))
        for (const position of pointsAlong(positionsOf(walk), layout.joinsNodes))
          spots[spotAt(position)] = PATH;
    }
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

  /** A graph that is small, or has no coordinates, is shown as lists of nodes. */
  private listNodes(playback: Playback, screen: Screen): string[] {
    const { map, problem, nodes } = this.trace;
    const placesOf = (own: readonly number[]): Place[] => own.map((node) => map.placeOf(node));
    const inState = (state: number): Place[] =>
      placesOf([...new Set(nodes)].filter((node) => playback.states[node] === state));
    type List = readonly [mark: string, name: string, places: readonly Place[]];
    const list = (state: number, name: string, places: readonly Place[]): List => [
      this.spot(state, '', screen, 1),
      name,
      places,
    ];
    const goals = goalsOf(problem);
    const asked: List[] = [
      ['G', 'goals', goals.length > 1 ? goals : []],
      list(IN_RANGE, 'within range of a goal', placesOf(this.nodesInRange)),
      ['X', 'avoided', queryOf(problem)?.avoid ?? []],
    ];
    const found = playback.isOver
      ? answerLists(this.trace).map((own) => list('reach' in problem ? IN_REACH : PATH, ...own))
      : [list(CURRENT, 'current', placesOf(playback.current < 0 ? [] : [playback.current]))];
    const lists = [
      ...asked.filter(([, , places]) => places.length > 0),
      list(VISITED, 'visited', inState(VISITED)),
      list(FRONTIER, 'frontier', inState(FRONTIER)),
      ...found.slice(0, MAX_LISTS),
    ];
    const rest = found.length > MAX_LISTS ? [`and ${plural(found.length - MAX_LISTS, 'more unit')}`] : [];
    return lists
      .flatMap(([mark, name, all]) => {
        const shown =
          all.length > MAX_LABELLED_NODES
            ? `${whole(all.length)} nodes`
            : all.map(formatPlace).join(' ') || 'none';
        return wrapAnsi(`${mark} ${visible(`${name}: ${shown}`)}`, screen.columns, {
          hard: true,
          trim: false,
        }).split('\n');
      })
      .concat(rest);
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
