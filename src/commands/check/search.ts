// This file looks for an entrant's first failure, on generated maps or on the user's level.
import { mapFromDefinition } from '../../formats/json-map.js';
import type { AnyDefinition } from '../../maps/definition.js';
import { withMovement } from '../../maps/movement-rules.js';
import type { Trip } from '../../maps/route.js';
import { definitionUnlessLarge } from '../../results/stored-map.js';
import { Random } from '../../util/random.js';
import type { RouteSource, SearchSettings } from './checked-kind.js';
import type { Checker } from './checker.js';
import type { CaseResult } from './failure.js';
import type { Scope } from './grid-cases.js';
import { Tally } from './tally.js';
import { randomForAdditions, type TestCaseFamily } from './test-cases.js';

export interface Searched {
  readonly outcome: CaseResult;
  /** The entrant accepted this many maps, and was asked the routes in the tally, up to its first failure. */
  readonly maps: number;
  readonly tally: Tally;
}

export interface SearchResult extends Searched {
  /** Goes on to maps that change between routes, unless those could show nothing new of the entrant. */
  readonly searchChanges?: () => Promise<Searched>;
  /** The maps came from this family, unless the user gave a level. */
  readonly family?: TestCaseFamily;
}

export function hasPassed({ outcome, tally }: SearchResult): boolean {
  return outcome.kind === 'passed' && !tally.gaveUpOnEverything;
}

/** One map that changes follows for this many that do not. */
const MAPS_PER_CHANGING_MAP = 8;
/** A large level may take seconds to prepare again. So updates get this share of the time so far, or the minimum. */
const UPDATE_SHARE = 0.25;
const MIN_UPDATE_MS = 2000;

/** Looks for a first failure, on the level or else in the first family of which the entrant accepts any map. */
export async function findFailure(
  checker: Checker,
  settings: SearchSettings,
  onProgress: (done: number) => void,
): Promise<SearchResult> {
  const { level, scope, count, seed } = settings;
  const { kind, entrant } = checker;
  const began = performance.now();
  const withChanges = (fixed: Searched, search: (source: RouteSource, tally: Tally) => Promise<Searched>) => {
    const updateMs = Math.max(MIN_UPDATE_MS, UPDATE_SHARE * (performance.now() - began));
    const source = kind.scenarios?.(entrant, scope);
    return { ...fixed, searchChanges: source && (() => search(source, new Tally(updateMs))) };
  };

  if (level) {
    const map = withMovement(level.map, scope);
    const definition = definitionUnlessLarge(map);
    const search = async (
      source: RouteSource,
      tally: Tally,
      onRoute?: typeof onProgress,
    ): Promise<Searched> => {
      const routes = source.levelRoutes({ ...level, map }, entrant, settings);
      const outcome = await checker.checkRoutes(map, definition, routes, tally, onRoute);
      return { outcome, maps: Number(outcome.kind !== 'unsupported'), tally };
    };
    return withChanges(await search(kind, new Tally(), onProgress), search);
  }

  const refusals: SearchResult[] = [];
  for (const family of kind.families(scope)) {
    const generator = new CaseGenerator(family, checker, scope, seed);
    const fixed = await generator.search({ source: kind, tally: new Tally(), count }, onProgress);
    const search = (source: RouteSource, tally: Tally): Promise<Searched> =>
      generator.search({ source, tally, count: Math.ceil(count / MAPS_PER_CHANGING_MAP) }, () => {});
    if (fixed.maps > 0) return { ...withChanges(fixed, search), family };
    refusals.push(fixed);
  }
  return refusals[0];
}

/** A series is of this many maps, whose routes come from the source and are counted in the tally. */
interface Series {
  readonly source: RouteSource;
  readonly tally: Tally;
  readonly count: number;
}

/** This many tries are ample to come upon the rarest movement rules on a plain map. */
const MAX_REFUSALS_IN_A_ROW = 500;
const SIZES_TRIED = 100;
const MAX_RULE_TRIES = 10_000;

/**
 * Generates test cases that the entrant accepts. Each refusal shows whether the rules or the size was the
 * cause.
 */
