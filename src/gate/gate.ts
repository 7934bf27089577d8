import { type Applicant, entrantOf } from '../entrants/applicants.js';
import { gatherApplicants } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import { newScratch, removeScratch } from '../entrants/scratch.js';
import { isFile } from '../formats/built-ins.js';
import { joinLabel } from '../formats/labelled.js';
import { toArray } from '../model/collections.js';
import { InputError, type Warn } from '../model/errors.js';
import { percent, plural } from '../reports/units.js';
import { disputeVerdict, ruleAdvice } from '../reports/verdict.js';
import { isAnswered, isFailure, type Row, type StoredMap } from '../results/schema.js';
import { summaryOf } from '../results/summary.js';
import { runInMemory } from '../run/benchmark.js';
import { parseRunOptions } from '../run/options.js';
import { makePlan, type Plan } from '../run/plan.js';
import type { SuiteSettings } from '../suite/options.js';
import type { Both } from '../timing/duel-slots.js';
import { inspector } from '../timing/inspect.js';
import { expandedIn, faultOf, isFaultShared, type Pair, wasRightInBoth } from './answers.js';
import { arenasOf } from './arenas.js';
import { findBase } from './base.js';
import { type Limits, Race } from './race.js';
import type { Decision, Fault, GateResult, MapPreparation } from './result.js';

const OLD_ID = 'base';
const NEW_ID = 'change';

export interface GateSettings extends Limits {
  readonly plugin: string;
  readonly base: string;
  readonly suite: SuiteSettings;
  /** A fraction. */
  readonly maxExpanded: number | undefined;
  /** Seconds. */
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
      preparations: [],
      routes: 0,
      verified: 0,
      processes: 0,
      needsFirstAsks: false,
      faults: [],
      sharedFaults: [],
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

  private async examine(): Promise<Decision> {
    const { plugin, base, budget, maxExpanded } = this.settings;
    if (!isFile(plugin)) throw new InputError(`${plugin}: no such plug-in file; gate takes one`);
    const loading = this.load(NEW_ID, plugin).then(entrantOf);
    const finding = findBase(plugin, base, this.scratch, (file) => this.load(OLD_ID, file));
    // Neither may still be at work when a fault in the other has the scratch folder removed.
    await Promise.allSettled([loading, finding]);
    const now = await loading;
    const { old, commit, notes, unmeasured } = await finding;
    this.learn({ commit, notes });
    const isRunnable = typeof old === 'object';
    const { plan, pairs, isWhole } = await this.verify(isRunnable ? [old, now] : [now]);
    const { faults, sharedFaults, routes, verified, expanded } = this.facts;

    if (faults.length > 0) return ['wrong', `it fails ${faults.length} of ${plural(routes, 'route')}`];
    if (!isWhole)
      return [
        'undecided',
        `the budget of ${budget} s was spent before every route was verified; raise --budget`,
      ];
    if (verified === 0 && sharedFaults.length > 0)
      return ['undecided', 'both versions fail every route that they take, so nothing was timed'];
    if (verified === 0)
      throw new InputError(`${plugin}: ran on no route, so nothing was checked: ${pairs[0].now.note}`);
    if (old === undefined)
      return ['new', `${base} has no such plug-in, so its answers were verified and nothing was timed`];
    if (!isRunnable) return ['undecided', `its answers are right, but the base could not be loaded: ${old}`];
    if (!pairs.some(wasRightInBoth))
      return [
        'undecided',
        `it has no new fault, but the base has no right answer to time it against: ${pairs[0].old?.note}`,
      ];
    if (maxExpanded !== undefined && expanded !== null && expanded.change > maxExpanded + 1e-12)
      return [
        'slower',
        `it expands ${percent(expanded.change)} vertices, and --max-expanded is ${percent(maxExpanded)}`,
      ];

    const [verdict, reason] = await this.race([old, now], plan, pairs);
    if (verdict !== 'passed') return [verdict, reason];
    if (unmeasured.length > 0)
      return [
        'undecided',
        `both versions ran today's copy of what has changed: ${unmeasured.join(', ')}. To measure that, install and build the base in a folder of its own, and give its plug-in to --base`,
      ];
    if (maxExpanded !== undefined && expanded === null)
      return ['undecided', '--max-expanded could not be applied, since a version reports no expanded counts'];
    return [verdict, reason];
  }

  private async load(label: string, target: string): Promise<Applicant> {
    const settings = { plugin: [joinLabel({ label, target })], program: [], gppc: [] };
    const inspect = inspector(this.settings.timeout);
    return (await gatherApplicants([], { settings, project: process.cwd(), inspect }))[0];
  }

