import { basename, isAbsolute, relative, sep } from 'node:path';

/** For results, which get published: a file that was given by its full path, outside the project, keeps only its name. */
export function publicPath(file: string, project: string): string {
  if (!isAbsolute(file)) return file.replaceAll(sep, '/');
  const inProject = relative(project, file);
  return isAbsolute(inProject) || inProject.startsWith('..')
    ? basename(file)
    : inProject.replaceAll(sep, '/');
}