class CaseGenerator<Rules, Size> {
  private series!: Series;
  private readonly random: Random;
  private readonly additions: Random;
  /** Both sets hold rules as JSON. */
  private readonly acceptedRules = new Set<string>();
  private readonly refusedRules = new Set<string>();
  private largestAccepted: Size | undefined;

  constructor(
    private readonly family: TestCaseFamily<Rules, Size>,
    private readonly checker: Checker,
    private readonly scope: Scope,
    seed: number,
  ) {
    this.random = new Random(seed);
    this.additions = randomForAdditions(seed);
  }

  /** What the generator has learnt of the entrant's refusals carries over to the next series. */
  async search(series: Series, onProgress: (done: number) => void): Promise<Searched> {
    this.series = series;
    const { tally, count } = series;
    let maps = 0;
    for (; maps < count && !tally.isOutOfTime; onProgress(++maps)) {
      const outcome = await this.checkNth(maps);
      if (outcome.kind === 'failure') return { outcome, maps: maps + 1, tally };
      if (outcome.kind === 'passed') continue;
      if (maps === 0) return { outcome, maps, tally };
      break;
    }
    return { outcome: { kind: 'passed' }, maps, tally };
  }

  /** Checks the nth case. The outcome is `unsupported` only if no case was found that the entrant accepts. */
  private async checkNth(nth: number): Promise<CaseResult> {
    const { family, random } = this;
    const { count } = this.series;
    for (let refusals = 0; ; refusals++) {
      // Until the entrant has accepted a case, any size may be the only one that it accepts.
      const triesAnySize = this.largestAccepted === undefined && refusals % 2 === 1;
      const size = triesAnySize
        ? family.randomSize(random.below(SIZES_TRIED), SIZES_TRIED, random)
        : family.randomSize(nth, count, random);
      const outcome = await this.tryRules(this.unrefusedRules(size), size);
      if (outcome.kind !== 'unsupported' || refusals === MAX_REFUSALS_IN_A_ROW) return outcome;
    }
  }

  private unrefusedRules(size: Size): Rules {
    for (let tries = 1; ; tries++) {
      const rules = this.family.randomRules(size, this.random);
      if (tries === MAX_RULE_TRIES || !this.refusedRules.has(JSON.stringify(rules))) return rules;
    }
  }

  private async tryRules(rules: Rules, wanted: Size): Promise<CaseResult> {
    const { family, largestAccepted } = this;
    let outcome = await this.trySize(rules, wanted);
    for (const size of [
      ...family.similarSizes(wanted),
      ...(largestAccepted === undefined ? [] : [largestAccepted]),
    ])
      if (outcome.kind === 'unsupported') outcome = await this.trySize(rules, size);
    if (largestAccepted === undefined) return outcome;
    // A refusal at an accepted size is due to the rules, unless the entrant has accepted those too.
    const key = JSON.stringify(rules);
    if (outcome.kind === 'unsupported' && !this.acceptedRules.has(key)) this.refusedRules.add(key);
    return outcome;
  }

  private async trySize(rules: Rules, size: Size): Promise<CaseResult> {
    const { family, largestAccepted } = this;
    const plainCase = family.generate(rules, size, this.random);
    const variant = family.variant(plainCase, size, this.checker.entrant.supports ?? [], this.additions);
    let outcome = await this.tryMap(variant ?? plainCase.map, plainCase.routes);
    if (variant && outcome.kind === 'unsupported')
      outcome = await this.tryMap(plainCase.map, plainCase.routes);
    if (outcome.kind === 'unsupported') return outcome;
    this.acceptedRules.add(JSON.stringify(rules));
    if (largestAccepted === undefined || family.placesIn(size) > family.placesIn(largestAccepted))
      this.largestAccepted = size;
    return outcome;
  }

  private tryMap(definition: AnyDefinition, trips: readonly Trip[]): Promise<CaseResult> {
    const { checker, scope, additions } = this;
    const { source, tally } = this.series;
    const map = mapFromDefinition(definition);
    const routes = source.routesOn(map, trips, checker.entrant, scope, additions);
    return checker.checkRoutes(map, definition, routes, tally);
  }
}
