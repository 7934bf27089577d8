// Entries of the Grid-based Path Planning Competition's classic track, by the rules of gppc-dev/startkit-classic.
import { accessSync, constants } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { hasDiagonalRatio } from '../../../algorithms/peers/peer.js';
import type { Grid } from '../../../maps/grid.js';
import { type AnyMap, whyNotPlainGrid } from '../../../maps/map.js';
import { tripAdapter } from '../../../problems/trip/adapter.js';
import { InputError } from '../../../util/errors.js';
import { listFolder } from '../../../util/globs.js';
import { asOneWord } from '../../../util/messages.js';
import { isFile } from '../../../util/paths.js';
import { hashOfFiles } from '../code-hash.js';
import type { EntrantSource, Loader } from '../entrant.js';

/** Their coordinates have 16 bits. */
const LONGEST_SIDE = 32_767;

export const gppcEntries: EntrantSource = {
  name: 'gppc',
  module: import.meta.url,
  loader: { option: 'gppc', takes: 'file', filesIn, load: admit },
  timesItself: true,
  async load({ foreign }, map) {
    const { entryEngine } = await import('./engine.js');
    return whyNotTheirRules(map) ?? entryEngine(foreign?.location as string, map as Grid);
  },
};

/** An entry's folder, or a folder of them. */
function filesIn(folder: string): string[] {
  const own = join(folder, 'run');
  const below = listFolder(folder)
    .map(({ name }) => join(folder, name, 'run'))
    .filter(isFile);
  return isFile(own) || below.length === 0 ? [own] : below;
}

/** The competition takes paths of any length, and an entry does not say whether its own are the shortest. */
async function admit(file: string): ReturnType<Loader['load']> {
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

function whyNotTheirRules(map: AnyMap): string | undefined {
  const reason = whyNotPlainGrid(map);
  if (reason !== undefined) return reason;
  const { movement, width, height } = map as Grid;
  if (movement.diagonal === null || !hasDiagonalRatio(map as Grid, Math.SQRT2))
    return 'the competition has diagonals that cost √2 straight moves';
  if (movement.corners !== 'no-cut') return 'the competition cuts no corners (--corners no-cut)';
  return Math.max(width, height) > LONGEST_SIDE
    ? `a side of the grid is over ${LONGEST_SIDE} cells`
    : undefined;
}
