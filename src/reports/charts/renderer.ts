// This file draws a chart as SVG, with its title, its legend and its footnotes.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { type Attribution, clockNotes, disqualificationNotes, marked } from '../attributions.js';
import { escapeMarkup, visible } from '../document.js';
import { fitted, labelLength } from './axes.js';

/** Okabe and Ito's colours are safe for colour-blind readers. Grey replaces black, which would not show on a dark page. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#cc79a7', '#56b4e9', '#888888', '#c9bd1a'];
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'];

// With eight colours and seven symbols, a pair repeats only after 56 algorithms.
const colourOf = (index: number): string => COLOURS[index % COLOURS.length];
const symbolOf = (index: number): string => SYMBOLS[index % SYMBOLS.length];

/** A chart is laid out twice, since a wide one that is scaled down for a phone cannot be read. */
const WIDE: Size = { width: 580, isNarrow: false };
const NARROW: Size = { width: 340, isNarrow: true };
/** A legend leaves room for parameters, which may be all that tells two ids apart. */
const MAX_ID_LENGTH = 70;
const MAX_TEXT_LENGTH = 240;
const FONT_SIZE = 12;
/** A character of a wide sans-serif font takes about this many pixels. */
const CHARACTER = 7;
export const DIGIT = 7.5;
const LINE = 17;

export interface Size {
  readonly width: number;
  readonly isNarrow: boolean;
}

export type PlotLayout = Plot.PlotOptions & Record<'height' | 'marginRight', number>;

interface ChartContent {
  readonly name: string;
  readonly title: string;
  /** The legend has these algorithms. */
  readonly shown: readonly string[];
  readonly notes?: readonly string[];
  layOut(size: Size): PlotLayout;
}

export interface Chart {
  /** `--charts` names the chart's file by this. */
  readonly name: string;
  /** The inline SVG takes the page's text colour. It has both layouts, of which the page shows one. */
  readonly inline: string;
  /** The file's SVG is black on white, for a paper. */
  readonly file: string;
}

/** A chart is a stack of these parts. */
interface Part {
  readonly svg: string;
  readonly height: number;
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

  draw(content: ChartContent, attribution: Attribution): Chart {
    const [wide, narrow] = [WIDE, NARROW].map((size) => {
      let height = 0;
      const parts = this.partsOf(content, attribution, size).map((part) => {
        height += part.height;
        return `<g transform="translate(0 ${height - part.height})">${part.svg}</g>`;
      });
      return {
        frame: `xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${height}" viewBox="0 0 ${size.width} ${height}" font-family="sans-serif" role="img"`,
        body: `<title>${escapeMarkup(content.title)}</title>${parts.join('')}`,
      };
    });
    return {
      name: content.name,
      inline: `<svg class="wide" ${wide.frame}>${wide.body}</svg><svg class="narrow" ${narrow.frame}>${narrow.body}</svg>`,
      file: `<svg ${wide.frame} color="#000"><rect width="100%" height="100%" fill="#fff"/>${wide.body}</svg>\n`,
    };
  }

  /** Plot cannot wrap the label of an axis, so the labels are parts of their own. */
  private partsOf(
    { title, shown, notes = [], layOut }: ChartContent,
    attribution: Attribution,
    size: Size,
  ): Part[] {
    const { width } = size;
    const { x = {}, y = {}, ...layout } = layOut(size);
    // The margins grow to hold the labels of the y axis, and the labels at the ends of the x axis.
    const inset = x.inset ?? 0;
    const overhang = (DIGIT * labelLength(x)) / 2 + 2 - inset;
    const marginLeft = Math.max(layout.marginLeft ?? 0, overhang, y.domain ? 18 + DIGIT * labelLength(y) : 0);
    const marginRight = Math.max(layout.marginRight, overhang);
    const room = (width - marginLeft - marginRight - 2 * inset) / DIGIT;
    const axes = { x: { ...fitted(x, room), label: null }, y: { ...y, label: null } };
    const ids = this.algorithms.filter((id) => shown.includes(id));
    return [
      // A run's name has a line of its own in a narrow chart, so that the charts of several runs line up.
      paragraph(size.isNarrow ? title.split(/(?<=:) /) : title, width, 'font-weight="600"', 15),
      this.legend(ids, attribution, width),
      paragraph(y.label ?? '', width, 'aria-label="y-axis label"'),
      {
        svg: this.plot({ width, marginBottom: 24, ...layout, marginLeft, marginRight, ...axes }),
        height: layout.height,
      },
      paragraph(x.label ?? '', width, 'aria-label="x-axis label" text-anchor="middle"', FONT_SIZE, width / 2),
      ...[...footnotesOn(ids, attribution), ...notes].map((note) =>
        paragraph(note, width, 'font-style="italic"'),
      ),
    ];
  }

