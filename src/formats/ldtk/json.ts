import { isRecord } from '../../util/values.js';
import type { JsonMapFormat } from '../reader.js';

/** The reader is imported only when an LDtk file is met. */
export const ldtkJson: JsonMapFormat = {
  name: 'LDtk',
  extensions: ['.ldtk', '.ldtkl'],
  recognises: (value) =>
    isRecord(value) &&
    !('type' in value) &&
    ('layerInstances' in value || 'levels' in value || 'worlds' in value),
  read: async (...input) => (await import('./read.js')).readLdtk(...input),
};
