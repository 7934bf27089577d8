import { onMap } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import { type Failed, isFailed, type PathAnswer } from '../entrants/solver.js';
import { mapFromDefinition } from '../formats/json-map.js';
import type { Puzzle } from '../generate/puzzles.js';
import type { AnyMap } from '../model/map.js';
import type { Trip } from '../model/route.js';
import { trip, tripProblem } from '../problems/trip/kind.js';
import { Interview } from '../timing/interview.js';

/** Routes are asked this many at a time, so that a fault on a large level shows early. */
const ROUTES_AT_ONCE = 30;

export interface Failure {
  readonly kind: 'failure';
  readonly map: AnyMap;
  /** `null` for a user's level that is too large to copy. */
  readonly definition: Puzzle['map'] | null;
  /** All that the instance was asked. The last one failed. */
  readonly routes: readonly Trip[];
  readonly status: Exclude<Failed['status'], 'unsupported'>;
  readonly note: string;
  readonly answer: PathAnswer | null;
}

export type Finding =
  Failure | { readonly kind: 'passed' } | { readonly kind: 'unsupported'; readonly note: string };

/** Puts maps and routes to one pathfinder, and judges its answers. */
export class Examiner {
  private readonly interview: Interview;

  constructor(
    private readonly entrant: Entrant,
    private readonly timeoutMsOn: (map: AnyMap) => number,
    onPrint: (text: string) => void,
    /** Without it, preparing gets as long as a call does. */
    private readonly prepareTimeoutMs?: number,
  ) {
    this.interview = new Interview(entrant, onPrint);
  }

  examinePuzzle({ map, routes }: Puzzle): Promise<Finding> {
    return this.examine(mapFromDefinition(map), map, routes);
  }

  async examine(
    map: AnyMap,
    definition: Failure['definition'],
    routes: readonly Trip[],
    onProgress?: (routes: number) => void,
  ): Promise<Finding> {
    const failure = (
      route: number,
      { status, note }: Pick<Failed, 'status' | 'note'>,
      answer: PathAnswer | null,
    ): Finding =>
      status === 'unsupported'
        ? { kind: status, note }
        : { kind: 'failure', map, definition, routes: routes.slice(0, route + 1), status, note, answer };
    const timeoutMs = this.timeoutMsOn(map);
    const refusal = await this.interview.open(map, timeoutMs, this.prepareTimeoutMs ?? timeoutMs);
    if (refusal) return failure(0, refusal, null);

    const pledge = onMap(this.entrant, map);
    const { judge, optimum } = trip.judge(map, true);
    for (let first = 0; first < routes.length; first += ROUTES_AT_ONCE) {
      const asked = routes.slice(first, first + ROUTES_AT_ONCE).map(tripProblem);
      for (const [index, outcome] of (await this.interview.ask(asked)).entries()) {
        if (isFailed(outcome)) return failure(first + index, outcome, null);
        const answer = outcome.answer as PathAnswer;
        const { status, note } = judge(asked[index], answer, pledge, optimum(asked[index]));
        if (status === 'wrong') return failure(first + index, { status, note: note ?? '' }, answer);
      }
      onProgress?.(first + asked.length);
    }
    return { kind: 'passed' };
  }

  /** Returns the pathfinder's path for each route, unjudged, or `null` where it gives none. */
  async pathsOn({ map: definition, routes }: Puzzle): Promise<PathAnswer['path'][]> {
    const map = mapFromDefinition(definition);
    const timeoutMs = this.timeoutMsOn(map);
    if (await this.interview.open(map, timeoutMs, this.prepareTimeoutMs ?? timeoutMs)) return [];
    const outcomes = await this.interview.ask(routes);
    return outcomes.map((outcome) => (isFailed(outcome) ? null : (outcome.answer as PathAnswer).path));
  }

  /** The next map gets a fresh process. */
  stop(): Promise<void> {
    return this.interview.stop();
  }
}
