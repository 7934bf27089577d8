/// <reference lib="dom" />
// This script runs in the page, and moves a plan's agents on a canvas over the map's SVG.
import { type PlayedRoute, Player } from './player.js';

export interface AgentMoves {
  /** Only the places that the plan uses have a centre here. */
  readonly centres: readonly (readonly [number, number])[];
  /** Each agent has an index into `centres` at each time step. */
  readonly paths: readonly (readonly number[])[];
}

export interface Plan extends AgentMoves {
  readonly name: string;
  /** The outcome gives the plan's figures, or says why the plan is wrong. */
  readonly outcome: string;
  /** Each agent has the centre of its goal here, if that is known. Otherwise its path ends there. */
  readonly goals?: readonly (readonly [number, number])[];
  /** A wrong plan opens at the time of its fault, with a ring round each of these centres. */
  readonly fault?: {
    readonly time: number;
    readonly centres: readonly (readonly [number, number])[];
    readonly colour: string;
  };
}

export interface PlannedRoute extends PlayedRoute {
  readonly plans: readonly Plan[];
}

const CANVAS_PIXELS = 1600;
const PACE = { stepsASecond: 4, longestSeconds: 30 };
const RADIUS = 0.4;
const MIN_RADIUS_PIXELS = 4;
/** Agents and goals have their numbers on them where a cell has this many pixels of the canvas. */
const NUMBERED_FROM = 24;
/** Hues that are this many degrees apart never repeat. */
const GOLDEN_ANGLE = 137.5;

const root = document.querySelector('#agents-player') as HTMLElement;
const player = new Player<PlannedRoute>(root, PACE, show);
const choice = player.control<HTMLSelectElement>('plan');
const plan = (): Plan => player.route.plans[choice.selectedIndex];
let canvas: HTMLCanvasElement;

/** Between two time steps, an agent is on its way from one place to the next. */
function whereIs(path: readonly number[], time: number): number[] {
  const step = Math.floor(time);
  const centreAt = (at: number): readonly number[] => plan().centres[path[Math.min(at, path.length - 1)]];
  const from = centreAt(step);
  const to = centreAt(step + 1);
  return from.map((value, axis) => value + (to[axis] - value) * (time - step));
}

function endOf(agent: number): readonly number[] | undefined {
  const { paths, centres } = plan();
  return centres[paths[agent][paths[agent].length - 1]];
}

const goalOf = (agent: number): readonly number[] => plan().goals?.[agent] ?? endOf(agent) ?? [];

function draw(time: number): void {
  const { paths, fault } = plan();
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = canvas.width / player.route.width;
  const radius = Math.max(RADIUS * scale, MIN_RADIUS_PIXELS);
  const side = 2.2 * radius;
  // Every hue is dark enough at this lightness to carry white text.
  const colourOf = (agent: number): string => `oklch(50% 0.15 ${(28 + agent * GOLDEN_ANGLE) % 360})`;
  const drawn = [...paths.entries()].filter(([, path]) => path.length > 0);
  const number = (agent: number, x: number, y: number, colour: string): void => {
    context.fillStyle = colour;
    if (scale >= NUMBERED_FROM) context.fillText(String(agent + 1), x, y + 0.08 * radius, 1.7 * radius);
  };
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.lineWidth = Math.max(1, radius / 8);
  Object.assign(context, {
    font: `600 ${1.25 * radius}px sans-serif`,
    textAlign: 'center',
    textBaseline: 'middle',
  });
  for (const [agent] of drawn) {
    const [x, y] = goalOf(agent).map((value) => value * scale);
    Object.assign(context, { strokeStyle: colourOf(agent), fillStyle: '#fff' });
    context.fillRect(x - side / 2, y - side / 2, side, side);
    context.strokeRect(x - side / 2, y - side / 2, side, side);
    number(agent, x, y, colourOf(agent));
  }
  for (const [agent, path] of drawn) {
    const [x, y] = whereIs(path, time).map((value) => value * scale);
    context.fillStyle = colourOf(agent);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    number(agent, x, y, '#fff');
  }
  if (fault?.time !== Math.floor(time)) return;
  const ring = Math.max(1.6 * radius, CANVAS_PIXELS / 80);
  Object.assign(context, { strokeStyle: fault.colour, lineWidth: ring / 4 });
  for (const [x, y] of fault.centres) {
    context.beginPath();
    context.arc(x * scale, y * scale, ring, 0, 2 * Math.PI);
    context.stroke();
  }
}

function show(time: number, last: number): void {
  const { paths } = plan();
  const arrived = paths.filter(
    (path, agent) => path.length - 1 <= time && `${endOf(agent) ?? []}` === `${goalOf(agent)}`,
  ).length;
  (root.querySelector('.status') as HTMLElement).textContent =
    `Time ${Math.floor(time)} of ${last}: ${arrived} of ${paths.length} agents have finished.`;
  draw(time);
}

function loadPlan(): void {
  const { paths, outcome, fault } = plan();
  (root.querySelector('.outcome') as HTMLElement).textContent = outcome;
  const faultTimes = fault ? [fault.time] : [];
  player.load(
    paths.reduce((last, { length }) => Math.max(last, length - 1), fault?.time ?? 0),
    fault?.time ?? 0,
    faultTimes,
  );
}

function loadRoute(): void {
  const { width, height, plans } = player.route;
  const scale = CANVAS_PIXELS / Math.max(width, height);
  canvas = Object.assign(player.setStage(root), {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  });
  choice.replaceChildren(...plans.map(({ name }) => new Option(name)));
  loadPlan();
}

choice.addEventListener('change', loadPlan);
player.open(loadRoute);
