// This file traces one search of a pathfinder.

import { prepareSearch } from '../../algorithms/pathfinders/registry.js';
import { recordBuiltIn, recordExpansions } from '../../algorithms/recording.js';
import { Playback, Trace } from '../../algorithms/trace.js';
import { type AnyMap, discrete, isOpenPlace } from '../../maps/map.js';
import type { SearchProblem } from '../../maps/route.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { isPlain, kindOf } from '../../problems/kinds.js';
import { type Failed, isFailed, NO_PATH } from '../../problems/solver.js';
import { replayPage } from '../../reports/html/replay.js';
import { requireScene } from '../../reports/scenes/lookup.js';
import { SearchFrames } from '../../reports/trace/frame.js';
import { posthocTrace } from '../../reports/trace/posthoc.js';
import { traceSvg } from '../../reports/trace/svg.js';
import {
  type GameTurn,
  relaxationTable,
  splitIntoTurns,
  traceCounts,
  turnLines,
} from '../../reports/trace/text.js';
import { type Display, MAX_FRAMES, type TraceSettings } from './display.js';
import { ask, warnOfNoSearch, withProgress } from './entrant.js';

const BLOCKED_END_NOTE = 'An end of this route is blocked, so there was no search.';

export async function displaySearch(
  map: AnyMap,
  problem: SearchProblem,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<Display | Failed> {
  const trace = await (entrant.foreign
    ? traceOwnCode(map, problem, entrant, settings)
    : traceBuiltIn(map, problem, entrant));
  if (isFailed(trace)) return trace;
  const { movementPoints } = settings;
  const turns =
    movementPoints === undefined || trace.fault !== undefined ? [] : splitIntoTurns(trace, movementPoints);
  return displayOf(trace, turns);
}

export function displayOf(trace: Trace, turns: readonly GameTurn[]): Display {
  const { map, problem } = trace;
  const frames = new SearchFrames(trace, turns);
  return {
    map,
    *animation(stepsPerFrame = Math.ceil(trace.steps.length / MAX_FRAMES)) {
      const playback = new Playback(trace);
      while (!playback.advance(stepsPerFrame).isOver) yield frames.at(playback);
    },
    stills: () => [frames.at(new Playback(trace).advance(Infinity))],
    table: () => relaxationTable(trace),
    svg: () => traceSvg(requireScene(map), trace, turns),
    page: () => replayPage(requireScene(map), trace, turns),
    posthoc: () => posthocTrace(trace),
    outcome: traceCounts(trace),
    notes: () => (hasBlockedEnd(map, problem) ? [BLOCKED_END_NOTE] : turnLines(turns)),
    fault: trace.fault,
  };
}

/** A scenario may ask for a trip with a blocked end, which a run answers without a search. */
function hasBlockedEnd(map: AnyMap, problem: SearchProblem): boolean {
  return isPlain(problem) && ![problem.start, problem.goal].every((end) => isOpenPlace(map, end));
}

async function traceBuiltIn(map: AnyMap, problem: SearchProblem, { id, guarantee }: Entrant): Promise<Trace> {
  if (hasBlockedEnd(map, problem))
    return new Trace(map, id, problem, { isBackward: false, run: () => ({ answer: NO_PATH, guarantee }) });
  const search = await withProgress(id, (onProgress) => prepareSearch(id, discrete(map), onProgress));
  return new Trace(map, id, problem, recordBuiltIn(map, id, problem, search));
}

/** A user's pathfinder is verified as in a run. A wrong path is still traced. */
export async function traceOwnCode(
  map: AnyMap,
  problem: SearchProblem,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<Trace | Failed> {
  const outcome = await ask(map, problem, entrant, settings);
  if (isFailed(outcome)) return outcome;
  const { id, guarantee } = entrant;
  const { expansions = [] } = outcome;
  const verifier = kindOf(problem).verifier(map, true);
  const { status, note, cost, path, lengths, fields } = verifier.verify(
    problem,
    outcome.answer,
    entrant,
    verifier.optimum(problem),
  );
  // A plug-in's mesh has no `neighbors` to call.
  if (expansions.length === 0 && map.type !== 'mesh') warnOfNoSearch(entrant, settings);
  const counts = fields as Partial<Record<'expanded' | 'relaxations' | 'shortBy', number | null>>;
  const answer = {
    status: status === 'wrong' ? 'ok' : status,
    cost,
    path,
    lengths,
    shortBy: counts.shortBy,
    expanded: counts.expanded ?? (expansions.length || null),
    relaxations: counts.relaxations ?? null,
  };
  const fault = status === 'wrong' ? (note as string) : undefined;
  return new Trace(
    map,
    id,
    problem,
    recordExpansions(map, problem, expansions, { answer, guarantee, fault }),
  );
}
