// The package's own types are its source, which does not compile under our settings. `tsconfig.json` puts these in their place.

export default class Constrainautor {
  flips: unknown;
  constructor(triangulation: { coords: Float64Array; triangles: Uint32Array; halfedges: Int32Array });
  constrainOne(from: number, to: number): number;
  findEdge(from: number, to: number): number;
}
