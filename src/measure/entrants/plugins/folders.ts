import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../../../util/globs.js';
import { isFile, isFolder } from '../../../util/paths.js';

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/i;
/** Hidden files, declarations, tests and tools' settings. */
const NO_PLUGIN = /^\.|^node_modules$|\.(d|test|spec|config)\.\w+$/;
/** Even a broken plug-in has one of these, and a heap has none. */
const LOOKS_LIKE_PLUGIN = /\bguarantee\b|export\s+default\s*\{|export\s*\{\s*default\b/;

/**
 * In a folder that was named, each script and each subfolder is somebody's. A folder that a glob matched is one such.
 * One with no plug-in stands for itself, to be refused by name.
 */
export function filesIn(folder: string, wasMatched: boolean): string[] {
  const files = wasMatched
    ? scriptsIn(folder).filter((file) => LOOKS_LIKE_PLUGIN.test(readFileSync(file, 'latin1')))
    : [
        ...scriptsIn(folder),
        ...namesIn(folder)
          .filter(isFolder)
          .flatMap((own) => filesIn(own, true)),
      ].sort();
  return files.length > 0 ? files : [folder];
}

function scriptsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => SCRIPT.test(name) && isFile(name));
}

function namesIn(folder: string): string[] {
  return listFolder(folder).flatMap(({ name }) => (NO_PLUGIN.test(name) ? [] : join(folder, name)));
}
