// This file looks for an entrant's first failure, on generated maps or on the user's level.
import { mapFromDefinition } from '../../formats/json-map.js';
import type { MapDefinition } from '../../maps/definition.js';
import { withMovement } from '../../maps/movement-rules.js';
import type { Trip } from '../../maps/route.js';
import { definitionUnlessLarge } from '../../results/stored-map.js';
import { Random } from '../../util/random.js';
import type { CheckedLevel, SearchSettings } from './checked-kind.js';
import type { Checker } from './checker.js';
import type { CaseResult } from './failure.js';
import type { Scope } from './grid-cases.js';
import { Tally } from './tally.js';
import { randomForAdditions, type TestCaseFamily } from './test-cases.js';

export interface SearchResult {
  readonly outcome: CaseResult;
  /** The entrant accepted this many maps, and was asked the routes in the tally, up to its first failure. */
  readonly maps: number;
  readonly tally: Tally;
  /** The maps came from this family, unless the user gave a level. */
  readonly family?: TestCaseFamily;
}

export function hasPassed({ outcome, tally }: SearchResult): boolean {
  return outcome.kind === 'passed' && !tally.gaveUpOnEverything;
}

/** Looks for a first failure, on the level or else in the first family of which the entrant accepts any map. */
export async function findFailure(
  checker: Checker,
  settings: SearchSettings,
  onProgress: (done: number) => void,
): Promise<SearchResult> {
  const { level, scope } = settings;
  if (level) return searchLevel(checker, level, settings, onProgress);
  const refusals: SearchResult[] = [];
  for (const family of checker.kind.families(scope)) {
    const result = await searchFamily(checker, family, settings, onProgress);
    if (result.maps > 0) return result;
    refusals.push(result);
  }
  return refusals[0];
}

async function searchFamily<Rules, Size>(
  checker: Checker,
  family: TestCaseFamily<Rules, Size>,
  { scope, count, seed }: SearchSettings,
  onProgress: (done: number) => void,
): Promise<SearchResult> {
  const generator = new CaseGenerator(family, checker, scope, count, seed);
  const { tally } = generator;
  let maps = 0;
  for (; maps < count; onProgress(++maps)) {
    const outcome = await generator.checkNth(maps);
    if (outcome.kind === 'failure') return { outcome, maps: maps + 1, tally, family };
    if (outcome.kind === 'passed') continue;
    if (maps === 0) return { outcome, maps, tally, family };
    break;
  }
  return { outcome: { kind: 'passed' }, maps, tally, family };
}

async function searchLevel(
  checker: Checker,
  level: CheckedLevel,
  settings: SearchSettings,
  onProgress: (done: number) => void,
): Promise<SearchResult> {
  const map = withMovement(level.map, settings.scope);
  const routes = checker.kind.levelRoutes({ ...level, map }, checker.entrant, settings);
  const tally = new Tally();
  const outcome = await checker.checkRoutes(map, definitionUnlessLarge(map), routes, tally, onProgress);
  return { outcome, maps: Number(outcome.kind !== 'unsupported'), tally };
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
  readonly tally = new Tally();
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
    private readonly count: number,
    seed: number,
  ) {
    this.random = new Random(seed);
    this.additions = randomForAdditions(seed);
  }

  /** Checks the nth case. The outcome is `unsupported` only if no case was found that the entrant accepts. */
  async checkNth(nth: number): Promise<CaseResult> {
    const { family, count, random } = this;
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

  private tryMap(definition: MapDefinition, trips: readonly Trip[]): Promise<CaseResult> {
    const { checker, scope, additions, tally } = this;
    const map = mapFromDefinition(definition);
    const routes = checker.kind.routesOn(map, trips, checker.entrant, scope, additions);
    return checker.checkRoutes(map, definition, routes, tally);
  }
}
