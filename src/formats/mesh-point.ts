import { MAX_COORDINATE } from '../maps/limits.js';
import type { Point } from '../maps/types.js';
import { type Field, numberWithin, point } from '../util/fields.js';

const coordinate = numberWithin(-MAX_COORDINATE, MAX_COORDINATE);

/** Both JSON forms of a mesh read their points with this field. */
export const meshPoint: Field<Point> = (value, at) => {
  const [x, y] = point(value, at);
  return [coordinate(x, at), coordinate(y, at)];
};
