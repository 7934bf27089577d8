// A program's command line may hold a secret, and result folders get published. So only its label and a hash are stored.
import { asOneWord } from '../entrants/naming.js';
import { splitLabel } from '../formats/labelled.js';
import { hashOf } from '../model/hash.js';

type Options = Record<string, unknown>;

export interface StoredCommand {
  readonly label: string | null;
  readonly hash: string;
}

/** For a new run's options, and for those of a folder that still holds whole commands. */
export function withoutCommands(options: Options): Options {
  const { program } = options;
  if (!Array.isArray(program)) return options;
  return { ...options, program: program.map((item) => (typeof item === 'string' ? toStored(item) : item)) };
}

export function commandsIn(options: Options | null): StoredCommand[] {
  return Array.isArray(options?.program) ? options.program : [];
}

/** 0.1.0 named programs that shared a name after a word of their commands, such as `TOKEN=secret`. `header` is as it was stored. */
export function idsFromCommands(header: unknown): string[] {
  const { options, plan } = Object(header);
  const commands = [options?.program].flat().filter((command) => typeof command === 'string');
  return [plan?.algorithms]
    .flat()
    .filter((id) => /^[^:]*=/.test(id) && commands.some((command) => asOneWord(command).includes(id)));
}

/** Any part of a stored run, with those ids numbered. */
export function withoutIds<Part>(part: Part, ids: readonly string[]): Part {
  if (ids.length === 0) return part;
  const numbered = (text: string, id: string): string =>
    text.replaceAll(JSON.stringify(id).slice(1, -1), `program-${ids.indexOf(id) + 1}`);
  // One id may begin with another.
  return JSON.parse(ids.toSorted((a, b) => b.length - a.length).reduce(numbered, JSON.stringify(part)));
}

function toStored(argument: string): StoredCommand {
  const { label = null, target } = splitLabel(argument, 'command');
  return { label, hash: hashOf('p', target) };
}
