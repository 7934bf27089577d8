import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Ability, GuaranteeKind, Place } from '../../maps/types.js';
import { InputError } from '../../util/errors.js';

export interface PeerFinder<Native = unknown> {
  /** `reset` runs before each call, and is not timed. */
  reset?(): void;
  /** `find` is timed, so it makes the package's own call and does nothing else. */
  find(start: Place, goal: Place): Native;
  /** `toPath` is not timed. An empty path means that there is none, unless the start is the goal. */
  toPath(answer: Native): Place[];
  /** A peer that supports `field` has this method, which is timed. The function that it returns is not, and must not search. */
  field?(goal: Place, starts: readonly Place[]): (start: Place) => Place[];
}

export type PackageLoader = (packageName: string) => unknown;

/**
 * A peer is an adapter for a pathfinder on npm. A package is held to shortest paths, unless it says that it
 * only counts steps.
 */
export interface Peer {
  readonly id: string;
  readonly summary: string;
  readonly needs: string;
  readonly packages: readonly string[];
  readonly supports?: readonly Ability[];
  /** A peer has this method if it is not optimal on every map that it takes. */
  guaranteeOn?(map: DiscreteMap): GuaranteeKind;
  /** Returns why the package cannot express this map's rules, or `undefined` if it can. */
  unsupported(map: DiscreteMap): string | undefined;
  prepare(map: DiscreteMap, load: PackageLoader): PeerFinder;
}

/** Loads packages as a file in the user's project would. */
export function loaderFor(project: string): NodeJS.Require {
  return createRequire(join(project, 'package.json'));
}

/** Loads packages as `loaderFor` does, but takes a package's ES module where it exports one. */
export function moduleLoaderFor(project: string): PackageLoader {
  return (name) => loaderFor(project)(moduleEntryOf(name, project));
}

type Exports = string | null | undefined | { readonly [pathOrCondition: string]: Exports };

/**
 * `require` can load an ES module, but does not find one that is exported only for `import`, and `import` cannot resolve a
 * name from another folder. So the package's exports are read here. This throws if the package is not installed.
 */
function moduleEntryOf(name: string, project: string): string {
  const { resolve } = loaderFor(project);
  const targetOf = (exports: Exports): string | undefined =>
    typeof exports === 'object' && exports !== null
      ? targetOf(exports['.'] ?? exports.import ?? exports.default)
      : (exports ?? undefined);
  const manifest = (resolve.paths(name) ?? [])
    .map((folder) => join(folder, name, 'package.json'))
    .find((file) => existsSync(file));
  const target = manifest && targetOf(JSON.parse(readFileSync(manifest, 'utf8')).exports);
  return resolve(target ? join(dirname(manifest), target) : name);
}

export function requireInstalled(peers: readonly Pick<Peer, 'id' | 'packages'>[], project: string): void {
  const isAbsent = (name: string): boolean => {
    try {
      return !moduleEntryOf(name, project);
    } catch {
      return true;
    }
  };
  const lacking = peers.filter(({ packages }) => packages.some(isAbsent));
  if (lacking.length === 0) return;
  const absent = [...new Set(lacking.flatMap(({ packages }) => packages.filter(isAbsent)))];
  throw new InputError(
    `${lacking.map(({ id }) => id).join(', ')}: not installed in this project; run: npm i ${absent.join(' ')}`,
  );
}

/**
 * A package need not export its `package.json`, so the file is looked for in the folders above the package's
 * entry.
 */
export function installedVersion(name: string, project: string): string | undefined {
  for (let path = moduleEntryOf(name, project); path !== dirname(path); path = dirname(path)) {
    const file = join(dirname(path), 'package.json');
    const version = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).version : undefined;
    if (version !== undefined) return version;
  }
  return undefined;
}

/**
 * Returns whether the grid has no diagonals, or a diagonal's cost in straight moves is one of the `ratios`.
 */
export function hasDiagonalRatio({ movement }: Grid, ...ratios: number[]): boolean {
  const { orthogonal, diagonal } = movement;
  return diagonal === null || ratios.some((ratio) => Math.abs(diagonal / orthogonal - ratio) < 1e-11);
}

export function toMatrix(grid: Grid, valueOfCost: (cost: number) => number): number[][] {
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => valueOfCost(grid.cost(x, y))),
  );
}
