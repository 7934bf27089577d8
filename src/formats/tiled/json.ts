import { isRecord } from '../../util/values.js';
import type { JsonMapFormat } from '../reader.js';

/** The reader is imported only when a Tiled map is met. */
export const tiledJson: JsonMapFormat = {
  name: 'Tiled JSON',
  extensions: ['.tmj'],
  recognises: (value) => isRecord(value) && 'layers' in value && !('rows' in value),
  read: async (...input) => (await import('./read.js')).readTiledJson(...input),
};
