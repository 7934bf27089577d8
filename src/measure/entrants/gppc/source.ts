// This file loads entries of the Grid-based Path Planning Competition's classic track, by the rules of
// gppc-dev/startkit-classic.
import { accessSync, constants } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { hasDiagonalRatio } from '../../../algorithms/peers/peer.js';
import type { Grid } from '../../../maps/grid.js';
import { asPlainGrid } from '../../../maps/map.js';
import { tripAdapter } from '../../../problems/trip/adapter.js';
import { InputError } from '../../../util/errors.js';
import { listFolder } from '../../../util/globs.js';
import { asOneWord } from '../../../util/messages.js';
import { isFile } from '../../../util/paths.js';
import { hashOfFiles } from '../code-hash.js';
import type { EntrantSource, Loader } from '../entrant.js';

/** The competition's coordinates have 16 bits. */
const MAX_SIDE = 32_767;

export const gppcEntries: EntrantSource = {
  name: 'gppc',
  module: import.meta.url,
  loader: { option: 'gppc', takes: 'file', filesIn, load: loadEntry },
  timesItself: true,
  async load({ foreign }, map) {
    const { entrySolverFactory } = await import('./entry.js');
    const grid = asPlainGrid(map);
    if (typeof grid === 'string') return grid;
    return whyNotCompetitionRules(grid) ?? entrySolverFactory(foreign?.location as string, grid);
  },
};

/** Returns the executables in an entry's own folder, or in a folder of entries. */
function filesIn(folder: string): string[] {
  const own = join(folder, 'run');
  const below = listFolder(folder)
    .map(({ name }) => join(folder, name, 'run'))
    .filter(isFile);
  return isFile(own) || below.length === 0 ? [own] : below;
}

/** The competition takes paths of any length, and an entry does not say whether its own are the shortest. */
async function loadEntry(file: string): ReturnType<Loader['load']> {
  if (!isFile(file)) throw new InputError(`${file}: no such file; an entry's compile.sh builds its run`);
  const location = resolve(file);
  try {
    accessSync(location, constants.X_OK);
  } catch {
    throw new InputError(
      `${file}: is not executable; --gppc takes the run that an entry's compile.sh builds`,
    );
  }
  const { name } = parse(location);
  return {
    name: asOneWord(name === 'run' ? basename(dirname(location)) || name : name),
    kind: tripAdapter.kind,
    guarantee: 'valid',
    parameters: {},
    codeHash: hashOfFiles([location]),
    imports: [location],
    code: { location },
  };
}

function whyNotCompetitionRules(grid: Grid): string | undefined {
  const { movement, width, height } = grid;
  if (movement.diagonal === null || !hasDiagonalRatio(grid, Math.SQRT2))
    return 'the competition has diagonals that cost √2 straight moves';
  if (movement.corners !== 'no-cut') return 'the competition cuts no corners (--corners no-cut)';
  return Math.max(width, height) > MAX_SIDE ? `a side of the grid is over ${MAX_SIDE} cells` : undefined;
}
