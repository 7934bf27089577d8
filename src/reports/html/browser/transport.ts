/// <reference lib="dom" />
// This script runs in the page, and drives the buttons and the slider of a player.

export interface PlaybackRate {
  readonly stepsASecond: number;
  /** At normal speed, a long recording plays faster, so that it ends within this many seconds. */
  readonly longestSeconds: number;
}

export class PlayerControls {
  private readonly play: HTMLInputElement;
  private readonly slider: HTMLInputElement;
  private readonly speed: HTMLInputElement;
  private step = 0;
  private frame = 0;

  /** During playback, `show` is given fractions of a step. */
  constructor(
    root: HTMLElement,
    private readonly pace: PlaybackRate,
    private readonly show: (step: number, last: number) => void,
  ) {
    const control = (name: string): HTMLInputElement =>
      root.querySelector(`[name=${name}]`) as HTMLInputElement;
    this.play = control('play');
    this.slider = control('position');
    this.speed = control('speed');
    this.play.addEventListener('click', () => (this.frame === 0 ? this.resume() : this.pause()));
    control('step').addEventListener('click', () =>
      this.stepTo(this.step >= this.last ? 1 : Math.floor(this.step) + 1),
    );
    control('back').addEventListener('click', () => this.stepTo(Math.floor(this.step) - 1));
    this.slider.addEventListener('input', () => this.stepTo(Number(this.slider.value)));
  }

  /** A player calls this method when it loads a new recording. */
  load(last: number, first: number): void {
    this.slider.max = String(last);
    this.stepTo(first);
  }

  private get last(): number {
    return Number(this.slider.max);
  }

  private stepTo(step: number): void {
    this.pause();
    this.seek(step);
  }

  private seek(step: number): void {
    this.step = Math.max(0, Math.min(this.last, step));
    this.slider.value = String(Math.floor(this.step));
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
      const rate = Math.max(stepsASecond, this.last / longestSeconds) * Number(this.speed.value);
      this.seek(this.step + (rate * (now - before)) / 1000);
      before = now;
      if (this.step < this.last) this.frame = requestAnimationFrame(tick);
      else this.pause();
    };
    this.frame = requestAnimationFrame(tick);
  }
}
