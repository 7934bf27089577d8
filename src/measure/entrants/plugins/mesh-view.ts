// A plug-in that was written for grids or graphs fails on a mesh in ways that do not show the cause, such as by looping
// over no cells and finding no path. This file recognises such a plug-in by what it reads.

import type { MeshMap, PathMap } from '../../../maps/types.js';
import { EntrantError } from '../../../problems/solver.js';

const KEYS_OF_OTHER_MAPS: readonly PropertyKey[] = [
  'width',
  'height',
  'movement',
  'portals',
  'cost',
  'neighbors',
  'position',
];
const KEYS_OF_EVERY_MAP: readonly PropertyKey[] = ['type', 'name', 'features'];

/** A plug-in that reads any of the mesh is taken to know meshes, so it may look for the other keys freely. */
export class WatchedView {
  readonly view: PathMap | MeshMap;
  private missingKey: string | undefined;
  private hasReadMesh = false;
  private isPrepared = false;

  /** The view of any other type of map is left as it is. */
  constructor(view: PathMap | MeshMap) {
    this.view = view.type === 'mesh' ? this.watch(view) : view;
  }

  /** Calls `unsupported` or `prepare`, and throws the cause in place of any error that followed from it. */
  async call<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.refuseIfForOtherMaps();
      throw error;
    }
  }

  /** From now on, a plug-in that has not read the mesh is refused as soon as it asks for a missing key. */
  finishPreparing(): void {
    this.isPrepared = true;
    this.refuseIfForOtherMaps();
  }

  private refuseIfForOtherMaps(): void {
    if (this.missingKey !== undefined && !this.hasReadMesh)
      throw new EntrantError(`the map is a mesh, which has no map.${this.missingKey}`, 'unsupported');
  }

  /** Only a key that the view lacks reaches the proxy, which would slow a search. */
  private watch(view: MeshMap): MeshMap {
    const get = (target: object, key: PropertyKey): unknown => {
      if (KEYS_OF_OTHER_MAPS.includes(key)) this.missingKey ??= String(key);
      if (this.isPrepared) this.refuseIfForOtherMaps();
      return Reflect.get(target, key);
    };
    const watched: MeshMap = Object.create(new Proxy({}, { get }));
    for (const key of Reflect.ownKeys(view)) {
      const { value, enumerable } = Object.getOwnPropertyDescriptor(view, key) as PropertyDescriptor;
      const read = (): unknown => {
        this.hasReadMesh = true;
        return value;
      };
      Object.defineProperty(
        watched,
        key,
        KEYS_OF_EVERY_MAP.includes(key) ? { value, enumerable } : { get: read, enumerable },
      );
    }
    return Object.freeze(watched);
  }
}
