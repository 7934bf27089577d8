import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { InputError, messageOf } from '../../../util/errors.js';
import { isFile } from '../../../util/paths.js';

/** Splits a command as a shell would. No shell runs it, since killing a shell would leave the program running. */
export function splitCommand(command: string, project: string): string[] {
  if (isFile(resolve(project, command))) return [resolve(project, command)];
  const commandError = (cause: string): InputError => new InputError(`--program: ${cause}`);
  let entries: ReturnType<typeof parse>;
  try {
    // In a Windows path, a backslash escapes nothing.
    entries = parse(command, process.env, { escape: process.platform === 'win32' ? '^' : '\\' });
  } catch (error) {
    throw commandError(messageOf(error));
  }
  if (entries.length === 0) throw commandError('the command is empty');
  return entries.map((entry) => {
    if (typeof entry === 'string') return entry;
    if ('pattern' in entry) return entry.pattern;
    throw commandError(
      `no shell runs it, so ${'op' in entry ? entry.op : '#'} has no meaning; quote it, or put the command in a script`,
    );
  });
}
