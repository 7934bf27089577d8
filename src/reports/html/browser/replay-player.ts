/// <reference lib="dom" />
// This script runs in the page, and plays recorded searches on canvases beneath the maps' SVG.
import { type PlayedRoute, Player } from './player.js';

interface ReplaySearch {
  readonly algorithm: string;
  /** An event is a node that was settled, or the complement (~) of one that was reached. */
  readonly events: readonly number[];
  readonly counts: string;
  /** The last frame has this SVG under the terrain and over it, in place of the problem alone. */
  readonly found: Readonly<Record<'under' | 'over', string>>;
}

export interface ReplayRoute extends PlayedRoute {
  /** Only a graph lists its nodes' centres. A grid's cells are numbered column by column. */
  readonly centres: Readonly<Record<number, readonly [number, number]>> | null;
  /** A hexagon or a diamond has its corners here, measured from its centre. Other nodes are discs. */
  readonly corners?: readonly (readonly [number, number])[];
  readonly colours: Record<'visited' | 'frontier' | 'current', string>;
  readonly searches: readonly ReplaySearch[];
}

const CANVAS_PIXELS = 1000;
const PACE = { stepsASecond: 8, longestSeconds: 12 };

const root = document.querySelector('#replay-player') as HTMLElement;
const player = new Player<ReplayRoute>(root, PACE, (step) => {
  for (const side of sides) side.show(Math.floor(step));
});

/** This class shows one of the two searches that stand side by side. */
class Side {
  readonly choice: HTMLSelectElement;
  /** Each step begins at this index among the events. */
  steps: number[] = [];
  private canvas!: HTMLCanvasElement;
  /** A node stays visited when a later search of the same trace reaches it. */
  private readonly visited = new Set<number>();
  private scale = 1;
  private drawn = 0;
  private current = -1;

  constructor(readonly element: HTMLElement) {
    this.choice = element.querySelector('select') as HTMLSelectElement;
  }

  private get search(): ReplaySearch {
    return player.route.searches[this.choice.selectedIndex];
  }

  load(): void {
    const { width, height, centres } = player.route;
    const { events, found } = this.search;
    this.canvas = player.setStage(this.element);
    for (const [name, svg] of Object.entries(found))
      (this.element.querySelector(`.found.${name}`) as SVGElement).innerHTML = svg;
    this.scale = centres ? CANVAS_PIXELS / Math.max(width, height) : 1;
    Object.assign(this.canvas, { width: width * this.scale, height: height * this.scale });
    const settlings = [...events.keys()].filter((index) => events[index] >= 0);
    this.steps = settlings.length > 0 ? settlings : [...events.keys()];
    [this.drawn, this.current] = [0, -1];
  }

  show(wanted: number): void {
    const { steps, search } = this;
    const { colours } = player.route;
    const step = Math.min(wanted, steps.length);
    const end = steps[step] ?? search.events.length;
    const isOver = step === steps.length;
    if (end < this.drawn) {
      this.canvas.getContext('2d')?.clearRect(0, 0, this.canvas.width, this.canvas.height);
      [this.drawn, this.current] = [0, -1];
    }
    if (this.drawn === 0) this.visited.clear();
    if (this.current >= 0) this.paint(this.current, colours.visited);
    // An algorithm that settles nothing has no frontier.
    const reached = steps.length === search.events.length ? colours.visited : colours.frontier;
    for (const event of search.events.slice(this.drawn, end)) {
      if (event >= 0) this.visited.add(event);
      const node = Math.max(event, ~event);
      this.paint(node, this.visited.has(node) ? colours.visited : reached);
    }
    this.drawn = end;
    const last = search.events[steps[step - 1]];
    this.current = step === 0 || isOver ? -1 : Math.max(last, ~last);
    if (this.current >= 0) this.paint(this.current, colours.current);
    for (const layer of Array.from(this.element.querySelectorAll<SVGElement>('.asked, .found')))
      layer.style.display = layer.matches('.found') === isOver ? '' : 'none';
    (this.element.querySelector('.status') as HTMLElement).textContent = isOver
      ? search.counts
      : `step ${step} of ${steps.length}`;
  }

  private paint(node: number, colour: string): void {
    const { centres, corners, height } = player.route;
    const context = this.canvas.getContext('2d') as CanvasRenderingContext2D;
    context.fillStyle = colour;
    if (centres === null) {
      context.fillRect(Math.floor(node / height), node % height, 1, 1);
      return;
    }
    context.beginPath();
    const [x, y] = centres[node];
    if (corners) for (const [dx, dy] of corners) context.lineTo((x + dx) * this.scale, (y + dy) * this.scale);
    else context.arc(x * this.scale, y * this.scale, 0.6 * this.scale, 0, 2 * Math.PI);
    context.fill();
  }
}

const sides = Array.from(root.querySelectorAll<HTMLElement>('figure'), (element) => new Side(element));

/** The replay starts on the last frame, which says the most. */
function loadSides(): void {
  for (const side of sides) side.load();
  player.load(Math.max(...sides.map(({ steps }) => steps.length)), Infinity);
}

function loadRoute(): void {
  const { searches } = player.route;
  sides.forEach(({ choice, element }, index) => {
    const kept = searches.findIndex(({ algorithm }) => algorithm === choice.value);
    choice.replaceChildren(...searches.map(({ algorithm }) => new Option(algorithm)));
    choice.selectedIndex = kept >= 0 ? kept : Math.min(index, searches.length - 1);
    element.hidden = index >= searches.length;
  });
  loadSides();
}

for (const { choice } of sides) choice.addEventListener('change', loadSides);
player.open(loadRoute);
