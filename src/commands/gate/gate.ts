// The gate compares a plug-in with its base version: it first verifies every answer, and then times both versions.

import { loadEntrants } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { entrantOf, type LoadResult } from '../../measure/entrants/own-code.js';
import { newScratch, removeScratch } from '../../measure/entrants/scratch.js';
import type { Both } from '../../measure/paired-timing.js';
import { inspector } from '../../measure/runner.js';
import { plural } from '../../reports/units.js';
import { describeDisputes, ruleAdvice } from '../../reports/verdict.js';
import { isAnswered, isFailure, type Row, type StoredMap } from '../../results/schema.js';
import { summaryOf } from '../../results/summary.js';
import { toArray } from '../../util/collections.js';
import { InputError, type Warn } from '../../util/errors.js';
import { isFile, joinLabel } from '../../util/paths.js';
import { runInMemory } from '../run/benchmark.js';
import { parseRunOptions } from '../run/options.js';
import { type RunSetup, setUpRun } from '../run/setup.js';
import type { SuiteSettings } from '../suite/options.js';
import { findBase } from './base.js';
import { describeFault, reasonFor } from './formats.js';
import { Sampler, workloadsOf } from './sampling.js';
import {
  confirmPass,
  type Decision,
  decideByAnswers,
  expandedChange,
  type GateFigures,
  type GateLimits,
  type GateResult,
  type MapPreparation,
  type RowPair,
  routeFaultOf,
  VERDICT_OF,
} from './verdict.js';

const OLD_ID = 'base';
const NEW_ID = 'change';

/** The budget and the time limits are in seconds. */
export interface GateSettings extends GateLimits {
  readonly plugin: string;
  readonly base: string;
  readonly suite: SuiteSettings;
  readonly budget: number;
  readonly timeout: number;
  readonly prepareTimeout: number;
}

export class Gate {
  private readonly scratch = newScratch();
  private readonly signal: AbortSignal;
  private figures: GateFigures;
  private timedRoutes = 0;

