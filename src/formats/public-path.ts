import { basename, isAbsolute, relative, sep } from 'node:path';

/** Results get published, so a full path becomes relative to the project, or only a name if it lies outside. */
export function publicPath(file: string, project: string): string {
  if (!isAbsolute(file)) return file.replaceAll(sep, '/');
  const inProject = relative(project, file);
  return isAbsolute(inProject) || inProject.startsWith('..')
    ? basename(file)
    : inProject.replaceAll(sep, '/');
}

/** Matches a full path in quotes, or after a space, a flag such as -L, an = or a list's separator. URLs do not match. */
const FULL_PATH =
  /(["'])((?:\/|[a-z]:[\\/])[^"']+)\1|(?<=^|[\s=:;(]|\s-\w)(?:\/[^\s/:;]+\/|[a-z]:\\)[^\s:;)]*/gi;

/** Applies `publicPath` to each full path in a command or a message. */
export function withPublicPaths(text: string, project: string): string {
  return text.replace(
    FULL_PATH,
    (bare, mark = '', quoted = bare) => mark + publicPath(quoted, project) + mark,
  );
}
