import { type Applicant, entrantOf } from '../entrants/applicants.js';
import { gatherApplicants } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import { newScratch, removeScratch } from '../entrants/scratch.js';
import { isFailed } from '../entrants/solver.js';
import { isFile } from '../formats/built-ins.js';
import { joinLabel } from '../formats/labelled.js';
import { toArray } from '../model/collections.js';
import { InputError, type Warn } from '../model/errors.js';
import { percent, plural } from '../reports/units.js';
import { ruleAdvice } from '../reports/verdict.js';
import { isAnswered, isFailure, type Row } from '../results/schema.js';
import { summaryOf } from '../results/summary.js';
import { runInMemory } from '../run/benchmark.js';
import { parseRunOptions } from '../run/options.js';
import { makePlan, type Plan } from '../run/plan.js';
import { type DuelScores, judgeSlowdown, type Slowdown } from '../stats/slowdown.js';
import type { SuiteSettings } from '../suite/options.js';
import { type Arena, duelOnce } from '../timing/duel.js';
import { inspector } from '../timing/inspect.js';
import { expandedIn, faultOf, mayCache, type Pair, wasRightInBoth } from './answers.js';
import { arenasOf } from './arenas.js';
import { findBase } from './base.js';
import type { GateResult, GateVerdict } from './result.js';

const OLD = 'base';
const NEW = 'change';

export interface GateSettings {
  readonly plugin: string;
  readonly base: string;
  readonly suite: SuiteSettings;
  /** Fractions. */
  readonly maxSlowdown: number;
  readonly maxExpanded: number | undefined;
  /** Seconds. */
  readonly budget: number;
  readonly timeout: number;
  readonly prepareTimeout: number;
}

/** Holds a plug-in to its base: first every answer, then its time. */
export class Gate {
  private readonly scratch = newScratch();
  private readonly signal: AbortSignal;
  /** What is known so far. */
  private facts: Omit<GateResult, 'verdict' | 'reason'>;

  constructor(
    private readonly settings: GateSettings,
    private readonly warn: Warn,
    interruption: AbortSignal,
  ) {
    const { plugin, base, maxSlowdown, budget } = settings;
    const spent = new AbortController();
    setTimeout(() => spent.abort(), 1000 * budget).unref();
    this.signal = AbortSignal.any([interruption, spent.signal]);
    this.facts = {
      change: null,
      interval: null,
      plugin,
      base,
      commit: null,
      maxSlowdown,
      scores: null,
      expanded: null,
      routes: 0,
      verified: 0,
      processes: 0,
      askedOnce: false,
      faults: [],
      notes: [],
    };
  }

  async decide(): Promise<GateResult> {
    try {
      const [verdict, reason] = await this.examine();
      return { verdict, ...this.facts, reason };
    } finally {
      removeScratch(this.scratch);
    }
  }

  private async examine(): Promise<[GateVerdict, string]> {
    const { base, budget, maxExpanded } = this.settings;
    const { now, old } = await this.enter();
    const isRunnable = typeof old === 'object';
    const { plan, pairs, isWhole } = await this.verify(isRunnable ? [old, now] : [now]);
    const { faults, routes, expanded } = this.facts;

    if (faults.length > 0) return ['wrong', `it fails ${faults.length} of ${plural(routes, 'route')}`];
    if (!isWhole)
      return [
        'undecided',
        `the budget of ${budget} s was spent before every route was verified; raise --budget`,
      ];
    if (this.facts.verified === 0)
      throw new InputError(
        `${this.settings.plugin}: ran on no route, so nothing was checked: ${pairs[0].now.note}`,
      );
    if (old === undefined)
      return ['new', `${base} has no such plug-in, so its answers were verified and nothing was timed`];
    if (!isRunnable) return ['undecided', `its answers are right, but the base could not be loaded: ${old}`];
    if (!pairs.some(wasRightInBoth))
      return [
        'undecided',
        `its answers are right, but the base has none to time them against: ${pairs[0].old?.note}`,
      ];
    if (maxExpanded !== undefined && expanded !== null && expanded.change > maxExpanded + 1e-12)
      return [
        'slower',
        `it expands ${percent(expanded.change)} vertices, and --max-expanded is ${percent(maxExpanded)}`,
      ];

    const askedOnce = mayCache(pairs.filter(wasRightInBoth));
    this.learn({ askedOnce });
    const arenas = await arenasOf(plan.parts, (route) => wasRightInBoth(pairs[route]), askedOnce);
    const outcome = await this.race([old, now], arenas);
    if (outcome[0] === 'passed' && maxExpanded !== undefined && expanded === null)
      return ['undecided', '--max-expanded could not be applied, since a version reports no expanded counts'];
    const timed = pairs.filter(wasRightInBoth).length;
    if (timed === routes) return outcome;
    return [
      outcome[0],
      `${outcome[1]}; but of ${plural(routes, 'route')}, only ${this.facts.verified} could be verified and ${timed} timed`,
    ];
  }

