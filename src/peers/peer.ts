import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Place } from '../model/contracts.js';
import { InputError } from '../model/errors.js';
import type { Grid } from '../model/grid.js';
import type { AnyMap } from '../model/map.js';

export interface PeerFinder<Native = unknown> {
  /** Untimed, before each call. */
  reset?(): void;
  /** Timed: the package's own call, and no more. */
  find(start: Place, goal: Place): Native;
  /** Untimed. An empty path means that there is none, unless the start is the goal. */
  toPath(answer: Native): Place[];
}

export type Load = (packageName: string) => unknown;

/** An adapter for a pathfinder on npm. Each claims to find shortest paths, and is held to that. */
export interface Peer {
  readonly id: string;
  readonly summary: string;
  readonly needs: string;
  readonly packages: readonly string[];
  /** Why the package cannot express this map's rules, if so. */
  unsupported(map: AnyMap): string | undefined;
  prepare(map: AnyMap, load: Load): PeerFinder;
}

/** Loads packages as a file in the user's project would. */
export function loaderFor(project: string): NodeJS.Require {
  return createRequire(join(project, 'package.json'));
}

export function requireInstalled(peers: readonly Peer[], project: string): void {
  const isAbsent = (name: string): boolean => {
    try {
      return !loaderFor(project).resolve(name);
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

/** A package need not export its `package.json`, so that is looked for above its entry. */
export function installedVersion(name: string, project: string): string | undefined {
  for (let path = loaderFor(project).resolve(name); path !== dirname(path); path = dirname(path)) {
    const file = join(dirname(path), 'package.json');
    const version = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).version : undefined;
    if (version !== undefined) return version;
  }
  return undefined;
}

/** A diagonal's cost in straight moves is one of these, or there are no diagonals. */
export function hasDiagonalRatio({ movement }: Grid, ...ratios: number[]): boolean {
  const { orthogonal, diagonal } = movement;
  return diagonal === null || ratios.some((ratio) => Math.abs(diagonal / orthogonal - ratio) < 1e-11);
}

export function toMatrix(grid: Grid, valueOfCost: (cost: number) => number): number[][] {
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => valueOfCost(grid.cost(x, y))),
  );
}
