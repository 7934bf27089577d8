import type { Trace } from './record.js';

/** Where several nodes share a spot on the screen, the highest of their states is shown. */
export const [UNTOUCHED, VISITED, FRONTIER, PATH, CURRENT] = [0, 1, 2, 3, 4];

/** A playback holds the state of every node as a trace plays. */
export class Playback {
  readonly states: Uint8Array;
  step = 0;
  private event = 0;

  constructor(private readonly trace: Trace) {
    this.states = new Uint8Array(trace.map.nodeCount);
  }

  get isOver(): boolean {
    return this.step === this.trace.steps.length;
  }

  /** Returns the node of the last step played, or -1. */
  get current(): number {
    return this.step === 0 || this.isOver ? -1 : this.trace.nodes[this.trace.steps[this.step - 1]];
  }

  advance(steps: number): this {
    const { trace, states } = this;
    this.step = Math.min(trace.steps.length, this.step + steps);
    // Bellman-Ford has no frontier, so every node that it has reached counts as visited.
    const reached = trace.answer.expanded === null ? VISITED : FRONTIER;
    for (const end = trace.endOf(this.step - 1); this.event < end; this.event++) {
      states[trace.nodes[this.event]] = trace.isSettling[this.event] ? VISITED : reached;
    }
    return this;
  }
}
