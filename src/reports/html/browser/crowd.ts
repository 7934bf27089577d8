/// <reference lib="dom" />
// This script runs in the page, and moves a plan's agents on a canvas over the map's SVG.
import { PlayerControls } from './transport.js';

export interface PlanReplay {
  readonly title: string;
  /** The verdict gives the plan's figures, or says why the plan is wrong. */
  readonly verdict: string;
  readonly width: number;
  readonly height: number;
  /** The terrain is SVG. */
  readonly terrain: string;
  /** Only the places that the plan uses have a centre here. */
  readonly centres: readonly (readonly [number, number])[];
  /** Each agent has an index into `centres` at each time step. */
  readonly paths: readonly (readonly number[])[];
}

const CANVAS_PIXELS = 1600;
const PACE = { stepsASecond: 4, longestSeconds: 30 };
const RADIUS = 0.42;
const MIN_RADIUS_PIXELS = 4;
/** Agents have their numbers on them where a cell has this many pixels. */
const NUMBERED_FROM = 40;
/** Hues that are this many degrees apart never repeat. */
const GOLDEN_ANGLE = 137.5;

const root = document.querySelector('#crowd') as HTMLElement;
const plans: PlanReplay[] = JSON.parse(root.querySelector('script')?.textContent ?? '');
const choice = root.querySelector('[name=plan]') as HTMLSelectElement;
const canvas = root.querySelector('canvas') as HTMLCanvasElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const plan = (): PlanReplay => plans[Number(choice.value)];
const transport = new PlayerControls(root, PACE, show);

/** Between two time steps, an agent is on its way from one place to the next. */
function whereIs(path: readonly number[], time: number): number[] {
  const step = Math.floor(time);
  const centreAt = (at: number): readonly number[] => plan().centres[path[Math.min(at, path.length - 1)]];
  const from = centreAt(step);
  const to = centreAt(step + 1);
  return from.map((value, axis) => value + (to[axis] - value) * (time - step));
}

function draw(time: number): void {
  const { width, paths, centres } = plan();
  const scale = canvas.width / width;
  const radius = Math.max(RADIUS * scale, MIN_RADIUS_PIXELS);
  const colourOf = (agent: number): string => `hsl(${(agent * GOLDEN_ANGLE) % 360} 75% 40%)`;
  const drawn = [...paths.entries()].filter(([, path]) => path.length > 0);
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.lineWidth = Math.max(1, radius / 6);
  for (const [agent, path] of drawn) {
    const [x, y] = centres[path[path.length - 1]];
    context.strokeStyle = colourOf(agent);
    context.strokeRect(x * scale - 0.7 * radius, y * scale - 0.7 * radius, 1.4 * radius, 1.4 * radius);
  }
  Object.assign(context, { font: `600 ${radius}px sans-serif`, textAlign: 'center', textBaseline: 'middle' });
  for (const [agent, path] of drawn) {
    const [x, y] = whereIs(path, time).map((value) => value * scale);
    context.fillStyle = colourOf(agent);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = '#fff';
    if (scale >= NUMBERED_FROM) context.fillText(String(agent + 1), x, y);
  }
}

function show(time: number, last: number): void {
  const { paths } = plan();
  const arrived = paths.filter((path) => path.length - 1 <= time).length;
  (root.querySelector('.status') as HTMLElement).textContent =
    `Time ${Math.floor(time)} of ${last}: ${arrived} of ${paths.length} agents have finished.`;
  draw(time);
}

function load(): void {
  const { width, height, terrain, paths, verdict } = plan();
  const svg = root.querySelector('svg') as SVGSVGElement;
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  svg.innerHTML = terrain;
  (svg.parentElement as HTMLElement).style.maxWidth = `${(85 * width) / height}vh`;
  const scale = CANVAS_PIXELS / Math.max(width, height);
  Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  (root.querySelector('.outcome') as HTMLElement).textContent = verdict;
  transport.load(
    paths.reduce((last, { length }) => Math.max(last, length - 1), 0),
    0,
  );
}

choice.addEventListener('change', load);
root.hidden = false;
load();
