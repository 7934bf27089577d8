import { hashOf } from '../util/hash.js';
import { splitLabel } from '../util/paths.js';

type Options = Record<string, unknown>;

/** A program's command may hold a secret, and result folders get published, so only its label and a hash are stored. */
export interface StoredCommand {
  readonly label: string | null;
  readonly hash: string;
}

/** Replaces each command with its label and hash, in a new run's options or in those of an old folder. */
export function withoutCommands(options: Options): Options {
  const { program } = options;
  if (!Array.isArray(program)) return options;
  return { ...options, program: program.map((item) => (typeof item === 'string' ? toStored(item) : item)) };
}

export function commandsIn(options: Options | null): StoredCommand[] {
  return Array.isArray(options?.program) ? options.program : [];
}

function toStored(argument: string): StoredCommand {
  const { label = null, target } = splitLabel(argument, 'command');
  return { label, hash: hashOf('p', target) };
}
