import { expandGlobs, globMatches, isGlob } from '../../util/globs.js';
import { isFolder, joinLabel, splitLabel } from '../../util/paths.js';
import type { Loader, OwnCode } from './entrant.js';
import { shortNames } from './naming.js';
import { ENTRANT_SOURCES } from './registry.js';

/** The same settings with one file in each argument, in place of folders and globs. */
export async function withSingleFiles<Settings extends OwnCode>(settings: Settings): Promise<Settings> {
  let single = settings;
  for (const { loader: entrance } of ENTRANT_SOURCES) {
    if (entrance?.takes !== 'file') continue;
    const files: string[] = [];
    for (const argument of settings[entrance.option]) files.push(...(await expand(argument, entrance)));
    single = { ...single, [entrance.option]: files };
  }
  return single;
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