  constructor(
    private readonly settings: GateSettings,
    private readonly warn: Warn,
    interruption: AbortSignal,
  ) {
    const { plugin, base, maxSlowdown, budget } = settings;
    const budgetTimer = new AbortController();
    setTimeout(() => budgetTimer.abort(), 1000 * budget).unref();
    this.signal = AbortSignal.any([interruption, budgetTimer.signal]);
    this.figures = {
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

  async run(): Promise<GateResult> {
    const decision = await this.decide().finally(() => removeScratch(this.scratch));
    const { figures, settings, timedRoutes } = this;
    const reason = reasonFor(decision, { ...settings, ...figures, timedRoutes });
    if (decision.cause === 'nothing-checked') throw new InputError(`${settings.plugin}: ${reason}`);
    return { verdict: VERDICT_OF[decision.cause], ...figures, reason };
  }

  private async decide(): Promise<Decision> {
    const { settings } = this;
    const { plugin } = settings;
    if (!isFile(plugin)) throw new InputError(`${plugin}: no such plug-in file; gate takes one`);
    const loading = this.load(NEW_ID, plugin).then(entrantOf);
    const finding = findBase(plugin, settings.base, this.scratch, (file) => this.load(OLD_ID, file));
    // Both loads must end before an error in either one causes the scratch folder to be removed.
    await Promise.allSettled([loading, finding]);
    const now = await loading;
    const { old, commit, notes, unmeasured } = await finding;
    this.record({ commit }, notes);

    const { setup, pairs, isComplete } = await this.verify(typeof old === 'object' ? [old, now] : [now]);
    const base = typeof old === 'string' ? { error: old } : old ? 'loaded' : 'absent';
    const decision =
      decideByAnswers({ pairs, isComplete, base }, settings) ??
      (await this.time([old as Entrant, now], setup, pairs));
    return confirmPass(decision, { unmeasured, expanded: this.figures.expanded }, settings);
  }

  private async load(label: string, target: string): Promise<LoadResult> {
    const settings = { plugin: [joinLabel({ label, target })], program: [], gppc: [] };
    const inspect = inspector(this.settings.timeout);
    return (await loadEntrants([], { settings, project: process.cwd(), inspect }))[0];
  }

  /** Asks each route once. Where there is a base, priming is needless, since the timing takes every figure again. */
  private async verify(
    entrants: readonly Entrant[],
  ): Promise<{ setup: RunSetup; pairs: RowPair[]; isComplete: boolean }> {
    const { suite, timeout, prepareTimeout } = this.settings;
    const calls = { protocol: 'once', runs: 1, prime: entrants.length === 1 };
    const settings = parseRunOptions({ ...suite, timeout, prepareTimeout, ...calls });
    const setup = await setUpRun(settings, this.warn, process.cwd(), entrants);
    const { run } = await runInMemory(setup, { warn: this.warn }, this.signal);
    const pairs = (await toArray(run.routes())).flatMap((rows): RowPair[] => {
      const rowOf = (id: string): Row | undefined => rows.find(({ algorithm }) => algorithm === id);
      const now = rowOf(NEW_ID);
      return now ? [{ old: rowOf(OLD_ID), now }] : [];
    });

    const summary = await summaryOf(run);
    const disputes = describeDisputes(summary);
    if (disputes.length > 0 && !settings.lenient)
      throw new InputError(`${disputes[0]}. With --lenient, the gate goes on`);
    const faulty = pairs.filter(routeFaultOf);
    this.record(
      {
        routes: setup.routeCount,
        verified: pairs.filter(({ now }) => isAnswered(now)).length,
        expanded: expandedChange(pairs),
        preparations: run.header.maps.flatMap(preparationOn),
        faults: faulty.filter((pair) => routeFaultOf(pair) !== 'shared').map(describeFault),
        sharedFaults: faulty.filter((pair) => routeFaultOf(pair) === 'shared').map(describeFault),
      },
      [
        ...setup.assumed,
        ...disputes,
        ...ruleAdvice('this version', summary.fittingRules.get(NEW_ID) ?? []),
        ...notesOnUntimedRoutes(pairs),
      ],
    );
    return { setup, pairs, isComplete: !run.header.partial };
  }

  private async time(versions: Both<Entrant>, setup: RunSetup, pairs: readonly RowPair[]): Promise<Decision> {
    const { settings, signal } = this;
    const workloads = await workloadsOf(setup.parts, pairs, versions);
    const timeLimits = {
      timeoutMs: 1000 * settings.timeout,
      prepareTimeoutMs: 1000 * settings.prepareTimeout,
    };
    const sampler = new Sampler(versions, workloads, { ...settings, ...timeLimits }, signal);
    const decision = await sampler.decide();
    const { faults, baseFaults } = sampler;
    const sharedFaults = [...this.figures.sharedFaults, ...sampler.sharedFaults.values()];
    this.record(
      { ...sampler.figures, faults, sharedFaults },
      baseFaults
        .slice(0, 1)
        .map(
          ({ route, fault }) =>
            `the base alone failed ${plural(baseFaults.length, 'route')} while it was timed; first ${route}: ${fault}`,
        ),
    );
    this.timedRoutes = workloads.reduce((sum, { routes }) => sum + routes.length, 0);
    return decision;
  }

  private record(figures: Partial<GateFigures>, notes: readonly string[]): void {
    this.figures = { ...this.figures, ...figures, notes: [...this.figures.notes, ...notes] };
  }
}

function notesOnUntimedRoutes(pairs: readonly RowPair[]): string[] {
  const fixed = pairs.filter(({ old, now }) => old && isFailure(old) && !isFailure(now));
  const declined = pairs.filter(({ now }) => now.status === 'unsupported');
  const notes: string[] = [];
  if (fixed.length > 0) {
    const { route, note } = fixed[0].old as Row;
    notes.push(
      `the base alone fails ${plural(fixed.length, 'route')}, left out of the timing; first ${route}: ${note}`,
    );
  }
  if (declined.length > 0)
    notes.push(`${plural(declined.length, 'route')} not checked, as unsupported: ${declined[0].now.note}`);
  const givenUp = pairs.filter((pair) => pair.now.status === 'gave-up' && !routeFaultOf(pair));
  if (givenUp.length > 0)
    notes.push(
      `it gives up on ${plural(givenUp.length, 'route')}, left out of the timing; first ${givenUp[0].now.route}`,
    );
  return notes;
}

function preparationOn({ name, preparations }: StoredMap): MapPreparation[] {
  const old = preparations.find(({ algorithm }) => algorithm === OLD_ID);
  const now = preparations.find(({ algorithm }) => algorithm === NEW_ID);
  if (now === undefined) return [];
  const ms = { before: old?.prepareMs ?? null, after: now.prepareMs };
  return [{ map: name, ms, bytes: { before: old?.memoryBytes ?? null, after: now.memoryBytes ?? 0 } }];
}
