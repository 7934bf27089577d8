// This file finds one level in an LDtk project, and the project of a level that has a file of its own.
import { dirname, resolve } from 'node:path';
import { type DataPath, InputError, quote } from '../../util/errors.js';
import { JsonDocument } from '../../util/json.js';
import { formatList, repeatFlag } from '../../util/messages.js';
import { isFile, linkedFile } from '../../util/paths.js';
import { parse } from '../../util/schema.js';
import type { Source } from '../../util/source.js';
import { isRecord } from '../../util/values.js';
import type { JsonContent } from '../reader.js';
import { findByName } from '../wall-names.js';
import { type LdtkLevel, type LdtkProject, type LevelEntry, levelSchema, projectSchema } from './schema.js';

interface ListedLevel {
  readonly entry: LevelEntry;
  /** The name begins with the level's world, if there are several worlds. */
  readonly name: string;
  readonly at: DataPath;
}

export interface ChosenLevel {
  readonly level: LdtkLevel;
  /** The map takes this name. */
  readonly name: string;
  /** The project names the IntGrid values and tags the tiles. A level's own file may come without it. */
  readonly project: LdtkProject | undefined;
}

const readProject = (from: JsonContent): LdtkProject =>
  from.interpret((value) => parse(projectSchema, value));
const readLevel = (from: JsonContent): LdtkLevel => from.interpret((value) => parse(levelSchema, value));

/** Returns the level that is asked for, from a project or from a level's own file. */
export async function chooseLevel(
  content: JsonContent,
  source: Source,
  wanted: string | undefined,
): Promise<ChosenLevel> {
  if ('layerInstances' in (content.value as object)) {
    const level = readLevel(content);
    choose([{ entry: level, name: level.identifier, at: [] }], wanted);
    return { level, name: source.stem, project: await projectBeside(source) };
  }
  const project = readProject(content);
  const { entry, at } = choose(listLevels(project), wanted);
  const name = `${source.stem}/${entry.identifier}`;
  if (entry.layerInstances || !entry.externalRelPath)
    return { level: content.interpret(() => parse(levelSchema, entry, at)), name, project };
  const file = linkedFile(dirname(source.file), entry.externalRelPath);
  if (!isFile(file)) throw new InputError(`its level ${quote(entry.identifier)} is not at ${file}`);
  return { level: readLevel(await JsonDocument.read(await source.openLinked(file))), name, project };
}

/** LDtk saves the levels of `game.ldtk`, or of `game.json`, in a folder `game` beside it. */
async function projectBeside(source: Source): Promise<LdtkProject | undefined> {
  const folder = resolve(dirname(source.file));
  for (const file of [`${folder}.ldtk`, `${folder}.json`].filter(isFile)) {
    const content = await JsonDocument.read(await source.openLinked(file));
    if (isRecord(content.value) && 'defs' in content.value) return readProject(content);
  }
  return undefined;
}

function listLevels({ levels, worlds }: LdtkProject): ListedLevel[] {
  return [
    ...levels.map((entry, index) => ({ entry, name: entry.identifier, at: ['levels', index] })),
    ...worlds.flatMap((world, number) =>
      world.levels.map((entry, index) => ({
        entry,
        name: worlds.length > 1 ? `${world.identifier}/${entry.identifier}` : entry.identifier,
        at: ['worlds', number, 'levels', index],
      })),
    ),
  ];
}

function choose(levels: readonly ListedLevel[], wanted: string | undefined): ListedLevel {
  if (levels.length === 0) throw new InputError('an LDtk project with no level');
  const namesOf = ({ entry, name }: ListedLevel): string[] => [name, entry.identifier, entry.iid ?? name];
  const found = wanted === undefined ? levels : findByName(levels, wanted, namesOf);
  if (found.length === 1) return found[0];
  const choices = found.length > 0 ? found : levels;
  const cause =
    wanted === undefined
      ? `an LDtk project of ${levels.length} levels`
      : `--level: ${found.length || 'no'} level${found.length ? 's are' : ' is'} called ${quote(wanted)}`;
  const names = formatList(
    choices.map(({ name }) => quote(name)),
    50,
  );
  throw new InputError(
    `${cause}; name one, as in ${repeatFlag('--level', [choices[0].name])}. The levels are: ${names}`,
  );
}