  /** Asks each route once. With a base there is no need to prime, since the race takes every figure again. */
  private async verify(
    entrants: readonly Entrant[],
  ): Promise<{ plan: Plan; pairs: Pair[]; isWhole: boolean }> {
    const { suite, timeout, prepareTimeout } = this.settings;
    const calls = { protocol: 'once', runs: 1, prime: entrants.length === 1 };
    const settings = parseRunOptions({ ...suite, timeout, prepareTimeout, ...calls });
    const plan = await makePlan(settings, this.warn, process.cwd(), entrants);
    const { run } = await runInMemory(plan, { warn: this.warn }, this.signal);
    const pairs = (await toArray(run.routes())).flatMap((rows): Pair[] => {
      const rowOf = (id: string): Row | undefined => rows.find(({ algorithm }) => algorithm === id);
      const now = rowOf(NEW_ID);
      return now ? [{ old: rowOf(OLD_ID), now }] : [];
    });

    const mended = pairs.filter(({ old, now }) => old && isFailure(old) && !isFailure(now));
    const skipped = pairs.filter(({ now }) => now.status === 'unsupported');
    const summary = await summaryOf(run);
    const disputes = disputeVerdict(summary);
    if (disputes.length > 0 && !settings.lenient)
      throw new InputError(`${disputes[0]}. With --lenient, the gate goes on`);
    this.learn({
      routes: plan.routeCount,
      verified: pairs.filter(({ now }) => isAnswered(now)).length,
      expanded: expandedIn(pairs),
      preparations: run.header.maps.flatMap(preparationOn),
      faults: pairs.filter((pair) => !isFaultShared(pair)).flatMap(faultsOn),
      sharedFaults: pairs.filter(isFaultShared).flatMap(faultsOn),
      notes: [
        ...this.facts.notes,
        ...plan.assumed,
        ...disputes,
        ...ruleAdvice('this version', summary.fittingRules.get(NEW_ID) ?? []),
        ...mended
          .slice(0, 1)
          .map(
            ({ old }) =>
              `the base alone fails ${plural(mended.length, 'route')}, left out of the timing; first ${old?.route}: ${old?.note}`,
          ),
        ...skipped
          .slice(0, 1)
          .map(({ now }) => `${plural(skipped.length, 'route')} not checked, as unsupported: ${now.note}`),
      ],
    });
    return { plan, pairs, isWhole: !run.header.partial };
  }

  private async race(versions: Both<Entrant>, plan: Plan, pairs: readonly Pair[]): Promise<Decision> {
    const { settings, signal } = this;
    const arenas = await arenasOf(plan.parts, pairs, versions);
    const race = new Race(versions, arenas, settings, {
      timeoutMs: 1000 * settings.timeout,
      prepareTimeoutMs: 1000 * settings.prepareTimeout,
      onPrint() {},
      signal,
    });
    const [verdict, reason] = await race.decide();
    const sharedFaults = [...this.facts.sharedFaults, ...race.sharedFaults.values()];
    const dropped = race.dropped
      .slice(0, 1)
      .map(
        ({ route, fault }) =>
          `the base alone failed ${plural(race.dropped.length, 'route')} while it was timed; first ${route}: ${fault}`,
      );
    this.learn({
      ...race.figures,
      faults: race.faults,
      sharedFaults,
      notes: [...this.facts.notes, ...dropped],
    });
    if (verdict === 'wrong') return [verdict, reason];

    const { routes, verified } = this.facts;
    const timed = arenas.reduce((sum, arena) => sum + arena.routes.length, 0);
    const answers = sharedFaults.length > 0 ? 'it has no new fault' : 'its answers are right';
    const opening = { passed: `${answers}, and `, undecided: `${answers}, but ` }[verdict as string] ?? '';
    const rest =
      timed < routes
        ? `; of ${plural(routes, 'route')}, only ${verified} could be verified and ${timed} timed`
        : '';
    return [verdict, opening + reason + rest];
  }

  private learn(facts: Partial<GateResult>): void {
    this.facts = { ...this.facts, ...facts };
  }
}

function faultsOn(pair: Pair): Fault[] {
  const fault = faultOf(pair);
  return fault === undefined ? [] : [{ map: pair.now.map, route: pair.now.route, fault }];
}

function preparationOn({ name, preparations }: StoredMap): MapPreparation[] {
  const old = preparations.find(({ algorithm }) => algorithm === OLD_ID);
  const now = preparations.find(({ algorithm }) => algorithm === NEW_ID);
  if (now === undefined) return [];
  const ms = { before: old?.prepareMs ?? null, after: now.prepareMs };
  return [{ map: name, ms, bytes: { before: old?.memoryBytes ?? null, after: now.memoryBytes ?? 0 } }];
}
