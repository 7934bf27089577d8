import { escapeMarkup } from '../document.js';
import { htmlKey, type MarkName, marksIn } from '../scenes/marks.js';
import type { Scene } from '../scenes/scene.js';

/** A map's terrain stands in the page once, and every picture of the map refers to it. */
export class Backdrop {
  private drawn: string | undefined;

  constructor(
    readonly scene: Scene,
    private readonly id: string,
  ) {}

  private get terrain(): string {
    this.drawn ??= this.scene.terrain();
    return this.drawn;
  }

  get definition(): string {
    return `<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs><g id="${this.id}">${this.terrain}</g></defs></svg>`;
  }

  /** Returns a picture of the map with this SVG on it. `under` goes beneath the terrain. */
  picture(drawing: string, description: string, under = ''): string {
    const { width, height } = this.scene.layout;
    return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeMarkup(description)}">${under}<use href="#${this.id}"/>${drawing}</svg>`;
  }

  /** A stage holds a picture and any canvas beside it, and tells the style sheet the map's size. */
  stage(content: string): string {
    const { width, height } = this.scene.layout;
    return `<div class="stage" style="--across:${width};--down:${height}">${content}</div>`;
  }

  /** Returns the key to the map with this SVG on it, and with the marks that a script paints. */
  key(drawing: string, painted?: readonly MarkName[]): string {
    return htmlKey(marksIn(this.terrain + drawing, painted));
  }
}
