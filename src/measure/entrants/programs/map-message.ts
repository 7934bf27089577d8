import type { AnyMap } from '../../../maps/map.js';
import { traitsOf } from '../../../maps/traits/lookup.js';

export function mapMessage(map: AnyMap): object {
  return traitsOf(map).toMessage();
}
