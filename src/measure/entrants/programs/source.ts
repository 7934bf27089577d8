import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { adapterFor } from '../../../problems/adapters.js';
import { isFailed } from '../../../problems/solver.js';
import { InputError } from '../../../util/errors.js';
import { hashOfFiles } from '../code-hash.js';
import type { Code, Entrant, EntrantSource, LoadContext, Loader } from '../entrant.js';
import type { ProgramProcess } from './program-process.js';

/** Only a timing process with a program in it pays for loading this. */
const dialogue = (): Promise<typeof import('./dialogue.js')> => import('./dialogue.js');

/** By entrant. One process serves every map that this timing process is given. */
const running = new Map<string, ProgramProcess>();

export const programs: EntrantSource = {
  name: 'programs',
  module: import.meta.url,
  loader: { option: 'program', takes: 'command', publicPart, load: admit },
  timesItself: true,
  async readManifest(code) {
    const { program: _, ...declared } = await (await dialogue()).greet(code);
    return { ...declared, imports: [] };
  },
  async load(entrant, loaded) {
    const map = adapterFor(entrant.kind).mapFor(loaded, entrant.guarantee);
    if (typeof map === 'string') return map;
    // Starting it is no part of preparing a map.
    await processOf(entrant);
    const { prepare } = await dialogue();
    return { open: async () => prepare(await processOf(entrant), map, entrant) };
  },
};

const LARGEST_CODE = 500e6;

/** A word of a command may be anything: a flag, a device, a huge index, or too long to be a name. */
function mayBeCode(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size < LARGEST_CODE;
  } catch {
    return false;
  }
}

async function processOf({ id, foreign }: Entrant): Promise<ProgramProcess> {
  const known = running.get(id);
  if (known && known.fault === undefined) return known;
  const { program } = await (await dialogue()).greet(foreign as Code);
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
function publicPart(command: string, call: LoadContext): string {
  const words = [command, ...(command.match(/"[^"]*"|'[^']*'|\S+/g) ?? [])];
  const unquoted = new Set(words.map((word) => word.replace(/^(["'])(.*)\1$/, '$2')));
  return filesAmong([...unquoted], folderOf(call)).join(' ') || 'program';
}

async function admit(command: string, call: LoadContext): ReturnType<Loader['load']> {
  const { wordsOf } = await import('./command.js');
  const location = folderOf(call);
  const code = { location, command: wordsOf(command, location) };
  const reply = await call.inspect(programs.name, code);
  const imports = filesAmong(code.command, location).map((word) => resolve(location, word));
  if (!isFailed(reply)) return { ...reply, code, codeHash: hashOfFiles(imports), imports };
  const cause =
    reply.status === 'timeout'
      ? `no answer to hello: ${reply.note}; does it end each line, and flush stdout after it?`
      : reply.note;
  throw new InputError(`${publicPart(command, call)}: cannot enter the program: ${cause}`);
}
