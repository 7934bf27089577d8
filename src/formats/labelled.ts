import { existsSync } from 'node:fs';

/** This is a parsed `[LABEL=]FILE` or `[LABEL=]COMMAND` argument. */
export interface Labelled {
  readonly label: string | undefined;
  readonly target: string;
}

/** In a command, an = after the first word is the program's own, as in `--depth=4`. */
const LABELS = { file: /^([^=./\\][^=\\]*)=(.+)$/s, command: /^([^=./\\\s'"][^=\\\s]*)=(.+)$/s };

export type TargetKind = keyof typeof LABELS;

/** A name that exists is taken literally. */
export function splitLabel(argument: string, kind: TargetKind): Labelled {
  const parts = existsSync(argument) ? null : LABELS[kind].exec(argument);
  return parts ? { label: parts[1], target: parts[2] } : { label: undefined, target: argument };
}

export function joinLabel({ label, target }: Labelled): string {
  return label === undefined ? target : `${label}=${target}`;
}
