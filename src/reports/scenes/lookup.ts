import type { AnyMap } from '../../maps/map.js';
import { InputError, quote } from '../../util/errors.js';
import { GridScene, HexGridScene } from './cells.js';
import { GraphScene } from './graph.js';
import { MeshScene } from './mesh.js';
import type { Scene } from './scene.js';

/** Returns `undefined` for a large graph without coordinates. */
export function sceneOf(map: AnyMap): Scene | undefined {
  if (map.type === 'grid') return new GridScene(map);
  if (map.type === 'mesh') return new MeshScene(map);
  return map.data.hexGrid ? new HexGridScene(map, map.data.hexGrid) : GraphScene.of(map);
}

export function requireScene(map: AnyMap): Scene {
  const scene = sceneOf(map);
  if (scene === undefined)
    throw new InputError(`graph ${quote(map.name)} is too large to draw without coordinates`);
  return scene;
}
