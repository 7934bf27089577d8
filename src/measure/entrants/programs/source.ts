import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { adapterFor } from '../../../problems/adapters.js';
import { isFailed } from '../../../problems/solver.js';
import { InputError } from '../../../util/errors.js';
import { hashOfFiles } from '../code-hash.js';
import type { Entrant, EntrantSource, ForeignCode, LoadContext, Loader } from '../entrant.js';
import type { ProgramProcess } from './program-process.js';

/** This module is imported lazily, so that only a timing process that runs a program loads it. */
const importProcess = (): Promise<typeof import('./program-process.js')> => import('./program-process.js');

/** The key is an entrant's id. One process of a program serves every map of this timing process. */
const running = new Map<string, ProgramProcess>();

export const programs: EntrantSource = {
  name: 'programs',
  module: import.meta.url,
  loader: { option: 'program', takes: 'command', publicPart, load: loadProgram },
  timesItself: true,
  async readManifest(code) {
    const { program: _, ...declared } = await (await importProcess()).startProgram(code);
    return { ...declared, imports: [] };
  },
  async load(entrant, loaded) {
    const map = adapterFor(entrant.kind).mapFor(loaded, entrant.guarantee);
    if (typeof map === 'string') return map;
    // The program is started here, so that its start does not count as preparation.
    await processOf(entrant);
    const { prepareProgram } = await importProcess();
    return { open: async () => prepareProgram(await processOf(entrant), map, entrant) };
  },
};

const MAX_CODE_BYTES = 500e6;

/** A word of a command may be anything: a flag, a device, a huge index, or too long to be a name. */
function mayBeCode(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size < MAX_CODE_BYTES;
  } catch {
    return false;
  }
}

async function processOf({ id, foreign }: Entrant): Promise<ProgramProcess> {
  const known = running.get(id);
  if (known && known.fault === undefined) return known;
  const { program } = await (await importProcess()).startProgram(foreign as ForeignCode);
  running.set(id, program);
  return program;
}

function folderOf({ project, settings }: LoadContext): string {
  return resolve(settings.programFolder ?? project);
}

function filesAmong(words: readonly string[], folder: string): string[] {
  return words.filter((word) => mayBeCode(resolve(folder, word)));
}

/** Only the command's words that name files are shown, since any other word may be a secret. */
function publicPart(command: string, context: LoadContext): string {
  const words = [command, ...(command.match(/"[^"]*"|'[^']*'|\S+/g) ?? [])];
  const unquoted = new Set(words.map((word) => word.replace(/^(["'])(.*)\1$/, '$2')));
  return filesAmong([...unquoted], folderOf(context)).join(' ') || 'program';
}

async function loadProgram(command: string, context: LoadContext): ReturnType<Loader['load']> {
  const { splitCommand } = await import('./command.js');
  const location = folderOf(context);
  const code = { location, command: splitCommand(command, location) };
  const reply = await context.inspect(programs.name, code);
  const imports = filesAmong(code.command, location).map((word) => resolve(location, word));
  if (!isFailed(reply)) return { ...reply, code, codeHash: hashOfFiles(imports), imports };
  const cause =
    reply.status === 'timeout'
      ? `no answer to hello: ${reply.note}; does it end each line, and flush stdout after it?`
      : reply.note;
  throw new InputError(`${publicPart(command, context)}: cannot enter the program: ${cause}`);
}
