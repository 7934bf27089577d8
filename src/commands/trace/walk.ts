// This file traces a route with quests or changes. The walk is made by the trial that a run times.

import { TooLargeError } from '../../algorithms/pathfinders/algorithm.js';
import { replayExpansions } from '../../algorithms/recording.js';
import {
  type Events,
  NO_EVENTS,
  Playback,
  RecordedSearch,
  Recorder,
  sliceEvents,
} from '../../algorithms/trace.js';
import { type AnyMap, discrete } from '../../maps/map.js';
import type { ChangingTour, Tour } from '../../maps/route.js';
import { ChangingMap } from '../../measure/child/changing-map.js';
import { ChangingTrial } from '../../measure/child/changing-trial.js';
import { EntrantSlot } from '../../measure/child/slot.js';
import { Stopwatch } from '../../measure/child/stopwatch.js';
import { onMap, sourceCalled } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { walkRoute } from '../../problems/changes/walk.js';
import type { Problem } from '../../problems/kind.js';
import { type Failed, isFailed, type PathAnswer } from '../../problems/solver.js';
import { verifyWalk } from '../../problems/verify/walk.js';
import { walkPage } from '../../reports/html/walk-replay.js';
import { requireScene } from '../../reports/scenes/lookup.js';
import { shownStages, stagesOf, stageTable, walkNotes, walkTitle } from '../../reports/trace/stages.js';
import type { TracedPlan, WalkTrace } from '../../reports/trace/walk.js';
import { stageFrame } from '../../reports/trace/walk-frames.js';
import { walkPosthoc } from '../../reports/trace/walk-posthoc.js';
import { walkSvg } from '../../reports/trace/walk-svg.js';
import { evenlySpaced } from '../../util/collections.js';
import { ClosureTracker, copyFor } from './closures.js';
import { type Display, MAX_FRAMES, type TraceSettings } from './display.js';
import { ask, unsupported, warnOfNoSearch, withProgress } from './entrant.js';

/** Without `--step`, an animation plays at most this many stages, since it stays a while on each. */
const MAX_ANIMATED_STAGES = 50;

