// The package's own types are its source, which does not compile under our settings. `tsconfig.json` puts these in their place.

import type Delaunator from 'delaunator';

export default class Constrainautor {
  constructor(triangulation: Delaunator<Float64Array>);
  constrainOne(from: number, to: number): number;
  findEdge(from: number, to: number): number;
}