  private legend(ids: readonly string[], attribution: Attribution, width: number): Part {
    let [x, y] = [8, 0];
    const entries = ids.map((id) => {
      const lines = wrapped(marked(attribution, id, label(id, MAX_ID_LENGTH)), width - 24);
      const own = 26 + CHARACTER * stringWidth(lines[0]);
      if (x > 8 && x + own > width + 8) [x, y] = [8, y + LINE];
      const entry = { id, name: lines.join('\n'), x, y: y + (LINE * lines.length) / 2 };
      [x, y] = [x + own, y + LINE * (lines.length - 1)];
      return entry;
    });
    const height = y + LINE + 6;
    const marks = [
      Plot.dot(entries, { x: 'x', y: 'y', fill: 'id', symbol: 'id', r: 4.5 }),
      Plot.text(entries, { x: 'x', y: 'y', text: 'name', textAnchor: 'start', dx: 10 }),
    ];
    const inPixels = { type: 'identity', axis: null } as const;
    return { svg: this.plot({ width, height, x: inPixels, y: inPixels, marks }), height };
  }

  private plot(options: Plot.PlotOptions): string {
    const domain = this.algorithms;
    const svg = Plot.plot({
      document,
      color: { domain, range: domain.map((_, index) => colourOf(index)) },
      symbol: { domain, range: domain.map((_, index) => symbolOf(index)) },
      ...options,
      marks: [logAxis(Plot.axisX, options.x), logAxis(Plot.axisY, options.y), ...(options.marks ?? [])],
    });
    // Attributes replace Plot's style sheet, since every SVG reader honours them.
    svg.querySelector('style')?.remove();
    svg.setAttribute('font-size', String(FONT_SIZE));
    svg.setAttribute('font-family', 'sans-serif');
    svg.setAttribute('overflow', 'visible');
    return svg.outerHTML;
  }
}

/** Breaks a text into lines of at most that many pixels. */
function wrapped(text: string, width: number, character = CHARACTER): string[] {
  return wrapAnsi(text, Math.floor(width / character), { hard: true }).split('\n');
}

function paragraph(
  text: string | readonly string[],
  width: number,
  attributes: string,
  size = FONT_SIZE,
  x = 2,
): Part {
  if (text === '') return { svg: '', height: 0 };
  // Only the title is larger, and it is bold too.
  const character = size * (size > FONT_SIZE ? 0.62 : 0.56);
  const lines = [text].flat().flatMap((line) => wrapped(label(line, MAX_TEXT_LENGTH), width - 4, character));
  const leading = size + 5;
  const spans = lines.map(
    (line, index) => `<tspan x="${x}" y="${leading * (index + 1) - 3}">${escapeMarkup(line)}</tspan>`,
  );
  return {
    svg: `<text font-size="${size}" fill="currentColor" ${attributes}>${spans.join(' ')}</text>`,
    height: leading * lines.length + 5,
  };
}

function footnotesOn(ids: readonly string[], attribution: Attribution): string[] {
  const selfTimed = new Set(ids.filter((id) => attribution.selfTimed.has(id)));
  const clocks = clockNotes({ ...attribution, selfTimed }).join('; ');
  const disqualified = new Map([...attribution.disqualified].filter(([id]) => ids.includes(id)));
  return [clocks.replace(/^measured/, 'Measured'), ...disqualificationNotes({ disqualified })];
}

/** Left to itself, Plot blanks some of a log axis's labels, including those at its ends. */
function logAxis(
  axis: (options: Plot.AxisXOptions) => Plot.Markish,
  scale: Plot.ScaleOptions = {},
): Plot.Markish {
  const { type, ticks, tickFormat } = scale;
  return type === 'log' ? axis({ ticks, text: tickFormat as Plot.ChannelValue, label: null }) : null;
}
