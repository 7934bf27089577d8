import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { type Attributed, barNotes, clocksOf, marked } from '../attributions.js';
import { visible } from '../document.js';
import { escapeMarkup } from '../escape.js';
import { colourOf, symbolOf } from './palette.js';

const CHART_WIDTH = 580;
/** Room for parameters, which are what tells one id from the next. */
const LONGEST_ID = 70;
const [TITLE_HEIGHT, LEGEND_LINE, CHARACTER] = [30, 20, 7];

/** A chart with its title and legend inside it. */
export interface Figure {
  /** For its file. */
  readonly name: string;
  /** It takes the page's text colour. */
  readonly inline: string;
  /** Black on white, for a paper. */
  readonly file: string;
}

const { document } = parseHTML('<html></html>');

/** Text as charts show it: short, and without control characters. */
export function label(text: string, length = 22): string {
  const characters = [...visible(text).replace(/[\ufffe\uffff]/g, '')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** Makes figures in which each algorithm always has the same colour and symbol. Marks use the algorithm's id for both. */
export class Easel {
  constructor(private readonly algorithms: readonly string[]) {}

  draw(
    name: string,
    title: string,
    shown: readonly string[],
    options: Plot.PlotOptions & { height: number },
    attributed: Attributed,
  ): Figure {
    const legend = this.legend(
      this.algorithms.filter((id) => shown.includes(id)),
      attributed,
    );
    const selfTimed = new Set(shown.filter((id) => attributed.selfTimed.has(id)));
    const clocks = clocksOf({ ...attributed, selfTimed })
      .join('; ')
      .replace(/^measured/, 'Measured');
    const bars = new Map([...attributed.bars].filter(([id]) => shown.includes(id)));
    const footnotes = [...(clocks === '' ? [] : [clocks]), ...barNotes({ bars })];
    const plotEnd = TITLE_HEIGHT + legend.height + options.height;
    const height = plotEnd + LEGEND_LINE * footnotes.length;
    const body = [
      `<title>${escapeMarkup(title)}</title><text y="18" x="4" font-size="15" font-weight="600" fill="currentColor">${escapeMarkup(label(title, 72))}</text>`,
      `<g transform="translate(0 ${TITLE_HEIGHT})">${legend.svg}</g>`,
      `<g transform="translate(0 ${TITLE_HEIGHT + legend.height})">${this.plot({ marginBottom: 44, marginRight: 24, ...options })}</g>`,
      ...footnotes.map(
        (footnote, line) =>
          `<text x="4" y="${plotEnd + LEGEND_LINE * (line + 1) - 5}" font-size="12" font-style="italic" fill="currentColor">${escapeMarkup(label(footnote, 90))}</text>`,
      ),
    ].join('');
    const frame = `xmlns="http://www.w3.org/2000/svg" width="${CHART_WIDTH}" height="${height}" viewBox="0 0 ${CHART_WIDTH} ${height}" font-family="sans-serif" role="img"`;
    return {
      name,
      inline: `<svg ${frame}>${body}</svg>`,
      file: `<svg ${frame} color="#000"><rect width="100%" height="100%" fill="#fff"/>${body}</svg>\n`,
    };
  }

  private legend(ids: readonly string[], attributed: Attributed): { svg: string; height: number } {
    let [x, y] = [12, 0];
    const entries = ids.map((id) => {
      const name = marked(attributed, id, label(id, LONGEST_ID));
      const width = 30 + CHARACTER * name.length;
      if (x + width > CHART_WIDTH) [x, y] = [12, y + LEGEND_LINE];
      x += width;
      return { id, name, x: x - width, y: y + LEGEND_LINE / 2 };
    });
    const height = y + LEGEND_LINE + 4;
    const marks = [
      Plot.dot(entries, { x: 'x', y: 'y', fill: 'id', symbol: 'id', r: 4.5 }),
      Plot.text(entries, {
        x: 'x',
        y: 'y',
        text: 'name',
        textAnchor: 'start',
        dx: 10,
      }),
    ];
    return {
      svg: this.plot({
        height,
        x: { type: 'identity', axis: null },
        y: { type: 'identity', axis: null },
        marks,
      }),
      height,
    };
  }

  private plot(options: Plot.PlotOptions): string {
    const domain = this.algorithms;
    const svg = Plot.plot({
      document,
      width: CHART_WIDTH,
      color: { domain, range: domain.map((_, index) => colourOf(index)) },
      symbol: { domain, range: domain.map((_, index) => symbolOf(index)) },
      ...options,
      marks: [logAxis(Plot.axisX, options.x), logAxis(Plot.axisY, options.y), ...(options.marks ?? [])],
    });
    // Attributes alone, which every SVG reader honours, in place of its style sheet.
    svg.querySelector('style')?.remove();
    svg.setAttribute('font-size', '12');
    svg.setAttribute('font-family', 'sans-serif');
    svg.setAttribute('overflow', 'visible');
    return svg.outerHTML;
  }
}

/** Left to itself, Plot blanks some of a log axis's labels, those at its ends among them. */
function logAxis(
  axis: (options: Plot.AxisXOptions) => Plot.Markish,
  scale: Plot.ScaleOptions = {},
): Plot.Markish {
  const { type, ticks, tickFormat, label, labelAnchor, labelArrow } = scale;
  return type === 'log'
    ? axis({ ticks, text: tickFormat as Plot.ChannelValue, label, labelAnchor, labelArrow })
    : null;
}
