import { Random } from '../../util/random.js';
import type { Checker, Finding } from './checker.js';
import type { TestCaseFamily } from './test-cases.js';

/** Enough to come upon the rarest movement on a plain map, with time to spare. */
const MOST_REFUSALS_IN_A_ROW = 500;
const SIZES_TRIED = 100;
const MOST_DRAWS = 10_000;

/** Deals a pathfinder puzzles that it takes. It learns from each refusal whether the rules were the cause, or the size. */
export class CaseGenerator<Rules, Size> {
  private readonly random: Random;
  /** As JSON. */
  private readonly takenRules = new Set<string>();
  private readonly refusedRules = new Set<string>();
  private largestTaken: Size | undefined;

  constructor(
    private readonly family: TestCaseFamily<Rules, Size>,
    private readonly examiner: Checker,
    private readonly count: number,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  /** What came of the nth puzzle. It is `unsupported` only if none that the pathfinder takes could be found. */
  async deal(nth: number): Promise<Finding> {
    const { family, count, random } = this;
    for (let refusals = 0; ; refusals++) {
      // Until it has taken one, any size may be the only one that it takes.
      const triesAnySize = this.largestTaken === undefined && refusals % 2 === 1;
      const size = triesAnySize
        ? family.randomSize(random.below(SIZES_TRIED), SIZES_TRIED, random)
        : family.randomSize(nth, count, random);
      const finding = await this.offer(this.drawRules(size), size);
      if (finding.kind !== 'unsupported' || refusals === MOST_REFUSALS_IN_A_ROW) return finding;
    }
  }

  private drawRules(size: Size): Rules {
    for (let draws = 1; ; draws++) {
      const rules = this.family.randomRules(size, this.random);
      if (draws === MOST_DRAWS || !this.refusedRules.has(JSON.stringify(rules))) return rules;
    }
  }

  private async offer(rules: Rules, wanted: Size): Promise<Finding> {
    const { family, largestTaken } = this;
    let finding = await this.offerAt(rules, wanted);
    for (const size of [
      ...family.similarSizes(wanted),
      ...(largestTaken === undefined ? [] : [largestTaken]),
    ])
      if (finding.kind === 'unsupported') finding = await this.offerAt(rules, size);
    if (largestTaken === undefined) return finding;
    // Refused at a size that it takes, so the rules are the cause, unless it has taken those too.
    const key = JSON.stringify(rules);
    if (finding.kind === 'unsupported' && !this.takenRules.has(key)) this.refusedRules.add(key);
    return finding;
  }

  private async offerAt(rules: Rules, size: Size): Promise<Finding> {
    const { family, largestTaken } = this;
    const puzzle = family.generate(rules, size, this.random);
    const finding = await this.examiner.examinePuzzle(puzzle);
    if (finding.kind === 'unsupported') return finding;
    this.takenRules.add(JSON.stringify(rules));
    if (largestTaken === undefined || family.placesIn(size) > family.placesIn(largestTaken))
      this.largestTaken = size;
    return finding;
  }
}