  /** The base is `undefined` if it has no such plug-in, and a reason if that cannot be loaded. */
  private async enter(): Promise<{ now: Entrant; old: Entrant | string | undefined }> {
    const { plugin, base, timeout } = this.settings;
    if (!isFile(plugin)) throw new InputError(`${plugin}: no such plug-in file; gate takes one`);
    const { file, commit, notes } = findBase(plugin, base, this.scratch);
    this.learn({ commit, notes });
    const applicantFor = async (label: string, target: string): Promise<Applicant> => {
      const settings = { plugin: [joinLabel({ label, target })], program: [], gppc: [] };
      return (
        await gatherApplicants([], { settings, project: process.cwd(), inspect: inspector(timeout) })
      )[0];
    };
    const [now, old] = await Promise.all([applicantFor(NEW, plugin), file && applicantFor(OLD, file)]);
    if (!old) return { now: entrantOf(now), old: undefined };
    // A file that the user named must load. A revision cannot be mended, and may be what the change mends.
    if (commit === null || !(old.outcome instanceof InputError))
      return { now: entrantOf(now), old: entrantOf(old) };
    return {
      now: entrantOf(now),
      old: old.outcome.message.replace(/\S*petwars-scratch-[\w-]+[\\/]/g, `${base}:`),
    };
  }

  /** Each route's calls go back to back, where even a cache of one answer shows. */
  private async verify(
    entrants: readonly Entrant[],
  ): Promise<{ plan: Plan; pairs: Pair[]; isWhole: boolean }> {
    const { suite, timeout, prepareTimeout } = this.settings;
    const settings = parseRunOptions({ ...suite, timeout, prepareTimeout, warmup: 1, runs: 1 });
    const plan = { ...(await makePlan(settings, this.warn, process.cwd(), entrants)), inTurns: false };
    const { run } = await runInMemory(plan, { warn: this.warn }, this.signal);
    const pairs = (await toArray(run.routes())).flatMap((rows): Pair[] => {
      const rowOf = (id: string): Row | undefined => rows.find(({ algorithm }) => algorithm === id);
      const now = rowOf(NEW);
      return now ? [{ old: rowOf(OLD), now }] : [];
    });

    const failedInBase = pairs.filter(({ old }) => old && isFailure(old));
    const skipped = pairs.filter(({ now }) => now.status === 'unsupported');
    const { fittingRules } = await summaryOf(run);
    this.learn({
      routes: plan.routeCount,
      verified: pairs.filter(({ now }) => isAnswered(now)).length,
      expanded: expandedIn(pairs),
      faults: pairs.flatMap((pair) => {
        const fault = faultOf(pair);
        return fault === undefined ? [] : [{ map: pair.now.map, route: pair.now.route, fault }];
      }),
      notes: [
        ...this.facts.notes,
        ...ruleAdvice('this version', fittingRules.get(NEW) ?? []),
        ...failedInBase
          .slice(0, 1)
          .map(
            ({ old }) =>
              `the base fails ${plural(failedInBase.length, 'route')}, left out of the timing; first ${old?.route}: ${old?.note}`,
          ),
        ...skipped
          .slice(0, 1)
          .map(({ now }) => `${plural(skipped.length, 'route')} not checked, as unsupported: ${now.note}`),
      ],
    });
    return { plan, pairs, isWhole: !run.header.partial };
  }

  /** Takes samples, a pair at a time, until they decide or the budget is spent. */
  private async race(
    versions: readonly [Entrant, Entrant],
    arenas: readonly Arena[],
  ): Promise<[GateVerdict, string]> {
    const { maxSlowdown, budget, timeout, prepareTimeout } = this.settings;
    const { signal } = this;
    const limit = percent(maxSlowdown).replace('+', '');
    const samples: DuelScores[] = [];
    while (!signal.aborted) {
      const sample = await duelOnce(versions, arenas, samples.length, {
        timeoutMs: 1000 * timeout,
        prepareTimeoutMs: 1000 * prepareTimeout,
        onPrint() {},
        signal,
      });
      if (signal.aborted) break;
      if (isFailed(sample))
        return [
          sample.note.startsWith(NEW) ? 'wrong' : 'undecided',
          `a version failed while it was timed: ${sample.note}`,
        ];
      if (!Number.isFinite(sample.typical + sample.total))
        return ['undecided', 'there are too few distinct routes to time'];
      if (samples.push(sample) % 2 === 1) continue;
      const slowdown = judgeSlowdown(samples, maxSlowdown);
      this.learnOfTime(slowdown, samples.length);
      if (slowdown.verdict === 'slower') return ['slower', `its time is over the limit of ${limit}`];
      if (slowdown.verdict === 'passed')
        return ['passed', `its answers are right, and its time is within the limit of ${limit}`];
    }
    return [
      'undecided',
      `its answers are right, but ${budget} s could not tell whether its time is within ${limit}; raise --budget`,
    ];
  }

  private learnOfTime({ change: { value, low, high }, typical, total }: Slowdown, processes: number): void {
    this.learn({ change: value, interval: { low, high }, scores: { typical, total }, processes });
  }

  private learn(facts: Partial<GateResult>): void {
    this.facts = { ...this.facts, ...facts };
  }
}