export async function displayWalk(
  map: AnyMap,
  problem: Problem & Tour,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<Display | Failed> {
  const trace = await traceWalk(map, problem, entrant, settings);
  if (isFailed(trace)) return trace;
  const stages = stagesOf(trace);
  const end = stages[stages.length - 1];
  const title = [walkTitle(trace)];
  const { shown, notes } = shownStages(stages);
  const listed = shown.map((stage) => `${stage.title}: ${stage.outcome}`);
  const lines = { stills: notes, animation: [...listed, ...notes], file: [] };
  return {
    map: trace.map,
    *animation(step) {
      const played = evenlySpaced(stages.slice(0, -1), step ? Infinity : MAX_ANIMATED_STAGES);
      const steps = played.reduce((sum, { search }) => sum + search.steps.length, 0);
      for (const stage of played) {
        const playback = new Playback(stage.search).advance(0);
        for (; !playback.isOver; playback.advance(step ?? Math.ceil(steps / MAX_FRAMES)))
          yield stageFrame(title, stage, playback);
        yield stageFrame(title, stage, playback);
      }
    },
    stills: (wasAnimated) =>
      [...(wasAnimated ? [] : shown), end].map((stage, index) => stageFrame(index === 0 ? title : [], stage)),
    table: () => stageTable(trace, stages),
    svg: () => walkSvg(requireScene(trace.map), trace, stages),
    page: () => walkPage(requireScene(trace.map), trace, stages),
    posthoc: () => walkPosthoc(trace, stages),
    outcome: end.outcome,
    notes: (output) => (output === 'table' ? [] : [...lines[output], ...walkNotes(trace)]),
    fault: trace.check.status === 'wrong' ? (trace.check.note as string) : undefined,
  };
}

interface Recorded {
  readonly plans: readonly PathAnswer[];
  /** Returns the events of a plan. The map must be as it was for that plan. */
  eventsOf(plan: number, map: AnyMap): Events;
}

export async function traceWalk(
  map: AnyMap,
  problem: Problem & Tour,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<WalkTrace | Failed> {
  const route: ChangingTour = { changes: [], ...problem };
  const recorded = await (entrant.foreign
    ? recordOwnCode(map, problem, entrant, settings)
    : recordBuiltIn(copyFor(discrete(map), route.changes), route, entrant));
  if (isFailed(recorded)) return recorded;
  // A built-in algorithm is not held to its optimum, which can take far longer to find than its own plans.
  const check = verifyWalk(
    discrete(map),
    route,
    recorded.plans,
    onMap(entrant, map),
    entrant.foreign !== undefined,
  );
  const tracker = new ClosureTracker(discrete(map), route.changes);
  const plans: TracedPlan[] = [];
  // The walk is made again from its plans, to see the map and the quests as each plan had them.
  const replay = (rest: Tour): PathAnswer => {
    const index = plans.length;
    const [before, change] = [plans[index - 1], route.changes[index - 1]];
    const given = recorded.plans[index];
    const events = recorded.eventsOf(index, tracker.live.map);
    const expanded = given.expanded ?? (events.isSettling.filter(Boolean).length || null);
    plans.push({
      ...tracker.closures,
      // A unit with no path waits where it is.
      moves: before?.answer.path ? change.after : (before?.moves ?? 0),
      rest,
      answer: { ...given, expanded },
      search: new RecordedSearch(tracker.widest, events, expanded !== null),
    });
    // Nothing that follows a wrong plan has been verified.
    const isWrong = check.status === 'wrong' && check.note?.startsWith(`plan ${index + 1}: `);
    return isWrong ? { ...given, status: 'gave-up' } : given;
  };
  await walkRoute(route, replay, (change, unit) => tracker.apply(change, unit));
  return { map: tracker.widest, algorithm: entrant.id, route, plans, check };
}

async function recordBuiltIn(map: AnyMap, route: ChangingTour, entrant: Entrant): Promise<Recorded | Failed> {
  const factory = await sourceCalled(entrant.source).load(entrant, map);
  if (typeof factory === 'string') throw unsupported(entrant, map, factory);
  const slot = new EntrantSlot(new ChangingMap(map), new Stopwatch(Infinity, () => {}), factory, false);
  // A pathfinder that makes fields searches from the goal.
  const recorder = new Recorder(map, entrant.supports?.includes('field') ?? false);
  const ranges = new Map<number, [first: number, end: number]>();
  const trial = new ChangingTrial(route, slot, (plan, solver, call) => {
    const first = recorder.nodes.length;
    solver.observe?.(recorder);
    const result = call();
    ranges.set(plan, [first, recorder.nodes.length]);
    return result;
  });
  try {
    await withProgress(entrant.id, (onProgress) => slot.prepare(onProgress));
    await trial.timeBatch();
  } catch (error) {
    throw error instanceof TooLargeError ? unsupported(entrant, map, error.message) : error;
  }
  const answers = trial.answers();
  if (isFailed(answers)) return answers;
  const eventsOf = (plan: number): Events => {
    const range = ranges.get(plan);
    return range ? sliceEvents(recorder, ...range) : NO_EVENTS;
  };
  return { plans: answers.answer, eventsOf };
}

async function recordOwnCode(
  map: AnyMap,
  problem: Problem,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<Recorded | Failed> {
  const outcome = await ask(map, problem, entrant, settings);
  if (isFailed(outcome)) return outcome;
  const { planExpansions = [] } = outcome;
  if (!planExpansions.some((own) => own?.length)) warnOfNoSearch(entrant, settings);
  const eventsOf = (plan: number, liveMap: AnyMap): Events => {
    const recorder = new Recorder(liveMap, false);
    replayExpansions(liveMap, planExpansions[plan] ?? [], recorder);
    return sliceEvents(recorder, 0);
  };
  return { plans: outcome.answer as PathAnswer[], eventsOf };
}
