import { basename, isAbsolute, relative, sep } from 'node:path';

/** For results, which get published: a file that was given by its full path, outside the project, keeps only its name. */
export function publicPath(file: string, project: string): string {
  if (!isAbsolute(file)) return file.replaceAll(sep, '/');
  const inProject = relative(project, file);
  return isAbsolute(inProject) || inProject.startsWith('..')
    ? basename(file)
    : inProject.replaceAll(sep, '/');
}

/** Between quotes, or bare after a space, a flag such as -L, = or a list's separator. A URL is none. */
const FULL_PATH =
  /(["'])((?:\/|[a-z]:[\\/])[^"']+)\1|(?<=^|[\s=:;(]|\s-\w)(?:\/[^\s/:;]+\/|[a-z]:\\)[^\s:;)]*/gi;

/** The same for each full path in a command or a message. */
export function withPublicPaths(text: string, project: string): string {
  return text.replace(
    FULL_PATH,
    (bare, mark = '', quoted = bare) => mark + publicPath(quoted, project) + mark,
  );
}
