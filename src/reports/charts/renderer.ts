// This file draws a chart as SVG, with its title, its legend and its footnotes.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { type Attribution, clockNotes, disqualificationNotes, marked } from '../attributions.js';
import { escapeMarkup, visible } from '../document.js';

/** Okabe and Ito's colours are safe for colour-blind readers. Grey replaces black, which would not show on a dark page. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#cc79a7', '#56b4e9', '#888888', '#c9bd1a'];
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'];

// With eight colours and seven symbols, a pair repeats only after 56 algorithms.
export const colourOf = (index: number): string => COLOURS[index % COLOURS.length];
const symbolOf = (index: number): string => SYMBOLS[index % SYMBOLS.length];

const CHART_WIDTH = 580;
/** A legend leaves room for parameters, which may be all that tells two ids apart. */
const MAX_ID_LENGTH = 70;
const [TITLE_HEIGHT, LEGEND_LINE, CHARACTER] = [30, 20, 7];

export interface Chart {
  /** `--charts` names the chart's file by this. */
  readonly name: string;
  /** The inline SVG takes the page's text colour. */
  readonly inline: string;
  /** The file's SVG is black on white, for a paper. */
  readonly file: string;
}

const { document } = parseHTML('<html></html>');

/** Shortens a text for a chart, and spells out its control characters. */
export function label(text: string, length = 22): string {
  const characters = [...visible(text).replace(/[\ufffe\uffff]/g, '')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** An algorithm has the same colour and symbol in every chart. Marks use the algorithm's id for both. */
export class ChartRenderer {
  constructor(private readonly algorithms: readonly string[]) {}

  draw(
    name: string,
    title: string,
    shown: readonly string[],
    options: Plot.PlotOptions & { height: number },
    attribution: Attribution,
  ): Chart {
    const legend = this.legend(
      this.algorithms.filter((id) => shown.includes(id)),
      attribution,
    );
    const selfTimed = new Set(shown.filter((id) => attribution.selfTimed.has(id)));
    const clocks = clockNotes({ ...attribution, selfTimed })
      .join('; ')
      .replace(/^measured/, 'Measured');
    const disqualified = new Map([...attribution.disqualified].filter(([id]) => shown.includes(id)));
    const footnotes = [...(clocks === '' ? [] : [clocks]), ...disqualificationNotes({ disqualified })];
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

  private legend(ids: readonly string[], attribution: Attribution): { svg: string; height: number } {
    let [x, y] = [12, 0];
    const entries = ids.map((id) => {
      const name = marked(attribution, id, label(id, MAX_ID_LENGTH));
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
    // Attributes replace Plot's style sheet, since every SVG reader honours them.
    svg.querySelector('style')?.remove();
    svg.setAttribute('font-size', '12');
    svg.setAttribute('font-family', 'sans-serif');
    svg.setAttribute('overflow', 'visible');
    return svg.outerHTML;
  }
}

/** Left to itself, Plot blanks some of a log axis's labels, including those at its ends. */
function logAxis(
  axis: (options: Plot.AxisXOptions) => Plot.Markish,
  scale: Plot.ScaleOptions = {},
): Plot.Markish {
  const { type, ticks, tickFormat, label, labelAnchor, labelArrow } = scale;
  return type === 'log'
    ? axis({ ticks, text: tickFormat as Plot.ChannelValue, label, labelAnchor, labelArrow })
    : null;
}
