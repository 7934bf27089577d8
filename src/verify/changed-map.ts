import type { Cell, Place } from '../model/contracts.js';
import { covers, footprintOf, withUnitSize } from '../model/footprint.js';
import { Graph, toAdjacency } from '../model/graph.js';
import { FLOOR, Grid } from '../model/grid.js';
import type { AnyMap } from '../model/map.js';
import type { Change, Passage } from '../model/route.js';

/** What changes have made of a map. Each state is built anew from the original, unlike the one that planners see. */
export class ChangedMap {
  private readonly verdicts = new Map<string, { passage: Passage; isOpen: boolean }>();

  constructor(private readonly original: AnyMap) {}

  apply({ block, open }: Change, agent: Place): void {
    const { original } = this;
    const set = (passage: Passage, isOpen: boolean): void => {
      const isTwoWay = original.type === 'graph' && !original.data.directed;
      for (const way of isTwoWay ? [passage, passage.toReversed() as unknown as Passage] : [passage]) {
        this.verdicts.set(JSON.stringify(way), { passage: way, isOpen });
      }
    };
    const isUnderAgent = (passage: Passage): boolean =>
      original.type === 'grid' && covers(original.data, agent as Cell, passage as Cell);
    for (const passage of block) if (!isUnderAgent(passage)) set(passage, false);
    for (const passage of open) set(passage, true);
  }

  build(): AnyMap {
    const { original } = this;
    if (this.verdicts.size === 0) return original;
    return original.type === 'grid' ? this.buildGrid(original) : this.buildGraph(original);
  }

  private buildGrid({ data }: Grid): Grid {
    const footprint = footprintOf(data);
    const ground = footprint.ground.slice();
    for (const { passage, isOpen } of this.verdicts.values()) {
      const node = (passage as Cell)[0] * data.height + (passage as Cell)[1];
      ground[node] = isOpen ? footprint.ground[node] || data.terrains.length : 0;
    }
    const { guards, walls } = footprint;
    const level = { ...data, cells: ground, guards, walls, terrains: [...data.terrains, FLOOR] };
    return new Grid(data.footprint ? withUnitSize(level, footprint.size) : level);
  }

  private buildGraph(graph: Graph): Graph {
    const { firstEdge, targets, weights } = graph.data;
    const sources = new Int32Array(targets.length);
    for (let node = 0; node < graph.nodeCount; node++)
      sources.fill(node, firstEdge[node], firstEdge[node + 1]);
    const isKept = new Uint8Array(targets.length).fill(1);
    for (const { passage, isOpen } of this.verdicts.values()) {
      const [from, to] = (passage as readonly Place[]).map((name) => graph.find(name));
      for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++)
        if (targets[edge] === to) isKept[edge] = Number(isOpen);
    }
    const kept = (_: number, edge: number): boolean => isKept[edge] === 1;
    return new Graph({
      ...graph.data,
      ...toAdjacency(graph.nodeCount, sources.filter(kept), targets.filter(kept), weights.filter(kept)),
    });
  }
}
