import { Chalk, type ChalkInstance } from 'chalk';
import wrapAnsi from 'wrap-ansi';
import type { Trace } from '../../algorithms/trace.js';
import { CURRENT, FRONTIER, PATH, type Playback, VISITED } from '../../algorithms/trace.js';
import { EAST, hasMove, SOUTH } from '../../maps/directions.js';
import { type Cell, formatPlace } from '../../maps/types.js';
import { visible } from '../document.js';
import { MAX_LABELLED_NODES } from '../scenes/graph.js';
import { sceneOf } from '../scenes/lookup.js';
import type { TextLayout } from '../scenes/scene.js';
import { whole } from '../units.js';
import type { GameTurn } from './text.js';
import { traceCounts, traceTitle } from './text.js';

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
/** Each state, from `GAP` up, has a character and a 256-colour background. */
const STYLES: readonly [string, number][] = [
  [' ', 235],
  ['#', 238],
  ['.', 252],
  ['o', 208],
  ['+', 226],
  ['*', 27],
  ['@', 196],
];
const LEGEND_STATES = { visited: VISITED, frontier: FRONTIER, current: CURRENT, path: PATH };
/** A spot's second character shows no wall, a wall to the right, a wall below, or both. */
const WALL_MARKS = ['', '|', '_', '┘'];
const TEXT_LINES = 5;

/** Draws a trace's frames in characters, scaled to fit the screen. */
export class FramePainter {
  private readonly chalk: ChalkInstance;
  private readonly layout: TextLayout | undefined;

  constructor(
    private readonly trace: Trace,
    private readonly turns: readonly GameTurn[],
  ) {
    this.chalk = new Chalk({ level: 2 });
    this.layout = sceneOf(trace.map)?.textLayout();
  }

  paint(playback: Playback, screen: Screen): string[] {
    const { trace, layout } = this;
    const key = Object.entries(LEGEND_STATES).filter(([name]) => name !== 'current' || !playback.isOver);
    const legend = key.map(([name, state]) => `${this.spot(state, '', screen, 1)} ${name}`);
    const progress = playback.isOver
      ? traceCounts(trace)
      : `step ${whole(playback.step)} of ${whole(trace.steps.length)}`;
    if (layout === undefined)
      return [visible(traceTitle(trace)), ...this.listNodes(playback, screen), progress];
    const { lines, scale } = this.picture(layout, playback, screen);
    const marks = [
      'S start',
      'G goal',
      ...(layout.hasCells && !screen.colour ? ['# wall'] : []),
      ...(layout.walls && scale === 1 ? ['| _ ┘ wall to the right, below, both'] : []),
      ...(this.turns.length > 1 ? ['1 end of turn'] : []),
    ];
    const shrunk = scale > 1 && layout.hasCells ? ` (scaled 1:${scale})` : '';
    return [visible(traceTitle(trace)) + shrunk, ...lines, [...legend, ...marks].join('  '), progress];
  }

  /** Two characters make a square spot. In colour, a large map gets half-blocks, for four times the spots. */
  private picture(
    layout: TextLayout,
    playback: Playback,
    screen: Screen,
  ): { lines: string[]; scale: number } {
    const { map, start, goal } = this.trace;
    const [across, down] = [Math.max(2, screen.columns), Math.max(1, screen.rows - TEXT_LINES)];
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
    if (playback.current >= 0) spots[spotOf(playback.current)] = CURRENT;
    const path = playback.isOver ? this.trace.pathNodes.map((node) => layout.centreOf(node)) : [];
    path.forEach(([x, y], index) => {
      const [toX, toY] = path[index + 1] ?? [x, y];
      const steps = layout.joinsNodes
        ? Math.max(1, Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y))))
        : 1;
      for (let step = 0; step < steps; step++)
        spots[spotAt([x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps])] = PATH;
    });
    const turnEnds = playback.isOver
      ? this.turns.map(({ end }, turn) => [end, String((turn + 1) % 10)] as const)
      : [];
    const labels = new Map(
      [...turnEnds, [goal, 'G'] as const, [start, 'S'] as const].map(([place, label]) => [
        spotOf(map.nodeAt(place, '')),
        label,
      ]),
    );

    const walls = scale === 1 ? layout.walls : undefined;
    const wallMark = (spot: number): string => {
      const sides = walls?.[(spot % width) * height + Math.floor(spot / width)] ?? 0;
      return WALL_MARKS[Number(hasMove(sides, EAST)) + 2 * Number(hasMove(sides, SOUTH))];
    };
    const draw = (spot: number): string => {
      if (!useHalves) return this.spot(spots[spot], labels.get(spot) ?? '', screen, 2, wallMark(spot));
      const label = labels.get(spot) ?? labels.get(spot + width);
      return label
        ? this.spot(PATH, label, screen, 1)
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
      .ansi256(state === PATH ? 231 : 16)
      .bold(((label || ' ') + wall).padEnd(width));
  }

  /** A graph that is small, or has no coordinates, is shown as lists of nodes. */
  private listNodes(playback: Playback, screen: Screen): string[] {
    const { map, answer, nodes } = this.trace;
    const inState = (state: number): string[] =>
      [...new Set(nodes)]
        .filter((node) => playback.states[node] === state)
        .map((node) => formatPlace(map.placeOf(node)));
    const lists = {
      visited: inState(VISITED),
      frontier: inState(FRONTIER),
      ...(playback.isOver
        ? { path: (answer.path ?? []).map(formatPlace) }
        : { current: playback.current < 0 ? [] : [formatPlace(map.placeOf(playback.current))] }),
    };
    return Object.entries(lists).flatMap(([name, all]) => {
      const shown = visible(
        all.length > MAX_LABELLED_NODES ? `${whole(all.length)} nodes` : all.join(' ') || 'none',
      );
      return wrapAnsi(
        `${this.spot(LEGEND_STATES[name as keyof typeof LEGEND_STATES], '', screen, 1)} ${name}: ${shown}`,
        screen.columns,
        { hard: true, trim: false },
      ).split('\n');
    });
  }
}

function styleOf(state: number): readonly [string, number] {
  return STYLES[state - GAP];
}
