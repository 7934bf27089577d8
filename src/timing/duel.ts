import { mean } from 'simple-statistics';
import type { Entrant } from '../entrants/entrant.js';
import { type Failed, failed, isFailed } from '../entrants/solver.js';
import { evenlySpaced, groupBy } from '../model/collections.js';
import type { AnyMap } from '../model/map.js';
import type { Problem } from '../problems/kind.js';
import { kindOf, readyMap, trialsFor } from '../problems/kinds.js';
import type { DuelScores } from '../stats/slowdown.js';
import { type ProcessSettings, TimingProcess } from './timing-process.js';

// With less, a slow machine is still optimising code and growing its heap when the timing starts.
const WARMUP_MS = 300;
const TIMED_MS = 200;
const ROUTES_ASKED_AGAIN = 20;

/** What two versions are asked on one map. */
export interface Arena {
  readonly map: AnyMap;
  readonly problems: readonly Problem[];
  /** See `Duel`. */
  readonly unseen: readonly Problem[] | undefined;
}

/**
 * One sample, from a fresh process: within one, even the same code compiles differently twice.
 * Which version is loaded first alternates with `sample`.
 */
export async function duelOnce(
  [old, now]: readonly [Entrant, Entrant],
  arenas: readonly Arena[],
  sample: number,
  settings: ProcessSettings & { readonly prepareTimeoutMs: number },
): Promise<DuelScores | Failed> {
  const process = new TimingProcess(settings);
  const scores: DuelScores[] = [];
  try {
    for (const { map, problems, unseen } of arenas) {
      const trials = trialsFor([...problems, ...(unseen ?? [])]);
      await process.load({ map: readyMap(map, problems), trials, timeoutMs: settings.timeoutMs });
      for (const entrant of sample % 2 === 0 ? [old, now] : [now, old]) {
        const prepared = await process.prepare({ entrant, weigh: false, limitMs: settings.prepareTimeoutMs });
        if (isFailed(prepared))
          return { ...prepared, note: `${entrant.id}, while preparing: ${prepared.note}` };
      }
      const reply = await process.ask('duel', {
        ids: [old.id, now.id],
        problems,
        unseen,
        seed: sample,
        warmupMs: WARMUP_MS / (scores.length > 0 ? arenas.length : 1),
        timedMs: TIMED_MS / arenas.length,
      });
      if (isFailed(reply)) return reply;
      scores.push(reply);
      const fault = sample === 0 ? await faultAfterUse(process, now, map, problems) : undefined;
      if (fault) return { ...fault, note: `${now.id}, after many calls: ${fault.note}` };
    }
  } finally {
    await process.stop();
  }
  return {
    typical: mean(scores.map(({ typical }) => typical)),
    total: mean(scores.map(({ total }) => total)),
  };
}

/** State that goes bad with use, such as a counter that wraps, would otherwise pass for speed. */
async function faultAfterUse(
  process: TimingProcess,
  { id, ...pledge }: Entrant,
  map: AnyMap,
  problems: readonly Problem[],
): Promise<Failed | undefined> {
  const asked = evenlySpaced(problems, ROUTES_ASKED_AGAIN);
  for (const [kind, own] of groupBy(asked, kindOf)) {
    const judge = kind.judge(map, true);
    for (const problem of own) {
      const reply = await process.ask('time', {
        tasks: [{ id, problem, warmup: 0, runs: 1 }],
        budgetMs: Infinity,
      });
      if (reply.kind !== 'measured') return reply as Failed;
      const { status, note } = judge.judge(problem, reply.answer, pledge, judge.optimum(problem));
      if (status === 'wrong') return failed(status, note ?? '');
    }
  }
  return undefined;
}
