// The requests of the protocol, and what their replies must hold.
import { quote } from '../../model/errors.js';
import type { AnyMap } from '../../model/map.js';
import type { Crowd, Trip } from '../../model/route.js';
import type { Code, Entrant } from '../entrant.js';
import { readPath } from '../foreign-paths.js';
import { readPlan } from '../foreign-plans.js';
import { type Declaration, readIntroduction } from '../introduction.js';
import {
  type Claims,
  type CrowdAnswer,
  EntrantFault,
  type PathAnswer,
  type SelfTimedSolver,
} from '../solver.js';
import { mapMessage } from './map-message.js';
import { ProgramProcess } from './program-process.js';

const VERSION = 1;

export async function greet({ command, location }: Code): Promise<{ program: ProgramProcess } & Declaration> {
  const program = new ProgramProcess(command as string[], location);
  const { reply } = await program.ask({ op: 'hello', version: VERSION });
  return { program, ...readIntroduction(reply, 'its answer to hello') };
}

export async function prepare(
  program: ProgramProcess,
  map: AnyMap,
  { params = {}, solves }: Entrant,
): Promise<SelfTimedSolver> {
  const { reply } = await program.ask({ op: 'prepare', map: mapMessage(map), params });
  if (reply.unsupported) throw new EntrantFault(String(reply.unsupported).slice(0, 500), 'unsupported');
  return {
    prepareMs: claimedMs(program, reply, 'its answer to prepare'),
    startsAnew: false,
    ask: (problems) =>
      solves === 'agents' ? solve(program, problems as Crowd[], map) : find(program, problems as Trip[], map),
  };
}

async function find(
  program: ProgramProcess,
  trips: readonly Trip[],
  map: AnyMap,
): Promise<Claims<PathAnswer>> {
  const queries = trips.map(({ start, goal }) => [start, goal]);
  const { reply, characters } = await program.ask({ op: 'find', queries });
  const { answers } = reply;
  if (!Array.isArray(answers))
    return program.fail(`its answer to find has no list of "answers": ${quote(reply)}`);
  if (answers.length !== queries.length)
    program.fail(`its answer to find has ${answers.length} "answers" for ${queries.length} "queries"`);
  const calls = answers.map((answer: Record<string, unknown> | null) => {
    if (answer?.path === undefined)
      return program.fail(
        `each of its "answers" needs a "path", null where there is none; found ${quote(answer)}`,
      );
    return { callMs: claimedMs(program, answer, 'each of its "answers"'), answer: readPath(answer, map) };
  });
  return { calls, characters };
}

async function solve(
  program: ProgramProcess,
  crowds: readonly Crowd[],
  map: AnyMap,
): Promise<Claims<CrowdAnswer>> {
  const calls: Claims<CrowdAnswer>['calls'][number][] = [];
  let characters = 0;
  for (const crowd of crowds) {
    const agents = crowd.agents.map(({ start, goal }) => [start, goal]);
    const { reply, characters: length } = await program.ask({ op: 'solve', agents });
    if (reply.paths === undefined)
      program.fail(`its answer to solve needs "paths", null to give up; found ${quote(reply)}`);
    calls.push({ callMs: claimedMs(program, reply, 'its answer to solve'), answer: readPlan(reply, map) });
    characters += length;
  }
  return { calls, characters };
}

function claimedMs(program: ProgramProcess, { ns }: Record<string, unknown>, speaker: string): number {
  if (typeof ns === 'number' && ns >= 0 && ns < Infinity) return ns / 1e6;
  return program.fail(`${speaker} needs "ns", a time in nanoseconds; found ${quote(ns)}`);
}
