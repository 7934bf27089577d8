/// <reference lib="dom" />
// This script runs in the page, and drives what all players have: the choice of a route, the buttons and the slider.

interface PlaybackRate {
  readonly stepsASecond: number;
  /** At normal speed, a long recording plays faster, so that it ends within this many seconds. */
  readonly longestSeconds: number;
}

/** At normal speed, playback waits this long at a held step, and no longer than the second figure at them all. */
const [HOLD_MS, ALL_HOLDS_MS] = [700, 20_000];

export const SPEEDS = [0.25, 1, 4, 16];

export interface PlayedRoute {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  /** The stage is HTML, with the map's picture and an empty canvas. */
  readonly stage: string;
  /** The notes are HTML, with the picture's key. */
  readonly notes: string;
}

export class Player<Route extends PlayedRoute> {
  private readonly routes: readonly Route[];
  private readonly play: HTMLButtonElement;
  private readonly slider: HTMLInputElement;
  private step = 0;
  private frame = 0;
  private held: readonly number[] = [];

  /** During playback, `show` is given fractions of a step. */
  constructor(
    private readonly root: HTMLElement,
    private readonly pace: PlaybackRate,
    private readonly show: (step: number, last: number) => void,
  ) {
    this.routes = JSON.parse(root.querySelector('script')?.textContent ?? '');
    this.play = this.control('play');
    this.slider = this.control('position');
    this.play.addEventListener('click', () =>
      this.frame === 0 ? this.resume() : this.stepTo(Math.round(this.step)),
    );
    this.control('first').addEventListener('click', () => this.stepTo(0));
    this.control('back').addEventListener('click', () => this.stepTo(Math.ceil(this.step) - 1));
    this.control('step').addEventListener('click', () => this.stepTo(Math.floor(this.step) + 1));
    this.slider.addEventListener('input', () => this.stepTo(Number(this.slider.value)));
  }

  get route(): Route {
    return this.routes[this.control<HTMLSelectElement>('route').selectedIndex];
  }

  /** Shows the player, and calls `loadRoute` now and whenever another route is chosen. */
  open(loadRoute: () => void): void {
    const load = (): void => {
      (this.root.querySelector('.notes') as HTMLElement).innerHTML = this.route.notes;
      loadRoute();
    };
    this.control('route').addEventListener('change', load);
    this.root.hidden = false;
    load();
  }

  /** Puts the route's empty stage in a figure, and returns its canvas. */
  setStage(figure: Element): HTMLCanvasElement {
    (figure.querySelector('.picture') as HTMLElement).innerHTML = this.route.stage;
    return figure.querySelector('canvas') as HTMLCanvasElement;
  }

  control<Control extends HTMLElement>(name: string): Control {
    return this.root.querySelector(`[name=${name}]`) as Control;
  }

  /** A script calls this method when it loads a new recording. The held steps are in rising order. */
  load(last: number, first: number, held: readonly number[] = []): void {
    this.held = held;
    this.slider.max = String(last);
    this.stepTo(first);
  }

  private get last(): number {
    return Number(this.slider.max);
  }

  stepTo(step: number): void {
    this.pause();
    this.seek(step);
  }

  private seek(step: number): void {
    this.step = Math.max(0, Math.min(this.last, step));
    this.slider.value = String(Math.floor(this.step));
    // A button that was really disabled would lose the keyboard's focus.
    for (const name of ['first', 'back']) this.control(name).ariaDisabled = String(this.step === 0);
    this.control('step').ariaDisabled = String(this.step === this.last);
    this.show(this.step, this.last);
  }

  private pause(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.play.textContent = 'Play';
  }

  private resume(): void {
    const { stepsASecond, longestSeconds } = this.pace;
    if (this.step >= this.last) this.seek(0);
    this.play.textContent = 'Pause';
    let before = performance.now();
    const tick = (): void => {
      const now = performance.now();
      const speed = SPEEDS[this.control<HTMLSelectElement>('speed').selectedIndex];
      if (now > before) {
        const rate = Math.max(stepsASecond, this.last / longestSeconds) * speed;
        const hold = this.held.find((step) => step > this.step) ?? Infinity;
        this.seek(Math.min(hold, this.step + (rate * (now - before)) / 1000));
        before = now + (this.step === hold ? Math.min(HOLD_MS, ALL_HOLDS_MS / this.held.length) / speed : 0);
      }
      if (this.step < this.last) this.frame = requestAnimationFrame(tick);
      else this.pause();
    };
    this.frame = requestAnimationFrame(tick);
  }
}
