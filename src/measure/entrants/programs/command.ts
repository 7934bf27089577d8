import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { InputError, messageOf } from '../../../util/errors.js';
import { isFile } from '../../../util/paths.js';

/** Split as a shell would, but run by none, so that ending the program never leaves it behind a dead shell. */
export function wordsOf(command: string, project: string): string[] {
  if (isFile(resolve(project, command))) return [resolve(project, command)];
  const refusal = (cause: string): InputError => new InputError(`--program: ${cause}`);
  let entries: ReturnType<typeof parse>;
  try {
    // In a Windows path, a backslash escapes nothing.
    entries = parse(command, process.env, { escape: process.platform === 'win32' ? '^' : '\\' });
  } catch (error) {
    throw refusal(messageOf(error));
  }
  if (entries.length === 0) throw refusal('the command is empty');
  return entries.map((entry) => {
    if (typeof entry === 'string') return entry;
    if ('pattern' in entry) return entry.pattern;
    throw refusal(
      `no shell runs it, so ${'op' in entry ? entry.op : '#'} has no meaning; quote it, or put the command in a script`,
    );
  });
}
