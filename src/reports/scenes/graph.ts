import type { Graph } from '../../maps/graph.js';
import type { Cell, Place } from '../../maps/types.js';
import { arrow, chevron, keepingRight, round } from './lines.js';
import { asMark, COLOURS } from './marks.js';
import { type Layout, Scene, svgShape, svgText, type TextLayout } from './scene.js';

export const MAX_LABELLED_NODES = 40;
const MAX_RING_NODES = 200;
const MARGIN = 1.5;
const NAME_RADIUS = 0.38;
const ARROW_GAP = 0.4;

export class GraphScene extends Scene<Graph> {
  /** Returns `undefined` for a large graph without coordinates. */
  static of(graph: Graph): GraphScene | undefined {
    const isDrawable = graph.data.coordinates !== null || graph.nodeCount <= MAX_RING_NODES;
    return isDrawable ? new GraphScene(graph, layoutOf(graph)) : undefined;
  }

  terrain(): string {
    const lines = Array.from(this.edges(), ([from, to]) => `M${from}L${to}`);
    // On a large graph, arrowheads would hide the edges.
    const heads = Array.from(this.isLabelled && this.map.data.directed ? this.edges() : [], ([from, to]) =>
      chevron(from, to, Math.hypot(to[0] - from[0], to[1] - from[1]) - NAME_RADIUS, 0.28),
    );
    const style = `fill="none" stroke="${COLOURS.line}" stroke-width="${0.05 * this.unit}"`;
    return asMark('edge', svgShape(lines, style)) + asMark('edgeDirection', svgShape(heads, style));
  }

  nodes(isIncluded: (node: number) => boolean, attributes: string): string {
    const pieces: string[] = [];
    for (let node = 0; node < this.map.nodeCount; node++)
      if (isIncluded(node))
        pieces.push(`M${this.layout.centreOf(node)}m-.6 0a.6 .6 0 1 0 1.2 0a.6 .6 0 1 0-1.2 0`);
    return svgShape(pieces, attributes);
  }

  textLayout(): TextLayout | undefined {
    return this.isLabelled
      ? undefined
      : { ...this.layout, hasCells: false, joinsNodes: true, locate: (place) => this.locate(place) };
  }

  override labels(): string {
    const { map, layout } = this;
    if (!this.isLabelled) return '';
    // A weight stands nearer its source, so that the two directions of a pair can be told apart.
    const weights = Array.from(this.edges(), ([[x0, y0], [x1, y1], weight]) =>
      svgText(
        0.58 * x0 + 0.42 * x1,
        0.58 * y0 + 0.42 * y1,
        0.42,
        '#333',
        String(Number(weight.toPrecision(4))),
        true,
      ),
    );
    return (
      asMark('weight', weights.join('')) +
      Array.from({ length: map.nodeCount }, (_, node) => {
        const [x, y] = layout.centreOf(node);
        return `<circle cx="${x}" cy="${y}" r="${NAME_RADIUS}" fill="#fff" stroke="${COLOURS.wall}" stroke-width=".04"/>${svgText(x, y, 0.48, '#111', String(map.placeOf(node)).slice(0, 12))}`;
      }).join('')
    );
  }

  locate(place: Place): Cell | undefined {
    const node = this.map.find(place);
    return node < 0 ? undefined : this.layout.centreOf(node);
  }

  /** A small graph's nodes carry their names, so its markers stand above them. */
  protected override markerCentre([x, y]: Cell): Cell {
    return [x, this.isLabelled ? round(y - 0.9) : y];
  }

  /** A small graph's names and weights would hide an arrow, so it stands beside its edge. */
  override stepArrow(from: Cell, to: Cell, length: number): string {
    if (!this.isLabelled) return super.stepArrow(from, to, length);
    const [tail, tip] = keepingRight([from, to], ARROW_GAP);
    return tail ? arrow(tail, tip, length / 2, length) : '';
  }

  /** A cross must show round the name of a node. */
  protected override get crossSize(): number {
    return this.isLabelled ? 0.55 : super.crossSize;
  }

  private get isLabelled(): boolean {
    return this.map.nodeCount <= MAX_LABELLED_NODES;
  }

  /** Yields each edge's two ends and its weight. An undirected edge is yielded once. */
  private *edges(): Generator<[Cell, Cell, number]> {
    const { firstEdge, targets, weights, directed } = this.map.data;
    for (let node = 0; node < this.map.nodeCount; node++) {
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (directed || targets[edge] >= node)
          yield [this.layout.centreOf(node), this.layout.centreOf(targets[edge]), weights[edge]];
      }
    }
  }
}

/** A graph without coordinates is laid out as a ring. */
function layoutOf({ nodeCount, data: { coordinates } }: Graph): Layout {
  const onRing = (_: unknown, index: number): number => {
    const angle = (2 * Math.PI * (index >> 1)) / nodeCount;
    return index % 2 === 0 ? -Math.cos(angle) : Math.sin(angle);
  };
  const points = coordinates ?? Float64Array.from({ length: 2 * nodeCount }, onRing);
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  points.forEach((value, index) => {
    low[index % 2] = Math.min(low[index % 2], value);
    high[index % 2] = Math.max(high[index % 2], value);
  });
  const side = Math.min(300, coordinates ? 4 * Math.sqrt(nodeCount) : 8 + nodeCount / 2);
  const scale = side / (Math.max(high[0] - low[0], high[1] - low[1]) || 1);
  return {
    width: round((high[0] - low[0]) * scale + 2 * MARGIN),
    height: round((high[1] - low[1]) * scale + 2 * MARGIN),
    centreOf: (node: number): Cell => [
      round(MARGIN + (points[2 * node] - low[0]) * scale),
      round(MARGIN + (high[1] - points[2 * node + 1]) * scale),
    ],
  };
}
