/// <reference lib="dom" />
// This script runs in the page, and plays recorded searches on canvases beneath the maps' SVG.
import { type PlayedRoute, Player } from './player.js';

/** A drawing has SVG for under the terrain and for over it. */
type Drawing = Readonly<Record<'under' | 'over', string>>;

/** Each stage starts from a clean map. */
export interface ReplayStage {
  /** An event is a node that was settled, or the complement (~) of one that was reached. */
  readonly events: readonly number[];
  readonly hasFrontier: boolean;
  /** On a mesh, each polygon that an event names has its corners here. */
  readonly outlines?: Readonly<Record<number, readonly (readonly [number, number])[] | undefined>>;
  /** A search that expands cones has the `points` of an SVG polygon here for each step. */
  readonly cones?: readonly string[];
  readonly counts: string;
  /** A stage may have this drawing while it searches, in place of the route's own. */
  readonly asked?: Drawing;
  /** The last frame has this drawing, in place of the problem alone. */
  readonly found: Drawing;
}

export interface ReplaySearch {
  readonly algorithm: string;
  readonly stages: readonly ReplayStage[];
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

/** Only the page of one recording with several stages has this control. */
const stageChoice = player.control<HTMLSelectElement>('stage') as HTMLSelectElement | null;

/** This class shows one of the two searches that stand side by side. */
class Side {
  readonly choice: HTMLSelectElement;
  /** Each stage has its last frame at this step of the player. */
  ends: number[] = [];
  /** Each step of each stage begins at this index among the stage's events. */
  private steps: number[][] = [];
  private shownStage = -1;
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
    const { stages } = this.search;
    this.canvas = player.setStage(this.element);
    this.scale = centres ? CANVAS_PIXELS / Math.max(width, height) : 1;
    Object.assign(this.canvas, { width: width * this.scale, height: height * this.scale });
    this.steps = stages.map(({ events, hasFrontier }) =>
      [...events.keys()].filter((index) => events[index] >= 0 || !hasFrontier),
    );
    let end = -1;
    this.ends = this.steps.map(({ length }) => {
      end += length + 1;
      return end;
    });
    this.shownStage = -1;
  }

  show(wanted: number): void {
    const { ends } = this;
    const { colours } = player.route;
    const position = Math.min(wanted, ends[ends.length - 1]);
    const index = ends.findIndex((end) => end >= position);
    const [stage, steps] = [this.search.stages[index], this.steps[index]];
    const step = steps.length - (ends[index] - position);
    const end = steps[step] ?? stage.events.length;
    const isOver = step === steps.length;
    if (index !== this.shownStage || end < this.drawn) {
      this.canvas.getContext('2d')?.clearRect(0, 0, this.canvas.width, this.canvas.height);
      this.visited.clear();
      [this.drawn, this.current] = [0, -1];
    }
    if (index !== this.shownStage) this.enter(index);
    if (this.current >= 0) this.paint(this.current, colours.visited);
    const reached = stage.hasFrontier ? colours.frontier : colours.visited;
    for (const event of stage.events.slice(this.drawn, end)) {
      if (event >= 0) this.visited.add(event);
      const node = Math.max(event, ~event);
      this.paint(node, this.visited.has(node) ? colours.visited : reached);
    }
    this.drawn = end;
    const last = stage.events[steps[step - 1]];
    this.current = step === 0 || isOver ? -1 : Math.max(last, ~last);
    if (this.current >= 0) this.paint(this.current, colours.current);
    this.element.querySelector('.cone')?.setAttribute('points', (!isOver && stage.cones?.[step - 1]) || '');
    for (const layer of Array.from(this.element.querySelectorAll<SVGElement>('.asked, .found')))
      layer.style.display = layer.matches('.found') === isOver ? '' : 'none';
    (this.element.querySelector('.status') as HTMLElement).textContent = isOver
      ? stage.counts
      : `step ${step} of ${steps.length}`;
  }

  private enter(index: number): void {
    const { asked = {}, found } = this.search.stages[index];
    for (const [layer, drawing] of Object.entries({ asked, found }))
      for (const [name, svg] of Object.entries<string>(drawing))
        (this.element.querySelector(`.${layer}.${name}`) as SVGElement).innerHTML = svg;
    if (stageChoice) stageChoice.selectedIndex = index;
    this.shownStage = index;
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
    const outline = this.search.stages[this.shownStage].outlines?.[node];
    const [x, y] = outline ? [0, 0] : centres[node];
    const offsets = outline ?? corners;
    if (offsets) for (const [dx, dy] of offsets) context.lineTo((x + dx) * this.scale, (y + dy) * this.scale);
    else context.arc(x * this.scale, y * this.scale, 0.6 * this.scale, 0, 2 * Math.PI);
    context.fill();
  }
}

const sides = Array.from(root.querySelectorAll<HTMLElement>('figure'), (element) => new Side(element));

/** The replay starts on the last frame, which says the most. */
function loadSides(): void {
  for (const side of sides) side.load();
  const [{ ends }] = sides;
  // The first frame of a stage shows what has changed, and its last what it found.
  const held = ends.slice(0, -1).flatMap((end) => [end, end + 1]);
  player.load(Math.max(...sides.flatMap((side) => side.ends.slice(-1))), Infinity, held);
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
stageChoice?.addEventListener('change', () => player.stepTo(sides[0].ends[stageChoice.selectedIndex]));
player.open(loadRoute);
