import { FORMAT_VERSION, type RunHeader } from '../../results/schema.js';
import { describeMachine } from './machine.js';
import type { Plan } from './plan.js';
import { publicOptions } from './stored-options.js';

/** The header of a run that is about to begin on this machine. */
export function headerOf(plan: Plan): RunHeader {
  const { settings, label, routeCount, entrants, baseline, inTurns, shard, project, inputs, leftOut } = plan;
  const { protocol, warmup, runs, prime, verify, timeout } = settings;
  return {
    formatVersion: FORMAT_VERSION,
    label,
    createdAt: new Date().toISOString(),
    measuredBy: null,
    credit: null,
    partial: true,
    protocol: {
      name: protocol,
      warmup,
      runs,
      primed: prime,
      verify,
      timeoutSeconds: timeout,
      baseline,
      inTurns,
    },
    options: publicOptions(settings, project),
    plan: {
      routeCount,
      algorithms: entrants.map(({ id }) => id),
      inputs,
      foreign: entrants.flatMap(({ id, foreign }) => (foreign ? id : [])),
      leftOut,
      skipped: plan.skipped,
      assumed: plan.assumed,
      paintedOnly: plan.paintedOnly,
    },
    shard,
    machine: describeMachine(),
    otherMachines: [],
    maps: [],
    paths: [],
  };
}
