import { doubled, INITIAL_CAPACITY } from '../../search/arrays.js';
import type { PathBuffer } from '../../search/path.js';
import { SearchStats } from '../../search/search-state.js';
import { Climb } from './climb.js';
import type { Hierarchy } from './hierarchy.js';

/** A query on a hierarchy: `begin`, run one climb and then the other, `meet`, and then perhaps `unpack`. */
export class HierarchyQuery {
  readonly stats = new SearchStats();
  readonly forward: Climb;
  readonly backward: Climb;
  /** Of the path that `meet` found. */
  cost = Infinity;
  private top = -1;
  private stack = new Int32Array(INITIAL_CAPACITY);
  /** For `stripLoops`, by the map's node. Empty if no move is free. */
  private readonly lastVisit: Int32Array;

  constructor(private readonly hierarchy: Hierarchy) {
    this.forward = new Climb(hierarchy, 'forward', this.stats);
    this.backward = new Climb(hierarchy, 'backward', this.stats);
    this.lastVisit = new Int32Array(
      hierarchy.shortcuts.hasFreeMove.includes(1) ? hierarchy.rankOf.length : 0,
    ).fill(-1);
  }

  begin(): void {
    this.stats.expanded = 0;
    this.stats.relaxations = 0;
    this.forward.clear();
    this.backward.clear();
  }

  /** Returns whether there is a path. */
  meet(): boolean {
    const { forward, backward } = this;
    const { touched, touchedCount } = backward;
    let cost = Infinity;
    let top = -1;
    for (let index = 0; index < touchedCount; index++) {
      const node = touched[index];
      const through = forward.distance[node] + backward.distance[node];
      if (through >= cost) continue;
      cost = through;
      top = node;
    }
    this.cost = cost;
    this.top = top;
    return top >= 0;
  }

  /** Adds the map's nodes from the one seed to the other. */
  unpack(pathBuffer: PathBuffer): void {
    const { forward, backward } = this;
    const { nodeOf, twinBit } = this.hierarchy;
    const mark = pathBuffer.length;
    pathBuffer.push(nodeOf[forward.retrace(this.top)]);
    backward.retrace(this.top);
    let mayLoop = 0;
    for (let index = 0; index < forward.arcCount; index++)
      mayLoop |= this.unpackArc(forward.arcs[index], pathBuffer);
    for (let index = backward.arcCount - 1; index >= 0; index--)
      mayLoop |= this.unpackArc(backward.arcs[index] ^ twinBit, pathBuffer);
    // Called every time, if only on the last node: V8 would drop this code when a rare call first came.
    if (this.lastVisit.length > 0) this.stripLoops(pathBuffer, mayLoop ? mark : pathBuffer.length - 1);
  }

  /** Returns 1 if any of its moves is free. */
  private unpackArc(whole: number, pathBuffer: PathBuffer): number {
    const { parts, runs, hasFreeMove } = this.hierarchy.shortcuts;
    let depth = 0;
    for (let arc = whole; ; arc = this.stack[--depth]) {
      for (; parts[2 * arc] >= 0; arc = parts[2 * arc]) {
        if (depth === this.stack.length) this.stack = doubled(this.stack);
        this.stack[depth++] = parts[2 * arc + 1];
      }
      const start = ~parts[2 * arc];
      const count = parts[2 * arc + 1];
      pathBuffer.reserve(pathBuffer.length + count);
      const { nodes, length } = pathBuffer;
      for (let index = 0; index < count; index++) nodes[length + index] = runs[start + index];
      pathBuffer.length += count;
      if (depth === 0) return hasFreeMove[whole];
    }
  }

  /** Where a cycle is free, two shortcuts may pass the same node. */
  private stripLoops(pathBuffer: PathBuffer, mark: number): void {
    const { lastVisit } = this;
    const { nodes, length } = pathBuffer;
    for (let index = mark; index < length; index++) lastVisit[nodes[index]] = index;
    pathBuffer.length = mark;
    for (let index = mark; index < length; index = lastVisit[nodes[index]] + 1)
      nodes[pathBuffer.length++] = nodes[index];
  }
}
