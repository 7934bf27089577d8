import type { AnyMap } from '../../../maps/map.js';
import { adapterFor } from '../../../problems/adapters.js';
import { EntrantError, type SelfTimedSolver } from '../../../problems/solver.js';
import type { Code, Entrant } from '../entrant.js';
import { type Declaration, parseManifest } from '../manifest.js';
import { mapMessage } from './map-message.js';
import { ProgramProcess } from './program-process.js';

const VERSION = 1;

export async function greet({ command, location }: Code): Promise<{ program: ProgramProcess } & Declaration> {
  const program = new ProgramProcess(command as string[], location);
  const { reply } = await program.ask({ op: 'hello', version: VERSION });
  return { program, ...parseManifest(reply, 'its answer to hello') };
}

export async function prepare(
  program: ProgramProcess,
  map: AnyMap,
  { params = {}, kind }: Entrant,
): Promise<SelfTimedSolver> {
  const { reply } = await program.ask({ op: 'prepare', map: mapMessage(map), params });
  if (reply.unsupported) throw new EntrantError(String(reply.unsupported).slice(0, 500), 'unsupported');
  return {
    prepareMs: program.claimedMs(reply, 'its answer to prepare'),
    startsAnew: false,
    ask: (queries) => adapterFor(kind).askProgram(program, queries, map),
  };
}
