import { expandGlobs, globMatches, isGlob } from '../../util/globs.js';
import { isFolder, joinLabel, splitLabel } from '../../util/paths.js';
import type { Loader, OwnCode } from './entrant.js';
import { shortNames } from './own-code.js';
import { ENTRANT_SOURCES } from './registry.js';

/** Replaces each folder and glob in the settings with the files that it stands for. */
export async function withSingleFiles<Settings extends OwnCode>(settings: Settings): Promise<Settings> {
  let expanded = settings;
  for (const { loader } of ENTRANT_SOURCES) {
    if (loader?.takes !== 'file') continue;
    const files: string[] = [];
    for (const argument of settings[loader.option]) files.push(...(await expand(argument, loader)));
    expanded = { ...expanded, [loader.option]: files };
  }
  return expanded;
}

async function expand(argument: string, { filesIn }: Loader): Promise<string[]> {
  // A pattern may have an = in it, as in w=2/*.js.
  const isPattern = isGlob(argument) && (await globMatches(argument)).length > 0;
  const { label, target } = isPattern ? { label: undefined, target: argument } : splitLabel(argument, 'file');
  const files = (await expandGlobs([target])).flatMap(
    (name) => (isFolder(name) && filesIn?.(name, name !== target)) || name,
  );
  if (label === undefined) return files;
  const names = shortNames(files, 'file');
  return files.map((file, index) =>
    joinLabel({ label: files.length > 1 ? `${label}/${names[index]}` : label, target: file }),
  );
}
