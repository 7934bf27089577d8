import type { Constraint } from './constraints.js';
import type { Diagram } from './diagram.js';
import type { DiagramSearch } from './diagram-search.js';

/**
 * What its constraints leave to one agent. Many branches of a search put the same constraints on an agent, and
 * they all get the same object, so what is worked out for one of them serves the rest.
 */
export class Leeway {
  private narrower: Map<string, Leeway | undefined> | undefined;

  private constructor(
    private readonly search: DiagramSearch,
    readonly agent: number,
    private readonly constraints: readonly Constraint[],
    readonly diagram: Diagram,
  ) {}

  /** For an agent whose shortest path has that cost. */
  static unconstrained(search: DiagramSearch, agent: number, cost: number): Leeway {
    return new Leeway(search, agent, [], search.find(agent, [], cost) as Diagram);
  }

  get cost(): number {
    return this.diagram.cost;
  }

  /** With one more constraint; `undefined` if that leaves no path. */
  under(constraint: Constraint): Leeway | undefined {
    const { search, agent, cost } = this;
    const { key, bans, leastCost, mostCost } = constraint;
    this.narrower ??= new Map();
    if (!this.narrower.has(key)) {
      const constraints = [...this.constraints, constraint];
      const isMet = bans.length === 0 && leastCost <= cost && cost <= mostCost;
      const diagram = isMet ? this.diagram : search.find(agent, constraints, cost);
      this.narrower.set(key, diagram && new Leeway(search, agent, constraints, diagram));
    }
    return this.narrower.get(key);
  }
}
